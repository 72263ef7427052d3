//! The workbench: questions about a story. It works on a copy, so nothing that it does reaches the story itself.

use std::collections::BTreeSet;

use super::clause_words::value_words;
use super::explain::{Explainer, Line, Verdict};
use super::subject;
use crate::pack::{FORMAT, Layer, Pack};
use crate::sift::Diagnostic;
use crate::sift::value::Val;
use crate::story::{Command, Story};
use crate::suggest::{compare_rows, obstacle};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

const TYPED: &str = "rules/typed.sift";
const MOST_SHOWN: usize = 200;
/// How many matches of an action's `when` are tried, to find one that nothing else stands in the way of.
const MOST_TRIED: usize = 2000;

pub struct Bench(pub(super) Story);

/// The matches of one pattern.
pub struct Found {
    pub pattern: String,
    pub all: usize,
    /// The latest of them.
    pub matches: Vec<Vec<Binding>>,
}

pub struct Binding {
    pub variable: String,
    /// Stored words.
    pub words: String,
    pub entity: Option<Id>,
    /// The same as `why` takes it: `victim=7`.
    pub given: String,
}

impl Bench {
    pub fn new(copy: Story) -> Bench {
        Bench(copy)
    }

    pub fn world(&self) -> &World {
        self.0.world()
    }

