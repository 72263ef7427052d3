//! The built-in scenarios, played from start to end over many seeds.

use std::collections::BTreeSet;

use talesift::export::chronicle;
use talesift::pack::{Filler, Plays, PlotBeat};
use talesift::sift::{Chronicle, Rules, Value};
use talesift::store::load_pack;
use talesift::story::{Autoplay, Command, Picking, Step, Story};
use talesift::suggest::Aim;
use talesift::view::{Event, Plot, Thread};
use talesift::vocabulary::{Kind, Length, Tag, attr};
use talesift::world::Id;

const SEEDS: u64 = 8;
const TURNS: usize = 45;
/// An ending that takes longer than this is not coming.
const TURNS_TO_END: usize = 60;

/// Each seed has its own goal and way of picking, and is then brought to its end.
fn stories(scenario: &str) -> impl Iterator<Item = Story> {
    let (pack, _) = load_pack(None).unwrap();
    let goals = ["cast-suspicion *", "escalate-tension * *", "defuse-tension * *", "false-lead *"];
    (0..SEEDS).map(move |seed| {
        let mut story = Story::new(pack.clone(), vec![], Some(scenario), seed).unwrap();
        let player = Autoplay { picking: if seed < SEEDS / 2 { Picking::Top } else { Picking::Random } };
        for (goal, turns) in [(goals[seed as usize % goals.len()], TURNS), ("wrap-up", TURNS_TO_END)] {
            let aim = Aim::parse(goal, story.world(), story.rulebook()).unwrap();
            Autoplay::aim(&mut story, vec![aim]).unwrap();
            for _ in 0..turns {
                if !player.prepare(&mut story).unwrap() {
                    break;
                }
                let offered = player.pick(&mut story).unwrap().offered;
                assert_eq!(offered.len(), 5, "{scenario} {seed}");
                for condition in offered.iter().flat_map(|suggestion| &suggestion.reasons.conditions) {
                    let words = condition.to_string();
                    assert!(!words.starts_with("Not so") && !words.ends_with(" someone"), "{scenario}: {words}");
                }
            }
        }
        story
    })
}

