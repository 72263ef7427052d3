//! Reads text into forms: brackets, words, variables and values.

use crate::sift::diagnostic::{Report, Span};
use crate::sift::value::Value;

/// How deep brackets may nest.
pub const DEEPEST: usize = 64;

#[derive(Clone, Debug)]
pub struct Form {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// `( … )`
    List(Vec<Form>),
    /// `[ … ]`
    Vector(Vec<Form>),
    /// A variable, named with its `?`.
    Var(String),
    /// `_`
    Any,
    /// A bare word or a keyword, less its colons. `key` says that it ended in one.
    Word { word: String, key: bool },
    /// A number, a truth or quoted text.
    Literal(Value),
}

impl Form {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word { word, .. } => Some(word),
            _ => None,
        }
    }

    /// Text in any of its spellings.
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Literal(Value::Text(text)) => Some(text),
            _ => self.word(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match &self.kind {
            Kind::Literal(value) => value.number(),
            _ => None,
        }
    }

    pub fn var(&self) -> Option<&str> {
        match &self.kind {
            Kind::Var(name) => Some(name),
            _ => None,
        }
    }

    /// The first word of a list, and the rest of it.
    pub fn call(&self) -> Option<(&str, &[Form])> {
        let Kind::List(items) = &self.kind else { return None };
        let (head, rest) = items.split_first()?;
        Some((head.word()?, rest))
    }

    /// The forms inside either kind of bracket.
    pub fn items(&self) -> &[Form] {
        match &self.kind {
            Kind::List(items) | Kind::Vector(items) => items,
            _ => &[],
        }
    }

    /// `(word items…)`
    pub fn list(word: &str, items: Vec<Form>, span: Span) -> Form {
        Form { kind: Kind::List([Form::implied(word, span), items].concat()), span }
    }

    /// Builds the form that `text` spells, as if it stood at `span`. For clauses that the engine adds to a writer's.
    pub fn implied(text: &str, span: Span) -> Vec<Form> {
        fn relocate(form: &mut Form, span: Span) {
            form.span = span;
            if let Kind::List(items) | Kind::Vector(items) = &mut form.kind {
                items.iter_mut().for_each(|item| relocate(item, span));
            }
        }
        let mut report = Report::default();
        let whole = report.add_file("", text);
        let mut forms = read(whole, &mut report);
        forms.iter_mut().for_each(|form| relocate(form, span));
        forms
    }
}

/// Text as the language quotes it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Reads the forms in `span`. A form with broken brackets or quotes is reported and left out.
pub fn read(span: Span, report: &mut Report) -> Vec<Form> {
    let text = report.text(span).to_owned();
    let mut reader = Reader { text: &text, at: 0, origin: span, report };
    let mut forms = Vec::new();
    while reader.skip_space().is_some() {
        let start = reader.at;
        match reader.form(0) {
            Some(form) => forms.push(form),
            // Carry on from the next line that starts a form, so that one run finds the other errors too.
            None => reader.at = text[start..].find("\n(").map_or(text.len(), |next| start + next + 1),
        }
    }
    forms
}

const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

struct Reader<'a> {
    text: &'a str,
    at: usize,
    origin: Span,
    report: &'a mut Report,
}

