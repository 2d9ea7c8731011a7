//! A case whose data is all in files, as programs need it.

use std::path::PathBuf;
use std::sync::Arc;

use model::Rules;

#[derive(Clone, Debug)]
pub struct CaseOnDisk {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub rules: Arc<Rules>,
}

impl CaseOnDisk {
    /// An input that is not one of the problem's cases, or not yet.
    pub fn unnamed(input: PathBuf, rules: &Arc<Rules>) -> Self {
        Self { name: String::new(), input, answer: None, rules: Arc::clone(rules) }
    }
}
