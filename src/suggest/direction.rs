//! What the pack's directives make of the story just now.

use super::queries::Queries;
use super::spine::possible_leads;
use crate::narrate::{Bound, Text, Voice, Wording, listed};
use crate::pack::{Directive, Directs};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, Rulebook, World, mention};

const SUBPLOTS: usize = 2;

#[derive(Default)]
pub struct Direction {
    /// The threads that the next scene could ask about, the most pressing first.
    pub questions: Vec<Id>,
    pub guests: Vec<Id>,
    pub places: Vec<Id>,
    pub is_last_hour: bool,
    /// Whether it is too soon for the last hour.
    pub waits: bool,
    /// Whether something must still happen before the scene ends.
    pub holds: bool,
    /// Why the scene could end.
    pub ending: Option<Text>,
    pub subplots: Vec<Id>,
    /// How the contest stands, in stored sentences.
    pub tally: Vec<String>,
    /// Between scenes, those whose story this could be.
    pub leads: Vec<Id>,
}

/// Asks the directives that are in play.
pub struct Director<'a> {
    pub queries: &'a mut Queries,
    pub world: &'a mut World,
    pub rulebook: &'a Rulebook,
}

impl<'a> Director<'a> {
    pub fn direction(&mut self) -> Direction {
        let (mut subplots, tally) = (self.found(Directs::Subplot, Kind::Thread), self.tally());
        subplots.truncate(SUBPLOTS);
        let direction = Direction { subplots, tally, ..Direction::default() };
        if self.world.open_scene().is_some() {
            let ending = self.sentences(Directs::Ends).first().map(|words| self.world.render(words));
            return Direction { holds: self.holds(Directs::Holds), ending, ..direction };
        }
        Direction {
            questions: self.found(Directs::Asks, Kind::Thread),
            guests: self.found(Directs::Brings, Kind::Character),
            places: self.found(Directs::Sets, Kind::Place),
            is_last_hour: self.holds(Directs::LastHour),
            waits: self.holds(Directs::Waits),
            leads: possible_leads(self.queries, self.world, self.rulebook),
            ..direction
        }
    }

    /// How the contest stands, and the story's own numbers.
    pub fn tally(&mut self) -> Vec<String> {
        [self.sentences(Directs::Tallies), self.rulebook.numbers_of(self.world, Id::STORY)].concat()
    }

    /// The offscreen deeds that are worth telling, unless the pack leaves that to the game.
    pub fn reports(&mut self) -> Option<Vec<Id>> {
        self.directives(Directs::Reports).next().map(|_| self.found(Directs::Reports, Kind::Event))
    }

    fn directives(&self, kind: Directs) -> impl Iterator<Item = &'a Directive> + use<'a> {
        let rulebook = self.rulebook;
        rulebook.pack.directives.iter().filter(move |each| each.kind == kind && rulebook.in_play(&each.file, ""))
    }

    fn rows(&mut self, directive: &Directive) -> Vec<Vec<Val>> {
        self.queries.rows(self.world, &self.rulebook.pack, &directive.when, &[])
    }

    pub fn holds(&mut self, kind: Directs) -> bool {
        self.directives(kind).any(|each| !self.rows(each).is_empty())
    }

    /// In the order of the directives, and within one, the thread that moved last comes first.
    pub fn found(&mut self, kind: Directs, wanted: Kind) -> Vec<Id> {
        let mut all = Vec::new();
        for directive in self.directives(kind) {
            let mut ids: Vec<Id> =
                self.rows(directive).iter().filter_map(|row| Id::of(row[directive.found?])).collect();
            ids.sort_by_key(|&id| (std::cmp::Reverse(self.world.reference(id, attr::LAST_BEAT)), id));
            for id in ids {
                all.extend((self.world.is(id, wanted) && !all.contains(&id)).then_some(id));
            }
        }
        all
    }

    /// One for each match. Matches that differ only in `?each` share one, which lists them.
    pub fn sentences(&mut self, kind: Directs) -> Vec<String> {
        let mut all: Vec<String> = Vec::new();
        for directive @ Directive { when, sentence, .. } in self.directives(kind) {
            let (rows, each) = (self.rows(directive), when.column("each"));
            let spoken: Vec<usize> = sentence
                .placeholders()
                .filter_map(|one| when.column(&one.root))
                .filter(|&at| Some(at) != each)
                .collect();
            for row in &rows {
                let alike = rows.iter().filter(|other| spoken.iter().all(|&at| other[at] == row[at]));
                let mut people: Vec<Id> = alike.filter_map(|other| Id::of(other[each?])).collect();
                people.sort();
                people.dedup();
                let wording =
                    Wording::new(self.world, self.rulebook).with_row(when.columns.iter().zip(row.iter().copied()));
                let words = wording
                    .with("each", Bound::Words(listed(people.into_iter().map(mention))))
                    .bind(sentence, Voice::Line);
                all.extend((!all.contains(&words)).then_some(words));
            }
        }
        all
    }
}
