//! Scores each candidate as a hypothetical event, against the goals and the pack's instincts.

use smallvec::SmallVec;

use super::candidate::{Candidate, Pool, deeds};
use super::progress::given;
use super::pursuit::Pursuit;
use super::queries::{Asking, PlanId, Queries, compare_rows};
use super::stage::Stages;
use super::thread::Forecast;
use super::weight::is_paused;
use super::{Aim, Filling, Search, Weight, fresh, offer};
use crate::pack::{Goal, POINT, Score};
use crate::sift::run::Ghosts;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, State, attr};
use crate::world::{Id, Phase, Purpose, Rulebook, World, mix};

const FOR_A_SEARCH: i32 = 8 * POINT;
const FOR_A_BEAT: i32 = 10 * POINT;
const FOR_ITS_PEOPLE: i32 = 3 * POINT;
/// With a slot open, each stage is worth this much more than the last, so that the goal settles on someone.
const FOR_BEING_AHEAD: i32 = 2 * POINT;
/// For an action of a designer's own scenario, where it is not played in a scene.
const FOR_BEING_OWN: i32 = 3 * POINT;
const CHANCE: &str = "chance";
/// The most that chance adds.
const WHIM: u64 = 2 * POINT as u64;
/// Room for this many terms is enough for most candidates.
const USUAL_TERMS: usize = 24;

/// One term of a score.
#[derive(Clone)]
pub(super) struct Points {
    pub points: i32,
    /// The story's goal that it counts toward.
    pub goal: Option<Id>,
    pub source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    /// A scoring rule of the goal, or else of this instinct, with the values that its sentence mentions.
    Rule {
        instinct: usize,
        rule: usize,
        row: SmallVec<[Val; 2]>,
    },
    Plain(&'static str),
}

impl Candidate {
    pub(super) fn add(&mut self, points: i32, goal: Option<Id>, source: Source) {
        if points != 0 {
            self.score += points;
            self.points.push(Points { points, goal, source });
        }
    }

    pub(super) fn points_for(&self, goal: Id) -> i32 {
        self.points.iter().filter(|part| part.goal == Some(goal)).map(|part| part.points).sum()
    }
}

/// The columns that a scoring rule gives back: the open slots, if its stage depends on them, and what it mentions.
pub(super) fn outputs(score: &Score, slots: &[Filling]) -> Vec<usize> {
    let is_open = |column: usize| slots.get(column - Goal::FIRST_SLOT).is_none_or(|filling| *filling == Filling::Any);
    let staged = (Goal::FIRST_SLOT..Goal::FIRST_SLOT + slots.len()).filter(|_| score.stage.is_some());
    let mentioned = score.sentence.placeholders().filter_map(|placeholder| score.when.column(&placeholder.root));
    let mut columns: Vec<usize> =
        staged.chain(mentioned).filter(|&column| column >= Goal::FIRST_SLOT && is_open(column)).collect();
    columns.sort_unstable();
    columns.dedup();
    columns
}

/// A goal or an instinct, planned for one filling of its slots.
struct Scorer<'a> {
    goal: &'a Goal,
    /// The entity that keeps a goal. An instinct has none.
    id: Option<Id>,
    instinct: usize,
    slots: Vec<Option<Val>>,
    inputs: Vec<Val>,
    /// The number of each scoring rule that counts just now, and its plan.
    plans: Vec<(usize, PlanId)>,
    stages: Stages,
}

impl<'a> Scorer<'a> {
    fn plan(
        queries: &mut Queries,
        world: &mut World,
        rulebook: &Rulebook,
        goal: &'a Goal,
        id: Option<Id>,
        slots: &[Filling],
    ) -> Scorer<'a> {
        let (stages, (given, inputs)) =
            (Stages::of(queries, world, goal, id, slots), given(world, id.unwrap_or(Id::STORY), slots));
        let timely = goal.scores.iter().enumerate().filter(|(_, score)| score.stage.is_none_or(|at| stages.any_at(at)));
        let mut plan = |score: &Score| {
            queries.plan_on_ghosts(world, &rulebook.pack, (&score.when, 0), given.clone(), outputs(score, slots))
        };
        let plans = timely.map(|(rule, score)| (rule, plan(score))).collect();
        let slots = slots.iter().map(|filling| filling.value(world)).collect();
        Scorer { goal, id, instinct: 0, slots, inputs, plans, stages }
    }

    /// What one scoring rule gives, and to which candidates.
    fn score(&self, asking: &mut Asking, world: &World, (rule, plan): (usize, PlanId)) -> Vec<(usize, Points)> {
        let (weight, is_open) =
            (self.id.map(|id| Weight::of(world, id)).unwrap_or_default(), self.slots.contains(&None));
        let score = &self.goal.scores[rule];
        let under_way = |&at: &usize| is_open && score.points > 0 && self.goal.stages[at].until.is_some();
        let points =
            weight.scale(score.points + score.stage.filter(under_way).map_or(0, |at| at as i32 * FOR_BEING_AHEAD));
        // With a slot open, each way of filling it is at a stage of its own.
        let is_timely = |row: &&[Val]| {
            let mut open = row[1..].iter().copied();
            let slots = self.slots.iter().filter_map(|slot| slot.or_else(|| open.next()));
            score
                .stage
                .filter(|_| is_open)
                .is_none_or(|at| at == self.stages.at(&slots.collect::<SmallVec<[Val; 4]>>()))
        };
        let mut rows: Vec<&[Val]> = asking.rows(plan, &self.inputs).iter().filter(is_timely).collect();
        rows.sort_by_key(|row| row[0]);
        let once = |ways: &[&[Val]]| {
            let row = ways.iter().max_by(|a, b| compare_rows(world, a, b))?[1..].into();
            let source = Source::Rule { instinct: self.instinct, rule, row };
            Some((Ghosts::number(ways[0][0])?, Points { points, goal: self.id, source }))
        };
        rows.chunk_by(|a, b| a[0] == b[0]).filter_map(once).collect()
    }
}

