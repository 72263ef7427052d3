//! A story as an export would have it.

use eframe::egui::Ui;

use super::View;
use crate::app::theme::{ASIDE, BODY, DISPLAY, LINE, Look, PROSE, SMALL, TITLE};
use crate::app::widgets::{List, choice, column, label, menu, menu_item};
use crate::export::{Block, Lines, Manuscript, Options, Version};
use crate::prose::runs;
use crate::view::Character;

#[derive(Default)]
pub struct Preview {
    /// With the options and the revision that they are for.
    blocks: Option<((Options, u64), Vec<Block>)>,
    list: List,
}

impl Preview {
    pub fn forget(&mut self) {
        self.blocks = None;
    }

    /// `scale` is that of its type.
    pub fn show(&mut self, ui: &mut Ui, view: View, options: Options, scale: f32) {
        let wanted = (options, view.cache.revision);
        if self.blocks.take_if(|known| known.0 != wanted).is_some() {
            self.list = List::default();
            self.list.reveal(0);
        }
        let (_, blocks) = self.blocks.get_or_insert_with(|| (wanted, Manuscript::of(view.story, options).blocks));
        self.list
            .show(ui, "preview", blocks.len(), |ui, at| column(ui, 680.0, 10.0, |ui| block(ui, &blocks[at], scale)));
    }
}

fn block(ui: &mut Ui, block: &Block, scale: f32) {
    let set = |look: Look| look.sized(look.font().size * scale).selectable();
    let (room, look, words) = match block {
        Block::Title(title) => (14.0, DISPLAY.centred(), title.text()),
        Block::Byline(names) => (0.0, SMALL.centred(), names.text()),
        Block::Heading(heading) => (22.0, TITLE.centred(), heading.text()),
        Block::Subheading(words) => (8.0, ASIDE.centred(), words.clone()),
        Block::Line(statement, colour) => (2.0, LINE.muted(), format!("{statement} {colour}").trim_end().into()),
        Block::Person(_, name, about) => (0.0, BODY, format!("{name}, {about}")),
        Block::Credit(name) => (0.0, SMALL, format!("— {}", name.text())),
        Block::Cause(_) => return,
        Block::Prose(text) => {
            let (look, width) = (set(PROSE), ui.available_width());
            let mut job = look.job(width);
            for run in runs(text).into_iter().filter(|run| !run.is_mark) {
                job.append(&text[run.range], 0.0, look.emphasised(ui, run.style));
            }
            let galley = ui.painter().layout_job(job);
            look.place(ui, &galley);
            return;
        }
    };
    ui.add_space(room * scale);
    label(ui, set(look), &words);
}

/// The choice among the ways to tell the story.
pub fn choose_version(ui: &mut Ui, view: View, options: &mut Options) {
    let versions = [
        (Version::Whole, Lines::Plain, "Our story"),
        (Version::Whole, Lines::All, "With the game’s lines"),
        (Version::Whole, Lines::Unwritten, "Lines where we wrote none"),
        (Version::Whole, Lines::None, "Prose only"),
        (Version::Synopsis, Lines::Plain, "Synopsis"),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = eframe::egui::Vec2::splat(5.0);
        for (version, lines, name) in versions {
            if choice(ui, name, (options.version, options.lines) == (version, lines)).clicked() {
                (options.version, options.lines) = (version, lines);
            }
        }
        let believer = if let Version::Believed(who) = options.version { Some(view.world.name(who)) } else { None };
        let words = format!("As {} believes it ▾", believer.as_deref().unwrap_or("someone"));
        menu(&choice(ui, &words, believer.is_some()).accessible_name("As someone believes it"), |ui| {
            for who in Character::ids(view.world) {
                if menu_item(ui, &format!("As {} believes it", view.world.name(who)), "", true) {
                    options.version = Version::Believed(who);
                }
            }
        });
    });
}
