//! The fields of a world. Each can be typed in, or rolled.

use eframe::egui::{self, Margin, TextEdit, Ui, vec2};

use crate::app::theme::{BODY, SMALL};
use crate::app::widgets::{
    action, caption, card, choice, field, label, menu, menu_item, one_of, ring, section, section_with, with_clipboard,
};
use crate::pack::spec::{PastKind, StakeKind};
use crate::pack::{LARGEST_CAST, PRONOUNS};
use crate::store::fresh_seed;
use crate::workshop::{Blueprint, Forms, Side, Slot, StartingPoint};

/// What a field leaves free at its end: for "Roll", and for "Remove" too.
const FOR_ROLL: f32 = 38.0;
const FOR_BOTH: f32 = 96.0;
const MOST_ROWS: usize = 60;

/// The most that has been done to a blueprint in one frame.
#[derive(Clone, Copy)]
pub enum Change {
    /// Nothing that a box's own undo cannot take back.
    Typed,
    /// Some words have been rolled over or removed.
    Replaced,
    /// It has become another world.
    Restarted,
}

struct Form<'a> {
    blueprint: &'a mut Blueprint,
    change: Change,
}

pub fn show(ui: &mut Ui, blueprint: &mut Blueprint) -> Change {
    let mut form = Form { blueprint, change: Change::Typed };
    ui.spacing_mut().interact_size.y = 26.0;
    form.starting_points(ui);
    form.premise(ui);
    form.stake(ui);
    if form.blueprint.kind == StakeKind::Told && super::events::show(ui, form.blueprint) {
        form.change = Change::Replaced;
    }
    form.people(ui);
    form.ties(ui);
    form.history(ui);
    form.places(ui);
    form.things(ui);
    form.props(ui);
    ui.add_space(24.0);
    if !ui.ctx().text_edit_focused() {
        form.blueprint.follow_names();
    }
    form.change
}

/// A chip that opens a list.
pub(super) fn choose<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    let options: Vec<(T, String)> = options.into_iter().collect();
    let shown = options.iter().find(|option| option.0 == *chosen).map_or("", |option| &option.1);
    let chip = choice(ui, &format!("{} ▾", shown.chars().take(18).collect::<String>()), false).accessible_name(name);
    menu(&chip, |ui| {
        for (option, words) in options {
            if menu_item(ui, &words, if option == *chosen { "✓" } else { "" }, true) {
                *chosen = option;
            }
        }
    });
}

