//! Reads the files of a stack of layers, and keeps the last layer's definition of each name.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::mend::{Trial, mend};
use super::ron_text::{RonFile, Text};
use super::{FORMAT, Layer};
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::form::{self, Form};
use crate::sift::{PACK_FORMS, cores};

/// Something that a layer defines under a name.
pub struct Entry<'a, T> {
    pub layer: usize,
    /// Its file's name, without the ending.
    pub stem: &'a str,
    pub name: Text,
    pub item: T,
}

/// Keeps the last layer's entries of each name, less those that a later layer disables.
pub fn fold<'a, T>(
    entries: Vec<Entry<'a, T>>,
    kind: &str,
    disabled: &[(usize, Text)],
    report: &mut Report,
) -> Vec<Entry<'a, T>> {
    let mut last: BTreeMap<String, (usize, Span)> = BTreeMap::new();
    for Entry { layer, name, .. } in &entries {
        match last.insert(name.text.clone(), (*layer, name.span)) {
            Some((earlier, first)) if earlier == *layer && kind != "rule" => {
                let message = format!("the {kind} `{}` is already defined, at {}", name.text, report.place(first));
                report.error(name.span, message).hint("give this one another name");
            }
            _ => {}
        }
    }
    let is_disabled =
        |entry: &Entry<T>| disabled.iter().any(|(layer, name)| *layer > entry.layer && name.text == entry.name.text);
    let stays = |entry: &Entry<T>| last[&entry.name.text].0 == entry.layer && (kind == "rule" || !is_disabled(entry));
    entries.into_iter().filter(stays).collect()
}

/// Every form of every rules file, by its first word.
type Forms<'a> = BTreeMap<String, Vec<Entry<'a, Form>>>;

pub fn read_rules<'a>(layers: &'a [Layer], report: &mut Report) -> Forms<'a> {
    let mut forms = Forms::new();
    for (number, layer) in layers.iter().enumerate() {
        let mut states_format = false;
        for (stem, path, text) in layer.in_folder("rules") {
            let whole = report.add_file(&path, text);
            for form in form::read(whole, report) {
                let known = || PACK_FORMS.into_iter().chain(["rule", "pattern"]);
                let Some((word, rest)) = form.call().filter(|(word, _)| known().any(|known| known == *word)) else {
                    let problem = report.error(form.span, "a rules file cannot hold this");
                    problem
                        .hint("is there a `)` too many above?")
                        .suggest(form.call().map_or("", |call| call.0), known());
                    continue;
                };
                if word == "pack" {
                    states_format = true;
                    check_header(&form, report);
                }
                let name = rest.first().and_then(|first| Text::of(first.items().first().unwrap_or(first)));
                let name = name.unwrap_or(Text { text: report.place(form.span), span: form.span });
                forms.entry(word.into()).or_default().push(Entry { layer: number, stem, name, item: form });
            }
        }
        if !states_format && !report.has_errors() {
            let file = report.add_file(&format!("{}rules/pack.sift", layer.origin), "");
            let hint = format!(
                "write (pack (format {FORMAT})) in a rules file; add (extends built-in) to it to build on the built-in pack"
            );
            report.error(file, "this pack does not state its format").hint(hint);
        }
    }
    forms
}

fn check_header(form: &Form, report: &mut Report) {
    let mut format = None;
    for field in &form.items()[1..] {
        match field.call() {
            Some(("format", [number])) => format = number.number(),
            Some(("extends", [base])) if base.text() == Some("built-in") => {}
            _ => _ = report.error(field.span, "`pack` holds (format N) and perhaps (extends built-in)"),
        }
    }
    match format {
        Some(format) if format == FORMAT as f64 => {}
        Some(format) if format > FORMAT as f64 => {
            report
                .error(form.span, format!("this pack is in format {format}, and this Talesift reads format {FORMAT}"))
                .hint("update Talesift");
        }
        _ => _ = report.error(form.span, format!("a pack states its format as (pack (format {FORMAT}))")),
    }
}

/// The items of each file in one folder of each layer. `copies` has a place for each file, in case it needs mending,
/// and `unread` is given what had to be left out.
pub fn read_ron<'a, T: Deserialize<'a> + Send>(
    layers: &'a [Layer],
    (folder, trial): (&'a str, Trial),
    copies: &mut impl Iterator<Item = &'a OnceCell<String>>,
    unread: &mut Vec<Span>,
    report: &mut Report,
) -> Vec<Entry<'a, (T, RonFile<'a>)>> {
    let files =
        layers.iter().enumerate().flat_map(|(number, layer)| layer.in_folder(folder).map(move |file| (number, file)));
    let files = files.map(|(layer, (stem, path, text))| (layer, stem, RonFile::add(&path, text, report))).collect();
    let parsed = cores::map(files, |(layer, stem, file)| (layer, stem, file, file.parse_one_or_many()));
    let mut entries = Vec::new();
    for ((layer, stem, mut file, items), copy) in parsed.into_iter().zip(copies) {
        let items = items.unwrap_or_else(|_| {
            let (mended, left_out) = mend(file, trial, report);
            file.text = copy.get_or_init(|| mended);
            unread.extend(left_out);
            file.parse_one_or_many().unwrap_or_else(|error| {
                unread.push(file.whole);
                if !report.has_errors() {
                    report.error(file.whole, error.to_string());
                }
                Vec::new()
            })
        });
        let name = Text { text: stem.into(), span: file.whole };
        entries.extend(items.into_iter().map(|item| Entry { layer, stem, name: name.clone(), item: (item, file) }));
    }
    entries
}
