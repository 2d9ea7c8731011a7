//! Lists each folder once, however many sources look for their cases in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use base::error::Result;
use base::threads::lock;

use super::apart::CaseIndex;
use super::beside::Neighbours;
use crate::config::Workspace;

type ByFolder<T> = Mutex<HashMap<PathBuf, Result<Arc<T>>>>;

/// It sees no change to a folder that it has listed.
#[derive(Debug, Default)]
pub struct Listings {
    neighbours: ByFolder<Neighbours>,
    indices: ByFolder<CaseIndex>,
}

impl Listings {
    pub fn neighbours(&self, folder: &Path, workspace: &Workspace) -> Result<Arc<Neighbours>> {
        let list = || Neighbours::list(folder, workspace).map(Arc::new);
        lock(&self.neighbours).entry(folder.to_owned()).or_insert_with(list).clone()
    }

    pub fn case_index(&self, folder: &Path) -> Result<Arc<CaseIndex>> {
        let read = || CaseIndex::read(folder).map(Arc::new);
        lock(&self.indices).entry(folder.to_owned()).or_insert_with(read).clone()
    }
}
