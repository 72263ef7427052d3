//! Tries every use of a language model on the one that the environment names, and prints what came of each.
//! `cargo bench --bench model -- [actions|people|worlds|grades]…` runs only some.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use talesift::assist::{self, Attempt, Connection, Model, Plan};
use talesift::perform::Verdict;
use talesift::store::load_pack;
use talesift::story::{Addition, Autoplay, Command, Picking, Step, Story};
use talesift::suggest::Suggestion;
use talesift::vocabulary::{Kind, attr};
use talesift::world::{Deed, Id};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Three turns into its first scene.
fn story(scenario: &str) -> Outcome<Story> {
    let (pack, layers) = load_pack(None)?;
    let (mut story, player) = (Story::new(pack, layers, Some(scenario), 7)?, Autoplay { picking: Picking::Top });
    for _ in 0..3 {
        player.prepare(&mut story)?;
        player.pick(&mut story)?;
    }
    Ok(story)
}

fn last_turn(story: &Story) -> Outcome<Id> {
    let turn =
        story.steps().rev().find_map(|step| if let Step::Turn { event, .. } = step { Some(*event) } else { None });
    Ok(turn.ok_or("no turn was taken")?)
}

#[derive(Default)]
struct Tally {
    passed: usize,
    at_first_try: usize,
    matched: usize,
    grades: BTreeMap<talesift::pack::Grade, usize>,
}

impl Tally {
    fn play(&mut self, model: &Model, story: &mut Story, idea: &Suggestion) -> Outcome<Id> {
        let verdict = assist::judge(story, &idea.deed, &idea.text.to_string())(model)?;
        verdict.grades.iter().for_each(|&grade| *self.grades.entry(grade).or_default() += 1);
        let Verdict { reason, .. } = verdict.clone();
        story.apply(Command::Judge(idea.deed.clone(), verdict))?;
        let event = last_turn(story)?;
        println!("  played: {} {reason}", story.world().text(event, attr::TEXT));
        Ok(event)
    }

    fn attempt(&mut self, model: &Model, mut story: Story, typed: &str) -> Outcome<()> {
        let (event, tries) = match assist::attempt(model, &story.snapshot(), typed)? {
            Attempt::Matched(idea) => {
                println!("  matched: {}", idea.action);
                self.matched += 1;
                (self.play(model, &mut story, &idea)?, 1)
            }
            Attempt::Drafted(draft) => {
                let parts = [
                    ("needs", &draft.needs),
                    ("effects", &draft.effects),
                    ("changes", &draft.changes),
                    ("endangers", &draft.endangers),
                ];
                parts
                    .iter()
                    .filter(|part| !part.1.is_empty())
                    .for_each(|(name, lines)| println!("  {name}: {}", lines.join(" ")));
                story.apply(Command::Add(draft.addition.clone()))?;
                for step in 0..draft.steps.len() {
                    let idea = draft.idea(&story, step).ok_or("it is not on offer")?;
                    self.play(model, &mut story, &idea)?;
                }
                (last_turn(&story)?, draft.tries)
            }
        };
        let (world, mut marks) =
            (story.world(), [attr::CHANGES, attr::RAISES, attr::LOWERS, attr::INFORMS].into_iter());
        let is_hurt = |who: Id| world.worst_grade(who) > talesift::pack::Grade::None;
        if !marks.any(|mark| world.entity(event).one(mark).is_some()) && !world.all(Kind::Character).any(is_hurt) {
            return Err("it changed nothing".into());
        }
        println!("  recalled as: {} / {}; tries: {tries}", world.text(event, attr::DID), world.text(event, attr::GIST));
        self.passed += 1;
        self.at_first_try += usize::from(tries == 1);
        Ok(())
    }
}

/// `TYPED_ACTIONS` may name another file like `typed-actions.txt`.
fn actions(model: &Model) -> Outcome<()> {
    let list =
        std::env::var("TYPED_ACTIONS").map_or(Ok(include_str!("typed-actions.txt").into()), std::fs::read_to_string)?;
    let (mut tally, mut all, mut scenario, began) = (Tally::default(), 0, "", Instant::now());
    for line in list.lines().filter(|line| !line.starts_with('#')) {
        if !line.contains(' ') {
            scenario = line;
            continue;
        }
        let story = story(scenario)?;
        let named = ["A", "B", "C"].into_iter().zip(story.world().onstage());
        let typed = named.fold(line.to_owned(), |line, (mark, who)| {
            talesift::prose::Finder::name(mark).replace(&line, &story.world().name(who))
        });
        println!("{typed}");
        tally.attempt(model, story, &typed).unwrap_or_else(|fault| println!("  FAILED: {fault}"));
        all += 1;
    }
    let Tally { passed, at_first_try, matched, grades } = tally;
    println!("{passed} of {all} passed, {at_first_try} at the first try; {matched} were matched, not drafted");
    println!("grades: {grades:?}; {:.0} s each", began.elapsed().as_secs_f64() / f64::from(all));
    Ok(())
}

