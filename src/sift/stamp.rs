//! ISO 8601 stamps. One is text, and prints as it was written, but it is ordered and subtracted as an instant.

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::{SignedDuration, civil};

/// Nanoseconds from the start of 1970. A stamp with no zone is taken to be in UTC, and a date alone to be at midnight.
pub type Instant = i128;
pub const SECOND: f64 = 1e9;

const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
const DATE: usize = "2020-05-01".len();

/// What its clock shows, how many seconds that is ahead of UTC, and its zone as written.
fn parts(text: &str) -> Option<(DateTime, i32, &str)> {
    if !matches!(text.as_bytes(), [b'0'..=b'9', _, _, _, b'-', _, _, b'-', _, _, ..]) {
        return None;
    }
    let in_clock = |c: char| c.is_ascii_digit() || ":.,".contains(c);
    let zone = text.get(DATE + 1..).unwrap_or_default().trim_start_matches(in_clock);
    let offset = match zone.trim_start() {
        "" if text.len() <= DATE => "",
        "" | "Z" | "z" | "UTC" | "GMT" => "+00",
        offset => offset,
    };
    let plain = [&text[..text.len() - zone.len()], offset].concat();
    let pieces = Pieces::parse(&plain).ok()?;
    let clock = pieces.date().to_datetime(pieces.time().unwrap_or_default());
    Some((clock, pieces.to_numeric_offset().map_or(0, |offset| offset.seconds()), zone))
}

pub fn instant(text: &str) -> Option<Instant> {
    let (clock, offset, _) = parts(text)?;
    Some((clock.duration_since(EPOCH) - SignedDuration::from_secs(offset.into())).as_nanos())
}

/// The stamp so many seconds later, in the same zone and style.
pub fn later(text: &str, seconds: f64) -> Option<String> {
    let (clock, _, zone) = parts(text)?;
    let clock = clock.checked_add(SignedDuration::try_from_secs_f64(seconds).ok()?).ok()?;
    Some(match text.get(DATE..=DATE) {
        None if clock.time() == civil::Time::midnight() => clock.date().to_string(),
        gap => format!("{}{}{}{zone}", clock.date(), gap.unwrap_or("T"), clock.time()),
    })
}
