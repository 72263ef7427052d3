//! An event of the players' own: who, to whom, what kind, because of what, and what it leaves behind.

use eframe::egui::Ui;

use super::confirm_if;
use super::tie::scores;
use crate::app::panel::View;
use crate::app::theme::{BODY, SMALL};
use crate::app::widgets::{any_of, caption, dialog_body, field, label, leads, one_of, pressable, spelt_out};
use crate::pack::Plays;
use crate::perform::OwnEvent;
use crate::story::{Command, Revision, Story};
use crate::suggest::Sentence;
use crate::view::Event;
use crate::vocabulary::Kind;
use crate::world::Id;

const KINDS_OFFERED: usize = 28;
const CAUSES_OFFERED: usize = 4;
/// The tags that say who knows of an event.
const AUDIENCES: [(&[&str], &str); 5] = [
    (&[], "All who are here"),
    (&["private"], "Only the two of them"),
    (&["hidden", "absent"], "Nobody else"),
    (&["public"], "Everyone"),
    (&["hidden", "public", "absent"], "Everyone, but not who did it"),
];

pub struct EventForm {
    event: OwnEvent,
    /// The place on the page that it is to follow, if it is not the next turn.
    after: Option<Id>,
    /// Each kind, with the tags that always go with it.
    kinds: Vec<(String, Vec<String>)>,
    audience: &'static [&'static str],
    /// The impression that it leaves on its target, on its doer and on the others who see it.
    leaves: [i64; 3],
    search: String,
    /// The causes on offer, and the doer and the search that they were found for.
    causes: (Vec<Id>, Option<(Id, String)>),
}

impl EventForm {
    pub fn new(story: &Story, line: &str, after: Option<Id>) -> EventForm {
        let (rulebook, here) = (story.rulebook(), story.world().onstage());
        let is_kind = |tag: &str| {
            let is_want = rulebook.scenario().wants.iter().any(|want| want.name == tag);
            let is_no_deed = rulebook
                .pack
                .actions
                .iter()
                .any(|action| (action.frame.is_some() || action.plays == Plays::Epilogue) && action.has_tag(tag));
            !is_want && !is_no_deed && !AUDIENCES.iter().any(|(tags, _)| tags.contains(&tag))
        };
        let kinds =
            rulebook.pack.tags(rulebook.scenario()).into_iter().filter(|(tag, _)| is_kind(tag)).take(KINDS_OFFERED);
        let kinds = kinds
            .map(|(tag, with)| (tag.into(), with.into_iter().filter(|tag| is_kind(tag)).map(String::from).collect()));
        let kinds: Vec<(String, Vec<String>)> = kinds.collect();
        let (sentence, before) =
            (Sentence::read(line, story.world(), rulebook), after.map(|at| Event::new(story.world(), at)));
        let (doer, done_to) = sentence.as_ref().map(|said| (said.doer, said.done_to)).unwrap_or_default();
        let at_hand = before
            .into_iter()
            .flat_map(|beat| [beat.target(), beat.actor()])
            .flatten()
            .chain(here)
            .chain(story.world().living());
        let at_hand: Vec<Id> = at_hand.filter(|&who| story.world().is(who, Kind::Character)).collect();
        let actor = doer.or(at_hand.iter().copied().find(|&who| Some(who) != done_to)).unwrap_or(Id::STORY);
        let target = done_to.or(at_hand.iter().copied().find(|&who| who != actor && doer.is_none()));
        let (mut tags, score) = sentence.and_then(|said| said.kind(rulebook)).unwrap_or_default();
        tags.retain(|tag| kinds.iter().any(|kind| kind.0 == *tag));
        let event = OwnEvent { actor, target, line: line.into(), tags, ..OwnEvent::default() };
        EventForm {
            event,
            after,
            kinds,
            audience: &[],
            leaves: [score, 0, 0],
            search: String::new(),
            causes: Default::default(),
        }
    }

    fn finished(&self, view: View) -> OwnEvent {
        let mut event = self.event.clone();
        event.tags.extend(self.audience.iter().map(|&tag| tag.into()));
        let (actor, [on_target, on_actor, on_others]) = (event.actor, self.leaves);
        let others = view.world.onstage().into_iter().filter(|&who| who != actor && Some(who) != event.target);
        let of_target =
            event.target.into_iter().flat_map(|target| [(target, actor, on_target), (actor, target, on_actor)]);
        let all = of_target.chain(others.map(|who| (who, actor, on_others)));
        event.impressions = all.filter(|&(holder, _, score)| score != 0 && self.reaches(holder)).collect();
        event
    }

