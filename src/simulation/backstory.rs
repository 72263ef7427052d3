//! Simulates the years before the story, and sifts its opening questions from them.

use super::Simulation;
use crate::sift::value::Val;
use crate::suggest::{self, Pool};
use crate::vocabulary::{Recent, attr};
use crate::world::{Chance, Id, Purpose};

const OPENING_QUESTIONS: usize = 3;

impl Simulation {
    pub(super) fn live_past(&mut self) {
        let (years, events) = (self.rulebook.scenario().past_years as i64, self.rulebook.scenario().past_events);
        let (cast, mut chance) =
            (self.world.living().collect::<Vec<_>>(), Chance::new(self.rulebook.seed, 0, Purpose::Backstory));
        let mut turns: Vec<(Id, bool)> = Vec::new();
        while turns.len() < events {
            turns.extend(chance.shuffled(cast.iter().copied()).into_iter().map(|actor| (actor, false)));
        }
        turns.truncate(events);
        // A secret needs something to have happened first.
        let pack = self.rulebook.pack.clone();
        let written = pack.scenario(&self.rulebook.scenario().name);
        let secrets =
            written.iter().flat_map(|scenario| &scenario.characters).filter(|fixed| !fixed.secret.trim().is_empty());
        let secrets: Vec<(Id, &str)> =
            secrets.filter_map(|fixed| Some((self.named(&fixed.name)?, &*fixed.secret))).collect();
        let mut history: Vec<_> = written.iter().flat_map(|scenario| &scenario.history).rev().collect();
        history.sort_by_key(|happened| happened.years_ago);
        for &actor in cast.iter().filter(|&&who| secrets.iter().all(|secret| secret.0 != who)) {
            let earliest = turns.len() / 2;
            turns.insert(earliest + chance.below(turns.len() - earliest + 1), (actor, true));
        }
        let length = turns.len() as i64;
        for ((actor, secret), left) in turns.into_iter().zip((1..=length).rev()) {
            let years_ago = (left * (years + 1) - 1) / length;
            self.world.set(Id::STORY, attr::TIME, [Val::int(-left)]);
            while let Some(happened) = history.pop_if(|happened| happened.years_ago > years_ago) {
                self.recall(happened);
            }
            let pool = if secret { Pool::Secret { actor, years_ago } } else { Pool::Backstory { actor, years_ago } };
            let ranked = self.rank(pool);
            if let Some(deed) = suggest::draw(&ranked, &mut chance) {
                self.enact(&deed, pool.phase(), None);
            }
        }
        history.into_iter().rev().for_each(|happened| _ = self.recall(happened));
        secrets.into_iter().for_each(|(who, secret)| self.keep_secret(who, secret));
        self.world.keep_recent(Recent::Lately, 0);
        self.world.set(Id::STORY, attr::TIME, [Val::int(0)]);
        self.world.set(Id::STORY, attr::HOURS_LEFT, [Val::int(self.rulebook.scenario().clock.len() as i64)]);
        if suggest::choose_spine(&mut self.queries, &mut self.world, &self.rulebook, None).is_none() {
            self.ask_opening_questions();
        }
        self.keep_plots();
    }

    /// For a story with no spine. It takes the rarest threads, of different kinds, and as far as may be about different people.
    fn ask_opening_questions(&mut self) {
        let (world, mut open) = (&self.world, suggest::open_threads(&self.world));
        let mut asked: Vec<Id> = Vec::new();
        while asked.len() < OPENING_QUESTIONS {
            let shared = |&thread: &Id| {
                world
                    .references(thread, attr::CAST)
                    .filter(|who| asked.iter().any(|&other| world.entity(other).has(attr::CAST, who.val())))
                    .count()
            };
            let Some(next) = open.iter().copied().min_by_key(shared) else { break };
            open.retain(|&other| world.entity(other).one(attr::NAME) != world.entity(next).one(attr::NAME));
            asked.push(next);
        }
        self.world.set(Id::STORY, attr::OPENING, asked.into_iter().map(Id::val));
    }
}
