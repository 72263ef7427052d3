//! What each part of a pack costs in one turn, in rows looked at. Unlike a time, that is the same on every computer.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Bench;
use crate::sift::diagnostic::Span;
use crate::sift::lang::QueryId;
use crate::suggest::{Pool, rank};

pub struct CostRow {
    /// Such as "action" or "rule".
    pub kind: &'static str,
    pub name: String,
    /// Its file and line.
    pub place: String,
    /// An action's or a goal's count includes the rules that it calls. A rule's is for its own clauses.
    pub rows_seen: u64,
    pub matches: Option<u64>,
}

impl Bench {
    /// Ranks one turn's suggestions and finds each pattern once. The dearest comes first.
    pub fn costs(&mut self) -> Vec<CostRow> {
        self.ensure_scene(&[]);
        let (world, rulebook, queries) = self.0.for_asking();
        let pack = &rulebook.pack;
        queries.start_counting();
        rank(queries, world, rulebook, Pool::Scene, None);
        for pattern in &pack.patterns {
            let plan = queries.plan(world, pack, &pattern.when, [], 0..pattern.when.columns.len());
            queries.ask(world).rows(plan, &[]);
        }
        let (tally, by_clause) = queries.stop_counting();
        let mut rows: BTreeMap<(&str, &str), CostRow> = BTreeMap::new();
        let mut add = |kind, name, span: Span, rows_seen, matches: Option<u64>| {
            let new = || CostRow {
                kind,
                name: String::from(name),
                place: pack.report.place(span),
                rows_seen: 0,
                matches: None,
            };
            let row = rows.entry((kind, name)).or_insert_with(new);
            row.rows_seen += rows_seen;
            row.matches = matches.map(|more| more + row.matches.unwrap_or_default());
        };
        let mut by_query: FxHashMap<QueryId, (u64, u64)> = FxHashMap::default();
        for (id, seen, matches) in tally.asked {
            let sums = by_query.entry(id).or_default();
            *sums = (sums.0 + seen, sums.1 + matches);
        }
        let mut by_query = Vec::from_iter(by_query);
        by_query.sort_by_key(|&(id, _)| pack.program[id].span.start);
        for (id, (seen, matches)) in by_query {
            let (query, name) = (&pack.program[id], &*pack.program[id].name);
            let kinds = [
                ("action", pack.actions.iter().any(|action| action.when.query == id)),
                ("pattern", pack.patterns.iter().any(|pattern| pattern.when.query == id)),
                ("thread", pack.threads.iter().flat_map(|thread| &thread.beats).any(|beat| beat.when.query == id)),
                ("instinct", pack.instincts.iter().any(|instinct| instinct.name == name)),
            ];
            let kind = kinds.into_iter().find(|kind| kind.1).map_or("goal", |kind| kind.0);
            add(kind, name, query.span, seen, Some(matches));
        }
        for rule in &pack.program.rules {
            let own = by_clause.iter().filter(|(span, _)| rule.definitions.iter().any(|each| each.span.holds(*span)));
            add("rule", &rule.name, rule.definitions[0].span, own.map(|(_, seen)| seen).sum(), None);
        }
        let mut rows: Vec<_> = rows.into_values().filter(|row| row.rows_seen > 0).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.rows_seen));
        rows
    }
}
