//! What one story plays with: a pack, one of its scenarios, and a seed.

use std::sync::{Arc, OnceLock};

use super::{Chance, Id, Purpose, World, name_hash};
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

impl Interned {
    fn of(world: &World, action: &Action) -> Interned {
        let name = world.word(&action.name);
        let mut facts = vec![(attr::TYPE, Kind::Event.val()), (attr::EVENT_TYPE, name)];
        let lists = [(attr::TAG, &action.tags[..]), (attr::UPHOLDS, &action.upholds), (attr::OFFENDS, &action.offends)];
        let single = [(attr::FRAME, action.frame.as_slice()), (attr::OUTCOME, action.outcome.as_slice())];
        for (attr, words) in lists.into_iter().chain(single) {
            facts.extend(words.iter().map(|word| (attr, world.word(word))));
        }
        let variables = action.when.columns.iter().map(|column| &column.name).chain(&action.created);
        let roles = variables.take(action.kept).map(|name| world.attr(name)).collect();
        Interned { name, hash: name_hash(&action.name), facts, roles }
    }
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
    /// The same for each plot's beats, once they are wanted.
    beats: Vec<OnceLock<Vec<Interned>>>,
}

impl Rulebook {
    pub fn new(pack: Arc<Pack>, scenario: &str, seed: u64, world: &World) -> Rulebook {
        let interned = pack.actions.iter().map(|action| Interned::of(world, action)).collect();
        let beats = pack.plots.iter().map(|_| OnceLock::new()).collect();
        let scenario = pack.scenarios.iter().position(|known| known.name == scenario);
        let (actions, routes, bare) = Default::default();
        let mut rulebook = Rulebook { pack, seed, actions, routes, scenario, bare, interned, beats };
        rulebook.routes = Routes::of(&rulebook.pack, rulebook.scenario());
        rulebook.actions = rulebook.pack.actions_of(rulebook.scenario()).map(|(number, _)| number).collect();
        rulebook
    }

    pub fn scenario(&self) -> &Scenario {
        self.scenario.map_or(&self.bare, |number| &self.pack.scenarios[number])
    }

    /// Whether an action is from the scenario's own layer, where that lies over another.
    pub fn is_own(&self, action: usize) -> bool {
        self.scenario().layer > 0 && self.pack.action(action).layer == self.scenario().layer
    }

    pub fn in_play(&self, file: &str, name: &str) -> bool {
        self.pack.in_play(self.scenario(), file, name)
    }

    pub fn interned(&self, world: &World, action: usize) -> &Interned {
        let Some((plot, beat)) = Pack::beat_of(action) else { return &self.interned[action] };
        let beats = || self.pack.plots[plot].script(&self.pack.report).beats.iter();
        &self.beats[plot].get_or_init(|| beats().map(|beat| Interned::of(world, &beat.action)).collect())[beat]
    }

    /// The numbers that someone or something has, as the players read them: "Money: 400."
    pub fn numbers_of(&self, world: &World, id: Id) -> Vec<String> {
        let shown = |name: &String| {
            let number = world.int(id, world.attr(name))?.to_string().replace('-', "−");
            Some(format!("{}: {number}.", super::capitalised(&name.replace('-', " "))))
        };
        self.pack.numbers.iter().filter_map(shown).collect()
    }

    pub fn chance(&self, world: &World, purpose: Purpose) -> Chance {
        Chance::new(self.seed, world.time(), purpose)
    }
}
