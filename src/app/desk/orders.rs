//! Carries out what the writing screen's panels and keys have asked for.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::Context;

use super::dialog::{
    AttemptForm, CharacterForm, Counts, EarlierWords, EventForm, ExportForm, GoalForm, JudgeForm, PlayersForm,
    ReplaceForm, RevisionForm, SpellingForm, WorldForm,
};
use super::{Desk, Dialog, Setup};
use crate::app::browser::{Browser, Purpose};
use crate::app::destination::{Chart, Page, Tab};
use crate::app::order::{Ask, Order};
use crate::app::panel::is_writing;
use crate::app::prefs::file_stem;
use crate::app::verb::Verb;
use crate::assist::Draft;
use crate::export::export;
use crate::simulation::{Refusal, ScenePlan};
use crate::store::{ENDING, Error, Loaded, Unwritten, WORLD_ENDING, write_world};
use crate::story::{Autoplay, Command, Field, Revision, Step, Story};
use crate::suggest::Aim;
use crate::view::Event;
use crate::workshop::Blueprint;
use crate::world::{Id, Tie, capitalised};

impl Desk {
    pub fn can(&self, verb: Verb) -> bool {
        let (story, in_scene) = (&self.story, self.story.world().open_scene().is_some());
        match verb {
            Verb::Undo => story.undoable().is_some(),
            Verb::Redo => story.redoable().is_some(),
            Verb::ShareWorld => !story.header().layers.is_empty(),
            Verb::Banned => !story.banned().is_empty(),
            Verb::PassPen => story.players().len() > 1,
            Verb::EndScene | Verb::Invent | Verb::Recast | Verb::SearchIdeas | Verb::OtherIdeas => in_scene,
            Verb::Attempt => in_scene && self.has_model,
            Verb::Newcomer => !story.has_ended() && self.has_model,
            Verb::Pick(_) | Verb::Why => in_scene && self.chart.is_none(),
            Verb::EndStory | Verb::AddGoal | Verb::Topics | Verb::GoOn => !story.has_ended(),
            _ => true,
        }
    }

    /// Whether a verb's keys are the desk's. A box of the story's own words has no undo but the story's, even when that
    /// has nothing to undo. Any other box has its own.
    pub fn takes_keys_of(&self, ctx: &Context, verb: Verb) -> bool {
        match verb {
            Verb::Undo | Verb::Redo => !ctx.text_edit_focused() || is_writing(ctx),
            _ => self.can(verb),
        }
    }

    pub fn carry_out(&mut self, ctx: &Context, order: Order) {
        match order {
            Order::Verb(verb) if self.can(verb) => self.run_verb(ctx, verb),
            Order::Play(command) => self.play(command),
            Order::Accept(draft) => self.accept(&draft),
            Order::Adopt(aim) => self.adopt(aim),
            Order::Stage(place) => self.stage(place),
            Order::Visit(page) => {
                // A link in a dialog would otherwise open its card out of reach.
                self.dialog.take_if(|dialog| matches!(dialog, Dialog::Why(_) | Dialog::Goals));
                self.leave_focus();
                self.investigator.visit(page);
            }
            Order::FindEvents(search) => self.investigator.find(Tab::Events, search),
            Order::TurnTo(event) => {
                self.chart = None;
                self.page.turn_to(event);
            }
            Order::Raise(ask) => self.raise(self.dialog_for(ask)),
            Order::Export { path, format, options, force } => {
                let written = self.exports.write(&path, &export(&self.story, format, options), force);
                match (written, self.dialog.as_mut().and_then(Dialog::browser)) {
                    (Err(Unwritten::Occupied(path)), Some(browser)) => browser.warn_of(path),
                    (written, _) => {
                        self.report(written.map_err(Error::from), format!("Exported to {}", path.display()))
                    }
                }
            }
            Order::ShareWorld(path) => {
                let changed = Blueprint::of_story(&self.story).and_then(|blueprint| blueprint.layer().ok());
                let pack = changed.or(self.story.header().layers.first().cloned()).unwrap_or_default();
                self.report(write_world(&path, &pack), format!("The world is in {}", path.display()));
            }
            Order::SaveCopy(path) => {
                let written = self.saver.save_copy(&path);
                self.report(written, format!("The story is now being saved in {}", path.display()));
            }
            _ => {}
        }
    }

