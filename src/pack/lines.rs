//! An action's statements and their colour, or its whole lines.

use super::Plays;
use super::loader::Loader;
use super::ron_text::RonFile;
use super::spec::{ActionSpec, OutcomeSpec};
use super::template::Template;

#[derive(Clone)]
pub struct Line {
    /// The trait, value or role that an actor must have to be given this line.
    pub voice: Option<String>,
    pub text: Template,
}

impl Loader {
    /// The statements, and what `Action::lines` holds.
    pub(super) fn lines(
        &mut self,
        spec: &ActionSpec,
        outcome: &OutcomeSpec,
        file: RonFile,
        names: &[&str],
    ) -> (Vec<Template>, Vec<Line>) {
        let is_own = !outcome.plain.is_empty() || !outcome.lines.is_empty();
        let (plain, whole) = if is_own { (&outcome.plain, &outcome.lines) } else { (&spec.plain, &spec.lines) };
        let has_own_colour = !outcome.lines.is_empty()
            || !outcome.colour.is_empty()
            || !plain.is_empty() && !outcome.voices.0.is_empty();
        let (colour, voices) =
            if has_own_colour { (&outcome.colour, &outcome.voices) } else { (&spec.colour, &spec.voices) };

        let name = file.text(&spec.name, &mut self.report);
        let fault = match (plain.is_empty(), whole.is_empty(), colour.is_empty()) {
            (true, true, _) if spec.plays != Plays::Settlement => {
                Some(("has no `plain` statement, and no `lines`", "give it at least one that suits any actor"))
            }
            (false, false, _) => Some(("has both `plain` and `lines`", "what follows a statement is its `colour`")),
            (true, false, false) => {
                Some(("has `colour` but no `plain` statement", "write `plain` in place of `lines`"))
            }
            _ => None,
        };
        if let Some((fault, hint)) = fault {
            self.report.error(name.span, format!("`{}` {fault}", name.text)).hint(hint);
        }

        let anyones = (None, if plain.is_empty() { whole } else { colour });
        let mut lines = Vec::new();
        for (voice, words) in [anyones].into_iter().chain(voices.0.iter().map(|(voice, words)| (Some(voice), words))) {
            let voice = voice.map(|word| file.text(word, &mut self.report));
            self.voices.extend(voice.clone());
            for line in file.texts(words, &mut self.report) {
                lines.push(Line {
                    voice: voice.as_ref().map(|voice| voice.text.clone()),
                    text: self.sentence(&line, names),
                });
            }
        }
        let plain = file.texts(plain, &mut self.report);
        (plain.iter().map(|statement| self.sentence(statement, names)).collect(), lines)
    }
}