/// A step that fails is asked for again, as a player would, up to three times in all. `WORLDS` may name another file like
/// `premises.txt`.
fn worlds(model: &Model) -> Outcome<()> {
    let list = std::env::var("WORLDS").map_or(Ok(include_str!("premises.txt").into()), std::fs::read_to_string)?;
    for premise in list.lines().filter(|line| !line.starts_with('#')) {
        let (mut plan, began, mut failures) = (Plan::new(premise, "", "")?, Instant::now(), 0);
        while let Some(stage) = plan.stage().filter(|_| failures < 3) {
            match plan.propose(model) {
                Ok(part) => {
                    println!("  {}: {part}", stage.title());
                    plan = plan.with(part)?;
                }
                Err(fault) => {
                    println!("  {} FAILED: {fault}", stage.title());
                    failures += 1;
                }
            }
        }
        let (events, seconds) = (plan.blueprint().events.len(), began.elapsed().as_secs());
        match plan.stage().map_or_else(|| plan.play_through(), |stage| Err(stage.title().into())) {
            Ok(story) => {
                story.beats().into_iter().for_each(|beat| println!("    {}", story.world().telling(beat).statement));
                println!("a world of {events} events played through, after {failures} failed steps, in {seconds} s");
            }
            Err(stage) => println!("a world was given up at {stage}, in {seconds} s"),
        }
    }
    Ok(())
}

/// Each line of `grades.txt` is an action's party and two lines for it, of which the second should get the higher grade.
fn grades(model: &Model) -> Outcome<()> {
    let mut moves = [0; 3];
    for line in include_str!("grades.txt").lines().filter(|line| !line.starts_with('#')) {
        let [attempt, lower, higher] = line.split(" | ").collect::<Vec<_>>()[..] else { return Err(line.into()) };
        let (mut story, attempt) =
            (story("symposium")?, if attempt == "harm" { String::new() } else { format!("attempt: {attempt:?},") });
        let actions = format!(
            r#"Action(name: "trial", when: "(together ?actor ?target)", plain: ["{{actor}} tries."], did: "tried", gist: "the try",
            judged: [Judged(on: "?target", {attempt} attribute: "tried", amounts: [0, 0, 0, 0, 0], lines: ["", "", "", "", ""])])"#
        );
        story.apply(Command::Add(Addition { actions, ..Addition::default() }))?;
        let is_it = |deed: &&Deed| story.rulebook().pack.action(deed.action).name == "trial";
        let deed = story.offer().candidates.iter().map(|each| &each.deed).find(is_it).ok_or("it is not on offer")?;
        let [actor, target] = [0, 1].map(|at| deed.entity(at).map(|who| story.world().name(who)).unwrap_or_default());
        let grade = |words: &str| {
            assist::judge(&story, deed, &words.replace("{actor}", &actor).replace("{target}", &target))(model)
        };
        let (low, high) = (grade(lower)?.grades[0] as usize, grade(higher)?.grades[0] as usize);
        println!("{low} → {high}: {higher}");
        moves[(high.cmp(&low) as i8 + 1) as usize] += 1;
    }
    println!("{} moved the wrong way, {} stayed, {} moved the right way", moves[0], moves[1], moves[2]);
    Ok(())
}

fn people(model: &Model) -> Outcome<()> {
    for scenario in ["symposium", "inheritance", "icebound"] {
        let mut story = story(scenario)?;
        let event = last_turn(&story)?;
        println!("{}", story.world().text(event, attr::TEXT));
        println!("  {}", assist::narrate(&story, event)(model).unwrap_or_else(|fault| format!("FAILED: {fault}")));
        match assist::newcomer(&story)(model) {
            Ok(new) => {
                println!("  {} {:?}", new.reason, new.arrival);
                story.apply(Command::Arrive(new.arrival))?;
            }
            Err(fault) => println!("  FAILED: {fault}"),
        }
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let model = Model::new(&Connection::from_environment())?;
    assist::test(&model)?;
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let trials: [(&str, fn(&Model) -> _); 4] =
        [("actions", actions), ("people", people), ("worlds", worlds), ("grades", grades)];
    trials
        .into_iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|word| word == name))
        .try_for_each(|(_, trial)| trial(&model))
}
