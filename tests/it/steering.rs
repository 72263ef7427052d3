//! Goals, threads and searches, and what they do to the five suggestions.

use talesift::sift::lang::form::Form;
use talesift::store::load_pack;
use talesift::story::{Command, Story};
use talesift::suggest::{Aim, Weight, failure_words, open_threads};

use crate::support::{Desk, Parlour, fixture};
use talesift::vocabulary::{Kind, attr};

#[test]
fn a_goal_moves_through_its_stages_and_is_then_sated() {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    game.aim(&["torment ben"]);
    for (done, next, reason) in [(0, "First, a blow.", "hurts Ben"), (1, "Next: it rankles.", "has Ben brood")] {
        let (goal, top) = (&game.0.offer().goals[0], &game.0.offer().five[0]);
        assert_eq!((goal.done, goal.next.to_string()), (done, next.into()));
        assert_eq!(top.reasons.parts[0].text.to_string(), reason);
        game.apply(Command::Pick(top.deed.clone()));
    }
    assert!(game.0.offer().goals[0].is_met());
    assert!(game.0.offer().five.iter().all(|suggestion| suggestion.goals.is_empty()));
}

#[test]
fn a_wildcard_slot_serves_anyone() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    game.aim(&["cherish *"]);
    let (praises, found) = game.0.search("praises", 0);
    assert_eq!(found, 2);
    assert!(praises.iter().all(|suggestion| suggestion.goals[0].name == "cherish"));
}

#[test]
fn a_search_takes_names_words_and_tags_in_any_order() {
    let game = Parlour::with(&["Ada", "Ben", "Cy"]);
    let found = |search| game.0.search(search, 0).1;
    assert_eq!(["", "ben ada", "Ada HARM Ben", "snub or praise -cy", "-harm", "zebra"].map(found), [18, 6, 4, 4, 6, 0]);
}

#[test]
fn a_search_can_be_kept_as_a_goal() {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    game.aim(&["custom scold cy -ada"]);
    assert!(["Ben scolds Cy.", "Cy scolds Ben."].contains(&&*game.five()[0]));
}

#[test]
fn a_thread_closes_for_good_or_lapses() {
    for (next, state) in [("Ben snub Ada", "closed"), ("Ada apologise Ben", "lapsed")] {
        let mut game = Parlour::with(&["Ada", "Ben"]);
        game.play("Ada snub Ben");
        game.play("Ada scold Ben");
        let [thread] = open_threads(game.0.world())[..] else { panic!("one thread is open for each cast") };
        assert_eq!(game.0.world().text(thread, attr::QUESTION).to_string(), "Will Ben get even with Ada?");
        game.play(next);
        game.play("Ada apologise Ben");
        assert_eq!(game.0.world().stored(thread, attr::STATE), state);
    }
}

#[test]
fn an_adopted_thread_puts_its_next_beat_first() {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    game.play("Ada snub Ben");
    let thread = open_threads(game.0.world())[0];
    game.apply(Command::SetGoals(vec![Aim::Thread(thread)]));
    assert_eq!((&game.five()[0][..], &game.0.offer().five[0].threads[..]), ("Ben scolds Ada.", &[thread][..]));
}

#[test]
fn weighting_and_pausing_settle_which_goal_wins() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    game.aim(&["torment Ben", "cherish Ben"]);
    let [torment, cherish] = [0, 1].map(|at| game.0.offer().goals[at].id);
    assert_eq!(game.0.offer().goals[0].against, [cherish]);
    assert_eq!(game.0.offer().goals[1].against, [torment]);

    game.apply(Command::Weigh(cherish, Weight::More));
    assert_eq!(game.five()[0], "Ada praises Ben.");
    game.apply(Command::Pause(cherish, true));
    assert_eq!(game.0.offer().five[0].goals[0].goal, torment);
    assert_eq!(game.0.offer().goals[0].against, []);
    game.apply(Command::Pause(cherish, false));
    assert_eq!(game.five()[0], "Ada praises Ben.");
}