fn plays_soundly(scenario: &str) {
    let continuity = Rules::parse("continuity.sift", include_str!("../../rules/continuity.sift")).unwrap();
    let mut faults = Vec::new();
    for story in stories(scenario) {
        let (world, seed) = (story.world(), story.header().seed);
        assert_eq!(story.problems(), [], "seed {seed}");
        let spine = Thread::new(world, Plot(world).spine().unwrap());
        let finale =
            spine.ended_by().filter(|_| !spine.has_lapsed()).unwrap_or_else(|| panic!("seed {seed} has no climax"));
        let answers =
            world.all(Kind::Event).filter(|&event| Event::new(world, event).causes().any(|cause| cause == finale));
        // Whoever picks at random may pass over every reply.
        let answers = answers.filter(|&event| Event::new(world, event).is_turn()).count();
        assert!(answers >= 3 || seed >= SEEDS / 2, "seed {seed} ends abruptly");
        let Some(Step::Ending { epilogues }) = story.steps().next_back() else { panic!("seed {seed} never ends") };
        let has_epilogue = |who| epilogues.iter().any(|&event| Event::new(world, event).actor() == who);
        assert!(has_epilogue(Plot(world).lead()) && has_epilogue(Plot(world).foe()), "seed {seed}");
        assert!(epilogues.iter().all(|&event| world.is(event, Tag::Epilogue)), "seed {seed}");

        let mut history = Chronicle::read("story", chronicle(&story).as_bytes()).unwrap();
        let line = |(name, value): (&str, Value)| match value {
            Value::Int(id) => {
                format!("{name}: {} {}", world.stored(Id(id), attr::EVENT_TYPE), world.text(Id(id), attr::TEXT))
            }
            other => format!("{name}: {other}"),
        };
        for pattern in continuity.patterns() {
            for found in history.sift(pattern).unwrap().iter() {
                faults.push(format!(
                    "seed {seed}: {} {:?}",
                    pattern.name(),
                    found.bindings().map(line).collect::<Vec<_>>()
                ));
            }
        }
        for line in world.all(Kind::Event).map(|event| world.text(event, attr::TEXT).to_string()) {
            let slips = ["⟦", "{", "  ", " ,", "..", " the the ", " they is ", " they has ", " they was ", "They is "];
            let slip = slips.iter().find(|slip| line.contains(*slip));
            faults.extend(slip.map(|slip| format!("seed {seed}: `{slip}` in {line}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_symposium_keeps_its_continuity_and_ends() {
    plays_soundly("symposium");
}

#[test]
fn the_inheritance_keeps_its_continuity_and_ends() {
    plays_soundly("inheritance");
}

#[test]
fn the_icebound_ship_keeps_its_continuity_and_ends() {
    plays_soundly("icebound");
}

#[test]
fn every_scenario_has_enough_to_play_with() {
    let (pack, _) = load_pack(None).unwrap();
    assert_eq!(pack.scenarios.len(), 3);
    for scenario in &pack.scenarios {
        let count = |keep: &dyn Fn(&talesift::pack::Action) -> bool| {
            let names = pack.actions_of(scenario).filter(|(_, action)| keep(action)).map(|(_, action)| &action.name);
            names.collect::<BTreeSet<_>>().len()
        };
        let in_scenes = |plays| plays < Plays::Backstory;
        let threads = pack.threads.iter().filter(|thread| pack.in_play(scenario, &thread.file, &thread.name));
        let counts = [
            ("scene actions", count(&|action| in_scenes(action.plays)), 150),
            ("of its own", count(&|action| in_scenes(action.plays) && action.file.starts_with(&scenario.name)), 40),
            ("introspections", count(&|action| action.frame.is_some()), 35),
            ("backstory actions", count(&|action| action.plays == Plays::Backstory), 25),
            ("threads", threads.count(), 20),
            ("frames", scenario.frames.len(), 8),
        ];
        for (what, found, least) in counts {
            assert!(found >= least, "{} has {found} {what}", scenario.name);
        }
    }
    for action in pack.actions.iter().filter(|action| action.plays < Plays::Epilogue) {
        let staged = !matches!(action.plays, Plays::Backstory | Plays::Secret | Plays::Offscreen);
        assert!(!staged || !action.asks.is_empty(), "{} asks no question", action.name);
    }
}

#[test]
fn an_evening_is_one_of_the_scenarios_own_stories_whoever_is_to_win() {
    let (pack, _) = load_pack(None).unwrap();
    for (scenario, seed) in pack.scenarios.iter().flat_map(|scenario| (0..3).map(move |seed| (scenario, seed))) {
        let mut story = Story::new(pack.clone(), vec![], Some(&scenario.name), seed).unwrap();
        let foe = Plot(story.world()).foe().unwrap();
        assert!(story.world().part_of(foe).is_some(), "{} {seed}", scenario.name);
        let aim = Aim::parse(&format!("win {}", foe.0), story.world(), story.rulebook()).unwrap();
        Autoplay::aim(&mut story, vec![aim]).unwrap();
        let player = Autoplay { picking: Picking::Top };
        while player.prepare(&mut story).unwrap() {
            assert!(story.beats().len() < 2 * TURNS, "{} {seed} does not end", scenario.name);
            player.pick(&mut story).unwrap();
        }
        let world = story.world();
        let is_episode = |scene| world.reference(scene, attr::ABOUT).and_then(|it| world.reference(it, attr::IN_PLOT));
        assert!(world.all(Kind::Scene).all(|it| is_episode(it).is_some() && world.stored(it, attr::TALLY).is_empty()));
        let mut turns = world.all(Kind::Event).filter(|&event| Event::new(world, event).is_turn());
        assert!(turns.all(|event| world.reference(event, attr::IN_PLOT).is_some()), "{} {seed}", scenario.name);
        let finale = world.all(Kind::Event).find(|&event| world.is(event, Tag::Finale)).unwrap();
        assert!(world.entity(finale).has(attr::WINNER, foe.val()), "{} {seed}", scenario.name);
    }
}

#[test]
fn a_common_spine_that_fits_an_origin_does_not_take_its_place() {
    let (pack, _) = load_pack(None).unwrap();
    for seed in 0..12 {
        let story = Story::new(pack.clone(), vec![], Some("icebound"), seed).unwrap();
        assert!(story.world().part_of(Plot(story.world()).lead().unwrap()).is_some(), "seed {seed}");
    }
}

#[test]
fn a_story_that_needs_a_topic_gives_way_when_that_is_avoided_before_the_first_turn() {
    let (pack, _) = load_pack(None).unwrap();
    let mut story = Story::new(pack, vec![], Some("icebound"), 0).unwrap();
    let first = Plot(story.world()).spine();
    ["death", "illness"].into_iter().for_each(|topic| story.apply(Command::Avoid(topic.into(), true)).unwrap());
    assert_ne!(Plot(story.world()).spine(), first);
    assert!(Plot(story.world()).is_undecided());
}

#[test]
fn an_open_scene_follows_a_change_of_length_there_and_back() {
    let (pack, _) = load_pack(None).unwrap();
    let mut story = Story::new(pack, vec![], Some("icebound"), 0).unwrap();
    story.apply(Command::OpenScene(story.propose_scene())).unwrap();
    for length in [Some(Length::Short), None] {
        story.apply(Command::SetLength(length)).unwrap();
        let (world, plot) = (story.world(), Plot(story.world()));
        assert_eq!(world.part_of(plot.lead().unwrap()).is_some(), length.is_none());
        assert!(!Thread::new(world, plot.scene_question().unwrap()).has_lapsed());
    }
}

#[test]
fn either_rival_can_win_each_of_the_scenarios_own_stories_and_both_have_an_epilogue() {
    let (pack, _) = load_pack(None).unwrap();
    let own: Vec<_> = pack.plots.iter().filter(|plot| plot.cast.column("origin").is_some()).collect();
    for scenario in &pack.scenarios {
        assert!(own.iter().filter(|plot| plot.file.starts_with(&scenario.name)).count() >= 6, "{}", scenario.name);
    }
    for plot in own {
        let (script, rivals) = (plot.script(&pack.report), ["lead", "foe"].map(|role| plot.cast.column(role).unwrap()));
        for first in script.steps[0].options.clone() {
            assert_eq!(script.could_favour(first, 0), BTreeSet::from(rivals), "{}", plot.name);
        }
        for (rival, result) in rivals.into_iter().flat_map(|rival| ["lead", "foe"].map(|winner| (rival, winner))) {
            let lost = if result == "lead" { "foe-lost" } else { "lead-lost" };
            let marks = script.marks_named([&*format!("{result}-won"), lost]);
            let results = script.marks_named(["lead-won", "lead-lost", "foe-won", "foe-lost"]);
            let is_theirs = |beat: &PlotBeat| {
                beat.fillers[0] == Filler::Role(rival) && beat.needs & results & !marks == 0 && beat.unless & marks == 0
            };
            assert!(script.beats[script.epilogues()].iter().any(is_theirs), "{} when the {result} wins", plot.name);
        }
    }
}
