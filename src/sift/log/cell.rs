//! What a cell of a table means.

use serde_json::Value as Json;

use crate::sift::value::Value;

/// Without the spaces around it. A space before a quote hides the quotes from the reader, so they go too.
pub fn trimmed(cell: &str) -> &str {
    let quoted = cell.starts_with(' ').then(|| cell.trim().strip_prefix('"')?.strip_suffix('"')).flatten();
    quoted.unwrap_or(cell).trim()
}

/// The values in a cell under the heading `name`, unless it is digits with commas that could be read in two ways.
pub fn values(name: &str, cell: &str, separator: u8) -> Option<Vec<Value>> {
    let digits = cell.strip_prefix(['-', '+', '−']).unwrap_or(cell);
    let is_numeral = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.ends_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_digit() || ",. \u{a0}\u{202f}".contains(c));
    let value = match cell {
        "" => return Some(Vec::new()),
        _ if name == "id" => match number(cell) {
            Some(Value::Int(id)) => id.into(),
            // A hash may happen to spell a number with an exponent.
            Some(Value::Decimal(id)) if is_numeral && id.fract() == 0.0 => id.into(),
            _ => cell.into(),
        },
        _ if name == "type" && cell.eq_ignore_ascii_case("event") => "event".into(),
        _ if is_numeral && cell.contains(',') => with_comma(cell, separator)?,
        _ if let Some(number) = number(cell) => number,
        _ if cell.eq_ignore_ascii_case("true") => true.into(),
        _ if cell.eq_ignore_ascii_case("false") => false.into(),
        _ if let Some(list) = list(cell) => return Some(list),
        _ => cell.replace("\r\n", "\n").into(),
    };
    Some(vec![value])
}

fn number(cell: &str) -> Option<Value> {
    let plain = cell.replace('−', "-");
    // A run of digits too long for a whole number is a code, which rounding would spoil.
    let is_decimal = plain.contains(['.', 'e', 'E']) && plain.ends_with(|c: char| c.is_ascii_digit());
    let decimal = || plain.parse().ok().filter(|x: &f64| is_decimal && x.is_finite()).map(Value::Decimal);
    plain.parse().map(Value::Int).ok().or_else(decimal)
}

/// Spreadsheets part cells with semicolons where the comma is the decimal point.
fn with_comma(cell: &str, separator: u8) -> Option<Value> {
    let cell = cell.replace(['\u{a0}', '\u{202f}'], "");
    let last = |mark| cell.rfind(mark);
    match () {
        () if last('.') > last(',') && cell.matches('.').count() == 1 => number(&cell.replace(',', "")),
        () if separator == b';' || cell.contains('.') => number(&cell.replace('.', "").replace(',', ".")),
        () => None,
    }
}

fn list(cell: &str) -> Option<Vec<Value>> {
    let items: Vec<Json> = cell.starts_with('[').then(|| serde_json::from_str(cell).ok())??;
    let value = |item: &Json| match item {
        Json::String(text) => Some(text.as_str().into()),
        Json::Bool(truth) => Some((*truth).into()),
        other => number(&other.to_string()),
    };
    items.iter().map(value).collect()
}
