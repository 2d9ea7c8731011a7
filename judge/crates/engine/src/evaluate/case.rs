//! A case whose data is all in files, as programs need it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use base::error::{Context, Result};
use model::{Case, CaseData, Rules};

use crate::toolchain::Cache;

#[derive(Clone, Debug)]
pub struct CaseOnDisk {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub rules: Arc<Rules>,
}

impl CaseOnDisk {
    /// Writes any inline data of `case` to temporary files in the cache.
    pub fn new(case: &Case, cache: &Cache) -> Result<Self> {
        Ok(Self {
            name: case.name.clone(),
            input: file_of(&case.input, cache)?,
            answer: case.answer.as_ref().map(|answer| file_of(answer, cache)).transpose()?,
            rules: Arc::clone(&case.rules),
        })
    }

    /// An input that is not one of the problem's cases, or not yet.
    pub fn unnamed(input: PathBuf, rules: &Arc<Rules>) -> Self {
        Self { name: String::new(), input, answer: None, rules: Arc::clone(rules) }
    }
}

fn file_of(data: &CaseData, cache: &Cache) -> Result<PathBuf> {
    match data {
        CaseData::File(path) => Ok(path.clone()),
        CaseData::Inline(text) => {
            let path = cache.scratch()?.new_path();
            fs::write(&path, text.as_bytes()).doing_to("write", &path)?;
            Ok(path)
        }
    }
}
