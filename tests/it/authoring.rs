//! The players as authors: branches, the cast, their own events, and topics to avoid.

use talesift::export::chronicle;
use talesift::perform::OwnEvent;
use talesift::prose::Finder;
use talesift::story::{Command, Entry, Field, Step};
use talesift::world::{Id, Sheet, Tie};

use crate::support::{Desk, Parlour, json_lines};
use talesift::vocabulary::attr;

fn page(game: &Parlour) -> Vec<String> {
    let line = |entry| match entry {
        Entry::Passage(passage) => {
            let line =
                passage.event.map(|event| game.0.world().text(event, attr::TEXT).to_string()).unwrap_or_default();
            Some(format!("{line} {}", game.0.words(passage.at, Field::Prose)).trim().to_owned())
        }
        _ => None,
    };
    game.0.outline(false).into_iter().filter_map(line).collect()
}

fn last_added(game: &Parlour) -> Id {
    match game.0.steps().next_back() {
        Some(&(Step::Passage { at, .. } | Step::Turn { event: at, .. })) => at,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_branch_parts_at_any_turn_and_keeps_its_own_future_across_a_restart() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let [_, second, third] = ["Ada scold Ben", "Ben scold Ada", "Ada praise Ben"].map(|words| game.play(words));
    game.write(third, "At last.");
    let first_telling = chronicle(&game.0);
    game.apply(Command::WhatIf { before: Some(second), name: "Kinder".into() });
    game.play("Ben praise Ada");
    game.apply(Command::Undo);
    game.save(&desk);

    let mut game = Parlour::reopened(&desk);
    game.apply(Command::Redo);
    assert_eq!(page(&game), ["Ada scolds Ben.", "Ben praises Ada."]);
    game.apply(Command::Switch(0));
    assert_eq!(chronicle(&game.0), first_telling);
    (0..3).for_each(|_| game.apply(Command::Undo));
    game.apply(Command::Redo);
    assert_eq!((page(&game)[1].as_str(), game.0.branches()[1].name.as_str()), ("Ben scolds Ada.", "Kinder"));
}

#[test]
fn every_authors_command_is_undone_and_redone_across_a_restart() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let (snub, ada, ben) = (game.play("Ada snub Ben"), game.who("Ada"), game.who("Ben"));
    game.write(snub, "Ada looked past him.");
    let preface = "Once past ten.";
    game.write(Id::STORY, preface);
    let renamed = Sheet { name: "Ida".into(), ..Sheet::of(game.0.world(), ada) };
    let commands = [
        Command::SetPlayers(vec!["Mo".into()]),
        Command::Rewrite(game.0.replacements(&Finder::name("ten"), "two")),
        Command::Cast { who: Some(ada), sheet: renamed.clone(), rewrites: game.0.sure_renamings(ada, &renamed) },
        Command::Cast { who: None, sheet: Sheet { name: "Eve".into(), ..renamed }, rewrites: vec![] },
        Command::Relate(Tie { feeling: Some((3, "kept a secret".into())), ..Tie::of(game.0.world(), ada, ben) }),
        Command::Invent(OwnEvent { actor: ben, line: "Ben sings.".into(), ..OwnEvent::default() }),
        Command::AddPassage { after: Some(snub), recalls: None },
        Command::Avoid("harm".into(), true),
        Command::AcceptSpelling("zzz".into()),
    ];
    let state = |game: &Parlour| (chronicle(&game.0), game.0.players().to_vec(), page(game), game.0.whole().words);
    let mut states = vec![state(&game)];
    for command in commands {
        game.apply(command);
        assert!(!states.contains(&state(&game)));
        states.push(state(&game));
    }
    game.save(&desk);
    let (mut game, last) = (Parlour::reopened(&desk), states.len() - 1);
    for (command, at) in (0..last).rev().map(|at| (Command::Undo, at)).chain((1..=last).map(|at| (Command::Redo, at))) {
        game.apply(command);
        assert_eq!(state(&game), states[at]);
    }
}

