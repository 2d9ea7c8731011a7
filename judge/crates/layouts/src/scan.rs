//! Searches a tree of folders for problems.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::RealPath;

use crate::listing::{self, MAX_DEPTH, MAX_ENTRIES};
use crate::misnamed::suggests_a_problem;
use crate::table::is_problem;

#[derive(Default)]
pub struct Scan {
    /// The problems' folders, in natural order.
    pub problems: Vec<PathBuf>,
    /// The first file that looks like part of a problem, but is in none.
    pub misplaced_file: Option<PathBuf>,
}

/// Lists the problem folders at or under `top`, in natural order.
pub fn problems_in(top: &Path) -> Result<Vec<PathBuf>> {
    scan(top).map(|found| found.problems)
}

pub fn scan(top: &Path) -> Result<Scan> {
    let mut found = Scan::default();
    let mut pending = vec![(top.to_owned(), 0)];
    let mut visited = HashSet::new();
    let mut entry_count = 0;
    while let Some((folder, depth)) = pending.pop() {
        if is_problem(&folder) {
            found.problems.push(folder);
        } else if folder.real_path().is_ok_and(|canonical| visited.insert(canonical)) {
            let children = listing::children(&folder)?;
            entry_count += children.len();
            if depth > MAX_DEPTH || entry_count > MAX_ENTRIES {
                let limit = format!("{MAX_DEPTH} levels of folders or {MAX_ENTRIES} files");
                let error = Error::at(top, format!("over the limit of {limit}"));
                return Err(error.help("name the problems' own folders"));
            }
            if found.misplaced_file.is_none() {
                found.misplaced_file =
                    children.iter().find(|child| suggests_a_problem(child)).cloned();
            }
            let folders = children.into_iter().rev().filter(|child| child.is_dir());
            pending.extend(folders.map(|child| (child, depth + 1)));
        }
    }
    Ok(found)
}
