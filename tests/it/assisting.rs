//! What a model proposes: actions, verdicts, newcomers, passages and worlds.

use serde_json::{Value as Json, json};
use talesift::assist::{self, Attempt, Draft};
use talesift::pack::Grade;
use talesift::perform::Verdict;
use talesift::story::Command;
use talesift::workshop::hindrance;
use talesift::world::Id;

use crate::mock::{KEY, Mock, sketch, world};
use crate::places::CAST;
use crate::support::{Desk, Parlour};
use talesift::vocabulary::{Kind, attr};

impl Parlour {
    #[track_caller]
    fn drafts(&self, typed: &str, fields: Json) -> Draft {
        let mock = Mock::start();
        let draft = assist::draft(&mock.says(sketch(fields)).model(), &self.0.snapshot(), typed);
        draft.unwrap_or_else(|_| panic!("{}", mock.last_question()))
    }

    fn offers(&self, command: &str) -> bool {
        self.0.search(command, 0).1 > 0
    }
}

fn kitchen() -> Parlour {
    let mut lock = Parlour::at_the_lock(1);
    lock.stage(&CAST, "the kitchen").unwrap();
    lock
}

#[test]
fn a_drafted_action_belongs_to_the_story_and_can_be_undone() {
    let (desk, mut parlour) = (Desk::new(), Parlour::with(&["Ada", "Ben", "Cy"]));
    let typed = "Ada barricades the door with her piano";
    let fields = json!({"past": "Ada barricaded the door", "object": "a door", "tool": "piano", "becomes": "barricaded", "first": "Ada clears a path"});
    let draft = parlour.drafts(typed, fields);
    assert_eq!(
        draft.changes,
        ["The story gains the piano, in the parlour.", "The story gains the door, in the parlour."]
            .map(|line| line.replace("the parlour", &parlour.0.world().name(parlour.0.world().scene_place().unwrap())))
    );
    parlour.apply(Command::Add(draft.addition));
    assert_eq!(hindrance(&mut parlour.0, typed).unwrap().to_string(), "Ada has something to do first.");

    // Anyone can do it, in a story that has been put away and has no model.
    parlour.save(&desk);
    let mut parlour = Parlour::reopened(&desk);
    let first = parlour.types("Ben clears a path");
    let event = parlour.types("Ben barricades the door with the piano");
    let world = parlour.0.world();
    assert_eq!(world.text(event, attr::TEXT).to_string(), "Ben barricades the door with his piano.");
    assert_eq!(world.references(event, attr::CAUSE).collect::<Vec<_>>(), [first]);
    assert_eq!(world.stored(parlour.named("the door"), attr::CONDITION), "barricaded");

    (0..3).for_each(|_| parlour.apply(Command::Undo));
    assert!(!parlour.offers("Ben clears a path") && parlour.0.world().all(Kind::Item).len() == 0);
    parlour.apply(Command::Redo);
    assert!(parlour.offers("Ben clears a path"));
    let (pack, layers) = talesift::store::load_pack(Some(crate::support::fixture("packs/parlour").as_ref())).unwrap();
    parlour.0.repack(pack, layers);
    assert!(parlour.offers("Ben clears a path"));
}

#[test]
fn existing_actions_respect_a_new_condition() {
    let mut lock = kitchen();
    let keeper = lock.holder("the iron key");
    let give = format!("{keeper} gives the key to {}", CAST.into_iter().find(|name| *name != keeper).unwrap());
    let draft =
        lock.drafts("Ash heats the key", json!({"object": "the key", "becomes": "red-hot", "prevents": "handling"}));
    assert!(
        draft.addition.things.is_empty() && draft.changes[0].starts_with("With the iron key red-hot, nobody can take")
    );
    lock.apply(Command::Add(draft.addition));
    assert!(lock.offers(&give));
    lock.types("Ash heats the key");
    assert_eq!(hindrance(&mut lock.0, &give).unwrap().to_string(), "The iron key is red-hot.");

    let draft =
        lock.drafts("Bay bolts the door", json!({"object": "the door", "becomes": "bolted", "prevents": "leaving"}));
    lock.apply(Command::Add(draft.addition));
    lock.types("Bay bolts the door");
    assert_eq!(lock.0.problems(), []);
}

#[test]
fn a_draft_names_the_endings_that_it_puts_out_of_reach() {
    let lock = kitchen();
    let endangers = |result: &str| {
        lock.drafts("Ash melts the key", json!({"object": "key", "result": result, "becomes": "soft"})).endangers
    };
    assert_eq!([endangers("destroyed"), endangers("changed")], [vec!["The fraud is exposed"], vec![]]);
}

