//! The chronicle: every entity on a line of JSON, with its words rendered.

use serde_json::{Value as Json, json};

use crate::sift::Value;
use crate::sift::value::Attr;
use crate::story::{Field, Story};
use crate::vocabulary::{Kind, attr};
use crate::world::Id;

pub fn chronicle(story: &Story) -> String {
    let (world, mut out) = (story.world(), String::new());
    let symbols = &world.facts.symbols;
    for id in world.facts.ids().into_iter().filter_map(Id::of) {
        let many = |attr: Attr| {
            crate::vocabulary::is_list(attr)
                || [(attr::CAUSE, Kind::Event), (attr::FRAME, Kind::Character), (attr::ROLE, Kind::Relationship)]
                    .iter()
                    .any(|&(a, kind)| a == attr && world.is(id, kind))
        };
        let mut fields = std::collections::BTreeMap::new();
        for (attr, values) in world.entity(id).attributes() {
            let json = |&value| match &*symbols.value(value) {
                // A character's name is the players' own words.
                Value::Text(stored) if !world.is(id, Kind::Character) => json!(world.render(stored).to_string()),
                other => json!(other),
            };
            let mut values: Vec<Json> = values.iter().map(json).collect();
            values.sort_by_cached_key(|value| (value.as_i64(), value.to_string()));
            fields.insert(
                symbols.show(attr.val()),
                if values.len() == 1 && !many(attr) { values.remove(0) } else { values.into() },
            );
        }
        for (name, field) in [("prose", Field::Prose), ("title", Field::Title)] {
            fields.extend(
                Some(story.words(id, field)).filter(|words| !words.is_empty()).map(|words| (name.into(), json!(words))),
            );
        }
        out += &format!("{{\"id\":{id}");
        let kind = fields.remove_entry("type");
        kind.into_iter().chain(fields).for_each(|(name, value)| out += &format!(",{}:{value}", json!(name)));
        out += "}\n";
    }
    out
}
