//! Plots: stories in outline, cast from a world's own people and past, with a choice at every step.

use std::sync::OnceLock;

use super::Condition;
use super::loader::Loader;
use super::ron_text::RonFile;
use super::script::Script;
use super::spec::{self, PartSpec, PlotSpec};
use crate::sift::diagnostic::{Report, Span};
use crate::vocabulary::PlotPart;

/// The names that every beat keeps for itself.
pub(super) const OWN_COLUMNS: [&str; 4] = ["actor", "target", "in-plot", "champion"];

pub struct Plot {
    pub name: String,
    pub file: String,
    pub part: PlotPart,
    /// Its columns are the plot's roles.
    pub cast: Condition,
    /// Roles, each with a trait, a value or a frame that fits someone for it.
    pub suits: Vec<(usize, String)>,
    /// Its file.
    source: Span,
    script: OnceLock<Script>,
}

/// The attribute in which a plot keeps what the holder of one of its roles is like. `carried` is the role's own.
pub fn described_as(carried: &str) -> String {
    format!("about-{carried}")
}

impl Plot {
    /// A story plays few of the built-in plots, so each is read when it is first wanted. `files` are the pack's.
    pub fn script(&self, files: &Report) -> &Script {
        self.script.get_or_init(|| {
            let (text, mut loader) = (files.text(self.source), Loader::blank());
            let file = RonFile::add(&self.name, text, &mut loader.report);
            let spec = spec::read::<PlotSpec>(text).unwrap_or_default().pop().unwrap_or_default();
            loader.script(&spec, file, self)
        })
    }

    /// Its script, if that has been read.
    pub fn script_so_far(&self) -> Option<&Script> {
        self.script.get()
    }
}

impl Loader {
    /// With `is_whole` unset, `spec` is only the plot's heading.
    pub(super) fn plot(&mut self, spec: &PlotSpec, file: RonFile, stem: &str, is_whole: bool) -> Option<Plot> {
        let name = file.text(&spec.name, &mut self.report);
        let clauses = file.clauses(&spec.cast, &mut self.report);
        let cast = self.condition(&name.text, name.span, &clauses, &[])?;
        if let Some(own) = OWN_COLUMNS.iter().find(|own| cast.column(own).is_some()) {
            self.report
                .error(
                    file.span(&spec.cast),
                    format!("each beat has a `?{own}` of its own, so no role can be called that"),
                )
                .hint("give the role another name");
        }
        let mut suits = Vec::new();
        for (role, natures) in &spec.suits.0 {
            let role = self.index_of(file, role, "roles", &cast.names());
            let natures = file.texts(natures, &mut self.report);
            suits.extend(natures.iter().filter_map(|nature| Some((role?, nature.text.clone()))));
            self.voices.extend(natures);
        }
        let part = match spec.part {
            PartSpec::Main => PlotPart::Main,
            PartSpec::Side => PlotPart::Side,
            PartSpec::Goal => PlotPart::Goal,
        };
        let (file_name, script) = (stem.into(), OnceLock::new());
        let mut plot = Plot { name: name.text, file: file_name, part, cast, suits, source: file.whole, script };
        if is_whole {
            plot.script = self.script(spec, file, &plot).into();
        }
        Some(plot)
    }
}
