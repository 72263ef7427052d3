//! The few hints with which a first story teaches itself. One shows at a time, when it is of use.

use eframe::egui::Ui;

use super::bar::tell;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::prefs::{Hint, Prefs};
use crate::app::theme::palette;
use crate::app::verb::Verb;
use crate::view::Scene;

pub fn show(ui: &mut Ui, view: View, prefs: &Prefs) {
    let turns = view.world.open_scene().map(|scene| Scene::new(view.world, scene).turns());
    let hint = match turns {
        _ if view.story.has_ended() => return,
        None => Hint::Scene,
        Some(0) => Hint::Pick,
        Some(1) => Hint::Write,
        Some(2) => Hint::Links,
        Some(3) => Hint::Goals,
        Some(_) => return,
    };
    let words = match hint {
        Hint::Scene => "Agree on what you want from the scene. The game’s choices will do, if you have none.".into(),
        Hint::Pick => "Point at an idea to see what it would change, and click to make it happen.".into(),
        Hint::Write => format!(
            "Write the moment your own way in the box above, or leave it. {} comes back to the ideas.",
            Verb::GoOn.keys(ui.ctx())
        ),
        Hint::Links => "Click any name to see what that person thinks, knows and hides.".into(),
        Hint::Goals => "Not the ideas you hoped for? Search them all, or add a goal to steer by.".into(),
    };
    if !prefs.learned.contains(&hint) && tell(ui, palette(ui).note, &words, "Got it") {
        view.ask(Order::Learn(hint));
    }
}