#[test]
fn a_new_name_and_new_pronouns_reach_every_line_and_if_asked_the_prose() {
    for (in_prose, prose) in [(true, "# Zed’s Adam."), (false, "Ada’s Adam.")] {
        let mut game = Parlour::with(&["Ada", "Ben"]);
        let (snub, ada) = (game.play("Ada snub Ben"), game.who("Ada"));
        game.write(snub, "Ada’s Adam.");
        let sheet = Sheet { name: "# Zed".into(), pronouns: "they".into(), ..Sheet::of(game.0.world(), ada) };
        let rewrites = if in_prose { game.0.sure_renamings(ada, &sheet) } else { vec![] };
        game.apply(Command::Cast { who: Some(ada), sheet: sheet.clone(), rewrites });
        assert_eq!(page(&game), [format!("# Zed snubs Ben, and they are glad. {prose}")]);
        for name in ["ben", " ", "A\nB"] {
            let sheet = Sheet { name: name.into(), ..sheet.clone() };
            assert!(game.0.apply(Command::Cast { who: Some(ada), sheet, rewrites: vec![] }).is_err(), "{name}");
        }
    }
}

#[test]
fn a_newcomer_is_related_to_everyone_and_acts() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let sheet = Sheet { name: "Eve".into(), ..Sheet::newcomer(game.0.world(), game.0.rulebook()) };
    game.apply(Command::Cast { who: None, sheet, rewrites: vec![] });
    let tie = Tie::of(game.0.world(), game.who("Ben"), game.who("Eve"));
    game.apply(Command::Relate(Tie { feeling: Some((-3, "sold Ben’s dog".into())), ..tie }));
    game.apply(Command::Recast(game.people(&["Ben", "Eve"])));
    assert_eq!(game.regard("Ben", "Eve"), -3);
    game.play("Eve apologise Ben");
    assert_eq!(game.regard("Ben", "Eve"), 0);
}

#[test]
fn an_event_of_the_players_own_is_sifted_and_answered_like_any_other() {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    let (cause, ada, ben) = (game.play("Ben praise Ada"), game.who("Ada"), game.who("Ben"));
    game.apply(Command::Invent(OwnEvent {
        actor: ada,
        target: Some(ben),
        line: "Ada burns Ben’s ⟦3⟧ {letter}.".into(),
        did: "burned Ben’s letter".into(),
        gist: "the burning".into(),
        tags: vec!["harm".into()],
        causes: vec![cause],
        impressions: vec![(ben, ada, -3)],
    }));
    assert_eq!((page(&game)[1].as_str(), game.regard("Ben", "Ada")), ("Ada burns Ben’s ⟦3⟧ {letter}.", -3));
    assert_eq!(game.deed("Cy deplore Ada").unwrap().causes[..], [last_added(&game)]);
    let (reading, _) = game.0.search("badly burning", 0);
    assert_eq!(reading[0].text.to_string(), "Ben takes the burning badly.");
    assert_eq!(talesift::suggest::open_threads(game.0.world()).len(), 1);
}

#[test]
fn passages_and_flashbacks_go_where_they_are_put() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let [first, _] = ["Ada scold Ben", "Ben praise Ada"].map(|words| game.play(words));
    let add = |game: &mut Parlour, after, recalls, prose| {
        game.apply(Command::AddPassage { after, recalls });
        let added = last_added(game);
        game.write(added, prose);
        added
    };
    let rain = add(&mut game, Some(first), None, "Rain.");
    add(&mut game, Some(rain), None, "More rain.");
    add(&mut game, None, Some(first), "He remembered.");
    game.apply(Command::Strike(rain));
    assert_eq!(page(&game), ["Ada scolds Ben.", "More rain.", "Ben praises Ada.", "Ada scolds Ben. He remembered."]);
    assert_eq!(game.0.earlier_words().iter().map(|(written, _)| &written.text).collect::<Vec<_>>(), ["Rain."]);
}

#[test]
fn an_avoided_topic_is_never_suggested_or_simulated_even_in_the_past() {
    let desk = Desk::new();
    let tagged = |story: &str| {
        desk.ok(&["autoplay", story, "--turns", "30", "--goal", "custom romance"]);
        let all = json_lines(&desk.ok(&["export", story, "--format", "jsonl"]));
        all.iter()
            .filter(|entity| entity["tag"].as_array().is_some_and(|tags| tags.contains(&"romance".into())))
            .count()
    };
    desk.ok(&["new", "a.tale", "--seed", "2"]);
    desk.ok(&["new", "b.tale", "--seed", "2", "--avoid", "Romance"]);
    assert!(tagged("a.tale") > 0 && tagged("b.tale") == 0);
    desk.refuses(&["new", "c.tale", "--avoid", "romanse"], &["did you mean `romance`"]);
}