#[test]
fn goals_about_different_people_do_not_pull_against_each_other() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    game.aim(&["torment Ben", "cherish Ada"]);
    assert!(game.0.offer().goals.iter().all(|goal| goal.against.is_empty()));
}

#[test]
fn a_banned_action_is_not_suggested_until_it_is_allowed_again() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    game.apply(Command::Ban("snub".into(), true));
    assert_eq!((game.0.search("snub", 0).1, game.0.banned()), (0, vec!["snub".to_owned()]));
    game.apply(Command::Ban("snub".into(), false));
    assert_eq!(game.0.search("snub", 0).1, 2);
}

#[test]
fn more_like_this_starts_with_the_same_people_and_the_same_kind_of_deed() {
    let game = Parlour::with(&["Ada", "Ben", "Cy"]);
    let (like, _) = game.0.like(&game.deed("Ada snub Ben").unwrap(), 0);
    assert_eq!(like[0].text.to_string(), "Ada scolds Ben.");
    assert!(like.iter().all(|suggestion| Some(&suggestion.deed) != game.deed("Ada snub Ben").as_ref()));
}

#[test]
fn a_gloss_is_passed_over_where_it_would_speak_of_a_blank() {
    let desk = Desk::new();
    let parlour = |file| std::fs::read_to_string(fixture(&format!("packs/parlour/{file}"))).unwrap();
    let glosses = r#"(gloss (holds ?a ?b _) "{a} has a view of {b}") (gloss (holds ?a ?b ?view) "To {a}, {b} {view}")"#;
    let muse = r#"[Action(name: "muse", when: "(holds ?actor ?target _)", lines: ["{actor} muses on {target}."],
        plays: Onstage, did: "mused", gist: "the musing",
        effects: [Set(on: "?actor", attribute: "calm", value: true)])]"#;
    desk.write("p/rules/parlour.sift", parlour("rules/parlour.sift") + glosses).write("p/actions/muse.ron", muse);
    for file in ["actions/parlour.ron", "scenarios/parlour.ron"] {
        desk.write(&format!("p/{file}"), parlour(file));
    }
    let mut game = Parlour::from_pack(&desk.path("p"), &["Ada", "Ben"]);
    game.play("Ada scold Ben");
    for (deed, condition) in
        [("Ben muse Ada", "Ben has a view of Ada"), ("Ada apologise Ben", "To Ben, Ada scolded Ben")]
    {
        let suggestion = game.0.suggestion(&game.deed(deed).unwrap()).unwrap();
        let conditions: Vec<String> = suggestion.reasons.conditions.iter().map(ToString::to_string).collect();
        assert!(conditions.contains(&condition.into()), "{conditions:?}");
    }
}

#[test]
fn a_refusal_claims_no_more_than_is_known() {
    let story = Story::new(load_pack(None).unwrap().0, vec![], Some("symposium"), 1).unwrap();
    let (world, rulebook) = (story.world(), story.rulebook());
    let is_debt = |clause: &&_| matches!(Form::call(clause), Some(("uncredited", _)));
    let (action, debt) =
        rulebook.pack.actions.iter().find_map(|action| Some((action, action.clauses.iter().find(is_debt)?))).unwrap();
    let cast: Vec<_> = world.all(Kind::Character).collect();
    let (victim, thief) = (world.name(cast[0]), world.name(cast[1]));
    let mut row = vec![None; action.when.columns.len()];
    let said = [format!("{victim} is owed no credit"), format!("{thief} owes {victim} no credit")];
    for ((term, who), said) in debt.call().unwrap().1.iter().zip(cast).zip(said) {
        row[action.when.column(&term.var().unwrap()[1..]).unwrap()] = Some(who.val());
        assert_eq!(world.render(&failure_words(world, rulebook, action, &row, debt.span)).to_string(), said);
    }
}