    /// Lays some rules and patterns over the story's pack. Bare clauses are taken for a pattern named `yours`.
    /// It gives the warnings, or else every problem. `file` is what they call the text.
    pub fn add_rules(&mut self, file: &str, text: &str) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let text = text.trim_start_matches('\u{feff}');
        let is_bare =
            !text.lines().any(|line| ["(pattern", "(rule", "(pack"].iter().any(|form| line.trim().starts_with(form)));
        let whole = if is_bare { format!("(pattern yours\n{text}\n)") } else { text.into() };
        let files = vec![("rules/format.sift".into(), format!("(pack (format {FORMAT}))")), (TYPED.into(), whole)];
        let layers = self.0.layers_with(None);
        let stack = [Layer::stack(&layers), vec![Layer::of(files)]].concat();
        let relocate = |mut problems: Vec<Diagnostic>| {
            for problem in problems.iter_mut().filter(|problem| problem.file == TYPED) {
                (problem.file, problem.line) = (file.into(), (problem.line - usize::from(is_bare)).max(1));
            }
            problems
        };
        let pack = Pack::load(&stack).map_err(|error| relocate(error.0))?;
        let warnings = relocate(pack.warnings.clone());
        self.0.borrow_pack(pack);
        Ok(warnings)
    }

    /// The matches of the patterns that were added, and a warning for each that had to be stopped.
    pub fn find(&mut self) -> (Vec<Found>, Vec<Diagnostic>) {
        let (world, rulebook, queries) = self.0.for_asking();
        let mut found = Vec::new();
        for pattern in rulebook.pack.patterns.iter().filter(|pattern| TYPED == format!("rules/{}.sift", pattern.file)) {
            let (when, shown) = (&pattern.when, &rulebook.pack.program[pattern.when.query].find);
            let columns: Vec<usize> = shown.iter().filter_map(|(name, _)| when.column(&name[1..])).collect();
            let plan = queries.plan(world, &rulebook.pack, when, [], columns.clone());
            let mut rows: Vec<Vec<Val>> = queries.ask(world).rows(plan, &[]).iter().map(Vec::from).collect();
            rows.sort_by(|a, b| compare_rows(world, b, a));
            let binding = |(&at, &value): (&usize, &Val)| {
                let column = &when.columns[at];
                Binding {
                    variable: column.name.clone(),
                    words: value_words(world, value, column.reference),
                    entity: Id::of(value).filter(|&id| column.reference && world.exists(id)),
                    given: format!("{}={}", column.name, world.facts.symbols.show(value)),
                }
            };
            let matches = rows.iter().take(MOST_SHOWN).map(|row| columns.iter().zip(row).map(binding).collect());
            found.push(Found { pattern: pattern.name.clone(), all: rows.len(), matches: matches.collect() });
        }
        (found, self.0.problems())
    }

    /// Opens a scene if none is open, since hardly any action is possible between them. It says if it has.
    pub(super) fn ensure_scene(&mut self, guests: &[Id]) -> Option<Line> {
        let goals = self.0.offer().goals.iter().map(|goal| goal.aim.clone()).collect();
        let plan = self.0.plan_scene(goals, guests);
        let cast = crate::narrate::listed(plan.cast.iter().copied().map(crate::world::mention));
        self.0.apply(Command::OpenScene(plan)).ok()?;
        Some(Line::remark(0, format!("No scene is open, so this supposes one with {cast}.")))
    }

    /// The facts behind the latest match of an action or a pattern for these characters, or else why it has none.
    pub fn explain(&mut self, name: &str, who: &[String]) -> Result<Vec<Line>, String> {
        let pack = self.0.rulebook().pack.clone();
        let subjects = subject::named(&pack, name)?;
        let guests: Vec<Id> =
            who.iter().filter_map(|typed| subject::entity(self.world(), typed.rsplit('=').next()?)).collect();
        let mut lines = Vec::from_iter(subjects[0].0.and_then(|_| self.ensure_scene(&guests)));
        for &(action, when) in &subjects {
            let given = match subject::fill(self.world(), &pack, when, who) {
                Err(_) if subjects.iter().any(|other| subject::fill(self.world(), &pack, other.1, who).is_ok()) => {
                    continue;
                }
                given => given?,
            };
            if let Some(outcome) = action.and_then(|number| pack.action(number).outcome.as_ref()) {
                lines.push(Line::remark(0, format!("The outcome “{outcome}”:")));
            }
            self.explain_one(&pack, action, when, &given, &mut lines);
        }
        let world = self.world();
        let linked = lines.iter().flat_map(|line| world.render(&line.words).0).filter_map(|segment| segment.link);
        let events: BTreeSet<Id> = linked.filter(|&id| world.is(id, Kind::Event)).collect();
        let legend =
            |event: Id| format!("{}: {}", value_words(world, event.val(), true), world.stored(event, attr::TEXT));
        lines.extend(events.into_iter().map(|event| Line::remark(0, legend(event))));
        Ok(lines)
    }

    pub(super) fn explain_one(
        &mut self,
        pack: &Pack,
        action: Option<usize>,
        when: &crate::pack::Condition,
        given: &[(usize, Val)],
        lines: &mut Vec<Line>,
    ) {
        let ranked: Vec<_> = self.0.offer().candidates.iter().map(|candidate| candidate.deed.clone()).collect();
        let (world, rulebook, _) = self.0.for_asking();
        let mut explainer = Explainer::new(world, pack, when);
        let (body, scope) = explainer.start(when, given);
        let rows = explainer.rows(body, &scope, &when.columns.iter().map(|column| column.var).collect::<Vec<_>>());
        if rows.is_empty() {
            let miss = explainer.miss(body, &scope);
            if let Some(span) = explainer.cut_short {
                return lines.push(Line::remark(
                    0,
                    format!("It was stopped: the clause at {} finds too many combinations.", pack.report.place(span)),
                ));
            }
            lines.push(Line::remark(0, "It does not match. This fails:"));
            explainer.why_not(&miss, 1, lines);
            let value = |column: &crate::pack::Column| {
                Some(format!(
                    "?{} is {}",
                    column.name,
                    value_words(explainer.world, miss.scope.values[column.var]?, column.reference)
                ))
            };
            let values: Vec<_> = when.columns.iter().filter_map(value).collect();
            return lines.extend(
                (!values.is_empty()).then(|| Line::remark(0, format!("The nearest miss: {}.", values.join(", ")))),
            );
        }
        let fits = |deed: &crate::world::Deed| {
            Some(deed.action) == action && given.iter().all(|&(at, value)| deed.row[at] == value)
        };
        let (row, verdict, words) = match (action, ranked.iter().position(fits)) {
            (None, _) => {
                (&rows[0][..], Verdict::Remark, format!("It has {} match(es). The latest rests on:", rows.len()))
            }
            (_, Some(at)) => (
                &ranked[at].row[..],
                Verdict::Remark,
                format!("It can happen, and ranks {} of {}. It rests on:", at + 1, ranked.len()),
            ),
            (Some(action), None) => {
                let obstacles =
                    rows.iter().take(MOST_TRIED).map(|row| (obstacle(explainer.world, rulebook, action, row), row));
                match obstacles.min_by_key(|(obstacle, _)| obstacle.map(std::cmp::Reverse)).unwrap_or((None, &rows[0]))
                {
                    (Some(obstacle), row) => (
                        &row[..],
                        Verdict::Fails,
                        format!("Its `when` holds, but {}.", obstacle.words(explainer.world, row)),
                    ),
                    (None, row) => (
                        &row[..],
                        Verdict::Remark,
                        "It can happen, but the same deed with a stronger cause takes its place. It rests on:".into(),
                    ),
                }
            }
        };
        lines.push(Line { verdict, ..Line::remark(0, words) });
        let (_, scope) = explainer.start(when, &row.iter().copied().enumerate().collect::<Vec<_>>());
        explainer.solve(body, &scope).into_iter().for_each(|whole| explainer.why(body, &whole, 1, lines));
    }
}
