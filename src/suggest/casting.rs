//! Gives a story its plots: one of each part, among those that its people and their past can fill.

use super::episode::end;
use super::plot::Playing;
use super::queries::Queries;
use crate::narrate::{Voice, Wording};
use crate::pack::{Plot, Template, carried_as, described_as};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, PlotPart, State, attr};
use crate::world::{Chance, Id, Purpose, Rulebook, World, mix, name_hash};

/// Drops the plots that cannot go on, and those not yet begun that no longer fit. Then it casts any part that has none.
pub fn keep_plots(queries: &mut Queries, world: &mut World, rulebook: &Rulebook) {
    let latest = world.all(Kind::Event).next_back().unwrap_or(Id::STORY);
    // Each part's cast may go by those before it.
    for part in [PlotPart::Goal, PlotPart::Main, PlotPart::Side] {
        let open = world.all(Kind::Plot).find(|&id| world.is(id, State::Open) && world.is(id, part));
        if let Some(id) = open {
            let playing = Playing::of(world, rulebook, id).filter(|playing| playing.can_go_on(world, rulebook));
            let is_begun = world.entity(id).one(attr::BEAT).is_some();
            let mut fits = |playing: Playing| {
                queries.rows(world, &rulebook.pack, &playing.plot.cast, &[]).contains(&playing.roles(world))
            };
            if playing.is_some_and(|playing| is_begun || fits(playing)) {
                continue;
            }
            end(world, id, State::Lapsed, latest);
        }
        cast(queries, world, rulebook, part, latest);
    }
}

/// Takes the first plot that fits, in an order that goes by the seed, and the cast that suits it best. A story has each
/// plot once.
fn cast(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, part: PlotPart, latest: Id) {
    // A main plot that gave way before its first beat can come again.
    let was_had = |&id: &Id| part != PlotPart::Main || world.entity(id).one(attr::BEAT).is_some();
    let is_new =
        |plot: &Plot| world.all(Kind::Plot).filter(was_had).all(|id| world.stored(id, attr::NAME) != plot.name);
    let is_wanted = |plot: &&Plot| plot.part == part && rulebook.in_play(&plot.file, &plot.name) && is_new(plot);
    let mut plots: Vec<&Plot> = rulebook.pack.plots.iter().filter(is_wanted).collect();
    plots.sort_by_key(|plot| mix(rulebook.seed, name_hash(&plot.name)));
    for plot in plots {
        let casts = queries.rows(world, &rulebook.pack, &plot.cast, &[]);
        let suited = |cast: &Vec<Val>| {
            let is_suited = |(role, nature): &&(usize, String)| {
                Id::of(cast[*role]).is_some_and(|who| world.has_nature(who, nature))
            };
            plot.suits.iter().filter(is_suited).count()
        };
        let most = casts.iter().map(suited).max();
        let best: Vec<_> = casts.iter().filter(|cast| Some(suited(cast)) == most).collect();
        let Some(&chosen) = Chance::new(rulebook.seed, 0, Purpose::Plotting).pick(&best) else { continue };

        let mut facts =
            vec![(attr::NAME, world.word(&plot.name)), (attr::PLOT_PART, part.val()), (attr::STATE, State::Open.val())];
        for (role, &value) in plot.cast.columns.iter().zip(chosen) {
            facts.push((world.attr(&carried_as(&role.name)), value));
            let is_person = role.reference && Id::of(value).is_some_and(|id| world.is(id, Kind::Character));
            facts.extend(is_person.then_some((attr::CAST, value)));
        }
        let id = world.create(Kind::Plot, facts);
        let Some(playing) = Playing::of(world, rulebook, id)
            .filter(|playing| playing.can_go_on(world, rulebook) && !playing.is_barred(world, rulebook))
        else {
            world.erase(id);
            continue;
        };
        let wording = Wording::of_plot(world, rulebook, plot, chosen);
        let describe = |(role, words): &(usize, Template)| {
            (
                world.attr(&described_as(&carried_as(&plot.cast.columns[*role].name))),
                world.word(&wording.bind(words, Voice::Line)),
            )
        };
        let people: Vec<_> = playing.script.people.iter().map(describe).collect();
        world.edit(id, [], people);
        return playing.move_on(world, rulebook, latest);
    }
}
