//! A file of rules and patterns, checked and ready to sift with.

use rustc_hash::FxHashMap;

use super::diagnostic::{Error, Report};
use super::lang::{Builder, Program, Query, QueryId, form};

/// The forms that a pack's rules files may also hold. The sifter passes over them.
pub(crate) const PACK_FORMS: [&str; 10] =
    ["goal", "instinct", "thread", "frame", "gloss", "words", "pack", "references", "disable", "require"];

/// Checked rules and patterns.
pub struct Rules {
    pub(super) program: Program,
    pub(super) report: Report,
    patterns: Vec<QueryId>,
}

/// One pattern of some [`Rules`].
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub(super) rules: &'a Rules,
    pub(super) id: QueryId,
}

impl Rules {
    /// Reads and checks the text of a rules file. `name` is what errors call the file.
    pub fn parse(name: &str, text: &str) -> Result<Rules, Error> {
        let mut report = Report::default();
        let whole = report.add_file(name, text);
        let forms = form::read(whole, &mut report);
        let rules: Vec<_> = forms.iter().filter(|form| matches!(form.call(), Some(("rule", _)))).collect();
        let mut builder = Builder::new(&rules, &mut report);
        let (mut patterns, mut names) = (Vec::new(), FxHashMap::default());
        for form in &forms {
            match form.call() {
                Some(("pattern", rest)) => {
                    if let Some(name) = rest.first().and_then(|name| name.text())
                        && let Some(first) = names.insert(name, form.span)
                    {
                        let message = format!("there is already a pattern named `{name}`, at {}", report.place(first));
                        report.error(rest[0].span, message).hint("give this one another name");
                    }
                    patterns.extend(builder.pattern(form, &mut report));
                }
                Some((word, _)) if word == "rule" || PACK_FORMS.contains(&word) => {}
                other => {
                    let problem = report.error(form.span, "this is neither a rule nor a pattern");
                    problem.hint("a file holds (rule …) and (pattern …); is there a `)` too many above?");
                    problem.suggest(other.map_or("", |(word, _)| word), ["rule", "pattern"]);
                }
            }
        }
        report.conclude()?;
        Ok(Rules { program: builder.program, report, patterns })
    }

    /// Every pattern, in the order of the file.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern<'_>> {
        self.patterns.iter().map(|&id| Pattern { rules: self, id })
    }

    /// The pattern of this name.
    pub fn pattern(&self, name: &str) -> Option<Pattern<'_>> {
        self.patterns().find(|pattern| pattern.name() == name)
    }
}

impl<'a> Pattern<'a> {
    pub(super) fn query(self) -> &'a Query {
        &self.rules.program[self.id]
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.query().name
    }

    /// The variables of a match, without their `?`.
    pub fn variables(self) -> impl Iterator<Item = &'a str> {
        self.query().find.iter().map(|(name, _)| &name[1..])
    }
}
