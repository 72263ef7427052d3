//! What a deed would change, told before it is done.

use std::collections::BTreeMap;

use crate::narrate::{Bound, Text, Voice, Wording, listed};
use crate::pack::{Effect, Operand};
use crate::vocabulary::{Kind, attr};
use crate::world::{Consequence, Id, Occasion, Rulebook, World, capitalised, mention};

#[derive(Clone, Debug, PartialEq)]
pub enum Preview {
    /// A relationship's charge, before and after.
    Regard {
        holder: Id,
        of: Id,
        from: i64,
        to: i64,
    },
    Other(Text),
}

impl Preview {
    pub fn text(&self, world: &World) -> Text {
        match self {
            Preview::Regard { holder, of, from, to } => world.render(&format!(
                "{}’s regard for {}: {} → {}",
                mention(*holder),
                mention(*of),
                signed(*from),
                signed(*to)
            )),
            Preview::Other(text) => text.clone(),
        }
    }

    pub(super) fn of(world: &World, rulebook: &Rulebook, occasion: &Occasion) -> Vec<Preview> {
        let consequences = occasion.consequences(world);
        let mut all = regards(world, occasion.this, &consequences);
        let mut told: BTreeMap<(Id, Option<Id>), Vec<String>> = BTreeMap::new();
        let mut other = Vec::new();
        for consequence in &consequences {
            match *consequence {
                Consequence::Believe { holder, about, blames } if world.is_news(holder, about, blames) => {
                    told.entry((about, blames.filter(|&blamed| blamed != holder))).or_default().push(mention(holder));
                }
                _ => other.extend(change(world, rulebook, occasion, consequence)),
            }
        }
        for ((about, blames), holders) in told {
            let holders = if holders.len() > 4 { "everyone".into() } else { listed(holders) };
            let what = if about == occasion.this { "it".into() } else { world.gist(about) };
            other.push(match blames {
                Some(blamed) => format!("{holders} will put {what} down to {}", mention(blamed)),
                None => format!("{holders} will know of {what}"),
            });
        }
        all.extend(other.iter().map(|words| Preview::Other(world.render(&capitalised(words)))));
        all
    }
}

/// A number with its sign, as the players see charges and scores.
pub fn signed(n: i64) -> String {
    if n == 0 { "0".into() } else { format!("{n:+}").replace('-', "−") }
}

/// Plays the changes of mind out on a copy of the impressions that they touch.
fn regards(world: &World, this: Id, consequences: &[Consequence]) -> Vec<Preview> {
    let mut minds = world.minds(this);
    for consequence in consequences {
        match *consequence {
            Consequence::Impress(ref new, _) => minds.impress(new),
            Consequence::Believe { holder, about, blames } if world.is_news(holder, about, blames) => {
                world.belief(holder, about).into_iter().for_each(|belief| minds.destroy(belief))
            }
            Consequence::Destroy(what) => minds.destroy(what),
            _ => {}
        }
    }
    let changed = minds
        .charges()
        .into_iter()
        .map(|(holder, of, to)| (holder, of, world.charge(holder, of), to))
        .filter(|(.., from, to)| from != to);
    changed.map(|(holder, of, from, to)| Preview::Regard { holder, of, from, to }).collect()
}

fn change(world: &World, rulebook: &Rulebook, occasion: &Occasion, consequence: &Consequence) -> Option<String> {
    let named = |id: Id| world.entity(id).one(attr::NAME).map(|_| mention(id));
    if let Consequence::Edit(on, effect) = *consequence
        && let Some((words, value)) = rulebook.pack.preview(effect)
    {
        let wording = Wording::of_deed(world, rulebook, occasion, false);
        let value = value.and_then(|operand| match *operand {
            Operand::Value(ref value) => Some(Bound::Words(value.to_string())),
            Operand::Words(ref template) => Some(Bound::Words(wording.bind(template, Voice::Gist))),
            Operand::Column(at) if let Some(column) = occasion.action.when.columns.get(at) => {
                Some(Bound::of(world, occasion.deed.row[at], column.reference))
            }
            _ => occasion.one(operand).filter(|&id| named(id).is_some()).map(Bound::Entity),
        });
        let mut wording = Wording::new(world, rulebook);
        for (name, bound) in words.variables.iter().zip([named(on).map(|_| Bound::Entity(on)), value]) {
            if let Some(name) =
                name.as_ref().filter(|&name| words.sentence.placeholders().any(|each| each.root == *name))
            {
                wording = wording.with(name, bound?);
            }
        }
        return Some(wording.bind(&words.sentence, Voice::Line)).filter(|words| !words.is_empty());
    }
    let value = |attribute: &str, operand: &Operand| match operand {
        Operand::Value(value) => Some(value.to_string().replace('-', " ")),
        _ if rulebook.pack.references.attributes.contains(attribute) => named(occasion.one(operand)?),
        _ => None,
    };
    Some(match *consequence {
        Consequence::Edit(on, Effect::Count { attribute, by, .. }) => {
            let [from, to] =
                [0, *by].map(|by| world.counted(on, world.attr(attribute), by).to_string().replace('-', "−"));
            let whose = if on == Id::STORY { String::new() } else { format!("{}’s ", named(on)?) };
            format!("{whose}{} will go from {from} to {to}", attribute.replace('-', " "))
        }
        Consequence::Edit(_, Effect::Create { kind, .. }) => format!("there will be a new {}", kind.replace('-', " ")),
        Consequence::Edit(
            on,
            Effect::Set { attribute, value: new, .. } | Effect::Add { attribute, value: new, .. },
        ) => {
            format!("{}: {} → {}", named(on)?, attribute.replace('-', " "), value(attribute, new)?)
        }
        Consequence::Edit(on, Effect::Remove { .. }) if world.is(on, Kind::Way) => {
            format!("{} will be open", named(on)?)
        }
        Consequence::Edit(on, Effect::Remove { attribute, value: Some(old), .. }) => {
            format!("{} loses {} {}", named(on)?, attribute.replace('-', " "), value(attribute, old)?)
        }
        Consequence::Move(what, None) => format!("{} leaves", named(what)?),
        Consequence::Move(what, Some(to)) => format!("{} goes to {}", named(what)?, named(to)?),
        Consequence::Destroy(belief) if world.is(belief, Kind::Belief) => {
            format!(
                "{} will stop blaming {}",
                named(world.reference(belief, attr::HOLDER)?)?,
                named(world.reference(belief, attr::BLAMES)?)?
            )
        }
        Consequence::Destroy(what) => format!("{} will be gone for good", named(what)?),
        _ => return None,
    })
}
