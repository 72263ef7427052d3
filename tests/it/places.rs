//! Places, things, factions and plots, in the lock-keeper's cottage of the manual and in the built-in scenarios.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use talesift::art::map::Map;
use talesift::pack::Direction;
use talesift::simulation::ScenePlan;
use talesift::store::load_pack;
use talesift::story::{Autoplay, Command, Step, Story};
use talesift::suggest::{Standing, standings};
use talesift::workshop::hindrance;
use talesift::world::Id;

use crate::support::{Desk, Parlour};
use talesift::vocabulary::{Kind, attr};

const ACTIONS: &str = r#"[
Action(name: "bellow", when: "[?actor type character]", tags: ["loud"], weight: -9, lines: ["{actor} bellows."],
    effects: [Set(on: "?actor", attribute: "state", value: "hoarse")]),
Action(name: "lift-out", plays: Onstage, weight: -9, when: "(is-the ?book toll-book) (lies-in ?book _) (is-in ?actor cellar)",
    lines: ["{actor} lifts out {book}."], effects: [Move(what: "?book", to: "?actor")]),
Action(name: "denounce", plays: Onstage, weight: -9, when: "(has-the ?actor toll-book)", tags: ["accusation"],
    lines: ["{actor} reads out the tolls."], effects: [Set(on: "?actor", attribute: "state", value: "heard")]),
]"#;

