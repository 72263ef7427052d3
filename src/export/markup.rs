//! What the XML formats share: escaping, and the archive that holds their parts.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

pub const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// Text that stays text in HTML and XML, between tags or in quotes. What XML cannot hold becomes a space.
pub fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\'' => out += "&#39;",
            _ => out.push(if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c }),
        }
    }
    out
}

/// A ZIP file of these paths and texts, in this order and uncompressed, as an EPUB's first must be.
pub fn archive<P: AsRef<str>>(parts: impl IntoIterator<Item = (P, String)>) -> Vec<u8> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in parts {
            archive.start_file(
                path.as_ref(),
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )?;
            archive.write_all(text.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().expect("the paths differ, and memory takes every write")
}
