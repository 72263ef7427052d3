//! Reads the files of a stack of layers into forms and specs.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use ron::error::SpannedResult;
use serde::de::DeserializeOwned;

use super::recovery::recover;
use super::ron_text::{RonFile, Text};
use super::{FORMAT, Layer, spec};
use crate::sift::cores;
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::form::{self, Form};

/// The forms that a rules file may hold beside `rule` and `pattern`.
const PACK_FORMS: [&str; 20] = [
    "goal",
    "instinct",
    "thread",
    "spine",
    "scheme",
    "direct",
    "frame",
    "gloss",
    "preview",
    "words",
    "pack",
    "references",
    "disable",
    "require",
    "reword",
    "synonyms",
    "phrases",
    "tag",
    "topic",
    "test",
];

/// Something that a layer defines under a name.
pub struct Entry<'a, T> {
    pub layer: usize,
    /// Its file's path within `rules`, `actions` or `scenarios`, without the ending.
    pub stem: &'a str,
    pub name: Text,
    pub item: T,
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

/// A file, with its layer and its stem.
type Source<'a> = (usize, &'a str, RonFile<'a>);

/// Each file in one folder of each layer.
pub fn ron_files<'a>(layers: &'a [Layer], folder: &'a str, report: &mut Report) -> Vec<Source<'a>> {
    let files =
        layers.iter().enumerate().flat_map(|(number, layer)| layer.in_folder(folder).map(move |file| (number, file)));
    files.map(|(layer, (stem, path, text))| (layer, stem, RonFile::add(&path, text, report))).collect()
}

pub struct RonReader<'a, 'r> {
    /// A place for each file, in case it needs repair.
    pub copies: std::slice::Iter<'a, OnceCell<String>>,
    /// What has had to be left out.
    pub unread: Vec<Span>,
    pub report: &'r mut Report,
}

impl<'a> RonReader<'a, '_> {
    /// The items of some files. `parse` is given each one's layer and text.
    pub fn read<T: DeserializeOwned + Send>(
        &mut self,
        files: Vec<Source<'a>>,
        parse: impl Fn(usize, &str) -> SpannedResult<Vec<T>> + Sync,
    ) -> Vec<Entry<'a, (T, RonFile<'a>)>> {
        let RonReader { copies, unread, report } = self;
        let parsed = cores::map(files, |(layer, stem, file)| (layer, stem, file, parse(layer, file.text)));
        let mut entries = Vec::new();
        for ((layer, stem, mut file, items), copy) in parsed.into_iter().zip(copies) {
            let items = items.unwrap_or_else(|_| {
                let (repaired, left_out) = recover::<T>(file, report);
                file.text = copy.get_or_init(|| repaired);
                unread.extend(left_out);
                spec::read::<T>(file.text).unwrap_or_else(|error| {
                    unread.push(file.whole);
                    if !report.has_errors() {
                        report.error(file.whole, error.to_string());
                    }
                    Vec::new()
                })
            });
            let name = Text { text: stem.rsplit('/').next().unwrap_or(stem).into(), span: file.whole };
            entries.extend(items.into_iter().map(|item| Entry { layer, stem, name: name.clone(), item: (item, file) }));
        }
        entries
    }
}
