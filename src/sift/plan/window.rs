//! Reads the order of events out of a body: which comes before which, and which negations are windows.
//!
//! A window says that no event of some kind lies between two others. Given the earlier one, the first such event
//! after it is then a limit on the scan for the later one, and no pair past it is ever looked at.

use super::order::Node;
use crate::sift::bits::Bits;
use crate::sift::lang::clause::{Is, Term, Test, Var};

/// A negation of the form "no `event` with `from` < `event` < `to`".
pub struct Window {
    /// Its place in the body.
    pub node: usize,
    pub event: Var,
    pub from: Var,
    pub to: Var,
    /// Its clauses but for those two tests, and what they need from outside.
    pub rest: Bits,
    pub needs: Bits,
}

#[derive(Default)]
pub struct Timeline {
    /// Every pair of variables of which the first must be the lesser.
    pub pairs: Vec<(Var, Var)>,
    pub windows: Vec<Window>,
}

fn less(node: &Node) -> Option<(Var, Var)> {
    match node.clause.kind {
        Is::Test(Test::Less, [Term::Var(a), Term::Var(b)]) => Some((a, b)),
        _ => None,
    }
}

/// The variables that stand for entities, and so hold integers in every match.
fn entities(nodes: &[Node]) -> Bits {
    let entity = |node: &Node| match node.clause.kind {
        Is::Fact([entity, ..]) => entity.var(),
        _ => None,
    };
    nodes.iter().filter_map(entity).collect()
}

impl Timeline {
    pub fn of(nodes: &[Node]) -> Timeline {
        let direct: Vec<_> = nodes.iter().filter_map(less).collect();
        let mut pairs = Vec::new();
        for first in direct.iter().map(|pair| pair.0).collect::<Bits>().iter() {
            let (mut later, mut queue) = (Bits::default(), vec![first]);
            while let Some(var) = queue.pop() {
                for &(_, next) in direct.iter().filter(|pair| pair.0 == var) {
                    if !later.has(next) {
                        later.insert(next);
                        queue.push(next);
                    }
                }
            }
            pairs.extend(later.iter().map(|var| (first, var)));
        }
        let outer = entities(nodes);
        let windows = nodes.iter().enumerate().filter_map(|(at, node)| window(at, node));
        Timeline { pairs, windows: windows.filter(|window| outer.has(window.from) && outer.has(window.to)).collect() }
    }

    pub fn precedes(&self, a: Var, b: Var) -> bool {
        self.pairs.contains(&(a, b))
    }

    /// Whether `window` covers the whole stretch from `a` to `b`.
    pub fn covers(&self, window: &Window, a: Var, b: Var) -> bool {
        let from = a == window.from || self.precedes(window.from, a);
        let to = b == window.to || self.precedes(b, window.to);
        from && to && self.precedes(a, b)
    }
}

fn window(at: usize, node: &Node) -> Option<Window> {
    let (Is::Not { .. }, [body]) = (&node.clause.kind, &node.inner[..]) else { return None };
    let tests = || body.iter().enumerate().filter_map(|(at, inner)| Some((at, less(inner)?)));
    (entities(body) - node.needs).iter().find_map(|event| {
        let (first, (from, _)) = tests().find(|(_, (from, var))| *var == event && node.needs.has(*from))?;
        let (second, (_, to)) = tests().find(|(_, (var, to))| *var == event && node.needs.has(*to))?;
        let rest: Bits = (0..body.len()).filter(|&at| at != first && at != second).collect();
        let needs = rest.iter().fold(Bits::default(), |all, at| all | body[at].shared()) & node.needs;
        Some(Window { node: at, event, from, to, rest, needs })
    })
}
