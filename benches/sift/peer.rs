//! The four patterns in crepe, twice. Both are given a narrow relation for each kind of event, ready sorted out.

use crate::history::{Event, History};

type Id = u32;
/// An event, its actor and its target.
type Deed = (Id, Id, Id);

pub struct Relations {
    arrivals: Vec<Deed>,
    departures: Vec<Deed>,
    loyal_welcomes: Vec<Deed>,
    harms: Vec<Deed>,
    helps: Vec<Deed>,
    amends: Vec<Deed>,
    sabotages: Vec<Deed>,
    causes: Vec<(Id, Id)>,
}

impl Relations {
    pub fn of(history: &History) -> Relations {
        let deeds = |is: &dyn Fn(&Event) -> bool| {
            let events = history.events.iter().filter(|event| is(event));
            events.map(|event| (event.id, event.actor, event.target.unwrap_or(event.actor))).collect()
        };
        Relations {
            arrivals: deeds(&|event| event.kind == "arrive"),
            departures: deeds(&|event| event.kind == "depart"),
            loyal_welcomes: deeds(&|event| event.kind == "welcome" && history.loyal[event.actor as usize]),
            harms: deeds(&|event| event.tags.contains(&"harm")),
            helps: deeds(&|event| event.kind == "help"),
            amends: deeds(&|event| event.tags.contains(&"amends")),
            sabotages: deeds(&|event| event.kind == "sabotage"),
            causes: history.events.iter().filter_map(|event| Some((event.id, event.cause?))).collect(),
        }
    }
}

macro_rules! run {
    ($relations:ident) => {{
        let mut peer = Crepe::new();
        peer.extend($relations.arrivals.iter().map(|&(e, a, _)| Arrive(e, a)));
        peer.extend($relations.departures.iter().map(|&(e, a, _)| Depart(e, a)));
        peer.extend($relations.loyal_welcomes.iter().map(|&(e, a, b)| Welcome(e, a, b)));
        peer.extend($relations.harms.iter().map(|&(e, a, b)| Harm(e, a, b)));
        peer.extend($relations.helps.iter().map(|&(e, a, b)| Help(e, a, b)));
        peer.extend($relations.amends.iter().map(|&(e, a, b)| Amends(e, a, b)));
        peer.extend($relations.sabotages.iter().map(|&(e, ..)| Sabotage(e)));
        peer.extend($relations.causes.iter().map(|&(e, cause)| Cause(e, cause)));
        let found = peer.run_with_hasher::<rustc_hash::FxBuildHasher>();
        [found.0.len(), found.1.len(), found.2.len(), found.3.len()]
    }};
}

/// The patterns as they are stated: a window is a negation. Joins are in their best order, and recursion is seeded.
pub mod direct {
    use super::{Id, Relations};

    crepe::crepe! {
        @input struct Arrive(Id, Id);
        @input struct Depart(Id, Id);
        @input struct Welcome(Id, Id, Id);
        @input struct Harm(Id, Id, Id);
        @input struct Help(Id, Id, Id);
        @input struct Amends(Id, Id, Id);
        @input struct Sabotage(Id);
        @input struct Cause(Id, Id);
        @output struct SourWelcome(Id, Id, Id);
        @output struct Payback(Id, Id);
        @output struct CommonEnemy(Id, Id, Id);
        @output struct LongFuse(Id, Id);

        // Only the first closing event after an opening one matters, so that is found once.
        struct LaterDepart(Id, Id, Id);
        struct DepartGap(Id, Id, Id);
        struct Departs(Id, Id);
        struct Stay(Id, Id, Id);
        Departs(d, guest) <- Depart(d, guest);
        Departs(0, guest) <- Arrive(_, guest);
        Departs(Id::MAX, guest) <- Arrive(_, guest);
        LaterDepart(guest, a, c) <- Departs(a, guest), Departs(b, guest), (a < b), Departs(c, guest), (b < c);
        DepartGap(guest, a, c) <- Departs(a, guest), Departs(c, guest), (a < c), !LaterDepart(guest, a, c);
        Stay(e, guest, until) <- Arrive(e, guest), DepartGap(guest, since, until), (since < e && e < until);
        SourWelcome(e, w, h) <- Stay(e, guest, until), Welcome(w, host, guest), (e < w && w < until),
            Harm(h, host, guest), (w < h && h < until);

        struct Mends(Id, Id, Id);
        struct LaterAmends(Id, Id, Id, Id);
        struct AmendsGap(Id, Id, Id, Id);
        struct Grudge(Id, Id, Id, Id);
        Mends(m, x, y) <- Amends(m, x, y);
        Mends(0, x, y) <- Harm(_, x, y);
        Mends(Id::MAX, x, y) <- Harm(_, x, y);
        LaterAmends(x, y, a, c) <- Mends(a, x, y), Mends(b, x, y), (a < b), Mends(c, x, y), (b < c);
        AmendsGap(x, y, a, c) <- Mends(a, x, y), Mends(c, x, y), (a < c), !LaterAmends(x, y, a, c);
        Grudge(e, x, y, until) <- Harm(e, x, y), AmendsGap(x, y, since, until), (since < e && e < until);
        Payback(e, r) <- Grudge(e, x, y, until), Harm(r, y, x), (e < r && r < until);
        CommonEnemy(e, s, h) <- Grudge(e, x, a, until), Help(h, a, b), (e < h && h < until && a != b),
            Harm(s, x, b), (e < s && s < h);

        struct Lit(Id, Id);
        Lit(root, e) <- Sabotage(root), Cause(e, root);
        Lit(root, e) <- Lit(root, step), Cause(e, step);
        LongFuse(root, e) <- Lit(root, e), Amends(e, _, _);
    }

