//! How values flow through a body: what each clause needs before it can run, and what it binds.

use super::clause::{Clause, Is, Term};
use crate::sift::bits::Bits;

/// A clause with its flow. The sets hold only variables that matter outside the clause.
pub struct Node<'a, C> {
    pub clause: &'a Clause<Term<C>>,
    pub needs: Bits,
    pub binds: Bits,
    /// The nodes of each body inside it.
    pub inner: Vec<Vec<Node<'a, C>>>,
}

impl<C> Node<'_, C> {
    pub fn shared(&self) -> Bits {
        self.needs | self.binds
    }
}

pub fn vars<'a, C: 'a>(terms: impl IntoIterator<Item = &'a Term<C>>) -> Bits {
    terms.into_iter().filter_map(Term::var).collect()
}

fn mentions<C>(clause: &Clause<Term<C>>) -> Bits {
    clause.bodies().iter().flatten().fold(vars(clause.terms()), |all, inner| all | mentions(inner))
}

/// `outside` holds the variables that are also used beyond `body`.
pub fn analyse<C>(body: &[Clause<Term<C>>], outside: Bits) -> Vec<Node<'_, C>> {
    let each: Vec<Bits> = body.iter().map(mentions).collect();
    let (mut seen, mut repeated) = (outside, Bits::default());
    for &mentioned in &each {
        repeated |= seen & mentioned;
        seen |= mentioned;
    }
    body.iter().zip(each).map(|(clause, mentioned)| node(clause, mentioned & repeated)).collect()
}

fn node<C>(clause: &Clause<Term<C>>, shared: Bits) -> Node<'_, C> {
    let nothing = Bits::default();
    let (needs, binds, inner) = match &clause.kind {
        Is::Fact(_) | Is::Call { .. } => (nothing, vars(clause.terms()), vec![]),
        Is::Test(_, terms) => (vars(terms), nothing, vec![]),
        Is::Compute { args, out, .. } => (vars(args), vars([out]), vec![]),
        Is::Not { body, .. } => (shared, nothing, vec![analyse(body, shared)]),
        Is::Aggregate { out, over, body, .. } => {
            let inside = body.iter().fold(vars(over), |all, clause| all | mentions(clause));
            let needs = (shared | vars([out])) & inside;
            (needs, vars([out]), vec![analyse(body, needs | vars(over))])
        }
        Is::Or { branches, .. } => {
            let inner: Vec<_> = branches.iter().map(|branch| analyse(branch, shared)).collect();
            let needs = inner.iter().fold(nothing, |needs, branch| {
                let unbound = branch.iter().fold(shared, |left, node| left - node.binds);
                needs | if stuck(branch, unbound).is_none() { unbound } else { shared }
            });
            (needs, shared - needs, inner)
        }
    };
    Node { clause, needs, binds, inner }
}

/// A clause that no order of `nodes` can run, because it waits for its own result.
fn stuck<'n, 'a, C>(nodes: &'n [Node<'a, C>], mut bound: Bits) -> Option<&'n Node<'a, C>> {
    loop {
        let reached = nodes.iter().filter(|node| node.needs.within(bound)).fold(bound, |all, node| all | node.binds);
        if reached == bound {
            return nodes.iter().find(|node| !node.needs.within(bound));
        }
        bound = reached;
    }
}

/// The first clause, at any depth, that waits for its own result.
pub fn circular<'a, C>(nodes: &[Node<'a, C>], bound: Bits) -> Option<&'a Clause<Term<C>>> {
    let inside = || nodes.iter().find_map(|node| node.inner.iter().find_map(|body| circular(body, node.needs)));
    stuck(nodes, bound).map(|node| node.clause).or_else(inside)
}
