//! Rows set in columns for a terminal.

use std::io::{Result, Write};

/// A wider cell pushes the rest of its own row along, and leaves the other rows alone.
const WIDEST: usize = 44;

/// `rows` is gone through twice: to measure, and to write. No cell can move the cursor.
pub fn write<I: Iterator<Item = Vec<String>>>(out: &mut dyn Write, rows: impl Fn() -> I) -> Result<()> {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows() {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.chars().count().clamp(*width, WIDEST));
    }
    for row in rows() {
        let cell = |(cell, width): (&String, &usize)| format!("  {:width$}", cell.replace(char::is_control, " "));
        writeln!(out, "{}", row.iter().zip(&widths).map(cell).collect::<String>().trim_end())?;
    }
    Ok(())
}
