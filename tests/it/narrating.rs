//! Statements and their colour, what earlier events are called, and grammar.

use talesift::narrate::as_doing;
use talesift::pack::{Piece, Plays};
use talesift::simulation::ScenePlan;
use talesift::store::load_pack;
use talesift::story::Command;
use talesift::world::Sheet;

use crate::support::{Desk, Parlour, fixture, json_lines};

fn orchard(cast: &[&str]) -> Parlour {
    Parlour::from_pack(fixture("packs/narrator").as_ref(), cast)
}

/// Plays a deed, and gives its statement and its colour, which must be as they were offered.
#[track_caller]
fn told(game: &mut Parlour, words: &str) -> [String; 2] {
    let offered = game.deed(words).and_then(|deed| game.0.suggestion(&deed)).map(|idea| idea.telling);
    let event = game.play(words);
    let telling = game.0.world().telling(event);
    assert_eq!(offered.as_ref(), Some(&telling));
    [telling.statement.to_string(), telling.colour.to_string()]
}

#[test]
fn colour_is_in_the_actors_voice_and_is_not_used_twice() {
    let mut game = orchard(&["Ada", "Ben", "Dot"]);
    assert_eq!(told(&mut game, "Ada bribe Ben"), ["Ada bribes Ben to take her side.", "“Apple?” says Ada. “Or—”"]);
    assert_eq!(told(&mut game, "Ada bribe Dot"), ["Ada bribes Dot to take Ada’s side.", "The price is an apple."]);
    assert_eq!(told(&mut game, "Ben bribe Dot"), ["Ben bribes Dot to take his side.", ""]);
}

#[test]
fn an_event_is_called_by_its_word_while_it_is_near_and_by_its_deed_later() {
    let mut game = orchard(&["Ada", "Ben", "Dot", "Ike"]);
    game.play("Ada bribe Ben");
    assert_eq!(told(&mut game, "Dot blame Ada")[0], "Dot blames Ada for the bribe.");
    game.apply(Command::EndScene);
    let plan = ScenePlan { cast: game.people(&["Ada", "Ben"]), ..game.0.propose_scene() };
    game.apply(Command::OpenScene(plan));
    let idea = game.0.suggestion(&game.deed("Ben blame Ada").unwrap()).unwrap();
    assert_eq!([idea.text.to_string(), idea.because.to_string()], ["Ben blames Ada for bribing him.", ""]);
}

#[test]
fn what_the_reader_has_not_seen_is_told_once_before_anything_rests_on_it() {
    let mut game = orchard(&["Ada", "Ike"]);
    for filler in ["Ada sulk Ike", "Ike sulk Ada", "Ada mimic Ike", "Ike mimic Ada"] {
        game.play(filler);
    }
    let [first, second] = ["Ada deplore Ike", "Ike deplore Ada"].map(|words| told(&mut game, words)[0].clone());
    assert_eq!(first, "Earlier, Dot cheated Ben at cards. Ada complains to Ike about the swindle.");
    assert_eq!(second, "Ike complains to Ada about the swindle.");
}

#[test]
fn articles_pronouns_and_stops_follow_a_renaming() {
    let mut game = orchard(&["Ben", "Ike"]);
    let (event, [ben, ike]) = (game.play("Ben mimic Ike"), ["Ben", "Ike"].map(|name| game.who(name)));
    let line = |game: &Parlour| game.0.world().telling(event).whole().to_string().replace("attempts", "does");
    assert_eq!(line(&game), "Ben does an Ike impression at 6 a.m. xe is woken by him.");
    for (who, name, pronouns) in [(ike, "Una", "ve/ver/vis/vis/verself"), (ben, "B.J.", "they")] {
        let sheet = Sheet { name: name.into(), pronouns: pronouns.into(), ..Sheet::of(game.0.world(), who) };
        game.apply(Command::Cast { who: Some(who), sheet, rewrites: vec![] });
    }
    assert_eq!(line(&game), "B.J. does a Una impression at 6 a.m. ve is woken by B.J.");
}

#[test]
fn an_action_with_only_lines_gets_a_statement_from_what_it_did() {
    let mut game = orchard(&["Ada", "Ben"]);
    assert_eq!(told(&mut game, "Ada sulk Ben"), ["Ada shut Ben out.", "A door is shut, quite quietly."]);
}

#[test]
fn effects_are_previewed_in_words_and_check_warns_of_those_with_none() {
    let game = orchard(&["Ada", "Ben"]);
    let effects = game.0.suggestion(&game.deed("Ada bribe Ben").unwrap()).unwrap().reasons.effects;
    assert_eq!(effects[0].text(game.0.world()).to_string(), "Ben will back Ada");

    let desk = Desk::new();
    for file in ["rules/narrator.sift", "actions/narrator.ron", "scenarios/narrator.ron"] {
        let text = std::fs::read_to_string(fixture(&format!("packs/narrator/{file}"))).unwrap();
        desk.write(
            &format!("p/{file}"),
            text.replace("(gloss", "; (gloss").replace("(preview [?who", "; (preview [?who"),
        );
    }
    let ran = desk.run(&["check", "p"]);
    let said = ran.out + &ran.err;
    assert!(said.contains("no words for `together`") && said.contains("what `bribe` does to `backs`"), "{said}");
}

#[test]
fn a_story_without_colour_has_only_statements() {
    let desk = Desk::new();
    let pack = fixture("packs/narrator");
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", &pack, "--no-colour"]);
    for turn in json_lines(&desk.ok(&["autoplay", "a.tale", "--turns", "12", "--json"])) {
        for idea in turn["offered"].as_array().unwrap() {
            assert!(idea["text"].as_str().unwrap().ends_with(idea["plain"].as_str().unwrap()), "{idea}");
        }
    }
    let book = desk.ok(&["export", "a.tale", "--format", "txt"]);
    assert!(
        book.contains(" bribes ") && book.contains("summer of ’74") && !book.to_lowercase().contains("apple"),
        "{book}"
    );
}

#[test]
fn every_built_in_action_has_a_statement_that_starts_with_its_actor_and_a_deed_that_can_be_cited() {
    let (pack, mut faults) = (load_pack(None).unwrap().0, Vec::new());
    for action in pack.actions.iter().filter(|action| action.plays < Plays::Settlement) {
        let is_stated = action
            .plain
            .iter()
            .all(|plain| plain.placeholders().next().is_some_and(|first| ["actor", "words"].contains(&&*first.root)));
        let did = action.did.as_ref().and_then(|did| did.pieces.first());
        // A verb that is filled in is known only in play.
        let is_citable = did.is_some_and(|first| !matches!(first, Piece::Words(words) if as_doing(words).is_none()));
        if action.plain.is_empty() || !is_stated || !is_citable && action.plays != Plays::Epilogue {
            faults.push(format!("{} {did:?}", action.name));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