    fn dialog_for(&self, ask: Ask) -> Dialog {
        match ask {
            Ask::Why(idea) => Dialog::Why(idea),
            Ask::Character(who) => Dialog::Character(CharacterForm::new(&self.story, Some(who))),
            Ask::Tie { holder, of } => Dialog::Tie(Tie::of(self.story.world(), holder, of)),
            Ask::Narration { at, event } => Dialog::Narration((at, event), None),
            Ask::Spelling(at) => Dialog::Spelling(SpellingForm::new(Some(at))),
            Ask::WhatIf(before) => Dialog::WhatIf(before, String::new()),
            Ask::DropBranch(number) => Dialog::DropBranch(number),
            Ask::Reword(at) => Dialog::Reword(RevisionForm::new(&self.story, at)),
            Ask::Remove(at) => Dialog::Remove(RevisionForm::new(&self.story, at)),
            Ask::Insert(after) => Dialog::Invent(EventForm::new(&self.story, "", Some(after))),
            Ask::PrivateAim(player) => Dialog::Goal(GoalForm::new(&self.story, Some(player))),
        }
    }

    /// Makes room for the investigator.
    fn leave_focus(&mut self) {
        self.is_focused = false;
        self.chart.take_if(|chart| *chart == Chart::Reading);
    }

    /// Closes the dialog that asked for a file to be written, or shows in it why that failed.
    fn report(&mut self, outcome: Result<(), Error>, success: String) {
        match (outcome, self.dialog.as_mut().and_then(Dialog::browser)) {
            (Err(error), Some(browser)) => browser.trouble = Some(error.0),
            (outcome, _) => {
                (self.dialog, self.notice) = (None, Some(outcome.map(|()| success).map_err(|error| error.0)))
            }
        }
    }

    fn play(&mut self, command: Command) {
        use Command::*;
        if let Pick(deed) = &command
            && let Some(idea) = self.story.suggestion(deed)
            && !self.story.rulebook().pack.action(deed.action).judged.is_empty()
        {
            return self.raise(Dialog::Judge(JudgeForm::new(&self.story, idea)));
        }
        let crossed = match command {
            Undo => self.story.undoable(),
            Redo => self.story.redoable(),
            _ => None,
        };
        let caret =
            crossed.filter(|node| node.step == Step::Writing).and_then(|node| node.splices.first()).map(|each| {
                (each.at, each.field, each.start + if command == Undo { each.cut.len() } else { each.put.len() })
            });
        let writes = match command {
            OpenScene(_) | Pick(_) | Judge(..) | Arrive(_) | Invent(_) | PlayPinned(_) | Switch(_) | WhatIf { .. } => {
                true
            }
            _ => crossed.is_some_and(|node| matches!(node.step, Step::Turn { .. } | Step::Scene { .. })),
        };
        // An author's change leaves the scene that is being set up as the players had it.
        let is_aside = matches!(
            command,
            Cast { .. }
                | Relate(_)
                | Rewrite(_)
                | AcceptSpelling(_)
                | Avoid(..)
                | SetPlayers(_)
                | SetLanguage(_)
                | SetColour(_)
                | Unpin(_)
                | Arrange(_)
        );
        let setup = self.setup.take_if(|_| is_aside);
        if matches!(command, AddPassage { .. }) {
            self.chart = None;
        }
        self.tray.is_folded |=
            matches!(command, Type { field: Field::Prose, .. }) && self.story.world().open_scene().is_some();
        let is_move = matches!(command, Revise(Revision::Move { .. }));
        let out_of_order = if is_move { self.story.told_before_their_causes() } else { Vec::new() };
        self.change(|story| story.apply(command));
        self.setup = setup.or(self.setup.take());
        if is_move
            && let Some(early) =
                self.story.told_before_their_causes().into_iter().find(|pair| !out_of_order.contains(pair))
        {
            let [effect, cause] = early.map(|event| Event::new(self.story.world(), event).statement());
            self.notice = Some(Ok(format!("“{effect}” is now told before what it rests on: “{cause}”")));
        }
        if writes {
            self.page.take_up_pen();
        }
        caret.into_iter().for_each(|(at, field, byte)| self.page.put_caret(at, field, byte));
    }

