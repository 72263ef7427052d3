//! What a plot's beats would lead to: the episode that each carries on, what it pays off, and the endings that it closes.

use std::collections::BTreeSet;

use super::candidate::Candidate;
use super::plot::Playing;
use super::score::Source;
use crate::pack::POINT;
use crate::sift::run::Ghosts;
use crate::vocabulary::attr;
use crate::world::{Rulebook, World};

const FOR_PAYING_OFF: i32 = 2 * POINT;
const FOR_BEING_IN_CHARACTER: i32 = 3 * POINT / 2;

/// Marks each candidate that is a beat of a plot, and the event that it would be.
pub(super) fn foresee_plots(world: &World, rulebook: &Rulebook, ghosts: &mut Ghosts, candidates: &mut [Candidate]) {
    for (ghost, candidate) in candidates.iter_mut().enumerate() {
        let Some((playing, at)) = Playing::of_deed(world, rulebook, &candidate.deed) else { continue };
        let (script, marks, beat) = (playing.script, playing.marks(world), &playing.script.beats[at]);
        if beat.needs != 0 {
            candidate.add(FOR_PAYING_OFF, None, Source::Plain("pays off an earlier choice"));
        }
        if beat.suits.iter().any(|nature| world.has_nature(candidate.deed.actor(), nature)) {
            candidate.add(FOR_BEING_IN_CHARACTER, None, Source::Plain("is in character"));
        }
        let (Some(episode), Some(step)) = (world.reference(playing.id, attr::PLOT_EPISODE), playing.next_step(world))
        else {
            continue;
        };
        candidate.threads.push(episode);
        let next = script.next_step(step + 1..script.aftermath(), marks | beat.marks);
        let closes = next.and_then(|next| script.episode_of(next)) != script.episode_of(step);
        let mut facts = vec![(attr::ADVANCES, episode.val())];
        facts.extend(closes.then_some((attr::CLOSES, episode.val())));

        let options = script.fitting(script.steps[step].options.clone(), marks);
        let open: BTreeSet<usize> = options.flat_map(|option| script.could_favour(option, marks)).collect();
        let roles = playing.roles(world);
        facts.extend(open.difference(&script.could_favour(at, marks)).map(|&role| (attr::RULES_OUT, roles[role])));
        ghosts.give(ghost, facts.into_iter());
    }
}
