//! Whodunits are fair, and a sealed one keeps its answer.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use talesift::export::{Format, Lines, Offscreen, Options, Version, chronicle, export};
use talesift::store::load_pack;
use talesift::story::{Autoplay, Command, Picking, Story};
use talesift::view::{Case, Character};
use talesift::vocabulary::{Kind, Tag, attr};

use crate::support::{Desk, fixture, json_lines};

fn many(entity: &Json, attribute: &str) -> Vec<Json> {
    match &entity[attribute] {
        Json::Null => Vec::new(),
        Json::Array(all) => all.clone(),
        one => vec![one.clone()],
    }
}

/// Tries each suspect against the bare content of each clue. It does not read `clears`, which is the pack's own verdict.
fn could_have_done_it(suspects: &[Json], clues: &[&Json]) -> Vec<Json> {
    let standing: Vec<_> =
        clues.iter().filter(|clue| clues.iter().all(|later| !many(later, "withdraws").contains(&clue["id"]))).collect();
    let needed: Vec<Json> = standing.iter().flat_map(|clue| many(clue, "requires")).collect();
    let contradicts = |clue: &Json, who: &Json| {
        many(clue, "vouches-for").contains(who)
            || many(clue, "subject").contains(who) && many(clue, "lacks").iter().any(|lack| needed.contains(lack))
    };
    suspects.iter().filter(|who| !standing.iter().any(|clue| contradicts(clue, who))).cloned().collect()
}

/// A sealed story, played until its unmasking has happened or is the top idea.
pub fn sealed(pack: Option<&str>, scenario: &str, seed: u64, picking: Picking, stops_short: bool) -> Story {
    let (pack, layers) = load_pack(pack.map(fixture).as_deref().map(AsRef::as_ref)).unwrap();
    let (mut story, player) = (Story::new(pack, layers, Some(scenario), seed).unwrap(), Autoplay { picking });
    story.apply(Command::Seal).unwrap();
    for _ in 0..if picking == Picking::Top { 70 } else { 250 } {
        player.prepare(&mut story).unwrap();
        if stops_short && story.rulebook().pack.action(story.offer().five[0].deed.action).has_tag("solution") {
            return story;
        }
        player.pick(&mut story).unwrap();
        if !story.world().is_sealed() {
            return story;
        }
    }
    panic!("{scenario} {seed} has no unmasking")
}

#[test]
fn the_clues_admit_the_culprit_alone_and_did_not_at_the_halfway_point() {
    let worlds = [(None, "symposium"), (None, "inheritance"), (None, "icebound"), (Some("packs/regatta"), "regatta")];
    let mut kinds = BTreeSet::new();
    for ((pack, scenario), seed) in worlds.into_iter().cycle().zip(0..24) {
        let story = sealed(pack, scenario, seed, if seed < 20 { Picking::Top } else { Picking::Random }, false);
        let world = json_lines(&chronicle(&story));
        let tagged = |event: &Json, tag: &str| many(event, "tag").contains(&json!(tag));
        let beats: Vec<&Json> = world.iter().filter(|each| each["phase"] == "onstage").collect();
        let unmasking = beats.last().unwrap();
        let culprit = &world.iter().find(|each| each["id"] == unmasking["crime"]).unwrap()["actor"];
        let of_case = |event: &&Json| event["crime"] == unmasking["crime"];
        let suspects: BTreeSet<i64> = beats
            .iter()
            .copied()
            .filter(of_case)
            .flat_map(|each| many(each, "suspect"))
            .filter_map(|who| who.as_i64())
            .collect();
        let suspects: Vec<Json> = suspects.into_iter().map(Json::from).collect();
        let clues = |upto: usize| {
            beats[..upto].iter().copied().filter(of_case).filter(|each| tagged(each, "clue")).collect::<Vec<_>>()
        };
        let (shown, causes) = (clues(beats.len()), many(unmasking, "cause"));
        let recited: Vec<&Json> = shown.iter().copied().filter(|clue| causes.contains(&clue["id"])).collect();

        assert!(suspects.len() >= 3 && recited.len() >= 3 && unmasking["target"] == *culprit, "{scenario} {seed}");
        assert_eq!(could_have_done_it(&suspects, &shown), std::slice::from_ref(culprit), "{scenario} {seed}");
        assert_eq!(could_have_done_it(&suspects, &recited), std::slice::from_ref(culprit), "{scenario} {seed}");
        assert!(could_have_done_it(&suspects, &clues(beats.len() / 2)).len() > 1, "{scenario} {seed}");
        kinds.extend(shown.iter().map(|clue| format!("{} {}", clue["eventType"], clue["outcome"])));
    }
    assert!(kinds.len() >= 12);
}

/// The start of what each veiled event says, after its actor's name.
pub fn giveaways(story: &Story) -> Vec<String> {
    let world = story.world();
    let veiled = world.all(Kind::Event).filter(|&event| world.is(event, Tag::Veiled));
    veiled
        .map(|event| world.text(event, attr::PLAIN).to_string().chars().skip_while(|c| *c != ' ').take(34).collect())
        .collect()
}

#[test]
fn no_document_of_a_sealed_story_has_what_is_veiled_until_the_unmasking() {
    let (desk, mut story) = (Desk::new(), sealed(None, "inheritance", 3, Picking::Top, true));
    let (secrets, case) = (giveaways(&story), Case::latest(story.world()).unwrap());
    let (crime, suspect) = (case.crime, case.suspects()[0]);
    assert!(!secrets.is_empty() && case.truth().is_empty());
    let all = Options { lines: Lines::All, offscreen: Offscreen::All, appendix: true, ..Options::default() };
    let has_secret = |story: &Story, format, version| {
        let text = String::from_utf8(export(story, format, Options { version, ..all })).unwrap();
        secrets.iter().any(|secret| text.contains(secret))
    };
    assert!(!has_secret(&story, Format::Txt, Version::Whole) && !has_secret(&story, Format::Html, Version::Whole));
    let deed = story.world().text(crime, attr::DID).to_string();
    for who in Character::ids(story.world()) {
        let account = story.as_believed_by(who).join(" ");
        assert!(
            case.suspects().iter().all(|&each| !account.contains(&format!("{} {deed}.", story.world().name(each)))),
            "{account}"
        );
    }
    assert!(story.apply(Command::AddPassage { after: None, recalls: Some(crime) }).is_err());
    story.apply(Command::Suspect(1, suspect)).unwrap();
    drop(talesift::store::StoryFile::create(&desk.path("a.tale"), &story.take_all()).unwrap());
    desk.refuses(&["costs", "a.tale"], &["sealed"]);

    story.apply(Command::Pick(story.offer().five[0].deed.clone())).unwrap();
    let case = Case::latest(story.world()).unwrap();
    assert_eq!((case.named_by(0), case.named_by(1), case.truth()[0]), (None, Some(suspect), crime));
    assert!(has_secret(&story, Format::Txt, Version::Whole));
}
