//! Turns a sketch into the text of a pack, and says in plain words what that text does.

use std::collections::BTreeSet;

use super::Draft;
use super::props::Prop;
use super::sketch::{Fate, Prevented, Sketch};
use crate::assist::built_in::NAMES;
use crate::assist::sentence::{Sentence, definite, phrase};
use crate::assist::source::{actions_file, impress, in_rule, set_condition, slug, words};
use crate::narrate::listed;
use crate::pack::spec::{ActionSpec, EffectSpec, JudgedSpec, Word, WordLists};
use crate::pack::{Action, Effect, Operand, Plays};
use crate::story::{Addition, Story};
use crate::suggest::read_command;
use crate::world::{Id, World, capitalised};

const HURT: [&str; 5] = ["is unhurt", "is a little hurt", "is hurt", "is badly hurt", "is killed"];
const TOOLS: [&str; 3] = ["?tool", "?second-tool", "?third-tool"];
const AMOUNTS: [i16; 5] = [0, 1, 3, 6, 10];

pub struct Compiler<'a> {
    story: &'a Story,
    world: &'a World,
    sentence: &'a Sentence,
    sketch: &'a Sketch,
    object: Option<Prop>,
    /// The actions that the model has found its new condition to rule out.
    ruled_out: &'a [String],
    when: Vec<String>,
    effects: Vec<EffectSpec>,
    draft: Draft,
}

