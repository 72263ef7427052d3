//! Spines, schemes and directions.

use serde_json::{Value as Json, json};
use talesift::simulation::{SceneCue, ScenePlan};
use talesift::story::{Command, Step};
use talesift::view::{Plot, Thread};
use talesift::vocabulary::Length;

use crate::driving::Driver;
use crate::support::{Desk, Parlour, fixture, json_lines};

fn election(cast: &[&str]) -> Parlour {
    Parlour::from_pack(fixture("packs/election").as_ref(), cast)
}

/// Ends the scene, opens the one that is proposed, and gives its heading.
fn next_scene(game: &mut Parlour) -> String {
    game.apply(Command::EndScene);
    game.apply(Command::OpenScene(game.0.propose_scene()));
    let world = game.0.world();
    world.scene_setting(world.open_scene().unwrap()).to_string()
}

#[test]
fn a_scene_is_cast_for_a_schemes_question_and_ends_on_its_answer() {
    let mut game = election(&["Ada", "Ben"]);
    game.play("Ada plan Flo");
    assert_eq!(Plot(game.0.world()).schemes_of(game.who("Ada"))[0].1.to_string(), "to win Flo over");
    assert!(next_scene(&mut game).ends_with("on Tuesday. Can Ada win Flo over?"));
    game.play("Ada ask Flo");
    assert_eq!(game.0.scene_cue(), Some(SceneCue::Directed));
    assert_eq!(game.0.offer().direction.ending.as_ref().unwrap().to_string(), "Ada has an answer.");

    game.play("Ada plan Eve");
    assert!(next_scene(&mut game).ends_with("Ada has Flo. Can Ada win Eve over?"));
    game.play("Ada ask Eve");
    assert!(next_scene(&mut game).ends_with("Ada has Eve and Flo."));
    assert!(next_scene(&mut game).ends_with("on Friday."));
    assert!(game.0.steps().all(|step| !matches!(step, Step::SceneEnd { meanwhile, .. } if !meanwhile.is_empty())));
}

#[test]
fn a_scheme_lapses_at_its_deadline_or_when_its_schemer_has_reason_to_give_up() {
    let mut game = election(&["Ada", "Ben", "Cy", "Dot"]);
    let [first, second] = [("Ada", "Ada plan Cy"), ("Ben", "Ben plan Dot")].map(|(who, plan)| {
        game.play(plan);
        Plot(game.0.world()).schemes_of(game.who(who))[0].0
    });
    let lapsed = |game: &Parlour| [first, second].map(|scheme| Thread::new(game.0.world(), scheme).has_lapsed());
    game.play("Cy offend Dot");
    assert_eq!(lapsed(&game), [false, true]);
    game.play("Dot offend Ada");
    game.play("Dot offend Ben");
    assert_eq!(lapsed(&game), [false, true]);
    game.play("Cy offend Ben");
    assert_eq!(lapsed(&game), [true, true]);
}

#[test]
fn the_length_and_the_players_set_the_clock() {
    for (length, days) in [
        (Length::Short, ["Thursday", "Sunday"].as_slice()),
        (Length::OpenEnded, &["Tuesday", "Wednesday", "Thursday", "Thursday"]),
    ] {
        let mut game = election(&["Ada", "Ben"]);
        game.apply(Command::SetLength(Some(length)));
        days.iter().for_each(|day| assert!(next_scene(&mut game).contains(day), "{day}"));
    }
    let mut game = election(&["Ada", "Ben"]);
    game.apply(Command::EndScene);
    assert!(game.0.apply(Command::OpenScene(ScenePlan { hour: 9, ..game.0.propose_scene() })).is_err());
    game.apply(Command::OpenScene(ScenePlan { hour: 7, ..game.0.propose_scene() }));
    assert!(game.0.search("counts", 0).1 > 0);
}

#[test]
fn the_players_choose_whose_story_it_is_and_are_told_when_a_goal_is_out_of_reach() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", &fixture("packs/election")]);
    let mut driver = Driver::start(&desk);
    let cast = driver.ask(json!({"do": "page"}))["cast"].clone();
    for (lead, question) in
        [(0, "Ben once slighted Ada. Can Ada beat Ben?"), (1, "Ada once slighted Ben. Can Ben beat Ada?")]
    {
        driver.ask(json!({"do": "lead", "who": cast[lead]["id"]}));
        assert_eq!(driver.ask(json!({"do": "page"}))["question"], question);
    }
    let goals = driver.ask(json!({"do": "goals", "goals": ["elect Ada", "elect Cy"]}))["goals"].clone();
    assert_eq!([&goals[0]["lost"], &goals[1]["lost"]], [false, true]);
}

/// Takes the top idea until the first goal is met, and gives the lines that were played.
fn pursue(driver: &mut Driver, goal: &str) -> Vec<String> {
    driver.ask(json!({"do": "goals", "goals": [goal]}));
    let mut lines = Vec::new();
    while driver.ask(json!({"do": "page"}))["goals"]
        .as_array()
        .is_some_and(|goals| goals[0]["done"] != goals[0]["stages"])
    {
        assert!(lines.len() < 80, "`{goal}` is not met: {lines:#?}");
        lines.push(driver.ask(json!({"do": "offer"}))["offered"][0]["plain"].to_string());
        driver.ask(json!({"do": "pick", "number": 1}));
    }
    lines
}

#[test]
fn one_candidate_frames_another_who_is_cleared_and_wins() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "5", "--scenario", "symposium"]);
    let chronicle = || json_lines(&desk.ok(&["export", "a.tale", "--format", "jsonl"]));
    let lecturers: Vec<_> = chronicle().into_iter().filter(|each| each["role"] == "lecturer").collect();
    let (framer, victim) = (&lecturers[0]["id"], &lecturers[1]["id"]);
    let mut driver = Driver::start(&desk);
    let lines = [format!("frame {framer} {victim}"), format!("win {victim}")].map(|goal| pursue(&mut driver, &goal));

    let world = chronicle();
    let has = |each: &Json, attribute: &str, value: &Json| {
        each[attribute] == *value || each[attribute].as_array().is_some_and(|all| all.contains(value))
    };
    let clearings: Vec<_> =
        world.iter().filter(|each| has(each, "clears", victim) && each["phase"] == "onstage").collect();
    assert!(!clearings.is_empty() && clearings.iter().all(|each| each["actor"] != *framer), "{lines:#?}");
    let regard = world
        .iter()
        .find(|each| each["type"] == "relationship" && each["source"] == *victim && each["target"] == *framer);
    assert!(regard.unwrap()["charge"].as_i64() < Some(0), "{lines:#?}");
    assert!(world.iter().any(|each| has(each, "tag", &json!("finale")) && has(each, "winner", victim)), "{lines:#?}");
    assert!(world.iter().any(|each| each["id"] == *victim && each["wish"] != lecturers[1]["wish"]));
}
