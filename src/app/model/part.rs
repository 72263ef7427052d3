//! Shows and edits any part of an imagined world, by its schema.

use eframe::egui::Ui;
use serde_json::Value as Json;

use crate::app::theme::{BODY, SMALL};
use crate::app::widgets::{button, card, field, hanging, label, label_at, menu, menu_item};
use crate::assist::{Schema, Shape};
use crate::world::capitalised;

/// A line for each record, with its words side by side.
fn lines(schema: &Schema, part: &Json) -> Vec<String> {
    match schema.shape() {
        Shape::List(item) => part.as_array().into_iter().flatten().flat_map(|each| lines(&item, each)).collect(),
        Shape::Fields(fields) => {
            let own: Vec<_> = fields
                .iter()
                .filter_map(|(name, _)| Some((name, part[name].as_str().filter(|words| *words != "none")?)))
                .collect();
            // Past a few, the words do not explain themselves.
            let own: Vec<_> = own
                .iter()
                .enumerate()
                .map(
                    |(at, (name, words))| {
                        if at > 0 && fields.len() > 3 { format!("{name}: {words}") } else { words.to_string() }
                    },
                )
                .collect();
            let inner = fields.iter().flat_map(|(name, field)| lines(field, &part[name]));
            (!own.is_empty()).then(|| capitalised(&own.join(" · "))).into_iter().chain(inner).collect()
        }
        _ => Vec::new(),
    }
}

pub fn show(ui: &mut Ui, schema: &Schema, part: &Json) {
    lines(schema, part).iter().for_each(|line| _ = label(ui, BODY, line));
}

/// `path` is what a screen reader hears, and is different for each box.
pub fn edit(ui: &mut Ui, schema: &Schema, part: &mut Json, path: &str) {
    match (schema.shape(), part) {
        (Shape::List(item), Json::Array(all)) => {
            for (each, number) in all.iter_mut().zip(1..) {
                card(ui, |ui| edit(ui, &item, each, &format!("{path} {number}")));
            }
        }
        (Shape::Fields(fields), part) => {
            for (name, field) in fields {
                let path = format!("{path} {name}").trim().to_owned();
                if let Shape::List(_) = field.shape() {
                    edit(ui, &field, &mut part[&name], &path);
                    continue;
                }
                let margin = hanging(ui, 90.0, |ui| edit(ui, &field, &mut part[&name], &path));
                label_at(ui, margin.left_center(), eframe::egui::Align2::LEFT_CENTER, SMALL, &capitalised(&name), 86.0);
            }
        }
        (Shape::OneOf(choices), Json::String(chosen)) => {
            menu(&button(ui, &format!("{chosen} ▾")).accessible_name(path), |ui| {
                choices.into_iter().filter(|each| menu_item(ui, each, "", true)).for_each(|each| *chosen = each);
            });
        }
        (_, Json::String(words)) => _ = field(ui, words, path, "", f32::INFINITY),
        _ => {}
    }
}
