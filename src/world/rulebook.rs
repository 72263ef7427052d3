//! What one story plays with: a pack, one of its scenarios, and a seed.

use std::sync::Arc;

use super::{Chance, Purpose, World, name_hash};
use crate::pack::{Action, Pack, Routes, Scenario};
use crate::sift::facts::Fact;
use crate::sift::value::{Attr, Val};
use crate::vocabulary::{Kind, attr};

/// An action's words, interned in one world.
pub struct Interned {
    pub name: Val,
    pub hash: u64,
    /// What every event of the action has.
    pub facts: Vec<Fact>,
    /// The attribute that keeps each variable.
    pub roles: Vec<Attr>,
}

pub struct Rulebook {
    pub pack: Arc<Pack>,
    pub seed: u64,
    /// The places in `pack.actions` of those in play.
    pub actions: Vec<usize>,
    pub routes: Routes,
    scenario: Option<usize>,
    /// Stands in if the story's scenario has gone from the pack, so that the story still opens.
    bare: Scenario,
    interned: Vec<Interned>,
}

impl Rulebook {
    pub fn new(pack: Arc<Pack>, scenario: &str, seed: u64, world: &mut World) -> Rulebook {
        let symbols = &mut world.facts.symbols;
        let intern = |action: &Action| {
            let name = symbols.text(&action.name);
            let mut facts = vec![(attr::TYPE, Kind::Event.val()), (attr::EVENT_TYPE, name)];
            let lists =
                [(attr::TAG, &action.tags[..]), (attr::UPHOLDS, &action.upholds), (attr::OFFENDS, &action.offends)];
            for (attr, words) in lists
                .into_iter()
                .chain([(attr::FRAME, action.frame.as_slice()), (attr::OUTCOME, action.outcome.as_slice())])
            {
                facts.extend(words.iter().map(|word| (attr, symbols.text(word))));
            }
            let variables = action.when.columns.iter().map(|column| &column.name).chain(&action.created);
            Interned {
                name,
                hash: name_hash(&action.name),
                facts,
                roles: variables.map(|name| symbols.attr(name)).collect(),
            }
        };
        let interned = pack.actions.iter().map(intern).collect();
        let scenario = pack.scenarios.iter().position(|known| known.name == scenario);
        let (actions, routes, bare) = Default::default();
        let mut rulebook = Rulebook { pack, seed, actions, routes, scenario, bare, interned };
        rulebook.routes = Routes::of(&rulebook.pack, rulebook.scenario());
        rulebook.actions = rulebook.pack.actions_of(rulebook.scenario()).map(|(number, _)| number).collect();
        rulebook
    }

    pub fn scenario(&self) -> &Scenario {
        self.scenario.map_or(&self.bare, |number| &self.pack.scenarios[number])
    }

    pub fn in_play(&self, file: &str, name: &str) -> bool {
        self.pack.in_play(self.scenario(), file, name)
    }

    pub fn interned(&self, action: usize) -> &Interned {
        &self.interned[action]
    }

    pub fn chance(&self, world: &World, purpose: Purpose) -> Chance {
        Chance::new(self.seed, world.time(), purpose)
    }
}
