//! What checked rules need before they are run on a log, where ids may be text and events may have times.

use super::Program;
use super::clause::{Clause, Function, Is, Term, Test, Total, walk};
use super::flow::vars;
use crate::sift::bits::Bits;

/// The attribute by which a stage knows an event. It stands for `type`, unless a log uses that for kinds of event.
pub const EVENT_MARK: &str = "\0type";

/// For each rule, which of its arguments stand for entities.
pub struct Entities(Vec<Bits>);

impl Entities {
    pub fn of(program: &Program) -> Entities {
        let mut known = Entities(vec![Bits::default(); program.rules.len()]);
        loop {
            let before = known.0.clone();
            for (number, rule) in program.rules.iter().enumerate() {
                for definition in &rule.definitions {
                    let inside = known.within(&definition.body);
                    let places = definition.head.iter().enumerate().filter(|(_, term)| vars([*term]).meets(inside));
                    known.0[number] |= places.map(|(at, _)| at).collect();
                }
            }
            if known.0 == before {
                return known;
            }
        }
    }

    /// The variables of a body that stand for entities.
    pub fn within(&self, body: &[Clause<Term>]) -> Bits {
        let mut found = Bits::default();
        walk(body, &mut |clause, _| match &clause.kind {
            Is::Fact([entity, ..]) => found |= vars([entity]),
            Is::Call { rule, args } => found |= vars(self.0[*rule].iter().filter_map(|at| args.get(at))),
            _ => {}
        });
        found
    }
}

pub fn adapt(program: &mut Program) {
    let entities = Entities::of(program);
    let definitions = program.rules.iter_mut().flat_map(|rule| &mut rule.definitions).map(|each| &mut each.body);
    for body in definitions.chain(program.queries.iter_mut().map(|query| &mut query.body)) {
        let within = entities.within(body);
        compare_by_value(body, within);
    }
    for query in &mut program.queries {
        bound_by_time(&mut query.body, &mut query.vars);
    }
}

/// Entities are ordered as events are. Anything else is ordered as what it says, even if that is also an entity's id.
fn compare_by_value(body: &mut [Clause<Term>], entities: Bits) {
    for clause in body {
        match &mut clause.kind {
            Is::Test(test @ (Test::Less | Test::AtMost), terms) if !vars(&*terms).meets(entities) => {
                *test = if *test == Test::Less { Test::LessByValue } else { Test::AtMostByValue };
            }
            Is::Compute { function: function @ (Function::Min | Function::Max), args, .. }
                if vars(&*args).meets(entities) =>
            {
                *function = if *function == Function::Min { Function::Earliest } else { Function::Latest };
            }
            Is::Aggregate { total, over, body, .. } => {
                if matches!(total, Total::Min | Total::Max) && vars(&*over).meets(entities) {
                    *total = if *total == Total::Min { Total::Earliest } else { Total::Latest };
                }
                compare_by_value(body, entities);
            }
            Is::Not { body, .. } => compare_by_value(body, entities),
            Is::Or { branches, .. } => branches.iter_mut().for_each(|branch| compare_by_value(branch, entities)),
            _ => {}
        }
    }
}

/// Where one entity's time is at most so much after another's, adds the bounds on their ids that follow. They change no
/// match, and let a scan stop.
fn bound_by_time(body: &mut Vec<Clause<Term>>, count: &mut usize) {
    const MOST_BOUNDED: usize = 4;
    let owner = |time: &Term| {
        body.iter().find_map(|clause| match &clause.kind {
            Is::Fact([entity @ Term::Var(_), attr @ Term::Const(_), value]) if value == time => Some((entity, attr)),
            _ => None,
        })
    };
    let made = |result: &Term, wanted: Function| {
        body.iter().find_map(|clause| match &clause.kind {
            Is::Compute { function, args, out } if *function == wanted && out == result => args.as_array::<2>(),
            _ => None,
        })
    };
    let limits = body.iter().filter_map(|clause| {
        let Is::Test(Test::LessByValue | Test::AtMostByValue, [less, more]) = &clause.kind else { return None };
        let (early, late, reach) = match made(less, Function::Subtract) {
            Some([late, early]) => (early, late, more),
            None => made(more, Function::Add).map(|[early, reach]| (early, less, reach))?,
        };
        let is_fixed = matches!(reach, Term::Const(value) if value.number().is_some());
        is_fixed.then_some((owner(early)?, early, owner(late)?, late, reach, clause.span))
    });
    let mut added = Vec::new();
    for ((first, its_time), early, (second, their_time), late, reach, span) in limits.take(MOST_BOUNDED) {
        let [floor, ceiling] = [Term::Var(*count), Term::Var(*count + 1)];
        *count += 2;
        let bound = |function, args: [&Term; 3], out: &Term| Is::Compute {
            function,
            args: args.map(Term::clone).into(),
            out: out.clone(),
        };
        let kinds = [
            bound(Function::Floor, [its_time, late, reach], &floor),
            bound(Function::Ceiling, [their_time, early, reach], &ceiling),
            Is::Test(Test::AtMost, [floor, first.clone()]),
            Is::Test(Test::AtMost, [second.clone(), ceiling]),
        ];
        added.extend(kinds.map(|kind| Clause { kind, span }));
    }
    body.extend(added);
}
