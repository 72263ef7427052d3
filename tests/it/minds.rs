//! Impressions, readings, gossip and knowledge.

use talesift::story::Command;

use crate::support::Parlour;
use talesift::vocabulary::{Kind, attr};

#[test]
fn a_charge_sums_the_three_strongest_impressions_of_each_sign() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let mut after = |words| {
        game.play(words);
        game.regard("Ben", "Ada")
    };
    let deeds = ["Ada scold Ben", "Ada snub Ben", "Ada snub Ben", "Ada snub Ben", "Ada scold Ben", "Ada praise Ben"];
    assert_eq!(deeds.map(&mut after), [-1, -3, -5, -6, -6, -4]);
    assert_eq!(game.regard("Ada", "Ben"), 0);
    let world = game.0.world();
    let past: Vec<_> = world.all(Kind::PastImpression).map(|gone| world.text(gone, attr::LABEL).to_string()).collect();
    assert_eq!(past, ["scolded Ben"]);
}

#[test]
fn a_tie_goes_to_the_newer_impression() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let snubs = ["Ada snub Ben"; 4].map(|words| game.play(words));
    let world = game.0.world();
    let held =
        world.impressions(game.who("Ben"), game.who("Ada")).filter_map(|held| world.reference(held, attr::CAUSE));
    assert_eq!(held.collect::<Vec<_>>(), snubs[1..]);
}

#[test]
fn rival_readings_stand_side_by_side_and_picking_one_closes_the_other() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    game.aim(&["torment Ben"]);
    game.play("Ada snub Ben");
    assert_eq!(game.five()[..2], ["Ben takes Ada’s snub badly.", "Ben takes Ada’s snub well."]);
    assert!(game.0.offer().five[1].rival);

    game.play("Ben take-it-well Ada");
    assert_eq!(game.regard("Ben", "Ada"), 4);
    assert_eq!(game.deed("Ben take-it-badly Ada"), None);
}

#[test]
fn nobody_acts_on_a_deed_until_they_hear_of_it() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let snub = game.play("Ada snub Ben");
    game.apply(Command::Recast(game.people(&["Ada", "Ben", "Cy"])));
    assert_eq!(game.deed("Cy deplore Ada"), None);

    let telling = game.play("Ben gossip Cy");
    assert_eq!(game.deed("Cy deplore Ada").unwrap().causes[..], [snub]);
    let world = game.0.world();
    let heard = world.impressions(game.who("Cy"), game.who("Ada")).next().unwrap();
    let record = [attr::ABOUT, attr::CAUSE, attr::HEARD_FROM].map(|attr| world.reference(heard, attr));
    assert_eq!((record, world.score(heard)), ([Some(snub), Some(telling), Some(game.who("Ben"))], -1));
    assert!(!world.knows(game.who("Ada"), telling));
}

#[test]
fn one_cause_is_answered_in_one_way_once() {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    game.play("Ada snub Ben");
    game.play("Cy deplore Ada");
    assert_eq!(game.deed("Cy deplore Ada"), None);
    assert!(game.deed("Ben deplore Ada").is_some());
}

#[test]
fn of_several_causes_the_strongest_is_taken_and_then_the_latest() {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    let [_, second, _] = ["Ada snub Ben", "Ada snub Ben", "Ada scold Ben"].map(|words| game.play(words));
    assert_eq!(game.deed("Cy deplore Ada").unwrap().causes[..], [second]);
}

#[test]
fn verbs_agree_with_pronouns() {
    let mut game = Parlour::with(&["Ada", "Cy"]);
    let events = ["Ada snub Cy", "Cy snub Ada"].map(|words| game.play(words));
    let lines = events.map(|event| game.0.world().text(event, attr::TEXT).to_string());
    assert_eq!(lines, ["Ada snubs Cy, and she is glad.", "Cy snubs Ada, and they are glad."]);
}