/// Every deed of a pool, best first. A player who is to pick among them has their private aim counted, as if it were chance.
pub fn rank(
    queries: &mut Queries,
    world: &mut World,
    rulebook: &Rulebook,
    pool: Pool,
    player: Option<usize>,
) -> Vec<Candidate> {
    queries.review(world);
    let (phase, mut aims) = (pool.phase(), Aim::all(world, rulebook));
    aims.retain(|&(id, _)| !is_paused(world, id));
    let private =
        Aim::private(world, rulebook).into_iter().find(|aim| Some(aim.0) == player).map(|(_, id, aim)| (id, aim));
    aims.extend(private.clone());
    let mut tilts = Vec::new();
    let (mut candidates, mut ghosts) = (Vec::new(), Ghosts::default());
    for (deed, facts) in deeds(queries, world, rulebook, pool) {
        candidates.push(Candidate {
            deed,
            score: 0,
            points: Vec::with_capacity(USUAL_TERMS),
            threads: SmallVec::new(),
            closes: SmallVec::new(),
        });
        ghosts.push(&facts);
    }
    foresee_beats(queries, world, rulebook, &mut ghosts, &mut candidates);
    super::foresight::foresee_plots(world, rulebook, &mut ghosts, &mut candidates);

    let mut scorers = Vec::new();
    for (id, aim) in &aims {
        if let (Aim::Goal { slots, .. }, Some(goal)) = (aim, aim.goal(rulebook)) {
            scorers.push(Scorer::plan(queries, world, rulebook, goal, Some(*id), slots));
        }
    }
    for (instinct, goal) in
        rulebook.pack.instincts.iter().enumerate().filter(|(_, goal)| rulebook.in_play(&goal.file, &goal.name))
    {
        let open = vec![Filling::Any; goal.slots.len()];
        scorers.push(Scorer { instinct, ..Scorer::plan(queries, world, rulebook, goal, None, &open) });
    }
    for (id, milestone) in aims.iter().filter_map(|(id, aim)| Some((*id, aim.milestone(rulebook)?))) {
        Pursuit::of(world, rulebook, milestone).score(queries, world, rulebook, (id, phase), &ghosts, &mut candidates);
    }
    let (world, rules) =
        (&*world, scorers.iter().flat_map(|scorer| scorer.plans.iter().map(move |&rule| (scorer, rule))));
    let given = queries
        .ask_each(world, Some(&ghosts), rules.collect(), |asking, (scorer, rule)| scorer.score(asking, world, rule));
    for (number, Points { points, goal, source }) in given.into_iter().flatten() {
        // A plot's writer has seen to most of what the instincts are for.
        let is_moot = matches!(source, Source::Rule { instinct, .. } if goal.is_none() && !rulebook.pack.instincts[instinct].is_for_plots);
        if goal.is_some() && goal == private.as_ref().map(|aim| aim.0) {
            tilts.push((number, points));
        } else if !(is_moot && candidates[number].deed.is_beat()) {
            candidates[number].add(points, goal, source);
        }
    }
    for (id, aim) in &aims {
        score_without_rules(world, rulebook, phase, *id, aim, &mut candidates);
    }
    add_other_terms(world, rulebook, phase, &mut candidates);
    for (number, points) in tilts {
        // Chance is each candidate's last term, unless it came to nothing.
        let candidate = &mut candidates[number];
        let whim =
            candidate.points.pop_if(|last| matches!(last.source, Source::Plain(CHANCE))).map_or(0, |last| last.points);
        candidate.score -= whim;
        candidate.add(whim + points, None, Source::Plain(CHANCE));
    }
    candidates.sort_by(|a, b| {
        (b.score, a.deed.action)
            .cmp(&(a.score, b.deed.action))
            .then_with(|| compare_rows(world, &b.deed.row, &a.deed.row))
    });
    candidates
}