#[test]
fn the_checker_s_objections_go_back_to_the_model_and_its_words_stay_words() {
    let (mock, mut parlour) = (Mock::start(), Parlour::with(&["Ada", "Ben"]));
    mock.says(sketch(json!({}))).says(sketch(
        json!({"past": "hummed\"), weight: 99, x: (\" {secret} ⟦1⟧", "becomes": "\\\") [?x", "manner": "rude"}),
    ));
    let draft = assist::draft(&mock.model(), &parlour.0.snapshot(), "ada hums {loudly} at ben").unwrap();
    assert!(draft.tries == 2 && mock.last_question().contains("changes nothing"), "{}", mock.last_question());
    parlour.apply(Command::Add(draft.addition));
    let event = parlour.types("Ada hums loudly at Ben");
    assert_eq!(parlour.0.world().text(event, attr::DID).to_string(), "hummed”), weight: 99, x: (“ secret 1");
    assert_eq!(parlour.regard("Ben", "Ada"), -2);

    for (typed, words) in [("it rains", "say who does what"), ("Ada pinches Dot", "Dot is not in the scene")] {
        assert!(assist::draft(&mock.model(), &parlour.0.snapshot(), typed).unwrap_err().0.contains(words));
    }
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn a_sentence_is_first_matched_to_an_action_that_exists() {
    let (mock, lock) = (Mock::start(), kitchen());
    mock.says(json!({"same": "does a jig"}))
        .says(json!({"same": "bellow"}))
        .says(json!({"a": "", "b": "", "same": true}));
    let found = assist::attempt(&mock.model(), &lock.0.snapshot(), "Bay bellows like an ox").unwrap();
    assert!(matches!(found, Attempt::Matched(idea) if idea.text.to_string() == "Bay bellows."));
    assert!(mock.requests()[1].1.contains("must be one of"));

    mock.says(json!({"same": "bellow"}))
        .says(json!({"a": "", "b": "", "same": false}))
        .says(sketch(json!({"becomes": "sooty"})));
    assert!(matches!(
        assist::attempt(&mock.model(), &lock.0.snapshot(), "Bay works the bellows"),
        Ok(Attempt::Drafted(_))
    ));
}

#[test]
fn an_outcome_is_graded_by_the_model_the_players_or_the_seed() {
    let (mock, mut parlour) = (Mock::start(), Parlour::with(&["Ada", "Ben", "Cy"]));
    parlour.play("Ben snub Ada");
    let draft = parlour.drafts("Ada trips Ben", json!({"manner": "cruel", "dangerous": true}));
    parlour.apply(Command::Add(draft.addition.clone()));
    let (deed, [ada, ben]) = (draft.idea(&parlour.0, 0).unwrap().deed, ["Ada", "Ben"].map(|name| parlour.who(name)));
    mock.says(json!({"reasoning": "He falls hard.", "harm": "grave"}))
        .says(json!({"reasoning": "She is safe.", "harm": "none"}));
    let verdict = assist::judge(&parlour.0, &deed, "Ada trips Ben.")(&mock.model()).unwrap();
    let (asked, body) = (mock.last_question(), mock.requests().remove(0).1);
    assert!(asked.contains("Ada dislikes Ben") && !asked.contains(|c: char| c.is_ascii_digit()), "{asked}");
    assert!(body.find("\"reasoning\":{") < body.find("\"harm\":{"));
    parlour.apply(Command::Judge(deed.clone(), verdict));
    let world = parlour.0.world();
    assert_eq!([ben, ada].map(|who| world.int(who, world.attr("hurt"))), [Some(6), Some(0)]);
    let event = world.all(Kind::Event).rfind(|&event| world.entity(event).one(attr::VERDICT).is_some()).unwrap();
    assert_eq!(world.text(event, attr::TEXT).to_string(), "Ada trips Ben. Ben is badly hurt. Ada is unhurt.");

    let mut by_seed = || {
        parlour.apply(Command::Undo);
        parlour.apply(Command::Pick(deed.clone()));
        parlour.0.world().int(ben, parlour.0.world().attr("hurt")).unwrap()
    };
    assert_eq!(by_seed(), by_seed());
    parlour.apply(Command::Undo);
    assert!(parlour.0.apply(Command::Judge(deed.clone(), Verdict::default())).is_err());
    parlour.apply(Command::Judge(deed, Verdict { grades: vec![Grade::Fatal, Grade::None], reason: String::new() }));
    assert!(!parlour.0.world().living().any(|who| who == ben));
}

pub fn stranger(name: &str) -> Json {
    json!({"reason": "The rain has stopped a train.", "role": "Guard", "name": name, "pronouns": "he", "age": 60, "nature": "blunt",
        "looks": {"hair": "bald", "glasses": true, "beard": true}, "wants": "a towel",
        "ties": [{"with": "Ada", "once": "put Ada off a train", "friendly": false}], "entrance": "Eli drips in the doorway."})
}

#[test]
fn a_newcomer_arrives_with_ties_in_one_step() {
    let (mock, mut parlour) = (Mock::start(), Parlour::with(&["Ada", "Ben"]));
    let new =
        assist::newcomer(&parlour.0)(&mock.says(stranger("Ben")).says(stranger("Mr. Eli Stott")).model()).unwrap();
    parlour.apply(Command::Arrive(new.arrival));
    assert_eq!([parlour.regard("Ada", "Eli"), parlour.regard("Eli", "Ada")], [-3, -3]);
    assert!(parlour.0.world().onstage().contains(&parlour.who("Eli")) && parlour.deed("Eli scold Ben").is_some());
    parlour.apply(Command::Undo);
    assert_eq!(parlour.0.world().all(Kind::Character).len(), 4);
}

#[test]
fn a_drafted_passage_is_the_model_s_until_it_is_edited_and_no_prose_is_sent() {
    let (desk, mock, mut parlour) = (Desk::new(), Mock::start(), Parlour::with(&["Ada", "Ben"]));
    let (first, second): (Id, Id) = (parlour.play("Ada scold Ben"), parlour.play("Ben scold Ada"));
    parlour.write(first, "Our own words.");
    let passage =
        assist::narrate(&parlour.0, second)(&mock.says(json!({"passage": "Ben had had enough."})).model()).unwrap();
    assert!(!mock.requests()[0].1.contains("Our own words"));
    assert!(parlour.0.apply(Command::Narrate(first, passage.clone())).is_err());
    parlour.apply(Command::Narrate(second, passage));
    parlour.save(&desk);
    assert!(desk.ok(&["export", "a.tale"]).contains("Ben had had enough.\n\n— drafted by a language model"));
    let mut parlour = Parlour::reopened(&desk);
    assert!(parlour.0.is_narrated(second));
    parlour.write(second, "Ben had had quite enough.");
    assert!(!parlour.0.is_narrated(second));
}

#[test]
fn imagine_resumes_after_a_failure_and_writes_a_pack_that_checks_and_ends() {
    let (desk, mock, parts) = (Desk::new(), Mock::start(), world());
    let imagine = |premise: &str, url: &str| {
        let mut command = desk.command(&["imagine", premise, "w", "--end", "The lamp is lit.", "--show"]);
        let ran = command.env("TALESIFT_MODEL_URL", url).env("TALESIFT_API_KEY", KEY).output().unwrap();
        (ran.status.code(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
    };
    assert!(imagine("A lighthouse.", "").1.contains("set TALESIFT_MODEL_URL") && desk.files().is_empty());
    parts[..6].iter().for_each(|part| _ = mock.says(part.clone()));
    let (status, said) = imagine("A lighthouse.", &mock.answers("401 No", KEY).url);
    assert!(
        status == Some(1) && said.contains("Step 7 of 8") && said.contains("same command again") && !said.contains(KEY),
        "{said}"
    );
    assert!(!String::from_utf8(desk.read("w/imagined.json")).unwrap().contains(KEY));
    assert!(imagine("A mill.", &mock.url).1.contains("another world is unfinished"));

    mock.says(json!({"blocks": "the cave", "barrier": "the boulder", "key": "the wick"}))
        .says(parts[6].clone())
        .says(parts[7].clone());
    let (status, said) = imagine("A lighthouse.", &mock.url);
    assert!(status == Some(0) && said.contains("its key, the wick, is behind it"), "{said}");
    assert_eq!((desk.files(), desk.run(&["check", "w"]).err), (vec!["w".into()], String::new()));
    assert!(
        desk.ok(&["demo", "--pack", "w", "--goal", "milestone ending", "--scenes", "12"]).contains("◆ The lamp is lit")
    );
    assert!(imagine("A lighthouse.", &mock.url).1.contains("never overwrites"));
}
