//! Worlds of the players' own: a stake, the editor's blueprints, sharing, and what designers layer on top.

use std::io::Write;

use serde_json::{Value as Json, json};
use talesift::pack::Pack;
use talesift::story::{Autoplay, Picking, Story};
use talesift::suggest::Aim;
use talesift::view::{Plot, Thread};
use talesift::workshop::{Blueprint, Slot, StartingPoint};

use crate::driving::Driver;
use crate::support::{Desk, fixture, json_lines};

fn play_out(story: &mut Story) {
    let player = Autoplay { picking: Picking::Top };
    for turn in 0..100 {
        if turn == 30 {
            let aim = Aim::parse("wrap-up", story.world(), story.rulebook()).unwrap();
            Autoplay::aim(story, vec![aim]).unwrap();
        }
        if !player.prepare(story).unwrap() {
            return;
        }
        player.pick(story).unwrap();
    }
}

#[test]
fn a_dozen_lines_play_to_a_winner_in_their_own_words() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "2", "--pack", &fixture("packs/regatta")]);
    desk.ok(&["autoplay", "a.tale", "--turns", "90", "--goal", "win Nia"]);
    let world = json_lines(&desk.ok(&["export", "a.tale", "--format", "jsonl"]));
    let nia = &world.iter().find(|each| each["name"] == "Nia").unwrap()["id"];
    assert!(world.iter().any(|each| each["winner"] == *nia));
    let text = desk.ok(&["export", "a.tale", "--format", "txt", "--appendix"]);
    for words in ["the stroke seat", "Wants to get paid", "Lem sank the old boat", "Afterwards"] {
        assert!(text.contains(words), "`{words}` is not in {text}");
    }
    assert!(["Bellavista", "professor", "chance of to", "{", "⟦"].iter().all(|words| !text.contains(words)), "{text}");
}

#[test]
fn every_starting_point_plays_to_its_climax() {
    assert!(StartingPoint::all().len() >= 12);
    for (at, start) in StartingPoint::all().iter().enumerate() {
        let layers = vec![Blueprint::starting_from(at).layer().unwrap()];
        let mut story = Story::new(Pack::to_play(&layers).unwrap().into(), layers, None, at as u64).unwrap();
        play_out(&mut story);
        let spine = Thread::new(story.world(), Plot(story.world()).spine().unwrap());
        assert!(story.has_ended() && !spine.is_open() && !spine.has_lapsed(), "{}", start.name);
        assert_eq!(story.problems(), [], "{}", start.name);
    }
}

#[test]
fn whatever_is_rolled_or_typed_makes_a_sound_world() {
    for seed in 0..4 {
        let mut blueprint = Blueprint::by_chance(seed);
        let people = blueprint.people.len();
        for slot in [Slot::Title, Slot::Name(people), Slot::Role(0), Slot::Wish(1), Slot::Secret(2), Slot::Place(0)] {
            blueprint.roll(slot, seed);
        }
        let awkward = r#"has a \ "{plan}" ⟦1⟧ // (or two)"#;
        *blueprint.words(Slot::Premise) = awkward.into();
        *blueprint.words(Slot::Secret(0)) = awkward.into();
        let story = blueprint.sample(seed).unwrap();
        assert!(talesift::view::premise(story.world()).to_string().contains("{plan}"));
        assert!(!story.beats().is_empty());
    }
}

#[test]
fn a_world_travels_as_one_file_and_a_story_gives_its_world_back() {
    let desk = Desk::new();
    desk.ok(&["share", &fixture("packs/regatta"), "sent.taleworld"]);
    desk.refuses(&["share", &fixture("packs/regatta"), "sent.taleworld"], &["never overwrites"]);
    let first = desk.ok(&["new", "a.tale", "--seed", "2", "--pack", "sent.taleworld"]);
    desk.ok(&["share", "a.tale", "again.taleworld"]);
    assert_eq!(
        desk.ok(&["new", "b.tale", "--seed", "2", "--pack", "again.taleworld"]).replace("b.tale", "a.tale"),
        first
    );
}

