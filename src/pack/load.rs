//! Folds a stack of layers into one pack, pass by pass.

use std::cell::OnceCell;

use super::definitions::Definitions;
use super::loader::Loader;
use super::{FORMAT, Layer, Pack, passes};
use crate::sift::diagnostic::Report;
use crate::sift::{Diagnostic, Error};

impl Pack {
    /// The pack that a story plays with, given its designers' layers.
    pub fn to_play(designers: &[Layer]) -> Result<Pack, Error> {
        // Alone, the built-in pack has nothing for the checks of a whole pack to find. A test sees to that.
        Pack::assemble(&Layer::stack(designers), !designers.is_empty())
    }

    /// Loads the pack that a story keeps, leaving out any of its files that no longer fit with the built-in one.
    /// It gives the problem with each of those too.
    pub fn load_what_fits(kept: &[Layer]) -> Result<(Pack, Vec<Diagnostic>), Error> {
        let (mut stack, mut left_out) = (Layer::stack(kept), Vec::new());
        let first_kept = stack.len() - kept.len();
        loop {
            let errors = match Pack::assemble(&stack, !kept.is_empty()) {
                Ok(pack) => return Ok((pack, left_out)),
                Err(error) => error.0.into_iter().filter(|problem| !problem.warning).collect::<Vec<_>>(),
            };
            let before = left_out.len();
            for Layer { origin, files, .. } in &mut stack[first_kept..] {
                for (path, text) in files.iter_mut().filter(|(_, text)| !text.is_empty()) {
                    let Some(problem) = errors.iter().find(|problem| problem.file == format!("{origin}{path}")) else {
                        continue;
                    };
                    left_out.push(problem.clone());
                    text.clear();
                }
                files.retain(|(_, text)| !text.is_empty());
                // The file that was left out may have been the one to state the format.
                files.push((format!("rules/format-{before}.sift"), format!("(pack (format {FORMAT}))")));
            }
            if left_out.len() == before {
                left_out.extend(errors.into_iter().take(1));
                return Ok((Pack::to_play(&[])?, left_out));
            }
        }
    }

    /// Checks `layers`, lowest first, and reports every problem that it can find in one run.
    pub fn load(layers: &[Layer]) -> Result<Pack, Error> {
        Pack::assemble(layers, true)
    }

    fn assemble(layers: &[Layer], checks_whole: bool) -> Result<Pack, Error> {
        let copies = vec![OnceCell::new(); layers.iter().map(|layer| layer.files.len()).sum()];
        let mut report = Report::default();
        // The built-in layer is checked only when it is what is being checked.
        let trusted = usize::from(!checks_whole || layers.len() > 1 && layers[0].origin.is_empty());
        let defined = Definitions::read(layers, trusted, &copies, &mut report);
        let (mut pack, mut loader) = (Pack::default(), Loader::new(&defined, report));
        passes::compile_forms(&defined, &mut pack, &mut loader);
        passes::compile_scenarios(&defined, &mut pack, &mut loader);
        passes::compile_actions(&defined, &mut pack, &mut loader);
        passes::compile_tests(&defined, &mut pack, &mut loader);
        passes::declare_tags(&defined, &mut pack, &mut loader);
        pack.program = loader.take_program();
        if defined.all_read {
            passes::check_mentions(&defined, &mut loader);
            passes::check_has_scenario(layers, &pack, &mut loader);
        }
        passes::check_strays(layers, &mut loader);
        if checks_whole && !pack.scenarios.is_empty() {
            passes::check_whole(&defined, &pack, &mut loader);
        }
        passes::conclude(layers, pack, loader)
    }
}
