//! Reads the order of events out of a body: which comes before which, and which negations are windows.
//!
//! A window says that no event of some kind lies between two others. Given the earlier one, the first such event
//! after it is then a limit on the scan for the later one, and no pair past it is ever looked at.

use super::order::Node;
use crate::sift::bits::Bits;
use crate::sift::lang::clause::{self, Is, Term, Test, Var};

/// A negation of the form "no `event` after one end and before the other". One end may be open.
pub struct Window {
    /// Its place in the body.
    pub node: usize,
    pub event: Var,
    pub ends: [Option<Var>; 2],
    /// Its clauses but for those tests, and what they need from outside.
    pub rest: Bits,
    pub needs: Bits,
}

/// A limit that a window puts on a scan, counted from the bound event `anchor`, or else from the window's open end.
#[derive(Clone, Copy)]
pub struct Cut {
    pub window: usize,
    pub anchor: Option<Var>,
    pub forwards: bool,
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

fn entities(nodes: &[Node]) -> Bits {
    clause::entities(nodes.iter().map(|node| node.clause))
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
        let windows = nodes.iter().enumerate().filter_map(|(at, node)| window(at, node, outer & node.needs));
        Timeline { pairs, windows: windows.collect() }
    }

    fn precedes(&self, a: Var, b: Var) -> bool {
        self.pairs.contains(&(a, b))
    }

    /// The cuts that a window puts on a scan for `var`, each with whether it makes sure of the whole window.
    pub fn cuts(&self, number: usize, bound: Bits, var: Var) -> Vec<(Cut, bool)> {
        let up_to = |a: Var, b: Var| a == b || self.precedes(a, b);
        let cut = |anchor, forwards| Cut { window: number, anchor, forwards };
        let cuts = match self.windows[number].ends {
            [Some(from), Some(to)] => {
                let covers = |a, b| up_to(from, a) && self.precedes(a, b) && up_to(b, to);
                let earlier = bound.iter().filter(|&anchor| covers(anchor, var)).min_by_key(|&anchor| anchor != from);
                let later = bound.iter().filter(|&anchor| covers(var, anchor)).min_by_key(|&anchor| anchor != to);
                [
                    earlier.map(|anchor| (cut(Some(anchor), true), (anchor, var) == (from, to))),
                    later.map(|anchor| (cut(Some(anchor), false), (var, anchor) == (from, to))),
                ]
            }
            [from, to] => [
                to.filter(|&to| up_to(var, to)).map(|to| (cut(None, true), var == to)),
                from.filter(|&from| up_to(from, var)).map(|from| (cut(None, false), var == from)),
            ],
        };
        cuts.into_iter().flatten().collect()
    }
}

fn window(at: usize, node: &Node, outer: Bits) -> Option<Window> {
    let (Is::Not { .. }, [body]) = (&node.clause.kind, &node.inner[..]) else { return None };
    let tests = || body.iter().enumerate().filter_map(|(at, inner)| Some((at, less(inner)?)));
    let around = |event: Var| {
        let from = tests().find(|&(_, (from, var))| var == event && outer.has(from)).map(|(at, (from, _))| (at, from));
        let to = tests().find(|&(_, (var, to))| var == event && outer.has(to)).map(|(at, (_, to))| (at, to));
        let rest: Bits = (0..body.len()).filter(|&at| from.iter().chain(&to).all(|end| end.0 != at)).collect();
        let needs = rest.iter().fold(Bits::default(), |all, at| all | body[at].shared()) & node.needs;
        from.or(to).map(|_| Window { node: at, event, ends: [from, to].map(|end| Some(end?.1)), rest, needs })
    };
    (entities(body) - node.needs).iter().filter_map(around).min_by_key(|window| window.rest.iter().count())
}
