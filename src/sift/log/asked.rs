//! What some rules ask of a log, which settles much that the log alone leaves open.

use std::collections::BTreeSet;

use crate::sift::bits::Bits;
use crate::sift::lang::clause::{Is, Term, Test, walk};
use crate::sift::lang::flow::vars;
use crate::sift::lang::for_logs::{EVENT_MARK, Entities};
use crate::sift::rules::Rules;
use crate::sift::value::Value;

#[derive(Clone, Default)]
pub(super) struct Asked {
    pub attributes: BTreeSet<String>,
    /// Those that are asked of a stage's event.
    pub of_events: BTreeSet<String>,
    /// Those whose values are taken for entities.
    pub references: BTreeSet<String>,
    /// The values of `type`, other than `event`, that stages ask for.
    pub kinds: BTreeSet<String>,
    /// Dotted names that are asked of one entity together.
    pub together: Vec<[String; 2]>,
    pub constants: Vec<Value>,
    pub has_stages: bool,
    /// Whether any match depends on the order of events.
    pub minds_order: bool,
}

impl Asked {
    pub fn by(rules: &Rules) -> Asked {
        let (mut asked, entities) = (Asked::default(), Entities::of(&rules.program));
        for body in rules.program.bodies() {
            let (entities, mut facts, mut events) = (entities.within(body), Vec::new(), Bits::default());
            walk(body, &mut |clause, _| {
                let constants =
                    clause.terms().filter_map(|term| if let Term::Const(value) = term { Some(value) } else { None });
                asked.constants.extend(constants.cloned());
                match &clause.kind {
                    Is::Fact([entity, Term::Const(Value::Text(name)), _]) if &**name == EVENT_MARK => {
                        events |= vars([entity])
                    }
                    Is::Fact([entity, Term::Const(Value::Text(name)), value]) => facts.push((entity, &**name, value)),
                    Is::Test(Test::Less, [Term::Var(a), Term::Var(b)]) => {
                        asked.minds_order |= entities.has(*a) && entities.has(*b)
                    }
                    _ => {}
                }
            });
            asked.has_stages |= !events.is_empty();
            for &(entity, name, value) in &facts {
                let is_of_event = vars([entity]).meets(events);
                asked.attributes.insert(name.into());
                asked.of_events.extend(is_of_event.then(|| name.into()));
                asked.references.extend(vars([value]).meets(entities).then(|| name.into()));
                if let (true, "type", Term::Const(kind)) = (is_of_event, name, value) {
                    asked.kinds.extend(Some(kind.to_string()).filter(|kind| kind != "event"));
                }
                let others = facts.iter().filter(|other| other.0 == entity && other.1 > name && other.1.contains('.'));
                asked.together.extend(others.filter(|_| name.contains('.')).map(|other| [name.into(), other.1.into()]));
            }
        }
        asked
    }
}
