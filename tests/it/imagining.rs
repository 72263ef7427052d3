//! From a premise or a story to a world that plays as that story.

use serde_json::{Value as Json, json};
use talesift::assist::{Plan, Stage};
use talesift::story::{Autoplay, Command, Furnishing, Picking, Story};

use crate::mock::{EVENTS, KEY, Mock, world};
use crate::support::{Desk, fixture};

fn imagine(desk: &Desk, premise: &str, url: &str) -> (Option<i32>, String) {
    let mut command = desk.command(&["imagine", premise, "w", "--end", "The lamp is lit.", "--show"]);
    let ran = command.env("TALESIFT_MODEL_URL", url).env("TALESIFT_API_KEY", KEY).output().unwrap();
    (ran.status.code(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

/// As far as a stage.
fn plan(text: &str, upto: usize) -> Plan {
    let mock = Mock::start();
    world().concat().into_iter().for_each(|part| _ = mock.says(part));
    (0..upto).fold(Plan::new(text, "", "").unwrap(), |plan, _| plan.advance(&mock.model()).unwrap())
}

fn statements(story: &Story) -> String {
    story.beats().into_iter().map(|beat| story.world().telling(beat).statement.to_string() + "\n").collect()
}

#[test]
fn imagine_resumes_after_a_failure_and_writes_a_pack_that_checks_and_ends() {
    let (desk, mock, parts) = (Desk::new(), Mock::start(), world());
    assert!(imagine(&desk, "A lighthouse.", "").1.contains("set TALESIFT_MODEL_URL") && desk.files().is_empty());
    parts[..3].concat().into_iter().for_each(|part| _ = mock.says(part));
    let (status, said) = imagine(&desk, "A lighthouse.", &mock.answers("401 No", KEY).url);
    assert!(
        status == Some(1) && said.contains("Step 4 of 6") && said.contains("same command again") && !said.contains(KEY),
        "{said}"
    );
    assert!(!String::from_utf8(desk.read("w/imagined.json")).unwrap().contains(KEY));
    assert!(imagine(&desk, "A mill.", &mock.url).1.contains("another world is unfinished"));

    mock.says(json!({"things": [{"name": "Cave", "description": "", "condition": "", "at": "Ona"}]}));
    parts[3..].concat().into_iter().for_each(|part| _ = mock.says(part));
    let (status, said) = imagine(&desk, "A lighthouse.", &mock.url);
    assert!(status == Some(0) && said.contains("is used twice"), "{said}");
    assert_eq!((desk.files(), desk.run(&["check", "w"]).err), (vec!["w".into()], String::new()));
    assert!(
        desk.ok(&["demo", "--pack", "w", "--goal", "milestone ending", "--scenes", "12"])
            .contains("◆ The story reaches")
    );
    assert!(imagine(&desk, "A lighthouse.", &mock.url).1.contains("never overwrites"));
}

#[test]
fn with_no_goal_the_events_are_played_in_order_with_what_they_need() {
    let story = plan("A lighthouse.", 6).play_through().unwrap();
    let (told, mut from) = (statements(&story), 0);
    let needed = [
        "Ona gets hold of the log|Ona fetches the log",
        EVENTS[0],
        EVENTS[1],
        "get past the boulder",
        EVENTS[2],
        EVENTS[3],
        "Ona lights the",
    ];
    for ways in needed {
        from += ways
            .split('|')
            .find_map(|words| told[from..].find(words))
            .unwrap_or_else(|| panic!("`{ways}` is not next in\n{told}"));
    }
    let world = story.world();
    let last = talesift::view::Event::new(world, *story.beats().last().unwrap());
    assert_eq!((world.name(last.place().unwrap()), last.causes().count()), ("the lamp room".into(), 1));
    assert_eq!(world.central_question().unwrap().to_string(), "Ona wants a lit lamp. Will Ona get a lit lamp?");
}

#[test]
fn the_players_can_leave_the_story_and_what_is_left_of_it_goes_on() {
    let (pack, layers) = plan("A lighthouse.", 6).blueprint().load().unwrap();
    let (mut story, player) = (Story::new(pack.into(), layers, None, 2).unwrap(), Autoplay { picking: Picking::Top });
    let pell = story.world().living().find(|&who| story.world().name(who) == "Pell").unwrap();
    story.apply(Command::Furnish(Furnishing::WriteOut(pell))).unwrap();
    for _ in 0..20 {
        player.prepare(&mut story).unwrap();
        assert_eq!(player.pick(&mut story).unwrap().offered.len(), 5);
    }
    let told = statements(&story);
    assert!(!told.contains(EVENTS[1]) && told.contains("Ona lights the"), "{told}");
}

#[test]
fn the_checker_refuses_an_event_that_could_not_happen() {
    let (plan, steps) = (plan("A lighthouse.", 4), world()[4].clone());
    for (at, field, value, words) in
        [(2, "becomes", "limp", "event 5 needs the wick to be dry"), (1, "after", "4", "event 2 comes `after`")]
    {
        let mut steps = steps.clone();
        steps[at][field] = json!(value);
        assert!(plan.with(json!({"steps": steps})).is_err_and(|problem| problem.contains(words)), "{words}");
    }
}

#[test]
fn a_pasted_story_gets_a_premise_and_its_world_can_be_edited() {
    let mut world = plan(&"It was a dark night. ".repeat(200), 6).blueprint();
    assert_eq!(world.premise, "A rock.");
    assert!(talesift::workshop::Blueprint::holds_all(&world.spec()));
    world.people[0].name = "Una".into();
    world.remove_thing(0);
    world.remove_event(2);
    let spec = world.spec();
    assert_eq!(spec.events[0].line, "Una reads the log in the kitchen.");
    assert_eq!((spec.events.len(), &spec.events[3].needs, spec.events[3].after), (4, &None, Some(3)));
    assert_eq!(world.load().unwrap().0.warnings, []);
}

#[test]
fn a_plan_of_format_1_opens_with_all_that_had_been_chosen() {
    fn words(part: &Json) -> Vec<&str> {
        let inner = part
            .as_array()
            .into_iter()
            .flatten()
            .chain(part.as_object().into_iter().flat_map(|fields| fields.values()));
        part.as_str().into_iter().chain(inner.flat_map(words)).collect()
    }
    let (desk, mock, text) =
        (Desk::new(), Mock::start(), std::fs::read_to_string(fixture("stories/imagined-1.json")).unwrap());
    let old: Json = serde_json::from_str(&text).unwrap();
    let plan = Plan::left_in(&desk.write("w/imagined.json", &text).path("w")).unwrap().unwrap();
    assert_eq!((plan.stage(), &*plan.premise, &*plan.end), (Some(Stage::Events), "A lighthouse.", "The lamp is lit."));
    plan.advance(&mock.says(world()[0][0].clone()).model()).unwrap().save(&desk.path("w")).unwrap();
    let notes = Plan::left_in(&desk.path("w")).unwrap().unwrap().notes;
    assert!(words(&old["chosen"]).iter().all(|words| notes.contains(words) && mock.last_question().contains(words)));
}
