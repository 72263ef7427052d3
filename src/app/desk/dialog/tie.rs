//! Changes what one character is to another, and what they think of them.

use eframe::egui::Ui;

use super::confirm_if;
use crate::app::panel::{View, scored};
use crate::app::theme::BODY;
use crate::app::widgets::{action, caption, dialog_body, field, label, one_of, split};
use crate::story::Command;
use crate::suggest::signed;
use crate::view::Impression;
use crate::world::Tie;

/// The scores that the players choose among. With 0 there is no impression.
pub fn scores() -> impl Iterator<Item = (i64, String)> {
    (-5..=5).map(|score| (score, if score == 0 { "None".into() } else { signed(score) }))
}

pub fn show(ui: &mut Ui, view: View, tie: &mut Tie) -> bool {
    let (world, holder, of) = (view.world, view.world.name(tie.holder), view.world.name(tie.of));
    dialog_body(ui, 400.0, 110.0, |ui| {
        let mut bonds = vec![<[Vec<String>; 2]>::default(), Tie::of(world, tie.holder, tie.of).roles];
        for bond in &view.story.rulebook().scenario().bonds {
            bonds.extend(
                [[&bond.role, &bond.back], [&bond.back, &bond.role]].map(|ways| ways.map(|role| vec![role.clone()])),
            );
        }
        bonds.sort();
        bonds.dedup();
        let words = |roles: &[Vec<String>; 2]| match roles[0].join(" and ") {
            none if none.is_empty() => "None".to_owned(),
            role => format!("{holder} {} {of}", role.replace('-', " ")),
        };
        one_of(ui, "Bond", &mut tie.roles, bonds.into_iter().map(|roles| (roles.clone(), words(&roles))));

        for (at, held) in world
            .impressions(tie.holder, tie.of)
            .filter(|held| !tie.forgotten.contains(held))
            .enumerate()
            .collect::<Vec<_>>()
        {
            if at == 0 {
                caption(ui, &format!("What {holder} thinks of {of}"));
            }
            let words = Impression::new(world, held).label().to_string();
            scored(ui, world.score(held), |ui| {
                let forget =
                    |ui: &mut Ui| action(ui, "Forget it").accessible_name(format!("Forget: {words}")).clicked();
                if split(ui, 19.0, |ui| _ = label(ui, BODY.rows(1), &words), forget) {
                    tie.forgotten.push(held);
                }
            });
        }
        let (mut score, mut reason) = tie.feeling.take().unwrap_or_default();
        one_of(ui, "A new impression", &mut score, scores());
        if score != 0 {
            label(ui, BODY, &format!("Because, last year, {of}…"));
            field(ui, &mut reason, "What they did", &format!("sat up all night with {holder}"), f32::INFINITY);
            tie.feeling = Some((score, reason));
        }
    });
    let is_unexplained = tie.feeling.as_ref().is_some_and(|(_, reason)| reason.trim().is_empty());
    confirm_if(
        ui,
        view,
        "Done",
        if is_unexplained { Err(format!("say what {of} did")) } else { Ok(Command::Relate(tie.clone())) },
    )
}