    pub fn counts(relations: &Relations) -> [usize; 4] {
        run!(relations)
    }
}

/// The windows as a binary search, spelt out in rules: ids form a tree, whose nodes are `id >> level`.
/// An event climbs until a node to its right holds one that shuts its window, and then goes down to the first.
pub mod searching {
    use super::{Id, Relations};

    /// An actor and a target. A departure's are the same.
    type Pair = (Id, Id);
    const TOP: u32 = 21;

    crepe::crepe! {
        @input struct Arrive(Id, Id);
        @input struct Depart(Id, Id);
        @input struct Welcome(Id, Id, Id);
        @input struct Harm(Id, Id, Id);
        @input struct Help(Id, Id, Id);
        @input struct Amends(Id, Id, Id);
        @input struct Sabotage(Id);
        @input struct Cause(Id, Id);
        @output struct SourWelcome(Id, Id, Id);
        @output struct Payback(Id, Id);
        @output struct CommonEnemy(Id, Id, Id);
        @output struct LongFuse(Id, Id);

        struct Shuts(Pair, u32, Id);
        Shuts((guest, guest), 0, e) <- Depart(e, guest);
        Shuts((x, y), 0, e) <- Amends(e, x, y);
        Shuts(pair, level + 1, node >> 1) <- Shuts(pair, level, node), (level < TOP);

        struct Seek(Pair, Id, u32);
        struct Next(Pair, Id, u32, Id);
        Seek((guest, guest), e, 0) <- Arrive(e, guest);
        Seek((x, y), e, 0) <- Harm(e, x, y);
        Seek(pair, e, level + 1) <- Seek(pair, e, level), (level < TOP), !Shuts(pair, level, (e >> level) + 1);
        Next(pair, e, level, node) <- Seek(pair, e, level), let node = (e >> level) + 1, Shuts(pair, level, node);
        Next(pair, e, 0, Id::MAX) <- Seek(pair, e, TOP);
        Next(pair, e, level - 1, 2 * node) <- Next(pair, e, level, node), (level > 0), Shuts(pair, level - 1, 2 * node);
        Next(pair, e, level - 1, 2 * node + 1) <- Next(pair, e, level, node), (level > 0),
            !Shuts(pair, level - 1, 2 * node);

        struct Stay(Id, Id, Id);
        struct Grudge(Id, Id, Id, Id);
        Stay(e, guest, until) <- Arrive(e, guest), Next((guest, guest), e, 0, until);
        Grudge(e, x, y, until) <- Harm(e, x, y), Next((x, y), e, 0, until);
        SourWelcome(e, w, h) <- Stay(e, guest, until), Welcome(w, host, guest), (e < w && w < until),
            Harm(h, host, guest), (w < h && h < until);
        Payback(e, r) <- Grudge(e, x, y, until), Harm(r, y, x), (e < r && r < until);
        CommonEnemy(e, s, h) <- Grudge(e, x, a, until), Help(h, a, b), (e < h && h < until && a != b),
            Harm(s, x, b), (e < s && s < h);

        struct Lit(Id, Id);
        Lit(root, e) <- Sabotage(root), Cause(e, root);
        Lit(root, e) <- Lit(root, step), Cause(e, step);
        LongFuse(root, e) <- Lit(root, e), Amends(e, _, _);
    }

    pub fn counts(relations: &Relations) -> [usize; 4] {
        run!(relations)
    }
}
