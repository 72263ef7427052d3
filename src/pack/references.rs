//! Works out which variables stand for entities. A reference is only a number, so a count of 3 must not be
//! taken for the character whose id is 3.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::sift::Value;
use crate::sift::lang::clause::{Clause, Function, Is, Term, Total, Var, walk};
use crate::sift::lang::{Program, Query};

/// Those of a query's variables, without their `?`, that stand for entities in a log shaped like a story's.
pub fn entity_variables<'a>(program: &Program, query: &'a Query) -> Vec<&'a str> {
    let entities =
        References::new(crate::vocabulary::references().map(String::from).collect(), program).in_body(&query.body);
    query.names.iter().filter(|(_, var)| entities.contains(var)).map(|(name, _)| &name[1..]).collect()
}

#[derive(Default)]
pub struct References {
    pub attributes: BTreeSet<String>,
    /// For each rule, the arguments that are entities.
    arguments: Vec<BTreeSet<usize>>,
}

impl References {
    pub fn new(attributes: BTreeSet<String>, program: &Program) -> References {
        let mut found = References { attributes, arguments: vec![BTreeSet::new(); program.rules.len()] };
        let mut growing = true;
        while std::mem::take(&mut growing) {
            for (number, rule) in program.rules.iter().enumerate() {
                for definition in &rule.definitions {
                    let entities = found.in_body(&definition.body);
                    for (at, term) in definition.head.iter().enumerate() {
                        growing |=
                            term.var().is_some_and(|var| entities.contains(&var)) && found.arguments[number].insert(at);
                    }
                }
            }
        }
        found
    }

    /// The terms of one clause that have to be entities.
    pub fn entities_in<'a>(&self, clause: &'a Clause<Term>) -> impl Iterator<Item = &'a Term> + use<'a> {
        let terms: SmallVec<[&Term; 4]> = match &clause.kind {
            Is::Fact([entity, attribute, value]) => {
                let refers = matches!(attribute, Term::Const(Value::Text(name)) if self.attributes.contains(&**name));
                [entity].into_iter().chain(refers.then_some(value)).collect()
            }
            Is::Call { rule, args } => self.arguments[*rule].iter().map(|&at| &args[at]).collect(),
            _ => SmallVec::new(),
        };
        terms.into_iter()
    }

    pub fn in_body(&self, body: &[Clause<Term>]) -> BTreeSet<Var> {
        let (mut entities, mut copies) = (BTreeSet::new(), Vec::new());
        walk(body, &mut |clause, _| match &clause.kind {
            Is::Aggregate { total: Total::Min | Total::Max, out, over: from, .. }
            | Is::Compute { function: Function::Min | Function::Max, out, args: from } => {
                copies.extend(from[0].var().zip(out.var()))
            }
            _ => entities.extend(self.entities_in(clause).filter_map(Term::var)),
        });
        for (from, to) in copies {
            if entities.contains(&from) {
                entities.insert(to);
            }
        }
        entities
    }
}
