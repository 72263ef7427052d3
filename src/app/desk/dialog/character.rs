//! Makes a character, or changes one.

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Align, DragValue, Role, Sense, Ui, Vec2, WidgetInfo};

use super::confirm_if;
use super::renaming::Renaming;
use crate::app::panel::View;
use crate::app::theme::palette;
use crate::app::widgets::{
    action, any_of, caption, dialog_body, field, one_of, paint_face, ring, section, spelt_out, split,
};
use crate::art::portrait::{Face, Mood};
use crate::pack::PRONOUNS;
use crate::story::{Command, Story};
use crate::world::{Id, Sheet, capitalised};

const FACES_OFFERED: usize = 9;

pub struct CharacterForm {
    pub who: Option<Id>,
    sheet: Sheet,
    /// The faces on offer.
    faces: Vec<usize>,
    renaming: Renaming,
    /// Whether it has yet to be shown, and so is still scrolled as the last one was left.
    is_new: bool,
}

impl CharacterForm {
    pub fn new(story: &Story, who: Option<Id>) -> CharacterForm {
        let sheet =
            who.map_or_else(|| Sheet::newcomer(story.world(), story.rulebook()), |who| Sheet::of(story.world(), who));
        let faces = vec![sheet.portrait];
        let mut form = CharacterForm { who, sheet, faces, renaming: Renaming::new(), is_new: true };
        form.deal_faces();
        form
    }

    fn deal_faces(&mut self) {
        let next = self.faces.iter().max().map_or(0, |last| last + 1).max(crate::pack::LARGEST_CAST);
        self.faces = [self.sheet.portrait].into_iter().chain(next..).take(FACES_OFFERED).collect();
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        dialog_body(ui, 560.0, 110.0, |ui| {
            if std::mem::take(&mut self.is_new) {
                ui.scroll_to_cursor_animation(Some(Align::Min), ScrollAnimation::none());
            }
            self.names(ui, view);
            self.faces(ui, view);
            self.nature(ui, view);
        });
        let verdict = view.story.check_sheet(self.who, &self.sheet).map_err(|refusal| refusal.0);
        let command =
            || Command::Cast { who: self.who, sheet: self.sheet.clone(), rewrites: self.renaming.rewrites(view.story) };
        confirm_if(ui, view, if self.who.is_some() { "Change them" } else { "Add them" }, verdict.map(|()| command()))
    }

    fn names(&mut self, ui: &mut Ui, view: View) {
        let sheet = &mut self.sheet;
        ui.horizontal(|ui| {
            field(ui, &mut sheet.name, "Name", "Name", 220.0);
            field(ui, &mut sheet.surname, "Surname", "Surname", 220.0);
            let age = ui.add(DragValue::new(&mut sheet.age).range(0..=999).prefix("Aged "));
            age.accessible_name("Age");
        });
        self.who.into_iter().for_each(|who| self.renaming.show(ui, view, who, sheet));
        one_of(ui, "Pronouns", &mut sheet.pronouns, PRONOUNS.map(spelt_out));
        let is_typing = ui.memory(|memory| memory.has_focus(eframe::egui::Id::unique("Other pronouns")));
        let mut own =
            if PRONOUNS.contains(&&*sheet.pronouns) && !is_typing { String::new() } else { sheet.pronouns.clone() };
        let typed = field(ui, &mut own, "Other pronouns", "Or others: xe, or ve/ver/vis/vis/verself", 320.0);
        if typed.changed() {
            sheet.pronouns = own;
        }
    }

    fn faces(&mut self, ui: &mut Ui, view: View) {
        if split(ui, 22.0, |ui| caption(ui, "Portrait"), |ui| action(ui, "Other faces").clicked()) {
            self.deal_faces();
        }
        ui.horizontal_wrapped(|ui| {
            for (&number, place) in self.faces.iter().zip(1..) {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(58.0), Sense::click());
                let is_chosen = number == self.sheet.portrait;
                let face = Face::new(view.story.header().seed, number, &self.sheet.pronouns, self.sheet.age);
                paint_face(ui, face, rect.shrink(3.0), Mood::Content);
                if is_chosen {
                    ui.painter().circle_stroke(rect.center(), 28.0, (3.0, palette(ui).primary.ground));
                }
                response
                    .widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, format!("Face {place}")));
                ring(ui, &response, 29);
                if response.clicked() {
                    self.sheet.portrait = number;
                }
            }
        });
    }

    fn nature(&mut self, ui: &mut Ui, view: View) {
        let (rulebook, sheet) = (view.story.rulebook(), &mut self.sheet);
        let scenario = rulebook.scenario();
        // What a character has stays on offer, even if the pack has lost it.
        let offer = |pool: Vec<&String>, had: &[String]| -> Vec<(String, String)> {
            let others = had.iter().filter(|word| !word.is_empty() && !pool.contains(word));
            pool.iter().copied().chain(others).map(|word| spelt_out(word)).collect()
        };
        let roles = offer(scenario.roles.iter().map(|role| &role.name).collect(), std::slice::from_ref(&sheet.role));
        one_of(ui, "Role", &mut sheet.role, roles);
        field(ui, &mut sheet.role, "Their role", "Or any other", 320.0);
        let traits = offer(scenario.traits.iter().flatten().collect(), &sheet.traits);
        if let Some(added) = any_of(ui, "Traits", &mut sheet.traits, traits) {
            let opposites = scenario.traits.iter().find(|group| group.contains(&added));
            sheet.traits.retain(|other| *other == added || !opposites.is_some_and(|group| group.contains(other)));
        }
        let values = offer(scenario.values.iter().collect(), &sheet.values);
        any_of(ui, "Values", &mut sheet.values, values);
        let frames = rulebook.pack.frames.iter().filter(|frame| scenario.frames.contains(&frame.name));
        any_of(
            ui,
            "Ways of seeing",
            &mut sheet.frames,
            frames.map(|frame| (frame.name.clone(), capitalised(&frame.description))),
        );
        one_of(
            ui,
            "Wants",
            &mut sheet.wish,
            scenario.wants.iter().map(|want| (want.wish.clone(), capitalised(&want.wish))),
        );
        field(
            ui,
            &mut sheet.wish,
            "What they want",
            "Or in your own words, which the game will not pursue",
            f32::INFINITY,
        );
        section(ui, "Secret");
        field(
            ui,
            &mut sheet.secret,
            "Their secret",
            "What they have done, after their name: has spent the wages",
            f32::INFINITY,
        );
    }
}
