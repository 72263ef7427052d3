//! What a model proposes: actions, verdicts, newcomers and passages.

use serde_json::{Value as Json, json};
use talesift::assist::{self, Attempt, Draft};
use talesift::pack::Grade;
use talesift::perform::Verdict;
use talesift::story::Command;
use talesift::workshop::hindrance;
use talesift::world::Id;

use crate::mock::{Mock, sketch};
use crate::places::CAST;
use crate::support::{Desk, Parlour};
use talesift::vocabulary::{Kind, attr};

impl Parlour {
    #[track_caller]
    fn drafts(&self, typed: &str, mut fields: Json) -> Draft {
        let mock = Mock::start();
        let impossible = fields.as_object_mut().unwrap().remove("impossible").unwrap_or(json!([]));
        let draft = assist::draft(
            &mock.says(sketch(fields)).says(json!({"impossible": impossible})).model(),
            &self.0.snapshot(),
            typed,
        );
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
    let fields = json!({"past": "Ada barricaded the door", "things": ["the door", "the piano"], "object": "the door", "becomes": "barricaded", "first": "Ada clears a path"});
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
    assert_eq!(world.reference(parlour.named("the piano"), attr::HOLDER), Some(parlour.who("Ben")));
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
    let draft = lock.drafts(
        "Ash heats the key",
        json!({"things": ["the key"], "object": "the key", "becomes": "red-hot", "prevents": "handling"}),
    );
    assert!(
        draft.addition.things.is_empty() && draft.changes[0].starts_with("With the iron key red-hot, nobody can take")
    );
    lock.apply(Command::Add(draft.addition));
    assert!(lock.offers(&give));
    lock.types("Ash heats the key");
    assert_eq!(hindrance(&mut lock.0, &give).unwrap().to_string(), "The iron key is red-hot.");

    let draft = lock.drafts(
        "Bay bolts the door",
        json!({"things": ["the door"], "object": "the door", "becomes": "bolted", "prevents": "leaving"}),
    );
    lock.apply(Command::Add(draft.addition));
    lock.types("Bay bolts the door");
    assert_eq!(lock.0.problems(), []);
}

#[test]
fn a_draft_names_the_endings_that_it_puts_out_of_reach() {
    let lock = kitchen();
    let endangers = |result: &str| {
        lock.drafts(
            "Ash melts the key",
            json!({"things": ["the key"], "object": "the key", "result": result, "becomes": "soft"}),
        )
        .endangers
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
        .says(sketch(json!({"object": "Bay", "becomes": "sooty"})))
        .says(json!({"impossible": []}));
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
fn a_draft_may_have_three_people_several_things_and_a_number() {
    let mut parlour = Parlour::with(&["Ada", "Ben", "Cy"]);
    let fields = json!({"things": ["the shawl", "the pin"], "object": "Cy", "measure": "warmth", "by": 2});
    parlour.apply(Command::Add(parlour.drafts("Ada helps Ben to wrap Cy in a shawl with a pin", fields).addition));
    (0..2).for_each(|_| _ = parlour.types("Ada helps Ben to wrap Cy in a shawl with a pin"));
    let (world, cy) = (parlour.0.world(), parlour.who("Cy"));
    assert_eq!(parlour.0.rulebook().numbers_of(world, cy), ["Level of warmth: 4."]);
    assert_eq!(world.all(Kind::Item).map(|thing| world.name(thing)).collect::<Vec<_>>(), ["the shawl", "the pin"]);
}

#[test]
fn a_draft_follows_an_action_that_exists_and_rules_out_what_the_model_says() {
    let mut lock = kitchen();
    let keeper = lock.holder("the iron key");
    let other = CAST.into_iter().find(|name| *name != keeper).unwrap();
    let (give, typed) = (format!("{keeper} gives the key to {other}"), format!("{keeper} curses the key"));
    let fields = json!({"things": ["the key"], "object": "the key", "becomes": "cursed", "first": give, "impossible": ["gives something to someone"]});
    lock.apply(Command::Add(lock.drafts(&typed, fields).addition));
    assert!(!lock.offers(&typed));
    lock.types(&give);
    lock.types(&typed);
    assert_eq!(
        hindrance(&mut lock.0, &format!("{other} gives the key to {keeper}")).unwrap().to_string(),
        "The iron key is cursed."
    );
}

#[test]
fn a_drafted_action_that_can_kill_obeys_a_topic_that_is_avoided_later() {
    let mut parlour = Parlour::with(&["Ada", "Ben"]);
    parlour
        .apply(Command::Add(parlour.drafts("Ada trips Ben", json!({"manner": "cruel", "dangerous": true})).addition));
    assert!(parlour.offers("Ada trips Ben"));
    parlour.apply(Command::Avoid("death".into(), true));
    assert!(!parlour.offers("Ada trips Ben"));
}

#[test]
fn an_attempt_has_its_own_grades_which_rules_read_and_which_can_call_someone_in() {
    let (mock, mut parlour) = (Mock::start(), Parlour::with(&["Ada", "Ben"]));
    let actions = r#"[Action(name: "sneak", plays: Onstage, when: "(together ?actor ?target)", plain: ["{actor} sneaks past {target}."],
        did: "sneaked", gist: "the sneaking", judged: [Judged(on: "?actor", attempt: "How well does {actor} sneak?", attribute: "stealth",
            amounts: [0, 0, 1, 2, 3], lines: ["Crash.", "No.", "Nearly.", "Yes.", "Like a cat."],
            calls: [Call(at: ["botched"], role: "constable", reason: "to ask {actor} about the noise")])]),
        Action(name: "gloat", plays: Onstage, when: "[?deed grade-actor triumph] [?deed actor ?actor] [?deed target ?target]",
            plain: ["{actor} gloats at {target}."], did: "gloated", gist: "the gloating", effects: [Set(on: "?actor", attribute: "smug", value: true)])]"#;
    parlour.apply(Command::Add(talesift::story::Addition { actions: actions.into(), ..Default::default() }));
    let deed = parlour.deed("Ada sneak Ben").unwrap();
    for (result, line) in
        [("triumph", "Like a cat."), ("botched", "Crash. Constable arrives to ask Ada about the noise.")]
    {
        let verdict =
            assist::judge(&parlour.0, &deed, "")(&mock.says(json!({"reasoning": "So.", "result": result})).model())
                .unwrap();
        assert!(mock.last_question().ends_with("How well does Ada sneak?"));
        parlour.apply(Command::Judge(deed.clone(), verdict));
        let world = parlour.0.world();
        assert_eq!(
            world.telling(*parlour.0.beats().last().unwrap()).statement.to_string(),
            format!("Ada sneaks past Ben. {line}")
        );
        assert_eq!(
            (parlour.deed("Ada gloat Ben").is_some(), world.onstage().len()),
            if result == "triumph" { (true, 2) } else { (false, 3) }
        );
        assert_eq!(world.worst_grade(parlour.who("Ada")), Grade::None);
        parlour.apply(Command::Undo);
    }
}
