//! The story's central question, sifted from its backstory.

use super::queries::{Queries, compare_rows};
use super::thread::{finish, kinds, open};
use crate::pack::{Beat, Template, Thread, ThreadPart};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Played, State, Tag, Unplayed, attr};
use crate::world::{Chance, Id, Purpose, Rulebook, World};

/// In all but one story of so many.
const WRITTEN_ODDS: usize = 5;

/// A spine that the story could have: its lead, and the match of its first beat.
type Opening = (Id, Vec<Val>);

/// Each kind of spine with the ways in which it could open, for `only` one lead or for anyone.
fn openings<'a>(
    queries: &mut Queries,
    world: &mut World,
    rulebook: &'a Rulebook,
    only: Option<Id>,
) -> Vec<(&'a Thread, Vec<Opening>)> {
    let past: Vec<Id> = world.all(Kind::Event).take_while(|&event| world.is(event, Played::Backstory)).collect();
    let mut all = Vec::new();
    for kind in kinds(rulebook).filter(|kind| kind.part == ThreadPart::Spine) {
        let when = &kind.beats[0].when;
        let plan = queries.plan(world, &rulebook.pack, when, [Beat::EVENT], 0..when.columns.len());
        let (mut asking, mut found) = (queries.ask(world), Vec::new());
        for event in &past {
            let opening = |row: &[Val]| Some((Id::of(row[when.column("lead")?])?, row.to_vec()));
            found.extend(asking.rows(plan, &[event.val()]).iter().filter_map(opening));
        }
        let foe = |row: &[Val]| Id::of(row[when.column("foe")?]);
        found.retain(|(lead, row)| {
            only.is_none_or(|only| only == *lead)
                && world.living().any(|who| who == *lead)
                && foe(row).is_none_or(|foe| !world.is_gone(foe))
        });
        found.sort_by(|a, b| compare_rows(world, &a.1, &b.1));
        all.push((kind, found));
    }
    all
}

/// Those whose story this could be.
pub fn possible_leads(queries: &mut Queries, world: &mut World, rulebook: &Rulebook) -> Vec<Id> {
    let mut leads: Vec<Id> =
        openings(queries, world, rulebook, None).into_iter().flat_map(|kind| kind.1).map(|each| each.0).collect();
    leads.sort();
    leads.dedup();
    leads
}

fn has_an_origin(kind: &Thread) -> bool {
    kind.beats[0].when.columns[Beat::EVENT].name == "origin"
}

/// Whether the story could still open on the spine that it has, and its lead has none that would go first.
pub fn spine_fits(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, lead: Option<Id>) -> bool {
    let Some(spine) = world.reference(Id::STORY, attr::SPINE) else { return true };
    let (name, mut all) = (world.stored(spine, attr::NAME).into_owned(), openings(queries, world, rulebook, lead));
    if !world.references(spine, attr::BEAT).any(|event| world.is(event, Unplayed::OwnEvent)) {
        prefer(&mut all, |kind, _| has_an_origin(kind));
    }
    all.iter().any(|(kind, found)| kind.name == name && !found.is_empty())
}

/// Keeps only the openings of such a kind and event, if there are any.
fn prefer(all: &mut [(&Thread, Vec<Opening>)], is_wanted: impl Fn(&Thread, Id) -> bool) {
    let is_wanted = |kind, (_, row): &Opening| Id::of(row[Beat::EVENT]).is_some_and(|event| is_wanted(kind, event));
    if all.iter().any(|(kind, found)| found.iter().any(|each| is_wanted(*kind, each))) {
        all.iter_mut().for_each(|(kind, found)| found.retain(|each| is_wanted(*kind, each)));
    }
}

/// Gives the story a spine in place of any that it has, for this lead or for anyone, if there is one to give. Those that
/// grow from an `?origin` go first, and then each kind that fits is as likely as another.
pub fn choose_spine(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, lead: Option<Id>) -> Option<Id> {
    let mut all = openings(queries, world, rulebook, lead);
    let mut chance = Chance::new(rulebook.seed, 0, Purpose::Staging);
    // Most stories grow from what the world's makers wrote themselves, if anything does.
    if chance.below(WRITTEN_ODDS) > 0 {
        prefer(&mut all, |_, event| world.is(event, Unplayed::OwnEvent));
    }
    prefer(&mut all, |kind, _| has_an_origin(kind));
    all.retain(|(_, found)| !found.is_empty());
    let (kind, found) = chance.pick(&all)?;
    let (_, row) = chance.pick(found)?;
    let origin = Id::of(row[Beat::EVENT])?;
    let old = world.reference(Id::STORY, attr::SPINE);
    if let Some(old) = old.filter(|&old| world.is(old, State::Open)) {
        let latest = world.all(Kind::Event).next_back().unwrap_or(origin);
        finish(world, old, State::Lapsed, latest);
    }
    let spine = open(world, rulebook, kind, origin, row)?;
    world.set(Id::STORY, attr::SPINE, [spine.val()]);
    world.edit(Id::STORY, old.map(|old| (attr::OPENING, old.val())), [(attr::OPENING, spine.val())]);
    // An opening that does not speak of a secret leaves it one.
    let event = &kind.beats[0].when.columns[Beat::EVENT].name;
    if !world.is(origin, Tag::Hidden)
        || kind.summary.iter().flat_map(Template::placeholders).any(|each| each.root == *event)
    {
        world.tell(origin);
    }
    Some(spine)
}