/// Marks each candidate, and the event that it would be, with the threads that it would advance.
fn foresee_beats(
    queries: &mut Queries,
    world: &mut World,
    rulebook: &Rulebook,
    ghosts: &mut Ghosts,
    candidates: &mut [Candidate],
) {
    let forecast = Forecast::plan(queries, world, rulebook);
    let beats = forecast.beats(&mut queries.ask_about(world, Some(ghosts)));
    for beats in beats.chunk_by(|a, b| a.ghost == b.ghost) {
        let at = beats[0].ghost;
        candidates[at].threads.extend(beats.iter().map(|beat| beat.thread));
        candidates[at].closes.extend(beats.iter().filter(|beat| beat.last).map(|beat| beat.thread));
        let closed = beats.iter().filter(|beat| beat.last).map(|beat| (attr::CLOSES, beat.thread.val()));
        let advanced = beats.iter().map(|beat| (attr::ADVANCES, beat.thread.val()));
        ghosts.give(at, advanced.chain(closed));
    }
}

fn score_without_rules(
    world: &World,
    rulebook: &Rulebook,
    phase: Phase,
    id: Id,
    aim: &Aim,
    candidates: &mut [Candidate],
) {
    let weight = Weight::of(world, id);
    match aim {
        Aim::Custom(text) => {
            let search = Search::new(text, world);
            for candidate in candidates {
                let (text, involved, _) = offer::searchable(world, rulebook, &candidate.deed, phase);
                if search.finds(&text, &involved) {
                    candidate.add(weight.scale(FOR_A_SEARCH), Some(id), Source::Plain("is what you asked for"));
                }
            }
        }
        &Aim::Thread(thread) if world.is(thread, State::Open) => {
            let cast: Vec<Id> = world.references(thread, attr::CAST).collect();
            for candidate in candidates {
                if candidate.threads.contains(&thread) {
                    candidate.add(weight.scale(FOR_A_BEAT), Some(id), Source::Plain("is the thread’s next beat"));
                } else if cast.iter().filter(|&&who| candidate.deed.involves(rulebook, who)).count()
                    >= cast.len().clamp(1, 2)
                {
                    candidate.add(
                        weight.scale(FOR_ITS_PEOPLE),
                        Some(id),
                        Source::Plain("stays with the thread’s people"),
                    );
                }
            }
        }
        _ => {}
    }
}

/// Adds the terms that no goal has a say in.
fn add_other_terms(world: &World, rulebook: &Rulebook, phase: Phase, candidates: &mut [Candidate]) {
    let salt = rulebook.chance(world, Purpose::Ranking).salt();
    let hogging: Vec<(Id, i32)> = world.onstage().into_iter().map(|who| (who, fresh::hogging(world, who))).collect();
    let neglect = if phase == Phase::Onstage { fresh::neglect(world, rulebook) } else { FOR_BEING_OWN };
    for alike in candidates.chunk_by_mut(|a, b| a.deed.action == b.deed.action) {
        let number = alike[0].deed.action;
        let (action, stale) = (rulebook.pack.action(number), fresh::staleness(world, rulebook, number, phase));
        for candidate in alike {
            let (actor, target) = (candidate.deed.actor(), action.target.and_then(|at| candidate.deed.entity(at)));
            // Only characters have the same ids on every branch, and a choice made again must go the same way.
            let people =
                mix(actor.0 as u64, target.filter(|&who| world.is(who, Kind::Character)).map_or(0, |who| who.0 as u64));
            let whim = mix(mix(salt, rulebook.interned(world, number).hash), people) % WHIM;
            let hogged =
                hogging.iter().find(|(who, _)| *who == actor && !candidate.deed.is_beat()).map_or(0, |(_, lost)| *lost);
            candidate.add(
                action.weight,
                None,
                Source::Plain(if action.weight > 0 { "tends to make a good moment" } else { "is best kept for later" }),
            );
            // It is not to come between the players and what they have asked for.
            let is_unwanted = candidate.points.iter().any(|part| part.goal.is_some() && part.points < 0);
            if rulebook.is_own(number) && !is_unwanted {
                candidate.add(neglect, None, Source::Plain("is this world’s own"));
            }
            candidate.add(-stale, None, Source::Plain("has been done before"));
            candidate.add(-hogged, None, Source::Plain("gives another turn to someone who has had several"));
            candidate.add(whim as i32, None, Source::Plain(CHANCE));
        }
    }
}