impl Reader<'_> {
    fn span(&self, start: usize, end: usize) -> Span {
        Span { file: self.origin.file, start: self.origin.start + start, end: self.origin.start + end }
    }

    fn fail<T>(&mut self, at: usize, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
        let span = self.span(at, self.text.ceil_char_boundary(at + 1));
        self.report.error(span, message).hint(hint);
        None
    }

    fn skip_space(&mut self) -> Option<char> {
        loop {
            let rest = &self.text[self.at..];
            match rest.chars().next()? {
                ';' => self.at += rest.find(['\n', '\r']).unwrap_or(rest.len()),
                c if c.is_whitespace() || c == ',' => self.at += c.len_utf8(),
                c => return Some(c),
            }
        }
    }

    fn form(&mut self, depth: usize) -> Option<Form> {
        let first = self.skip_space()?;
        let start = self.at;
        let kind = match first {
            '(' | '[' if depth == DEEPEST => {
                return self.fail(
                    start,
                    format!("brackets nest more than {DEEPEST} deep here"),
                    "move part of it into a rule",
                );
            }
            '(' => Kind::List(self.bracketed('(', ')', depth)?),
            '[' => Kind::Vector(self.bracketed('[', ']', depth)?),
            ')' | ']' => return self.fail(start, format!("this `{first}` closes nothing"), "remove it"),
            '{' | '}' => return self.fail(start, format!("`{first}` has no meaning in a rule"), "use ( ) or [ ]"),
            '"' => Kind::Literal(self.quoted()?.into()),
            c if CURLY_QUOTES.contains(&c) => {
                return self.fail(
                    start,
                    "this is a curly quotation mark",
                    "put text in straight quotes: \"like this\"",
                );
            }
            _ => self.atom()?,
        };
        Some(Form { kind, span: self.span(start, self.at) })
    }

    fn bracketed(&mut self, open: char, close: char, depth: usize) -> Option<Vec<Form>> {
        let start = self.at;
        self.at += 1;
        let mut items = Vec::new();
        loop {
            match self.skip_space() {
                Some(c) if c == close => break,
                Some(c @ (')' | ']')) => {
                    let message = format!("this `{open}` is closed by a `{c}`");
                    return self.fail(start, message, format!("close it with `{close}`"));
                }
                Some(_) if !self.at_next_definition() => items.push(self.form(depth + 1)?),
                _ => {
                    return self.fail(
                        start,
                        format!("this `{open}` is never closed"),
                        format!("add a `{close}` at its end"),
                    );
                }
            }
        }
        self.at += 1;
        Some(items)
    }

    /// Whether a line starts a new definition here, which no bracket can hold.
    fn at_next_definition(&self) -> bool {
        let starts = |opening| self.text[self.at..].starts_with(opening);
        self.text[..self.at].ends_with('\n') && ["(rule (", "(pattern ", "(goal ", "(thread "].into_iter().any(starts)
    }

    fn quoted(&mut self) -> Option<String> {
        let start = self.at;
        let mut text = String::new();
        let mut chars = self.text[start + 1..].char_indices();
        while let Some((offset, c)) = chars.next() {
            match c {
                '"' => {
                    self.at = start + offset + 2;
                    return Some(text);
                }
                '\n' => break,
                '\\' => text.push(match chars.next() {
                    Some((_, 'n')) => '\n',
                    Some((_, 't')) => '\t',
                    Some((_, 'r')) => '\r',
                    Some((_, c @ ('"' | '\\'))) => c,
                    _ => {
                        return self.fail(
                            start + 1 + offset,
                            "this `\\` escapes nothing",
                            r#"write \\, \", \n, \r or \t"#,
                        );
                    }
                }),
                c => text.push(c),
            }
        }
        self.fail(start, "this text has no closing `\"`", "end it with a `\"` on the same line")
    }

    fn atom(&mut self) -> Option<Kind> {
        let start = self.at;
        let rest = &self.text[start..];
        let ends = |c: char| c.is_whitespace() || "()[]{},;\"".contains(c) || CURLY_QUOTES.contains(&c);
        let token = &rest[..rest.find(ends).unwrap_or(rest.len())];
        self.at += token.len();
        let (word, key) = token.strip_suffix(':').map_or((token, false), |word| (word, true));
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let numeric = digits.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
        Some(match word {
            "" | "?" => {
                return self.fail(start, format!("`{token}` needs a name"), "join it to its word, with no space");
            }
            _ if word.starts_with("//") => {
                return self.fail(start, "`//` starts no comment in a rules file", "a comment starts with `;`");
            }
            _ if word.strip_prefix(['–', '—', '−']).is_some_and(|rest| rest.parse::<f64>().is_ok()) => {
                return self.fail(start, "this is a dash, and not a minus sign", "type a hyphen: -1");
            }
            "_" => Kind::Any,
            "true" | "false" if !key => Kind::Literal(Value::Bool(word == "true")),
            _ if word.starts_with('?') => Kind::Var(word.into()),
            _ if digits == word
                && word.len() > 2
                && word.starts_with('0')
                && word.bytes().all(|c| c.is_ascii_digit()) =>
            {
                Kind::Word { word: word.into(), key }
            }
            _ if numeric && let Ok(n) = word.parse() => Kind::Literal(Value::of_whole(n)),
            _ if numeric && let Ok(x) = word.parse::<f64>() => {
                if !x.is_finite() {
                    return self.fail(start, "this number is too large", "put it in quotes if it is text");
                }
                Kind::Literal(Value::Decimal(x))
            }
            _ => Kind::Word { word: word.strip_prefix(':').unwrap_or(word).into(), key },
        })
    }
}