#[test]
fn an_archive_is_only_data() {
    let archive = |name: &str, count: usize, size: usize| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for number in 0..count {
            zip.start_file(format!("{name}{number}.sift"), zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&vec![b' '; size]).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    for (bytes, words) in [
        (archive("../rules/out", 1, 1), "no place inside a pack"),
        (archive("/rules/out", 1, 1), "no place inside a pack"),
        (archive("rules/big", 70, 1 << 20), "at most 64 MB"),
        (b"not a zip".to_vec(), "neither a pack's folder nor a world's file"),
    ] {
        let desk = Desk::new();
        desk.write("w.taleworld", bytes).refuses(&["new", "a.tale", "--pack", "w.taleworld"], &[words]);
        assert_eq!(desk.files(), ["w.taleworld"]);
    }
}

fn bakery() -> Desk {
    let desk = Desk::new();
    desk.ok(&["init", "p", "--layered"]);
    desk
}

#[test]
fn a_scenarios_own_action_gets_its_share_and_counts_its_number_down() {
    let desk = bakery();
    assert!(!desk.run(&["check", "p"]).err.contains("warning"));
    desk.ok(&["new", "a.tale", "--seed", "3", "--pack", "p"]);
    desk.ok(&["autoplay", "a.tale", "--turns", "40"]);
    let world = json_lines(&desk.ok(&["export", "a.tale", "--format", "jsonl"]));
    let baked = world.iter().filter(|each| each["eventType"] == "bake-to-impress").count() as i64;
    assert!((3..=6).contains(&baked), "{baked}");
    assert_eq!(world[0]["flour"], 6 - baked);
    assert!(desk.ok(&["export", "a.tale", "--format", "txt"]).contains("Flour: 6"));
}

#[test]
fn common_content_can_be_left_out_or_reworded() {
    let desk = Desk::new();
    let scenario = std::fs::read_to_string(fixture("packs/regatta/scenarios/regatta.ron")).unwrap();
    let without = r#"without_tags: ["gossip"], without_folders: ["common/plots"], stake:"#;
    desk.copy(&fixture("packs/regatta"), "p").write("p/scenarios/regatta.ron", scenario.replace("stake:", without));
    desk.write("p/rules/words.sift", r#"(reword share-a-chore (plain "{actor} admires {target}'s blade work."))"#);
    desk.ok(&["new", "a.tale", "--seed", "2", "--pack", "p"]);
    assert!(desk.ok(&["suggest", "a.tale", "--search", "blade work"]).contains("blade work"));
    desk.ok(&["autoplay", "a.tale", "--turns", "30", "--pick", "random"]);
    let is_left_out = |each: &Json| {
        !each["in-plot"].is_null() || each["tag"].as_array().is_some_and(|tags| tags.contains(&json!("gossip")))
    };
    assert!(!json_lines(&desk.ok(&["export", "a.tale", "--format", "jsonl"])).iter().any(is_left_out));
}

#[test]
fn the_world_can_be_changed_in_play() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", &fixture("packs/parlour")]);
    let mut driver = Driver::start(&desk);
    let dot = driver.ask(json!({"do": "page"}))["cast"][3]["id"].clone();
    driver.ask(json!({"do": "premise", "text": "It has stopped raining."}));
    let attic = driver.ask(json!({"do": "furnish", "kind": "place", "name": "the attic"}))["id"].clone();
    driver.ask(json!({"do": "rename", "who": attic, "name": "the loft"}));
    driver.ask(json!({"do": "write-out", "what": dot}));
    driver.ask(json!({"do": "open-scene", "place": attic}));
    assert!(!driver.ask(json!({"do": "offer"})).to_string().contains("Dot"));
    let text = desk.ok(&["export", "a.tale", "--format", "txt"]);
    assert!(text.contains("It has stopped raining.") && text.contains("The loft"), "{text}");
}
