//! Clauses. They differ between parsing, checking and planning only in what their terms are.

use crate::sift::bits::Bits;
use crate::sift::diagnostic::Span;
use crate::sift::value::Value;

/// A variable's number within its rule or query. A variable that is local to a clause has a number of its own.
pub type Var = usize;

/// A term as it was written.
#[derive(Clone, Debug)]
pub enum Written {
    Var(String, Span),
    Any(Span),
    Const(Value),
}

/// A term whose scope is settled. `C` is how a constant is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term<C = Value> {
    Var(Var),
    Const(C),
}

impl<C> Term<C> {
    pub fn var(&self) -> Option<Var> {
        match self {
            Term::Var(var) => Some(*var),
            Term::Const(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Equal,
    Differs,
    Less,
    AtMost,
    /// These two compare what values say, even where they are the ids of entities.
    LessByValue,
    AtMostByValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Abs,
    Quot,
    Mod,
    Min,
    Max,
    Str,
    LowerCase,
    UpperCase,
    Includes,
    StartsWith,
    EndsWith,
    /// Its argument. It joins a rule's head to a call. Neither it nor those below can be written.
    Same,
    /// `min` and `max` of entities.
    Earliest,
    Latest,
    /// Given an attribute, a value and a reach, a bound on the ids of the entities whose values are within that reach.
    Floor,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    Count,
    Sum,
    Min,
    Max,
    /// `min` and `max` of entities.
    Earliest,
    Latest,
}

#[derive(Clone, Debug)]
pub struct Clause<T> {
    pub kind: Is<T>,
    pub span: Span,
}

/// Stages, windows and chains of tests are all spelt out in these.
#[derive(Clone, Debug)]
pub enum Is<T> {
    /// Entity, attribute, value.
    Fact([T; 3]),
    Test(Test, [T; 2]),
    Compute {
        function: Function,
        args: Vec<T>,
        out: T,
    },
    Call {
        rule: usize,
        args: Vec<T>,
    },
    /// `join` is the list of a `not-join`, until scopes are settled.
    Not {
        join: Option<Vec<T>>,
        body: Vec<Clause<T>>,
    },
    Or {
        join: Option<Vec<T>>,
        branches: Vec<Vec<Clause<T>>>,
    },
    /// `over` holds the value to total and then, for a sum, the variables that tell its bindings apart.
    Aggregate {
        total: Total,
        out: T,
        over: Vec<T>,
        body: Vec<Clause<T>>,
    },
}

impl<T> Clause<T> {
    /// The terms that stand in the clause itself, and not in a clause inside it.
    pub fn terms(&self) -> impl Iterator<Item = &T> {
        let (terms, out): (&[T], _) = match &self.kind {
            Is::Fact(terms) => (terms, None),
            Is::Test(_, terms) => (terms, None),
            Is::Call { args, .. } => (args, None),
            Is::Compute { args: terms, out, .. } | Is::Aggregate { over: terms, out, .. } => (terms, Some(out)),
            Is::Not { .. } | Is::Or { .. } => (&[], None),
        };
        terms.iter().chain(out)
    }

    pub fn bodies(&self) -> &[Vec<Clause<T>>] {
        match &self.kind {
            Is::Not { body, .. } | Is::Aggregate { body, .. } => std::slice::from_ref(body),
            Is::Or { branches, .. } => branches,
            _ => &[],
        }
    }
}

/// The variables that stand for entities, and so hold integers in every match.
pub fn entities<'a, C: 'a>(body: impl IntoIterator<Item = &'a Clause<Term<C>>>) -> Bits {
    let entity = |clause: &Clause<Term<C>>| if let Is::Fact([entity, ..]) = &clause.kind { entity.var() } else { None };
    body.into_iter().filter_map(entity).collect()
}

/// Visits every clause at any depth, saying whether it stands inside a negation or an aggregate.
pub fn walk<'a, T>(body: &'a [Clause<T>], visit: &mut impl FnMut(&'a Clause<T>, bool)) {
    fn descend<'a, T>(body: &'a [Clause<T>], closed: bool, visit: &mut impl FnMut(&'a Clause<T>, bool)) {
        for clause in body {
            visit(clause, closed);
            let closed = closed || !matches!(clause.kind, Is::Or { .. });
            clause.bodies().iter().for_each(|inner| descend(inner, closed, visit));
        }
    }
    descend(body, false, visit);
}
