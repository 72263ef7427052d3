//! What one cell of a table looks like, before its column has a say.

use crate::sift::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A word for having no value, such as `N/A`.
    Missing,
    Whole,
    /// Digits that start with a nought.
    Padded,
    /// A number only if decimals have a point, and one only if they have a comma.
    Pointed,
    WithComma,
    /// A number either way, such as `4.500` or `1,234`.
    Either,
    /// Digits and points that are no number, such as a version or an address.
    Dotted,
    Other,
}

const MISSING: [&str; 8] = ["na", "n/a", "#n/a", "nan", "null", "none", "-", "?"];

/// Without the spaces around it. A space before a quote hides the quotes from the reader, so they go too.
pub fn trimmed(cell: &str) -> &str {
    let quoted = cell.starts_with(' ').then(|| cell.trim().strip_prefix('"')?.strip_suffix('"')).flatten();
    quoted.unwrap_or(cell).trim()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn look(cell: &str, separator: u8) -> Look {
    if is_digits(cell) {
        return if cell.len() > 1 && cell.starts_with('0') { Look::Padded } else { Look::Whole };
    }
    match (number(cell, false), number(cell, true)) {
        (Some(a), Some(b)) => {
            if a == b {
                Look::Whole
            } else {
                Look::Either
            }
        }
        (Some(_), None) => Look::Pointed,
        (None, Some(_)) if separator == b';' || cell.contains(',') => Look::WithComma,
        _ if cell.split('.').all(is_digits) => Look::Dotted,
        _ if MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell)) => Look::Missing,
        _ => Look::Other,
    }
}

/// The number that a cell is, where decimals have a comma or a point. The other, or a space, may part thousands.
pub fn number(cell: &str, has_comma: bool) -> Option<Value> {
    let unsigned = cell.strip_prefix(['-', '+', '−']).unwrap_or(cell);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let (point, between) = if has_comma { (',', '.') } else { ('.', ',') };
    let (digits, exponent) = unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(a, b)| (a, Some(b)));
    let (whole, fraction) = digits.split_once(point).map_or((digits, None), |(a, b)| (a, Some(b)));
    let groups: Vec<_> = whole.split([between, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_whole = match groups[..] {
        [only] => is_digits(only) || only.is_empty() && fraction.is_some(),
        [first, ..] => {
            first.len() <= 3
                && !first.starts_with('0')
                && groups.iter().all(|group| is_digits(group))
                && groups[1..].iter().all(|group| group.len() == 3)
        }
        [] => false,
    };
    // A hash may happen to spell a number with an exponent, but no program writes a number as 12e45.
    let is_exponent =
        |text: &str| text.starts_with(['-', '+']) || fraction.is_some() || whole.len() == 1 && text.len() <= 2;
    if !is_whole || !fraction.is_none_or(is_digits) || !exponent.is_none_or(is_exponent) {
        return None;
    }
    let whole =
        [if unsigned.len() < cell.len() && !cell.starts_with('+') { "-" } else { "" }, &groups.concat()].concat();
    if fraction.is_none() && exponent.is_none() {
        return whole.parse().ok().map(Value::of_whole);
    }
    let decimal = format!("{whole}.{}e{}", fraction.unwrap_or("0"), exponent.unwrap_or("0"));
    decimal.parse().ok().filter(|x: &f64| x.is_finite()).map(Value::Decimal)
}

/// A list, tuple, set or dictionary as Python or NumPy prints it, as JSON.
pub fn python_as_json(cell: &str) -> Option<String> {
    let (mut json, mut chars, mut is_after_value) = (String::new(), cell.chars().peekable(), false);
    let is_set = !cell.contains(':');
    while let Some(c) = chars.next() {
        if is_after_value && !" \n\r,:]})".contains(c) {
            json.push(',');
        }
        match c {
            ' ' | '\n' | '\r' => continue,
            '(' | '[' => json.push('['),
            '{' => json.push(if is_set { '[' } else { '{' }),
            ')' | ']' | '}' => {
                json.truncate(json.trim_end_matches(',').len());
                json.push(if c == '}' && !is_set { '}' } else { ']' });
            }
            ',' | ':' => json.push(c),
            '\'' | '"' => {
                let mut text = String::new();
                while let Some(next) = Some(chars.next()?).filter(|&next| next != c) {
                    let escaped = |c| match c {
                        'n' => '\n',
                        't' => '\t',
                        other => other,
                    };
                    text.push(if next == '\\' { escaped(chars.next()?) } else { next });
                }
                json += &serde_json::to_string(&text).ok()?;
            }
            _ => {
                let rest = std::iter::from_fn(|| chars.next_if(|c| c.is_alphanumeric() || ".+-".contains(*c)));
                json += match &*[c].into_iter().chain(rest).collect::<String>() {
                    "True" => "true",
                    "False" => "false",
                    "None" | "nan" => "null",
                    number => number.trim_end_matches('.'),
                };
            }
        }
        is_after_value = !"([{,:".contains(c);
    }
    Some(json)
}
