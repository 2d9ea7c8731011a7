//! What may differ from one case of a problem to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Comparison;

/// How one case is run and judged.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Unused where there is a checker or an interactor.
    pub comparison: Comparison,
    pub solution_arguments: Vec<String>,
    /// For the checker or the interactor, after those of its protocol.
    pub checker_arguments: Vec<String>,
    /// By the validator's path.
    pub validator_arguments: BTreeMap<PathBuf, Vec<String>>,
}

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    /// For an input that has no rules of its own, such as a generated one.
    pub usual: Arc<Rules>,
    pub by_input: BTreeMap<PathBuf, Arc<Rules>>,
}

impl Rulebook {
    /// Every case is compared alike, and no program gets arguments.
    pub fn uniform(comparison: Comparison) -> Self {
        Self { usual: Arc::new(Rules { comparison, ..Rules::default() }), ..Self::default() }
    }

    pub fn for_input(&self, input: &Path) -> &Rules {
        self.by_input.get(input).unwrap_or(&self.usual)
    }
}
