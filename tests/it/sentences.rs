//! Finding an idea by a sentence. `tests/sentences.tsv` has a hundred, each with the actions that it could mean. They are
//! model-labelled, and were written without sight of the search.

use talesift::store::load_pack;
use talesift::story::{Autoplay, Picking, Story};

struct Case {
    sentence: &'static str,
    meant: Vec<&'static str>,
    is_found: Option<bool>,
}

impl Case {
    /// Types it, if what it means is on offer.
    fn attempt(&mut self, story: &Story) {
        let (world, pack) = (story.world(), &story.rulebook().pack);
        let parts = |deed: &talesift::world::Deed| {
            let action = pack.action(deed.action);
            (action.name.as_str(), deed.actor(), action.target.and_then(|at| deed.entity(at)))
        };
        let mut on_offer = story.offer().candidates.iter().map(|candidate| parts(&candidate.deed));
        let Some((_, actor, target)) = on_offer.rfind(|deed| self.meant.contains(&deed.0)) else { return };
        let typed = self.sentence.replace("{actor}", &world.name(actor));
        let typed = typed.replace("{target}", &target.map(|who| world.name(who)).unwrap_or_default());
        let five = story.search(&typed, 0).0;
        let is_found = five.iter().map(|idea| parts(&idea.deed)).any(|(name, doer, done_to)| {
            self.meant.contains(&name)
                && (doer == actor || !self.sentence.contains("{actor}"))
                && (done_to == target || !self.sentence.contains("{target}"))
        });
        self.is_found = Some(is_found);
    }
}

#[test]
fn nine_typed_sentences_in_ten_find_their_idea() {
    let case = |line: &'static str| {
        line.split_once('\t').map(|(sentence, meant)| Case {
            sentence,
            meant: meant.split(' ').collect(),
            is_found: None,
        })
    };
    let (mut cases, (pack, _)): (Vec<Case>, _) =
        (include_str!("../sentences.tsv").lines().filter_map(case).collect(), load_pack(None).unwrap());
    for (scenario, seed) in pack.scenarios.iter().cycle().zip(0..9) {
        let (mut story, player) = (
            Story::new(pack.clone(), vec![], Some(&scenario.name), seed).unwrap(),
            Autoplay { picking: Picking::Random },
        );
        for _ in 0..40 {
            if player.prepare(&mut story).unwrap() {
                cases.iter_mut().filter(|case| case.is_found.is_none()).for_each(|case| case.attempt(&story));
                player.pick(&mut story).unwrap();
            }
        }
    }
    let with = |outcome| {
        cases
            .iter()
            .filter(|case| case.is_found == outcome)
            .map(|case| (case.sentence, case.meant[0]))
            .collect::<Vec<_>>()
    };
    let (found, missed, untried) = (with(Some(true)), with(Some(false)), with(None));
    println!("{} found\nmissed: {missed:?}\nnever on offer: {untried:?}", found.len());
    assert!(found.len() >= 9 * missed.len() && untried.len() <= 15);
}