impl<'a> Compiler<'a> {
    pub fn new(story: &'a Story, sentence: &'a Sentence, sketch: &'a Sketch, ruled_out: &'a [String]) -> Compiler<'a> {
        let world = story.world();
        let object = Prop::find(
            world,
            sentence,
            &sketch.object,
            sketch.prevents == Prevented::Leaving && sketch.result == Fate::Changed,
        );
        let object = object.filter(|_| sketch.things.contains(&sketch.object));
        let (addition, steps, needs, effects, changes, endangers) = <(Addition, _, _, _, _, _)>::default();
        let draft = Draft {
            addition,
            steps,
            actor: sentence.actor,
            target: sentence.target,
            needs,
            effects,
            changes,
            endangers,
            tries: 0,
        };
        Compiler { story, world, sentence, sketch, object, ruled_out, when: Vec::new(), effects: Vec::new(), draft }
    }

    /// Words with the people of the sentence in them.
    fn plain(&self, words: &str) -> String {
        let name = |who: Option<_>| who.map(|who| self.world.name(who)).unwrap_or_default();
        capitalised(
            &words
                .replace("{actor}", &name(Some(self.sentence.actor)))
                .replace("{target}", &name(self.sentence.target))
                .replace("{third}", &name(self.sentence.third)),
        )
    }

    fn need(&mut self, clauses: String, words: &str) {
        self.when.push(clauses);
        self.draft.needs.push(self.plain(words));
    }

    fn effect(&mut self, effect: EffectSpec, words: &str) {
        self.effects.push(effect);
        self.draft.effects.push(self.plain(words));
    }

    fn need_prop(&mut self, prop: &Prop, variable: &str) {
        let clauses = format!("(added-called {variable} {}) (added-at-hand ?actor {variable})", in_rule(&prop.key));
        self.need(clauses, &format!("{{actor}} can get at {}.", prop.name));
        if let Some(new) = &prop.new {
            let at = if Some(new.at) == self.world.scene_place() { "in" } else { "with" };
            self.draft.changes.push(format!("The story gains {}, {at} {}.", new.name, self.world.name(new.at)));
            self.draft.addition.things.push(new.clone());
        }
    }

    pub fn draft(mut self) -> Result<Draft, String> {
        let (world, sentence, sketch) = (self.world, self.sentence, self.sketch);
        let (alias, did) = (sentence.opened(&sentence.text, world), sentence.predicate(&sketch.past, world));
        let gist = sentence.line(&definite(&sketch.event), world);
        if did.is_empty() || gist.is_empty() {
            return Err("`past` and `event` must both be given".into());
        }
        if did.contains("{actor}") || did.starts_with("{target} ") {
            return Err(format!("`past` must start with {}", world.name(sentence.actor)));
        }
        let name = self.unused(&slug(&alias));
        if sentence.target.is_some() {
            self.need("(added-beside ?actor ?target)".into(), "{actor} and {target} are in the same place.");
        }
        if sentence.third.is_some() {
            self.need("(added-beside ?actor ?third) (not= ?third ?target)".into(), "{third} is there too.");
        }
        let object = self.object.take();
        let tools = sketch.things.iter().filter_map(|name| Prop::find(world, sentence, name, false));
        let mut tools: Vec<Prop> =
            tools.filter(|tool| object.as_ref().is_none_or(|object| object.key != tool.key)).collect();
        tools.dedup_by(|a, b| a.key == b.key);
        tools.iter().zip(TOOLS).for_each(|(tool, variable)| self.need_prop(tool, variable));
        self.consequences(object.as_ref());
        self.measure(object.as_ref());
        let (tags, judged) = (self.impressions(&did), self.judged());
        let mut actions = Vec::from_iter(self.first_step(&name, tools.first()));
        actions.push(ActionSpec {
            name: name.as_str().into(),
            plays: Plays::Onstage,
            weight: if actions.is_empty() { 0.0 } else { 8.0 },
            aliases: words([alias]),
            when: Some(self.when.join(" ").into()),
            tags,
            lines: words([format!("{}.", sentence.line(&sentence.text, world).trim_end_matches('!'))]),
            did: Some(did.into()),
            gist: Some(gist.into()),
            effects: self.effects,
            judged,
            ..ActionSpec::default()
        });
        self.draft.addition.actions = actions_file(&actions);
        self.draft.steps.push((name, sentence.text.clone()));
        Ok(self.draft)
    }

    fn unused(&self, name: &str) -> String {
        let is_free =
            |name: &String| self.story.rulebook().pack.actions.iter().all(|action| !action.name.starts_with(name));
        (1..).map(|n| if n == 1 { name.into() } else { format!("{name}-{n}") }).find(is_free).unwrap_or_default()
    }

    /// The one whom it changes most, if it changes no thing: their variable, and their placeholder.
    fn person(&self) -> (&'static str, &'static str) {
        let is_it = |who: Option<Id>| who.is_some_and(|who| self.world.name(who) == self.sketch.object);
        match self.sentence {
            Sentence { third, .. } if is_it(*third) => ("?third", "{third}"),
            Sentence { target: Some(_), actor, .. } if !is_it(Some(*actor)) => ("?target", "{target}"),
            _ => ("?actor", "{actor}"),
        }
    }

    /// Raises or lowers a number of its object's. No fact of the game's or of a pack's has a name like that.
    fn measure(&mut self, object: Option<&Prop>) {
        let (name, by) = (phrase(&self.sketch.measure).to_lowercase(), self.sketch.by.clamp(-3, 3));
        let (variable, whose) = match object {
            _ if name.is_empty() || by == 0 => return,
            Some(_) if matches!(self.sketch.result, Fate::Made | Fate::Destroyed) => return,
            Some(object) => (if object.is_item { "?item" } else { "?fixture" }, &*object.name),
            None => self.person(),
        };
        let count = EffectSpec::Add {
            on: variable.into(),
            attribute: format!("level-of-{}", slug(&name)).into(),
            value: Word::number(by.into()),
        };
        self.effect(
            count,
            &format!("The {name} of {whose} goes {} by {}.", if by > 0 { "up" } else { "down" }, by.abs()),
        );
    }

    fn consequences(&mut self, object: Option<&Prop>) {
        let Some(object) = object else {
            let (variable, who) = self.person();
            return self.condition(variable, who, None);
        };
        let (variable, name) = (if object.is_item { "?item" } else { "?fixture" }, &object.name);
        if self.sketch.result == Fate::Made && object.new.is_some() {
            self.effects.push(EffectSpec::Create {
                new: "?item".into(),
                kind: "item".into(),
                name: name.into(),
                facts: WordLists::default(),
            });
            let (to, who) =
                if self.sentence.target.is_some() { ("?target", "{target}") } else { ("?actor", "{actor}") };
            return self.effect(move_item(to), &format!("It makes {name}, for {who}."));
        }
        self.need_prop(object, variable);
        match self.sketch.result {
            Fate::Destroyed if object.is_item => {
                self.effect(EffectSpec::Destroy { what: "?item".into() }, &format!("The story loses {name} for good."));
            }
            Fate::Given if !object.is_fixed && self.sentence.target.is_some() => {
                self.effect(move_item("?target"), &format!("{{target}} gets {name}."));
            }
            Fate::Taken if !object.is_fixed => {
                self.effect(move_item("?actor"), &format!("{{actor}} gets {name}."));
            }
            _ => self.condition(variable, name, Some(object)),
        }
    }

    /// Leaves a thing, or with none a person, in a new condition, which other actions may have to respect.
    fn condition(&mut self, variable: &str, name: &str, thing: Option<&Prop>) {
        let word = phrase(&self.sketch.becomes).to_lowercase().replace('?', "");
        if word.is_empty() || ["this", "here"].contains(&&*word) {
            return;
        }
        let quoted = in_rule(&word);
        self.need(format!("(not (added-is {variable} {quoted}))"), &format!("Nothing has left {name} {word} already."));
        let set = set_condition(variable, &word);
        self.effect(set, &format!("It leaves {name} {word}, until something changes that."));

        let moves = |action: &Action, column: Option<usize>| {
            let is_it = |what: &Operand| matches!(what, Operand::Column(at) if Some(*at) == column);
            action.effects.iter().any(|effect| matches!(effect, Effect::Move { what, .. } if is_it(what)))
        };
        let key = thing.map(|thing| in_rule(&thing.key));
        let clause = |action: &Action| match (self.sketch.prevents, &key, action.plays) {
            _ if self.ruled_out.contains(&action.name) => {
                Some(format!("(not (added-is {} {quoted}))", if thing.is_some() { "?item" } else { "?actor" }))
            }
            (Prevented::Nothing, ..) | (.., Plays::Backstory | Plays::Secret | Plays::Epilogue) => None,
            (Prevented::Leaving, Some(key), Plays::Entrance) => Some(format!("(not (added-shut-out {key} {quoted}))")),
            (Prevented::Leaving, Some(key), _) => {
                moves(action, Some(0)).then(|| format!("(not (added-shut-in ?actor {key} {quoted}))"))
            }
            (Prevented::Leaving, None, plays) => (plays == Plays::Entrance || moves(action, Some(0)))
                .then(|| format!("(not (added-is ?actor {quoted}))")),
            (Prevented::Handling, ..) => {
                let who = if thing.is_some() { "?item" } else { "?actor" };
                moves(action, action.when.column("item")).then(|| format!("(not (added-is {who} {quoted}))"))
            }
        };
        let rulebook = self.story.rulebook();
        let all = || rulebook.actions.iter().map(|&number| rulebook.pack.action(number));
        // A clause goes to every outcome of an action, so each must have its variable.
        let fits = |action: &Action, clause: &str| {
            !clause.contains("?item")
                || all().all(|other| other.name != action.name || other.when.column("item").is_some())
        };
        let changed: BTreeSet<_> = all()
            .filter_map(|action| Some((&action.name, clause(action).filter(|clause| fits(action, clause))?)))
            .collect();
        self.draft.addition.rules =
            changed.iter().map(|(name, clause)| format!("(require {} {clause})\n", in_rule(name))).collect();
        if !changed.is_empty() {
            let barred = match (self.sketch.prevents, thing) {
                (Prevented::Nothing, _) => "some things cannot be done",
                (Prevented::Leaving, Some(_)) => "nobody there can leave or make an entrance",
                (Prevented::Leaving, None) => "they cannot leave or come in",
                (_, Some(_)) => "nobody can take or move it",
                (_, None) => "they cannot take or move things",
            };
            let some = listed(changed.iter().take(2).map(|(name, _)| format!("“{}”", name.replace('-', " "))));
            let which = if changed.len() > 2 { format!("{} actions, such as {some}", changed.len()) } else { some };
            let words = format!("With {name} {word}, {barred}. This changes {which}.");
            self.draft.changes.push(self.plain(&words));
        }
    }

    /// It gives the action's tags.
    fn impressions(&mut self, did: &str) -> Vec<Word> {
        let (score, has_target) = (self.sketch.manner.score(), self.sentence.target.is_some());
        let way = if score > 0 { "better" } else { "worse" };
        if score != 0 && has_target {
            self.effect(impress("?target", score, did), &format!("{{target}} thinks the {way} of {{actor}}."));
        }
        if score != 0 {
            self.effect(
                impress("witnesses", score.signum(), did),
                &format!("Those who see it think a little the {way} of {{actor}}."),
            );
        }
        let is_violent = has_target && score < 0 && self.sketch.dangerous;
        let tags = [
            (&NAMES.unkind_tag, has_target && score < 0),
            (&NAMES.kind_tag, has_target && score > 0),
            (&NAMES.violent_tag, is_violent),
            (&NAMES.death_tag, self.sketch.dangerous && self.may_kill()),
        ];
        words(tags.into_iter().filter(|tag| tag.1).map(|tag| tag.0))
    }

    fn may_kill(&self) -> bool {
        !self.story.avoided().contains(&NAMES.death_tag)
    }

    fn judged(&mut self) -> Vec<JudgedSpec> {
        // Whoever does it to someone else is at risk only in a struggle.
        let actor = (self.sentence.target.is_none() || self.sketch.manner.score() < 0).then_some("actor");
        let parties = self.sentence.target.map(|_| "target").into_iter().chain(actor).filter(|_| self.sketch.dangerous);
        let may_kill = self.may_kill();
        let judged = |party: &str| {
            self.draft.effects.push(self.plain(&format!("How badly {{{party}}} is hurt is left to judgement.")));
            let hurt = |grade: usize| HURT[if may_kill { grade } else { grade.min(3) }];
            JudgedSpec {
                on: format!("?{party}").into(),
                attribute: NAMES.injury_attribute.as_str().into(),
                amounts: AMOUNTS.into(),
                lines: words((0..HURT.len()).map(|grade| format!("{{{party}}} {}.", hurt(grade)))),
                kills: may_kill,
                ..JudgedSpec::default()
            }
        };
        parties.map(judged).collect()
    }

    /// What must come before the action called `main`, if anything must: one that is on offer, or else a new one, which
    /// puts its tool in the actor's hands.
    fn first_step(&mut self, main: &str, tool: Option<&Prop>) -> Option<ActionSpec> {
        let (world, sentence) = (self.world, self.sentence);
        let typed = phrase(&self.sketch.first);
        if !typed.starts_with(&(world.name(sentence.actor) + " "))
            || typed.split(' ').count() < 3
            || typed == sentence.text
        {
            return None;
        }
        let is_typed = |action: usize| {
            read_command(&typed, world, self.story.rulebook()).iter().any(|command| command.action == action)
        };
        let on_offer = self
            .story
            .search(&typed, 0)
            .0
            .into_iter()
            .find(|idea| is_typed(idea.deed.action) && idea.deed.actor() == sentence.actor);
        let (is_new, line) = (on_offer.is_none(), sentence.line(&typed, world));
        let name = on_offer.map_or(format!("{main}-first-step"), |idea| idea.action);
        self.need(format!("(added-has-done ?actor {} ?step)", in_rule(&name)), &format!("First, {typed}."));
        self.draft.steps.push((name.clone(), typed.clone()));
        if !is_new {
            return None;
        }
        let (on, attribute, value) = (Word::from("?actor"), Word::from("ready-for"), Word::from(main));
        let mut when = vec![format!("(not [?actor ready-for {}])", in_rule(main))];
        when.extend(
            ["target", "third"]
                .iter()
                .filter(|part| line.contains(&format!("{{{part}}}")))
                .map(|part| format!("(added-beside ?actor ?{part})")),
        );
        let mut effects = vec![EffectSpec::Add { on: on.clone(), attribute: attribute.clone(), value: value.clone() }];
        if let Some(tool) = tool.filter(|tool| !tool.is_fixed) {
            when.push(format!("(added-called ?item {}) (added-at-hand ?actor ?item)", in_rule(&tool.key)));
            effects.push(move_item("?actor"));
            self.draft.effects.push(self.plain(&format!("The first step leaves {{actor}} holding {}.", tool.name)));
        }
        self.effects.push(EffectSpec::Remove { on, attribute, value: Some(value) });
        Some(ActionSpec {
            name: name.as_str().into(),
            plays: Plays::Onstage,
            weight: -2.0,
            aliases: words([sentence.opened(&typed, world)]),
            when: Some(when.join(" ").into()),
            lines: words([format!("{line}.")]),
            did: Some("made preparations".into()),
            gist: Some("{actor}'s preparations".into()),
            effects,
            ..ActionSpec::default()
        })
    }
}

fn move_item(to: &str) -> EffectSpec {
    EffectSpec::Move { what: "?item".into(), to: to.into() }
}
