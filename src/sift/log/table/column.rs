//! How a column's cells are read, which all of them decide together.

use super::cell::{self, Look};
use crate::sift::value::Value;

pub struct Column {
    /// The attribute that it gives, and whether that will be asked for.
    pub name: String,
    pub is_wanted: bool,
    /// Whether an object in a cell is opened, since a field of it is asked for.
    pub opens_objects: bool,
    /// Whether it is known to be text, whatever its cells look like.
    pub is_text: bool,
    /// The first cell of each look.
    pub samples: Vec<(Look, String)>,
    /// The shortest and the longest cell.
    pub widths: (usize, usize),
    is_alphanumeric: bool,
    is_hexadecimal: bool,
    /// Whether a cell has both letters and digits.
    has_code: bool,
    /// Whether a cell such as `4.500` has a nought that a decimal would not need, and one has both a point and a comma.
    has_spare_nought: bool,
    has_both_marks: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    is_text: bool,
    /// Whether `07` is 7, as in a column of hours.
    has_padded_numbers: bool,
    /// Whether a comma is the decimal mark in `1,5` and `1,234`, and whether it is in `4.500`. None is doubt.
    has_comma: [Option<bool>; 2],
}

impl Column {
    pub fn new(name: String) -> Column {
        let (is_wanted, opens_objects, is_text, samples, has_code, has_spare_nought, has_both_marks) =
            Default::default();
        let (widths, is_alphanumeric, is_hexadecimal) = ((usize::MAX, 0), true, true);
        Column {
            name,
            is_wanted,
            opens_objects,
            is_text,
            samples,
            widths,
            is_alphanumeric,
            is_hexadecimal,
            has_code,
            has_spare_nought,
            has_both_marks,
        }
    }

    pub fn has(&self, look: Look) -> bool {
        self.samples.iter().any(|sample| sample.0 == look)
    }

    pub fn survey(&mut self, cell: &str, separator: u8) {
        let look = if cell.is_empty() { Look::Missing } else { cell::look(cell, separator) };
        if look == Look::Missing {
            return;
        } else if !self.has(look) {
            self.samples.push((look, cell.into()));
        }
        self.widths = (self.widths.0.min(cell.len()), self.widths.1.max(cell.len()));
        self.is_alphanumeric = self.is_alphanumeric && cell.bytes().all(|byte| byte.is_ascii_alphanumeric());
        self.is_hexadecimal = self.is_hexadecimal && cell.bytes().all(|byte| byte.is_ascii_hexdigit());
        self.has_code |= look == Look::Other && self.is_alphanumeric && cell.contains(|c: char| c.is_ascii_digit());
        self.has_spare_nought |= look == Look::Either && cell.contains('.') && cell.ends_with('0');
        self.has_both_marks |= look == Look::WithComma && cell.contains('.');
    }

    /// Whether its cells show that decimals have a comma, or a point.
    pub fn shows_comma(&self) -> Option<bool> {
        Some(self.has(Look::WithComma)).filter(|&has_comma| has_comma != self.has(Look::Pointed))
    }

    /// `told` is what the user has said of the decimal mark, and `elsewhere` what the other columns show of it.
    pub fn kind(&self, separator: u8, told: Option<bool>, elsewhere: Option<bool>) -> Kind {
        let (shortest, longest) = self.widths;
        let only = |looks: &[Look]| self.samples.iter().all(|sample| looks.contains(&sample.0));
        let has_padded_numbers = (shortest, longest) == (2, 2) && only(&[Look::Whole, Look::Padded]);
        let is_code =
            shortest == longest && shortest >= 3 && self.is_alphanumeric && (self.has_code || self.has(Look::Padded));
        let is_hash = shortest >= 5 && self.is_hexadecimal && self.has(Look::Other);
        let is_version = self.has(Look::Dotted) && only(&[Look::Dotted, Look::Pointed, Look::Either, Look::WithComma]);
        let is_text_id = self.name == "id" && (self.has(Look::Other) || self.has(Look::Padded) && !has_padded_numbers);

        // Spreadsheets part cells with semicolons where the comma is the decimal mark. Elsewhere `1,5` may be a list.
        let is_european = separator == b';';
        let shown = self.shows_comma().filter(|&has_comma| !has_comma || is_european || self.has_both_marks);
        let known = told.or(shown).or(elsewhere.filter(|_| is_european && !self.has(Look::WithComma)));
        let may_part_thousands =
            is_european || self.has(Look::WithComma) || self.has_spare_nought && self.has(Look::Whole);
        Kind {
            is_text: self.is_text || is_code || is_hash || is_version || is_text_id,
            has_padded_numbers,
            has_comma: [known.or(is_european.then_some(true)), known.or((!may_part_thousands).then_some(false))],
        }
    }
}

impl Kind {
    pub fn is_text(self) -> bool {
        self.is_text
    }

    /// A cell's value, unless it could be read in two ways.
    pub fn value(self, cell: &str, separator: u8) -> Option<Value> {
        let number = match cell::look(cell, separator) {
            _ if self.is_text => None,
            Look::Padded if !self.has_padded_numbers => None,
            Look::Whole | Look::Padded | Look::Pointed => cell::number(cell, false),
            Look::WithComma => {
                Some(cell::number(cell, true).filter(|_| self.has_comma[0] == Some(true) || cell.contains('.'))?)
            }
            Look::Either => cell::number(cell, self.has_comma[usize::from(cell.contains('.'))]?),
            _ => ["false", "true"]
                .iter()
                .position(|truth| truth.eq_ignore_ascii_case(cell))
                .map(|at| Value::Bool(at == 1)),
        };
        Some(number.unwrap_or_else(|| cell.replace("\r\n", "\n").into()))
    }
}