    /// Whether someone would know who did it.
    fn reaches(&self, who: Id) -> bool {
        let is_told = !self.audience.contains(&"private") || Some(who) == self.event.target;
        who == self.event.actor || is_told && !self.audience.contains(&"hidden")
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        dialog_body(ui, 580.0, 100.0, |ui| {
            ui.spacing_mut().item_spacing.x = 26.0;
            ui.columns(2, |columns| {
                columns[0].vertical(|ui| self.what(ui, view));
                columns[1].vertical(|ui| self.why(ui, view));
            });
        });
        let event = self.finished(view);
        let order = event.check(view.world).map(|()| match self.after {
            Some(after) => Command::Revise(Revision::Insert { event, after }),
            None => Command::Invent(event),
        });
        confirm_if(ui, view, "Make it happen", order)
    }

    fn what(&mut self, ui: &mut Ui, view: View) {
        let (world, event) = (view.world, &mut self.event);
        let (here, chosen) = (world.onstage(), event.actor);
        let able = world.living().filter(|who| self.after.is_some() || here.contains(who) || *who == chosen);
        one_of(ui, "Who", &mut event.actor, able.map(|who| (who, world.name(who))));
        event.target.take_if(|target| *target == event.actor);
        let others = world.living().filter(|&who| who != event.actor).map(|who| (Some(who), world.name(who)));
        one_of(
            ui,
            "To whom",
            &mut event.target,
            [(None, "Nobody".to_owned())].into_iter().chain(others).collect::<Vec<_>>(),
        );
        let (actor, target) =
            (world.name(event.actor), event.target.map_or("the".into(), |who| world.name(who) + "’s"));
        caption(ui, "What happens");
        let line = field(
            ui,
            &mut event.line,
            "What happens",
            &format!("{actor} puts {target} letter on the fire."),
            f32::INFINITY,
        );
        leads(ui, &line);
        label(ui, SMALL, &format!("Later lines will say that {actor}…"));
        field(ui, &mut event.did, "What they did", &format!("burned {target} letter"), f32::INFINITY);
        label(ui, SMALL, "…and will call it…");
        field(ui, &mut event.gist, "What it is called", "the burning of the letter", f32::INFINITY);
        let added = any_of(ui, "Kind", &mut event.tags, self.kinds.iter().map(|(tag, _)| spelt_out(tag)));
        if let Some((_, with)) =
            self.kinds.iter().find(|(tag, _)| Some(tag) == added.as_ref() && event.tags.contains(tag))
        {
            event.tags.retain(|tag| !with.contains(tag));
            event.tags.extend_from_slice(with);
        }
    }

    fn why(&mut self, ui: &mut Ui, view: View) {
        let (world, actor) = (view.world, self.event.actor);
        ui.add_space(3.0);
        caption(ui, "Because of");
        field(
            ui,
            &mut self.search,
            "Search for a cause",
            &format!("Search what {} knows", world.name(actor)),
            f32::INFINITY,
        );
        let wanted = Some((actor, self.search.clone()));
        if self.causes.1 != wanted {
            let known = Event::ids(world).rev().filter(|&event| world.knows(actor, event));
            self.causes =
                (view.cache.find(world, &self.search, known).into_iter().take(CAUSES_OFFERED).collect(), wanted);
        }
        let chosen = self.event.causes.clone();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for &cause in chosen.iter().filter(|cause| !self.causes.0.contains(cause)).chain(&self.causes.0) {
                let (line, is_chosen) = (view.event(cause).text(), chosen.contains(&cause));
                let words = format!("{}{line}", if is_chosen { "✓ " } else { "" });
                if pressable(ui, &format!("Because: {words}"), is_chosen, |ui| _ = label(ui, BODY.rows(2), &words))
                    .clicked()
                {
                    self.event.causes.retain(|&other| other != cause);
                    self.event.causes.extend((!is_chosen).then_some(cause));
                }
            }
        });
        one_of(ui, "Who knows", &mut self.audience, AUDIENCES);
        let (target, name) = (self.event.target, world.name(actor));
        let rows = [
            target.filter(|&who| self.reaches(who)).map(|who| format!("{}’s regard for {name}", world.name(who))),
            target.map(|who| format!("{name}’s regard for {}", world.name(who))),
            self.reaches(Id::STORY).then(|| format!("The others’ regard for {name}")),
        ];
        for (row, score) in rows.iter().zip(&mut self.leaves) {
            row.iter().for_each(|row| _ = one_of(ui, row, score, scores().filter(|(score, _)| score.abs() <= 3)));
        }
    }
}
