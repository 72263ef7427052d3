//! Pieces of a story that several panels show: an event in a line, a charge, a thread, a row of people.

use eframe::egui::{
    self, Align2, Color32, Frame, Margin, Pos2, Rect, Response, Role, Sense, Stroke, TextEdit, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use super::{View, glimpse};
use crate::app::destination::Page;
use crate::app::order::Order;
use crate::app::theme::{BODY, QUESTION, SMALL, STRONG, TAG, palette};
use crate::app::widgets::{action, hanging, label, label_at, ring, with_clipboard};
use crate::story::{Command, Field};
use crate::suggest::{Aim, ThreadCard, signed};
use crate::view::{Impression, Thread};
use crate::world::linked;
use crate::world::{Id, mention};

pub fn charge_colour(ui: &Ui, charge: i64) -> Color32 {
    [palette(ui).bad, palette(ui).muted, palette(ui).good][(charge.signum() + 1) as usize]
}

/// A number with its sign in the margin, and `contents` beside it.
pub fn scored(ui: &mut Ui, score: i64, contents: impl FnOnce(&mut Ui)) {
    let margin = hanging(ui, 32.0, contents);
    let rect = Rect::from_min_size(margin.min, vec2(30.0, STRONG.leading));
    label_at(ui, rect.min, Align2::LEFT_TOP, STRONG.coloured(charge_colour(ui, score)), &signed(score), 40.0);
    ui.interact(rect, ui.next_auto_id().with("score"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, signed(score)));
}

impl View<'_> {
    /// An event's line, and under it its date, which leads to its card.
    pub fn event_words(self, ui: &mut Ui, event: Id) {
        self.say(ui, BODY, &self.event(event).text());
        self.tell(ui, SMALL, &linked(event, &self.world.date(event)));
    }

    pub fn event_row(self, ui: &mut Ui, event: Id) {
        self.beside_face(ui, self.event(event).actor(), 24.0, |ui| self.event_words(ui, event));
    }

    /// An impression, held or past, with its score and where it came from.
    pub fn impression_row(self, ui: &mut Ui, held: Id) {
        let held = Impression::new(self.world, held);
        scored(ui, held.score(), |ui| {
            self.tell(ui, if held.is_past() { BODY.muted() } else { BODY }, &format!("“{}”", held.stored_label()));
            let mut source = Vec::from_iter(held.cause().map(|event| linked(event, &self.event(event).date())));
            source.extend(held.heard_from().map(|teller| format!("heard from {}", mention(teller))));
            source.extend(held.ended_by().map(|event| linked(event, "no longer held")));
            self.tell(ui, SMALL, &source.join(" · "));
        });
    }

    /// Portraits with names under them, as many to a row as fit.
    pub fn people(self, ui: &mut Ui, people: &[Id], size: f32) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
            for &who in people {
                let (rect, slot) = ui.allocate_exact_size(vec2(size + 12.0, size + 18.0), Sense::hover());
                self.named_face(ui, who, rect, size);
                self.link(ui, rect, slot.id.with("link"), who, &self.world.name(who), 6);
            }
        });
    }

    fn named_face(self, ui: &Ui, who: Id, rect: Rect, size: f32) {
        self.paint_face(ui, who, rect.center_top() + vec2(0.0, size / 2.0), size);
        label_at(ui, rect.center_bottom(), Align2::CENTER_BOTTOM, TAG, &self.world.name(who), rect.width() + 2.0);
    }

    /// Everyone who is still in the story, to be ticked in or out of `chosen`. It says whether anyone was.
    pub fn choose_people(self, ui: &mut Ui, chosen: &mut Vec<Id>) -> bool {
        let before = chosen.len();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
            for who in self.world.living() {
                let (rect, response) = ui.allocate_exact_size(vec2(64.0, 64.0), Sense::click());
                let is_in = chosen.contains(&who);
                response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_in, self.world.name(who)));
                ring(ui, &response, 8);
                self.named_face(ui, who, rect, 46.0);
                let centre = rect.center_top() + vec2(0.0, 23.0);
                if is_in {
                    tick(ui, centre);
                } else if !response.hovered() {
                    ui.painter().circle_filled(centre, 23.5, palette(ui).tray.gamma_multiply(0.55));
                }
                if response.on_hover_ui(|ui| glimpse(ui, self, who)).clicked() {
                    if is_in { chosen.retain(|&other| other != who) } else { chosen.push(who) }
                }
            }
        });
        chosen.len() != before
    }

    /// A thread's question and its beats. `goals` are those that the players have chosen so far.
    pub fn thread(self, ui: &mut Ui, thread: Id, goals: &[Aim]) {
        let card = ThreadCard::of(self.world, self.story.rulebook(), thread);
        let is_open = Thread::new(self.world, thread).is_open();
        ui.spacing_mut().item_spacing.y = 4.0;
        self.say(ui, QUESTION, &card.question);
        let next = card.beats.iter().position(|beat| beat.1.is_none()).filter(|_| is_open);
        for (at, (words, event)) in card.beats.iter().enumerate() {
            let look = if next == Some(at) { SMALL.inked() } else { SMALL };
            let margin = hanging(ui, 17.0, |ui| match event {
                Some(event) => _ = self.tell(ui, look.quiet(), &linked(*event, &words.to_string())),
                None => _ = self.say(ui, look.quiet(), words),
            });
            let (centre, ink) = (pos2(margin.left() + 4.5, margin.top() + 8.5), palette(ui).thread.ink);
            let fill = if event.is_some() { ink } else { Color32::TRANSPARENT };
            ui.painter().circle(centre, 3.8, fill, Stroke::new(1.2, ink));
        }
        if Thread::new(self.world, thread).has_lapsed() {
            label(ui, SMALL, "It came to nothing.");
        } else if is_open && !self.story.has_ended() {
            self.adoption(ui, Aim::Thread(thread), &card.question.to_string(), goals);
        }
    }

    /// The offer to make something a goal, unless it is among `goals`.
    pub fn adoption(self, ui: &mut Ui, aim: Aim, title: &str, goals: &[Aim]) {
        if goals.contains(&aim) {
            label(ui, SMALL, "✓ One of your goals");
        } else if action(ui, "Make this a goal").accessible_name(format!("Make this a goal: {title}")).clicked() {
            self.ask(Order::Adopt(aim));
        }
    }

    /// The box for the players' private note on something.
    pub fn note(self, ui: &mut Ui, at: Id, id: egui::Id) -> Response {
        let (mut text, tint) = (self.story.words(at, Field::Note).to_owned(), palette(ui).note);
        let frame = Frame::new().fill(tint.ground).corner_radius(6).inner_margin(Margin::symmetric(12, 6));
        let edit = TextEdit::multiline(&mut text).id(id).desired_rows(1).desired_width(f32::INFINITY).frame(frame);
        let response = ui
            .add(edit.text_color(tint.ink).hint_text("A private note. No export has it."))
            .accessible_name("Private note");
        with_clipboard(&response, |_| {});
        self.take_typing(&response, at, Field::Note, text);
        response
    }

    /// Makes a box one of the story's own: what is typed in it goes to the story, and so does Undo.
    pub fn take_typing(self, typed_in: &Response, at: Id, field: Field, text: String) {
        if typed_in.has_focus() {
            typed_in.ctx.data_mut(|data| data.insert_temp(egui::Id::unique(WRITING), typed_in.id));
        }
        if typed_in.changed() {
            self.ask(Command::Type { at, field, text });
        }
    }

    /// A way to an entity's card, for what has no name to click on.
    pub fn more(self, ui: &mut Ui, words: &str, to: Id) {
        if action(ui, words).clicked() {
            self.ask(Page::Card(to));
        }
    }
}

/// Under this, egui's memory has the last of the story's own boxes that had the keyboard.
const WRITING: &str = "writing";

/// Whether one of the story's own boxes has the keyboard.
pub fn is_writing(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp(egui::Id::unique(WRITING)))
        .is_some_and(|id| ctx.memory(|memory| memory.has_focus(id)))
}

/// Marks the portrait at `centre` as chosen.
fn tick(ui: &Ui, centre: Pos2) {
    let (tint, badge) = (palette(ui).primary, centre + Vec2::splat(16.0));
    ui.painter().circle_stroke(centre, 23.0, (2.0, tint.ground));
    ui.painter().circle_filled(badge, 7.5, tint.ground);
    let stroke = [vec2(-3.5, 0.0), vec2(-1.0, 2.8), vec2(3.6, -2.8)].map(|point| badge + point);
    ui.painter().line(stroke.into(), Stroke::new(1.6, tint.ink));
}