/// The manual's scenario as the pack `p`, with some words replaced.
pub fn cottage(changes: &[(&str, &str)]) -> Desk {
    let example = include_str!("../../docs/places.md").split("```").nth(1).unwrap().trim_start_matches("ron");
    let scenario = changes.iter().fold(example.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let desk = Desk::new();
    desk.write("p/scenarios/lock.ron", scenario).write("p/actions/extra.ron", ACTIONS);
    desk.write("p/rules/pack.sift", "(pack (format 1) (extends built-in))");
    desk
}

impl Parlour {
    pub fn at_the_lock(seed: u64) -> Parlour {
        let (pack, layers) = load_pack(Some(&cottage(&[]).path("p"))).unwrap();
        Parlour(Story::new(pack, layers, Some("lock"), seed).unwrap())
    }

    pub fn named(&self, name: &str) -> Id {
        let (world, kinds) = (self.0.world(), [Kind::Item, Kind::Place, Kind::Way]);
        kinds.into_iter().flat_map(|kind| world.all(kind)).find(|&id| world.name(id) == name).unwrap()
    }

    pub fn stage(&mut self, cast: &[&str], place: &str) -> Result<(), String> {
        let plan =
            ScenePlan { cast: self.people(cast), place: self.named(place), goals: vec![], ..self.0.propose_scene() };
        self.0.apply(Command::OpenScene(plan)).map_err(|refusal| refusal.0)
    }

    #[track_caller]
    pub fn types(&mut self, command: &str) -> Id {
        let found = self.0.search(command, 0).0.into_iter().next();
        let found = found
            .unwrap_or_else(|| panic!("{command}: {:?}", hindrance(&mut self.0, command).map(|why| why.to_string())));
        self.apply(Command::Pick(found.deed));
        let Some(&Step::Turn { event, .. }) = self.0.steps().next_back() else { panic!("no turn was taken") };
        event
    }

    pub fn holder(&self, thing: &str) -> String {
        self.0.world().name(self.0.world().reference(self.named(thing), attr::HOLDER).unwrap())
    }
}

pub const CAST: [&str; 3] = ["Ash", "Bay", "Col"];

#[test]
fn a_typed_command_is_found_or_told_what_it_lacks() {
    let mut lock = Parlour::at_the_lock(1);
    lock.stage(&CAST, "the kitchen").unwrap();
    let keeper = lock.holder("the iron key");
    let other = CAST.into_iter().find(|name| *name != keeper).unwrap();
    let mut why = |command: String| hindrance(&mut lock.0, &command).unwrap().to_string().replace('’', "'");
    assert_eq!(
        why(format!("{other} gives the key to {keeper}")),
        format!("{other} doesn't have the iron key; it is with {keeper}.")
    );
    assert!(why(format!("{other} hands {keeper} the toll book.")).ends_with("it is in the tin trunk, in the cellar."));

    lock.types(&format!("{} GIVES the key to {other}", keeper.to_lowercase()));
    assert_eq!(lock.holder("the iron key"), other);
    lock.apply(Command::Undo);
    assert_eq!(lock.holder("the iron key"), keeper);
}

#[test]
fn a_locked_place_holds_no_scene_until_its_key_is_used() {
    let mut lock = Parlour::at_the_lock(1);
    assert!(lock.stage(&CAST, "the cellar").unwrap_err().contains("trapdoor"));
    lock.stage(&CAST, "the kitchen").unwrap();
    lock.types(&format!("{} unlocks the trapdoor", lock.holder("the iron key")));
    lock.apply(Command::EndScene);
    lock.stage(&CAST, "the cellar").unwrap();
    let exits: Vec<_> = lock.0.world().exits(lock.named("the cellar")).map(|exit| (exit.direction, exit.to)).collect();
    assert_eq!(exits, [(Direction::Up, lock.named("the kitchen"))]);
}

#[test]
fn who_sees_and_who_overhears_follows_from_where_they_are() {
    let mut lock = Parlour::at_the_lock(1);
    lock.stage(&["Ash", "Bay"], "the kitchen").unwrap();
    let (col, parlour) = (lock.who("Col"), lock.named("the parlour"));
    let event = lock.types("Ash bellows");
    let world = lock.0.world();
    assert_eq!(
        world.references(event, attr::WITNESS).collect::<BTreeSet<_>>(),
        lock.people(&["Ash", "Bay"]).into_iter().collect()
    );
    assert_eq!(world.references(event, attr::OVERHEARD_BY).collect::<Vec<_>>(), [col]);
    assert_eq!(world.stay_before(col, event).and_then(|stay| world.reference(stay, attr::AT)), Some(parlour));
}

#[test]
fn a_stance_colours_first_impressions() {
    let mut coloured = 0;
    for lock in (0..4).map(Parlour::at_the_lock) {
        let world = lock.0.world();
        let stance = world.all(Kind::Stance).next().unwrap();
        let [from, to] = [attr::FROM, attr::TO].map(|end| world.reference(stance, end).unwrap());
        for view in world.all(Kind::Impression).chain(world.all(Kind::PastImpression)) {
            let [source, target, cause] =
                [attr::SOURCE, attr::TARGET, attr::CAUSE].map(|attr| world.reference(view, attr).unwrap());
            if world.text(cause, attr::TEXT).to_string() == "The Canal Company doubles the tolls." {
                assert!(world.references(source, attr::MEMBER_OF).any(|faction| faction == from));
                assert!(world.references(target, attr::MEMBER_OF).any(|faction| faction == to));
                assert_eq!(world.int(view, attr::SCORE), Some(-1));
                coloured += 1;
            }
        }
    }
    assert!(coloured > 0);
}

#[test]
fn a_milestone_goal_steers_through_a_lock_to_an_ending() {
    for mut lock in (0..3).map(Parlour::at_the_lock) {
        assert_eq!(standings(lock.0.world(), lock.0.rulebook()), [Standing::Next, Standing::Later]);
        assert_eq!(Autoplay::reaches(&mut lock.0, "exposed"), Ok(true));
        assert_eq!(standings(lock.0.world(), lock.0.rulebook()), [Standing::Reached; 2]);
    }
}

#[test]
fn a_milestone_is_lost_after_its_deadline() {
    let mut lock = Parlour::at_the_lock(1);
    for _ in 0..8 {
        assert_eq!(standings(lock.0.world(), lock.0.rulebook())[1], Standing::Later);
        lock.stage(&CAST, "the kitchen").unwrap();
        lock.types("Ash bellows");
        lock.apply(Command::EndScene);
    }
    assert_eq!(standings(lock.0.world(), lock.0.rulebook())[1], Standing::Lost);
}

#[test]
fn every_built_in_ending_is_reached_when_it_is_the_goal() {
    let (pack, _) = load_pack(None).unwrap();
    let all = pack.scenarios.iter().flat_map(|scenario| scenario.outline.iter().map(move |each| (scenario, each)));
    let endings: Vec<_> = all.filter(|(_, milestone)| milestone.ending).collect();
    assert!(endings.len() >= pack.scenarios.len());
    for (seed, (scenario, ending)) in (70..).zip(endings) {
        let mut story = Story::new(pack.clone(), vec![], Some(&scenario.name), seed).unwrap();
        assert_eq!(Autoplay::reaches(&mut story, &ending.name), Ok(true), "{}", ending.name);
    }
}

#[test]
fn check_proves_what_is_out_of_reach() {
    assert_eq!(cottage(&[]).run(&["check", "p"]).err, "");
    let cellar_way =
        r#"Way(from: "the kitchen", direction: Down, to: "the cellar", barrier: "the trapdoor", key: "the iron key"),"#;
    for (change, wanted) in [
        ((r#"holder: "keeper""#, r#"place: "the cellar""#), &["its key, the iron key, is behind it", "`exposed`"][..]),
        ((cellar_way, ""), &["the cellar cannot be reached from the kitchen"]),
        (
            (r#"on: ["accusation"], when: "(has-the ?actor toll-book)""#, r#"when: "[?actor state airborne]""#),
            &["`exposed`"],
        ),
        ((r#"name: "book-found","#, r#"name: "book-found", after: ["exposed"],"#), &["can never be reached"]),
        ((r#"to: "the parlour""#, r#"to: "the parlor""#), &["lock.ron:", "did you mean `the parlour`?"]),
    ] {
        let said = cottage(&[change]).run(&["check", "p"]).err;
        wanted.iter().for_each(|words| assert!(said.contains(words), "`{words}` is not in: {said}"));
    }
}

#[test]
fn playtest_counts_an_ending_and_names_a_witness() {
    let desk = cottage(&[]);
    let asked = ["playtest", "p", "--runs", "2", "--turns", "40", "--goal", "milestone exposed"];
    let report: Json = serde_json::from_str(&desk.ok(&[&asked[..], &["--json"]].concat())).unwrap();
    assert!(report.to_string().contains("2 of 2 when it was the goal"), "{report}");
    assert!(desk.ok(&[&asked[..], &["--read", "1"]].concat()).contains("◆ The fraud is exposed"));
}

#[test]
fn rooms_are_drawn_where_their_ways_say_and_never_overlap() {
    let (pack, _) = load_pack(None).unwrap();
    for scenario in &pack.scenarios {
        let story = Story::new(pack.clone(), vec![], Some(&scenario.name), 1).unwrap();
        let world = story.world();
        for map in (0..5).map(|seed| Map::of(world, seed, "A map")) {
            assert_eq!(map.places.len(), scenario.places.len());
            for &(place, spot) in &map.places {
                assert!(map.bounds.contains_rect(spot));
                assert_eq!(map.places.iter().filter(|other| other.1.shrink(2.0).intersects(spot)).count(), 1);
                let region = |place: Id| world.reference(place, attr::REGION);
                for exit in world.exits(place).filter(|exit| region(exit.to) == region(place)) {
                    let step = map.places.iter().find(|other| other.0 == exit.to).unwrap().1.center() - spot.center();
                    assert!(exit.direction != Direction::East || step.x > step.y.abs(), "{}", world.name(place));
                    assert!(exit.direction != Direction::South || step.y > step.x.abs(), "{}", world.name(place));
                }
            }
        }
    }
}

#[test]
fn the_map_is_in_the_page_and_the_book_with_its_names_as_text() {
    let desk = cottage(&[("the parlour", "the <b>parlour")]);
    desk.ok(&["new", "a.tale", "--pack", "p", "--scenario", "lock"]);
    desk.ok(&["export", "a.tale", "--format", "epub", "-o", "a.epub"]);
    for text in
        [desk.ok(&["export", "a.tale", "--format", "html"]), String::from_utf8_lossy(&desk.read("a.epub")).into()]
    {
        assert!(text.contains("A map of the story") && text.contains("&lt;b&gt;") && !text.contains("<b>parlour"));
    }
}
