//! A playtest's report as one web page, with a bar for every share.

use super::report::{Report, Row, Section};
use crate::export::escaped;

const STYLE: &str = "
body { font: 15px/1.45 system-ui, sans-serif; background: #fbf8f1; color: #29241e; max-width: 68em; margin: 2em auto; padding: 0 1.5em; }
h1, h2 { font-family: Literata, Georgia, serif; } h2 { margin: 1.8em 0 .4em; }
table { border-collapse: collapse; width: 100%; } th { text-align: left; font-size: .8em; color: #675f53; }
td, th { padding: .25em .9em .25em 0; vertical-align: top; } td { border-top: 1px solid #e3dbca; }
td:first-child { width: 16em; font-weight: 600; } td:last-child { white-space: nowrap; width: 9em; }
.bar { width: 21em; white-space: nowrap; } .bar svg { vertical-align: middle; margin-right: .6em; } rect { fill: #9a3412; }
";

impl Report {
    pub fn page(&self, title: &str) -> String {
        let Report { stories, turns, own_share, .. } = self;
        let own = own_share
            .map(|share| format!(" The pack’s own actions were {:.0}% of top picks.", share * 100.0))
            .unwrap_or_default();
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Playtest: {0}</title>\n<style>{STYLE}</style>\n\
            <h1>Playtest: {0}</h1>\n<p>{stories} stories, {turns} turns.{own} To read one, run <code>talesift playtest</code> \
            with <code>--scenario NAME --read SEED</code>.</p>\n{1}</html>\n",
            escaped(title),
            self.sections.iter().map(section).collect::<String>()
        )
    }
}

fn section(Section { title, measure, all_clear, rows }: &Section) -> String {
    if rows.is_empty() {
        return format!("<h2>{title}</h2>\n<p>{all_clear}</p>\n");
    }
    let longest = rows.iter().filter_map(|row| row.share).fold(f64::MIN_POSITIVE, f64::max);
    let shares = |cell: String| if measure.is_empty() { String::new() } else { cell };
    let row = |row: &Row| {
        let length = 240.0 * row.share.unwrap_or_default() / longest;
        let bar = format!(
            "<td class=\"bar\"><svg width=\"{length:.0}\" height=\"12\" aria-hidden=\"true\"><rect width=\"100%\" height=\"12\" rx=\"2\"/></svg>{}",
            row.percent()
        );
        format!(
            "<tr><td>{}{}<td>{}<td>{}\n",
            escaped(&row.name),
            shares(bar),
            escaped(&row.note),
            escaped(&row.witness())
        )
    };
    let heading = shares(format!("<th>Share of {measure}"));
    format!(
        "<h2>{title}</h2>\n<table>\n<tr><th>{heading}<th><th>Seed\n{}</table>\n",
        rows.iter().map(row).collect::<String>()
    )
}