    /// The one way in which the desk changes its story. It saves, and brings every panel up to date.
    fn change(&mut self, change: impl FnOnce(&mut Story) -> Result<(), Refusal>) {
        let pack = self.story.rulebook().pack.clone();
        if let Err(refusal) = change(&mut self.story) {
            self.notice = Some(Err(format!("{}.", capitalised(&refusal.0))));
        }
        if !Arc::ptr_eq(&pack, &self.story.rulebook().pack) {
            // These hold deeds, which go by their places in the old pack.
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Why(_) | Dialog::Judge(_) | Dialog::Attempt(_)));
            self.tray.forget_deeds();
        }
        self.saver.save(&mut self.story);
        if self.cache.revision != self.story.revision() {
            self.relearn();
            self.tray.refresh(&self.story);
            self.setup = Setup::propose(&self.story);
        }
    }

    /// Plays on with a designer's pack as it now is, unless that has lost the story's scenario.
    pub fn repack(&mut self, (pack, layers): Loaded) {
        let header = self.story.header();
        if layers.iter().map(|layer| &layer.files).eq(header.layers.iter().map(|layer| &layer.files)) {
            return;
        } else if let Err(cause) = pack.scenario_like(Some(&header.scenario)) {
            return self.notice = Some(Err(format!("This story keeps the pack that it had: {cause}")));
        }
        let warning = pack.warnings.first().map(|first| format!(" {}:{}: {}.", first.file, first.line, first.message));
        self.notice =
            Some(Ok(format!("The story has taken in your changes to its pack.{}", warning.unwrap_or_default())));
        self.change(|story| {
            story.repack(pack, layers);
            Ok(())
        });
    }

    fn accept(&mut self, draft: &Draft) {
        self.play(Command::Add(draft.addition.clone()));
        self.tray.seek(&self.story, &draft.steps[0].1);
        self.chart = None;
    }

    fn stage(&mut self, place: Id) {
        if self.story.world().open_scene().is_some() {
            self.play(Command::EndScene);
        }
        let there: Vec<Id> = self.story.world().present(place).collect();
        let plan = ScenePlan { place, ..self.story.plan_scene(self.goals(), &there) };
        self.chart = None;
        self.play(Command::OpenScene(plan));
    }

    fn adopt(&mut self, aim: Aim) {
        let (mut goals, is_milestone) = (self.goals(), matches!(aim, Aim::Milestone(_)));
        goals.extend((!goals.contains(&aim)).then_some(aim));
        match &mut self.setup {
            // The story has to work out where a milestone wants the scene, and with whom.
            Some(_) if is_milestone => self.change(|story| story.apply(Command::SetGoals(goals))),
            Some(setup) => setup.aim(&self.story, goals),
            None => self.change(|story| Autoplay::aim(story, goals)),
        }
    }

    fn run_verb(&mut self, ctx: &Context, verb: Verb) {
        let folder = self.saving().path.parent().unwrap_or(Path::new(".")).to_owned();
        let stem = file_stem(&self.story.title(Id::STORY));
        if matches!(verb, Verb::GoOn | Verb::Write | Verb::SearchIdeas | Verb::OtherIdeas | Verb::EndScene) {
            self.chart = None;
        }
        match verb {
            Verb::SaveCopy => {
                self.raise(Dialog::SaveCopy(Browser::new(&folder, Purpose::Create, &format!("{stem} (copy)"), ENDING)));
            }
            Verb::ShareWorld => {
                self.raise(Dialog::ShareWorld(Browser::new(&folder, Purpose::Create, &stem, WORLD_ENDING)))
            }
            Verb::ChangeWorld => self.raise(Dialog::World(WorldForm::default())),
            Verb::Export => self.raise(Dialog::Export(ExportForm::new(&folder, &stem))),
            Verb::Players => self.raise(Dialog::Players(PlayersForm::new(&self.story))),
            Verb::EndStory => self.raise(Dialog::EndStory),
            Verb::EarlierWords => self.raise(Dialog::EarlierWords(EarlierWords::of(&self.story))),
            Verb::Branches => self.raise(Dialog::Branches),
            Verb::Counts => self.raise(Dialog::Counts(Counts::of(&self.story))),
            Verb::Replace => self.raise(Dialog::Replace(ReplaceForm::default())),
            Verb::Spelling => self.raise(Dialog::Spelling(SpellingForm::new(None))),
            Verb::Invent => self.raise(Dialog::Invent(EventForm::new(&self.story, self.tray.typed(), None))),
            Verb::NewCharacter => self.raise(Dialog::Character(CharacterForm::new(&self.story, None))),
            Verb::Attempt => self.raise(Dialog::Attempt(AttemptForm::new(self.tray.sought()))),
            Verb::Newcomer => self.raise(Dialog::Newcomer(Box::default())),
            Verb::Colour => self.play(Command::SetColour(!self.story.world().has_colour())),
            Verb::Topics => self.raise(Dialog::Topics),
            Verb::AddPassage => self.play(Command::AddPassage { after: None, recalls: None }),
            Verb::Italic => self.page.emphasise("*"),
            Verb::Bold => self.page.emphasise("**"),
            Verb::Banned => self.raise(Dialog::Banned),
            Verb::AddGoal => self.raise(Dialog::Goal(GoalForm::new(&self.story, None))),
            Verb::Goals => self.raise(Dialog::Goals),
            Verb::Pinned => self.raise(Dialog::Pinned),
            Verb::Clip(clip) => clip.apply(ctx),
            Verb::Focus => {
                (self.is_focused, self.chart) = (!self.is_focused, None);
                self.tray.is_folded = self.is_focused;
            }
            Verb::Recast => self.raise(Dialog::Recast(self.story.world().onstage())),
            Verb::EndScene => self.play(Command::EndScene),
            Verb::Undo => self.play(Command::Undo),
            Verb::Redo => self.play(Command::Redo),
            Verb::PassPen => self.play(Command::PassPen),
            Verb::GoOn => match &self.setup {
                Some(setup) => self.play(Command::OpenScene(setup.plan.clone())),
                None => self.tray.take_keyboard(),
            },
            Verb::Pick(n) => {
                if let Some(deed) = self.tray.shown(&self.story).get(n).map(|idea| idea.deed.clone()) {
                    self.play(Command::Pick(deed));
                }
            }
            Verb::Why => self.dialog = self.tray.active(&self.story).map(|idea| Dialog::Why(idea.clone().into())),
            Verb::OtherIdeas => self.tray.turn_page(&self.story),
            Verb::SearchIdeas => self.tray.take_search(ctx),
            Verb::Write => self.page.take_up_pen(),
            Verb::Investigator => {
                self.investigator.is_shown =
                    !self.investigator.is_shown || self.is_focused || self.chart == Some(Chart::Reading);
                self.leave_focus();
            }
            Verb::SearchWorld => {
                self.leave_focus();
                self.investigator.visit(Page::List(Tab::Everything));
                self.investigator.take_keyboard();
            }
            Verb::Back => self.investigator.step(-1),
            Verb::Forward => self.investigator.step(1),
            Verb::Chart(chart) => self.chart = Some(chart),
            _ => {}
        }
    }
}