impl Form<'_> {
    fn roll(&mut self, slot: Slot) {
        self.blueprint.roll(slot, fresh_seed());
        self.change = Change::Replaced;
    }

    fn roller(&mut self, ui: &mut Ui, slot: Slot, name: &str) {
        if action(ui, "Roll").accessible_name(format!("Roll: {name}")).clicked() {
            self.roll(slot);
        }
    }

    /// A box that leaves `spare` free after it, and its "Roll".
    fn words(&mut self, ui: &mut Ui, slot: Slot, name: &str, hint: &str, spare: f32) {
        field(ui, self.blueprint.words(slot), name, hint, (ui.available_width() - spare).max(70.0));
        self.roller(ui, slot, name);
    }

    fn removes(&mut self, ui: &mut Ui, name: &str) -> bool {
        let is_asked = action(ui, "Remove").accessible_name(format!("Remove: {name}")).clicked();
        if is_asked {
            self.change = Change::Replaced;
        }
        is_asked
    }

    /// A list's title, and a row for each of so many. It gives the one that is to go, whose `row` has said so.
    fn list(
        &mut self,
        ui: &mut Ui,
        title: &str,
        (length, new): (usize, Slot),
        mut row: impl FnMut(&mut Self, &mut Ui, usize) -> bool,
    ) -> Option<usize> {
        let most = if matches!(new, Slot::Name(_)) { LARGEST_CAST } else { MOST_ROWS };
        let adds = section_with(ui, title, "+ Add", &format!("Add to: {title}"));
        let gone =
            (0..length).filter(|&at| ui.push_id((title, at), |ui| row(self, ui, at)).inner).collect::<Vec<_>>().pop();
        if adds && length < most {
            self.roll(new);
        }
        gone
    }

    fn names(&self) -> Vec<(usize, String)> {
        self.blueprint.people.iter().map(|person| person.name.clone()).enumerate().collect()
    }

    fn starting_points(&mut self, ui: &mut Ui) {
        let mut fresh =
            section_with(ui, "Start from", "Surprise us", "Surprise us").then(|| Blueprint::by_chance(fresh_seed()));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
            for (at, start) in StartingPoint::all().iter().enumerate() {
                if choice(ui, &start.name, at == self.blueprint.start).clicked() {
                    fresh = Some(Blueprint::starting_from(at));
                }
            }
        });
        if let Some(fresh) = fresh {
            (*self.blueprint, self.change) = (fresh, Change::Restarted);
        }
    }

    fn premise(&mut self, ui: &mut Ui) {
        section(ui, "Title and premise");
        ui.horizontal(|ui| self.words(ui, Slot::Title, "Title", "What it is called", FOR_ROLL));
        ui.horizontal_top(|ui| {
            let edit = TextEdit::multiline(&mut self.blueprint.premise).id(egui::Id::unique("Premise")).desired_rows(3);
            let edit = edit.hint_text("Where and when, and what has to be settled").margin(Margin::symmetric(10, 7));
            let typed = ui.add(edit.desired_width(ui.available_width() - FOR_ROLL)).accessible_name("Premise");
            ring(ui, &typed, 7);
            with_clipboard(&typed, |_| {});
            self.roller(ui, Slot::Premise, "Premise");
        });
    }

    fn stake(&mut self, ui: &mut Ui) {
        let questions = [
            "Who gets it?",
            "Who survives?",
            "Who is to blame?",
            "Will they end together?",
            "Will it come off?",
            "Events that we tell",
        ];
        ui.add_space(7.0);
        one_of(ui, "What is at stake", &mut self.blueprint.kind, StakeKind::ALL.into_iter().zip(questions));
        let (lead_in, hint) = match self.blueprint.kind {
            StakeKind::Prize => ("They want", "the lead in London"),
            StakeKind::Survival => ("One can have", "the last seat in the boat"),
            StakeKind::Blame => ("The blame for", "the fire in the barn"),
            StakeKind::Venture => ("They are planning", "the opening of the inn"),
            StakeKind::Told => ("The lead wants", "the ferry back at sea"),
            StakeKind::Love => return,
        };
        ui.horizontal(|ui| {
            label(ui, BODY, lead_in);
            self.words(ui, Slot::Prize, "The stake", hint, FOR_ROLL);
        });
    }

    fn people(&mut self, ui: &mut Ui) {
        let sides = match self.blueprint.kind {
            StakeKind::Prize | StakeKind::Survival => ["A rival", "Decides"],
            StakeKind::Told => ["Lead or foe", "Has a say"],
            StakeKind::Blame => ["A suspect", "Decides"],
            StakeKind::Love => ["One of the two", "Could forbid it"],
            StakeKind::Venture => ["A partner", "Could stop it"],
        };
        let sides = [(Side::Chief, sides[0]), (Side::Decider, sides[1]), (Side::Neither, "Looks on")]
            .map(|(side, words)| (side, words.to_owned()));
        let length = self.blueprint.people.len();
        let gone = self.list(ui, "People", (length, Slot::Name(length)), |form, ui, at| {
            let named = |what: &str| format!("{what} {}", at + 1);
            card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                let is_gone = ui.horizontal(|ui| {
                    form.words(ui, Slot::Name(at), &named("Name"), "Name", (ui.available_width() - 170.0).max(290.0));
                    let person = &mut form.blueprint.people[at];
                    let own = (!PRONOUNS.contains(&&*person.pronouns)).then(|| person.pronouns.clone());
                    let usual = PRONOUNS.into_iter().chain(["it", "xe", "ze", "ey", "fae"]).map(String::from);
                    let others = usual.filter(|each| Some(each) != own.as_ref()).chain(own.clone());
                    choose(ui, &named("Pronouns"), &mut person.pronouns, others.map(|each| (each.clone(), each)));
                    choose(ui, &named("Side"), &mut person.side, sides.clone());
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        form.removes(ui, &named("person"))
                    })
                    .inner
                });
                let rows = [
                    (Slot::Role(at), "Is", "Role", "a job, or a place in the family"),
                    (Slot::Wish(at), "Wants", "Wish", "anything; or leave it to the game"),
                    (Slot::Secret(at), "Secretly", "Secret", "has done something; or leave it to the game"),
                ];
                for (slot, lead_in, name, hint) in rows {
                    ui.horizontal(|ui| {
                        let used = label(ui, SMALL, lead_in).rect.width();
                        ui.add_space(52.0 - used);
                        form.words(ui, slot, &named(name), hint, FOR_ROLL);
                    });
                }
                is_gone.inner
            })
            .inner
        });
        gone.into_iter().for_each(|at| self.blueprint.remove_person(at));
    }

    fn ties(&mut self, ui: &mut Ui) {
        let (length, names) = (self.blueprint.bonds.len(), self.names());
        let gone = self.list(ui, "Ties", (length, Slot::Tie(length)), |form, ui, at| {
            let name = format!("Tie {}", at + 1);
            let row = ui.horizontal(|ui| {
                let bond = &mut form.blueprint.bonds[at];
                choose(ui, &format!("{name}: who"), &mut bond.between[0], names.clone());
                // What the other is to them is known only for the usual ties.
                if field(
                    ui,
                    &mut bond.words[0],
                    &name,
                    "is married to",
                    (ui.available_width() - FOR_BOTH - 120.0).max(70.0),
                )
                .changed()
                {
                    let usual = Forms::get().ties.iter().find(|tie| tie.0 == bond.words[0].trim());
                    bond.words[1] = usual.map(|tie| tie.1.clone()).unwrap_or_default();
                }
                choose(ui, &format!("{name}: to whom"), &mut bond.between[1], names.clone());
                form.roller(ui, Slot::Tie(at), &name);
                form.removes(ui, &name)
            });
            row.inner
        });
        gone.into_iter().for_each(|at| _ = self.blueprint.bonds.remove(at));
    }

    fn history(&mut self, ui: &mut Ui) {
        let kinds =
            [(PastKind::Wrong, "A wrong"), (PastKind::Kindness, "A kindness"), (PastKind::Romance, "A romance")];
        let (length, names) = (self.blueprint.history.len(), self.names());
        let gone = self.list(ui, "Things that happened before", (length, Slot::Past(length)), |form, ui, at| {
            let name = format!("Past {}", at + 1);
            let row = ui.horizontal(|ui| {
                let past = &mut form.blueprint.history[at];
                choose(ui, &format!("{name}: who"), &mut past.between[0], names.clone());
                field(
                    ui,
                    &mut past.did,
                    &name,
                    "stole a whole act from",
                    (ui.available_width() - FOR_BOTH - 215.0).max(70.0),
                );
                choose(ui, &format!("{name}: to whom"), &mut past.between[1], names.clone());
                choose(ui, &format!("{name}: kind"), &mut past.kind, kinds.map(|(kind, words)| (kind, words.into())));
                form.roller(ui, Slot::Past(at), &name);
                form.removes(ui, &name)
            });
            row.inner
        });
        gone.into_iter().for_each(|at| _ = self.blueprint.history.remove(at));
    }

    fn places(&mut self, ui: &mut Ui) {
        let length = self.blueprint.places.len();
        let gone = self.list(ui, "Places", (length, Slot::Place(length)), |form, ui, at| {
            let name = format!("Place {}", at + 1);
            let row = ui.horizontal(|ui| {
                form.words(ui, Slot::Place(at), &name, "the kitchen", FOR_BOTH);
                form.removes(ui, &name)
            });
            if form.blueprint.kind == StakeKind::Told {
                super::events::place(ui, form.blueprint, at);
            }
            row.inner
        });
        gone.into_iter().for_each(|at| self.blueprint.remove_place(at));
    }

    fn things(&mut self, ui: &mut Ui) {
        let held = self.names().into_iter().map(|(at, name)| (Some(at), format!("{name}’s")));
        let (length, holders) =
            (self.blueprint.things.len(), held.chain([(None, "Nobody’s".into())]).collect::<Vec<_>>());
        let gone = self.list(ui, "Things", (length, Slot::Thing(length)), |form, ui, at| {
            let name = format!("Thing {}", at + 1);
            let row = ui.horizontal(|ui| {
                choose(ui, &format!("{name}: whose"), &mut form.blueprint.things[at].holder, holders.clone());
                form.words(ui, Slot::Thing(at), &name, "the top hat", FOR_BOTH);
                form.removes(ui, &name)
            });
            if form.blueprint.kind == StakeKind::Told {
                super::events::thing(ui, form.blueprint, at);
            }
            row.inner
        });
        gone.into_iter().for_each(|at| self.blueprint.remove_thing(at));
    }

    fn props(&mut self, ui: &mut Ui) {
        ui.add_space(10.0);
        caption(ui, "Props");
        label(ui, SMALL, "The plots draw on these. One that is left empty is something plain.");
        for (pool, asked) in &Forms::get().props {
            let Some(at) = self.blueprint.props.iter().position(|prop| prop.0 == *pool) else { continue };
            ui.horizontal(|ui| {
                let used = label(ui, SMALL.inked(), asked).rect.width();
                ui.add_space(185.0 - used);
                self.words(ui, Slot::Prop(at), asked, "", FOR_ROLL);
            });
        }
    }
}
