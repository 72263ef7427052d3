//! The shape of a reply: derived from its type, narrowed to what the story has, and checked again when it comes.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

#[derive(Clone)]
pub struct Schema(Json);

/// One level of a schema.
pub enum Shape {
    /// In the order in which they are declared.
    Fields(Vec<(String, Schema)>),
    List(Schema),
    OneOf(Vec<String>),
    Other,
}

fn each_part(json: &mut Json, visit: &mut impl FnMut(&mut serde_json::Map<String, Json>)) {
    let Some(part) = json.as_object_mut() else { return };
    visit(part);
    part.get_mut("items").into_iter().for_each(|items| each_part(items, visit));
    let fields = part.get_mut("properties").and_then(Json::as_object_mut);
    fields.into_iter().flat_map(|fields| fields.values_mut()).for_each(|field| each_part(field, visit));
}

impl Schema {
    pub(super) const BOUNDS: [&str; 6] = ["minItems", "maxItems", "minimum", "maximum", "minLength", "maxLength"];

    pub fn of<T: JsonSchema>() -> Schema {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let mut schema = Schema(settings.into_generator().into_root_schema_for::<T>().to_value());
        ["$schema", "title", "description", "format"].iter().for_each(|keyword| schema.forget(keyword));
        schema
    }

    fn forget(&mut self, keyword: &str) {
        each_part(&mut self.0, &mut |part| _ = part.remove(keyword));
    }

    /// For a service that refuses bounds: they are said in descriptions instead.
    pub(super) fn unbounded(&self) -> Schema {
        let mut schema = self.clone();
        each_part(&mut schema.0, &mut |part| {
            let bounds: Vec<_> =
                Schema::BOUNDS.iter().filter_map(|&key| Some(format!("{key}: {}", part.remove(key)?))).collect();
            part.extend((!bounds.is_empty()).then(|| ("description".into(), bounds.join(", ").into())));
        });
        schema
    }

    /// Holds every field of this name, or each item of it, to some words, unless there are none.
    pub(super) fn choosing<S: Serialize>(mut self, field: &str, words: &[S]) -> Schema {
        each_part(&mut self.0, &mut |part| {
            if let Some(field) =
                part.get_mut("properties").and_then(|fields| fields.get_mut(field)).filter(|_| !words.is_empty())
            {
                let choice = json!({"type": "string", "enum": words});
                match field.get_mut("items") {
                    Some(each) => *each = choice,
                    None => *field = choice,
                }
            }
        });
        self
    }

    pub fn shape(&self) -> Shape {
        let words = |list: &[Json]| list.iter().filter_map(Json::as_str).map(String::from).collect::<Vec<_>>();
        match (self.0["required"].as_array(), self.0.get("items"), self.0["enum"].as_array()) {
            (Some(names), ..) => {
                let field = |name: String| (name.clone(), Schema(self.0["properties"][name].clone()));
                Shape::Fields(words(names).into_iter().map(field).collect())
            }
            (_, Some(items), _) => Shape::List(Schema(items.clone())),
            (.., Some(choices)) => Shape::OneOf(words(choices)),
            _ => Shape::Other,
        }
    }

    /// Not every service keeps to a schema. This covers what reading the reply into its type would not.
    pub(super) fn check(&self, name: &str, value: &Json) -> Result<(), String> {
        let length = value.as_array().map(Vec::len).or(value.as_str().map(|text| text.chars().count()));
        let bound = |keys: [&str; 2]| keys.iter().find_map(|&key| self.0[key].as_u64());
        let (least, most) =
            (bound(["minItems", "minLength"]).unwrap_or(0), bound(["maxItems", "maxLength"]).unwrap_or(u64::MAX));
        if let Some(length) = length.filter(|&length| !(least..=most).contains(&(length as u64))) {
            return Err(format!("`{name}` has a length of {length}, which must be from {least} to {most}"));
        }
        match self.shape() {
            Shape::Fields(fields) => fields.iter().try_for_each(|(name, field)| field.check(name, &value[name])),
            Shape::List(item) => value.as_array().into_iter().flatten().try_for_each(|value| item.check(name, value)),
            Shape::OneOf(words) if words.iter().all(|word| value != word) => {
                Err(format!("`{name}` must be one of: {}", words.join(", ")))
            }
            _ => Ok(()),
        }
    }
}

/// A model writes fields in the order that it is given them, so a reason must come before its verdict. JSON's own maps are sorted.
impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Part<'a> {
            Fields(#[serde(serialize_with = "in_order")] Vec<(String, Schema)>),
            Inner(Schema),
            Plain(&'a Json),
        }
        fn in_order<S: Serializer>(fields: &[(String, Schema)], serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(fields.iter().map(|(name, field)| (name, field)))
        }
        serializer.collect_map(self.0.as_object().into_iter().flatten().map(|(key, value)| {
            match (&**key, self.shape()) {
                ("properties", Shape::Fields(fields)) => (key, Part::Fields(fields)),
                ("items", Shape::List(item)) => (key, Part::Inner(item)),
                _ => (key, Part::Plain(value)),
            }
        }))
    }
}
