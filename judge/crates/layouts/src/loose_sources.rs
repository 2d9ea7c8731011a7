//! Lists the sources in a folder that holds no problems, and names them apart.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};

use crate::cases::listings::Listings;
use crate::config::{WORKSPACE_FILE, Workspace};
use crate::listing::{MAX_DEPTH, MAX_ENTRIES};

/// A folder with one of these files was written by a build tool, or by `judge submit`.
const GENERATED_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", ".written"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    FolderOnly,
    WholeTree,
}

/// Lists the sources under `top` in natural order, each with its workspace. A link to a folder is
/// not followed.
pub fn list(
    top: &Path,
    reach: Reach,
    workspace: &Arc<Workspace>,
    listings: &Listings,
) -> Result<Vec<(PathBuf, Arc<Workspace>)>> {
    let mut sources = Vec::new();
    let mut pending = vec![(top.to_owned(), Arc::clone(workspace), 0)];
    let mut entry_count = 0;
    while let Some((folder, mut workspace, depth)) = pending.pop() {
        if folder != workspace.root && folder.join(WORKSPACE_FILE).exists() {
            workspace = Arc::new(Workspace::open(&folder)?);
        }
        let found = listings.neighbours(&folder, &workspace)?;
        entry_count += found.entries.len();
        if depth > MAX_DEPTH || entry_count > MAX_ENTRIES {
            let limit = format!("{MAX_DEPTH} levels of folders or {MAX_ENTRIES} files");
            return Err(Error::at(top, format!("over the limit of {limit}")));
        }
        sources.extend(found.sources.iter().map(|path| (path.clone(), Arc::clone(&workspace))));
        if reach == Reach::WholeTree {
            let folders = found.entries.iter().rev().filter(|entry| is_users_folder(entry));
            pending.extend(folders.map(|child| (child.clone(), Arc::clone(&workspace), depth + 1)));
        }
    }
    Ok(sources)
}

fn is_users_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
        && !path.ends_with("node_modules")
        && !GENERATED_MARKS.iter().any(|mark| path.join(mark).exists())
}

/// Names each of `sources` by its stem, or by its path under `top` if another has that stem.
pub fn names(top: &Path, sources: &[&Path]) -> Vec<PathBuf> {
    let stem = |source: &Path| PathBuf::from(source.file_stem().unwrap_or_default());
    let mut counts: HashMap<PathBuf, usize> = HashMap::new();
    for source in sources {
        *counts.entry(stem(source)).or_default() += 1;
    }
    let name = |source: &&Path| match counts[&stem(source)] {
        1 => stem(source),
        _ => source.strip_prefix(top).unwrap_or(source).to_owned(),
    };
    sources.iter().map(name).collect()
}
