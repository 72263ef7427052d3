//! The part of a character's form that shows what a new name does to the prose.

use eframe::egui::Ui;

use super::replace::in_context;
use crate::app::panel::View;
use crate::app::theme::SMALL;
use crate::app::widgets::{counted, label, split, toggle};
use crate::story::{Named, Rewrite, Story};
use crate::world::{Id, Sheet};

pub struct Renaming {
    in_prose: bool,
    /// Each mention, and whether it is to be changed.
    mentions: Vec<(Named, bool)>,
    /// The names that they were found for.
    names: [String; 2],
}

impl Renaming {
    pub fn new() -> Renaming {
        Renaming { in_prose: true, mentions: Vec::new(), names: Default::default() }
    }

    pub fn rewrites(&self, story: &Story) -> Vec<Rewrite> {
        story.renamings(self.mentions.iter().filter(|each| self.in_prose && each.1).map(|each| &each.0))
    }

    pub fn show(&mut self, ui: &mut Ui, view: View, who: Id, sheet: &Sheet) {
        let names = [sheet.name.clone(), sheet.surname.clone()];
        if self.names != names {
            let place = |named: &Named| (named.at, named.field, named.mention.range.clone());
            let ticked: Vec<_> = self.mentions.iter().filter(|each| each.1).map(|each| place(&each.0)).collect();
            let choose = |named: Named| (named.clone(), named.mention.is_sure || ticked.contains(&place(&named)));
            (self.mentions, self.names) = (view.story.mentions(who, sheet).into_iter().map(choose).collect(), names);
        }
        if self.mentions.is_empty() {
            return;
        }
        let chosen = counted(self.mentions.iter().filter(|each| each.1).count(), "mention", "mentions");
        toggle(ui, &format!("Change {chosen} in our own words too"), &mut self.in_prose);
        let doubtful = self.mentions.iter_mut().filter(|each| self.in_prose && !each.0.mention.is_sure);
        for (number, (Named { at, field, mention }, is_ticked)) in doubtful.enumerate() {
            if number == 0 {
                label(ui, SMALL, "These may mean someone or something else. Tick any that should change.");
            }
            let context = |ui: &mut Ui| in_context(ui, view.story.words(*at, *field), &mention.range);
            split(ui, 26.0, context, |ui| toggle(ui, &format!("{}. {}", number + 1, mention.with), is_ticked));
        }
    }
}
