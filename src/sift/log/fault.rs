//! What is wrong with a log, or worth saying about it.

use super::LONGEST_ROW;
use crate::sift::diagnostic::Diagnostic;

#[derive(Default)]
pub(super) struct Fault {
    pub line: usize,
    /// That line's text, if it is worth showing, and the byte to point at.
    pub text: String,
    pub column: usize,
    pub message: String,
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(line: usize, message: impl Into<String>) -> Fault {
        Fault { line, message: message.into(), ..Fault::default() }
    }

    pub fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
    }

    pub fn unreadable(line: usize, error: impl std::fmt::Display) -> Fault {
        Fault::new(line, format!("this file cannot be read: {error}"))
    }

    pub fn not_text(line: usize) -> Fault {
        Fault::new(line, "this line is not UTF-8 text; save the file as UTF-8")
    }

    pub fn too_long(line: usize) -> Fault {
        Fault::new(line, format!("this row is longer than {} MB", LONGEST_ROW >> 20))
    }

    pub fn in_file(self, name: &str) -> Box<Diagnostic> {
        let place = (self.column, self.column);
        let mut problem = Diagnostic::in_line(name, self.line.max(1), &self.text, place, self.message);
        problem.hint = self.hint;
        Box::new(problem)
    }
}
