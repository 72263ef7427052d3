//! Problems in a writer's files: where they are, what is wrong and how to mend it.

use std::fmt;

/// A stretch of one of a [`Report`]'s files, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn holds(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// One problem in a file. Its `Display` shows the line and points at the place.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the file can be used all the same.
    pub warning: bool,
    /// The file's name, as it was given.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// The likely mend.
    pub hint: Option<String>,
    #[serde(skip)]
    excerpt: String,
    #[serde(skip)]
    underline: (usize, usize),
}

impl Diagnostic {
    /// An error at `range`, in bytes, of the line `text`.
    pub(crate) fn in_line(file: &str, line: usize, text: &str, range: (usize, usize), message: String) -> Self {
        const BEFORE: usize = 60;
        const WIDTH: usize = 140;
        let text = text.trim_end_matches(['\n', '\r']);
        let chars_to = |byte: usize| text[..text.floor_char_boundary(byte)].chars().count();
        let (start, end) = (chars_to(range.0), chars_to(range.1));
        let skipped = if end > WIDTH { start.saturating_sub(BEFORE) } else { 0 };
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        Diagnostic {
            warning: false,
            file: file.into(),
            line,
            column: start + 1,
            message,
            hint: None,
            excerpt: text.chars().skip(skipped).take(WIDTH).map(visible).collect(),
            underline: (start - skipped, (end.min(skipped + WIDTH).saturating_sub(start)).max(1)),
        }
    }

    pub(crate) fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = Some(hint.into());
        self
    }

    /// Proposes the nearest of `known`, if one is near.
    pub(crate) fn suggest<S: AsRef<str>>(&mut self, wrong: &str, known: impl IntoIterator<Item = S>) -> &mut Self {
        match nearest(wrong, known) {
            Some(right) => self.hint(format!("did you mean `{right}`?")),
            None => self,
        }
    }
}

/// The one of `known` that `wrong` is likeliest to be a slip for.
pub fn nearest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    const LONGEST_NAME: usize = 80;
    if wrong.len() > LONGEST_NAME {
        return None;
    }
    let lower = wrong.to_lowercase();
    let tolerance = (wrong.chars().count() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.as_ref() != wrong && name.as_ref().len() <= LONGEST_NAME)
        .map(|name| (strsim::osa_distance(&lower, &name.as_ref().to_lowercase()), name.as_ref().to_owned()))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, name)| name)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagnostic { file, line, column, message, excerpt, underline: (indent, width), .. } = self;
        let severity = if self.warning { "warning" } else { "error" };
        write!(f, "{file}:{line}:{column}: {severity}: {message}")?;
        if !excerpt.is_empty() {
            write!(f, "\n    {excerpt}\n    {}{}", " ".repeat(*indent), "^".repeat(*width))?;
        }
        self.hint.iter().try_for_each(|hint| write!(f, "\n    hint: {hint}"))
    }
}

/// Why a file was refused, or a pattern stopped: every problem found, in the order of the text.
#[derive(Clone, Debug)]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    /// The problems, of which at least one is no mere warning.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Error(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}

struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
}

/// The files being read, and what has been found wrong with them so far.
#[derive(Default)]
pub struct Report {
    sources: Vec<Source>,
    found: Vec<Diagnostic>,
}

impl Report {
    /// Adds a file, less any byte order mark, and gives the span of all of it.
    pub fn add_file(&mut self, name: &str, text: &str) -> Span {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.sources.push(Source { name: name.into(), text: text.into(), line_starts });
        Span { file: self.sources.len() - 1, start: 0, end: text.len() }
    }

    pub fn text(&self, span: Span) -> &str {
        &self.sources[span.file].text[span.start..span.end]
    }

    pub fn file_name(&self, span: Span) -> &str {
        &self.sources[span.file].name
    }

    pub fn diagnostic(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        let Source { name, text, line_starts } = &self.sources[span.file];
        let line = line_starts.partition_point(|&start| start <= span.start);
        let start = line_starts[line - 1];
        let end = line_starts.get(line).copied().unwrap_or(text.len());
        let range = (span.start - start, span.end.min(end) - start);
        Diagnostic::in_line(name, line, &text[start..end], range, message.into())
    }

    /// `file:line`, to point at a second place from a message.
    pub fn place(&self, span: Span) -> String {
        let at = self.diagnostic(span, "");
        format!("{}:{}", at.file, at.line)
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let diagnostic = self.diagnostic(span, message);
        self.found.push_mut(diagnostic)
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let diagnostic = self.error(span, message);
        diagnostic.warning = true;
        diagnostic
    }

    /// How many problems have been found, to tell whether a step added any.
    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn has_errors(&self) -> bool {
        self.found.iter().any(|diagnostic| !diagnostic.warning)
    }

    pub fn keep_warnings(&mut self, keep: impl Fn(&Diagnostic) -> bool) {
        self.found.retain(|found| !found.warning || keep(found));
    }

    /// Hands over what was found: the warnings, or everything if there is an error.
    pub fn conclude(&mut self) -> Result<Vec<Diagnostic>, Error> {
        let failed = self.has_errors();
        let mut found = std::mem::take(&mut self.found);
        found.sort_by(|a, b| (&a.file, a.line, a.column, &a.message).cmp(&(&b.file, b.line, b.column, &b.message)));
        found.dedup();
        if failed { Err(Error(found)) } else { Ok(found) }
    }
}
