//! The choice among the ways in which two players share a story.

use eframe::egui::Ui;

use super::theme::SMALL;
use super::widgets::{any_of, label};
use crate::vocabulary::WayToPlay;

/// Its name, and what it means.
fn words(way: WayToPlay) -> (&'static str, &'static str) {
    match way {
        WayToPlay::Framing => (
            "Frame and decide",
            "One sets a scene up and opens it, and the other decides how its question comes out. Then you swap.",
        ),
        WayToPlay::OwnCharacters => {
            ("Our own characters", "Each picks what their own characters do, and how they take things.")
        }
        WayToPlay::PrivateAims => {
            ("Private aims", "Each sets an aim in secret, which tilts their own ideas and is shown at the end.")
        }
        WayToPlay::Veto => ("A veto", "Each can refuse one idea in a scene."),
    }
}

/// It says whether the choice changed.
pub fn choose(ui: &mut Ui, chosen: &mut Vec<WayToPlay>) -> bool {
    let mut ticked: Vec<String> = chosen.iter().map(|way| way.word().into()).collect();
    let changed =
        any_of(ui, "Ways to play", &mut ticked, WayToPlay::ALL.map(|way| (way.word().into(), words(way).0.into())));
    let displaced =
        WayToPlay::ALL.into_iter().find(|way| Some(way.word()) == changed.as_deref()).and_then(WayToPlay::excludes);
    *chosen = WayToPlay::ALL
        .into_iter()
        .filter(|&way| ticked.iter().any(|word| word == way.word()) && Some(way) != displaced)
        .collect();
    let turns = chosen.iter().all(|way| way.excludes().is_none()).then_some("You take turns to pick.");
    label(ui, SMALL, &turns.into_iter().chain(chosen.iter().map(|&way| words(way).1)).collect::<Vec<_>>().join(" "));
    changed.is_some()
}
