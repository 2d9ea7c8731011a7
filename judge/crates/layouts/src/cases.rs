//! Finds the cases in a folder.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use model::Case;
use walkdir::WalkDir;

use super::lookalikes::{dead_link, unknown_pair};
use super::pairing::{Pairing, pair};

pub const MAX_DEPTH: usize = 32;
pub const MAX_CASES: usize = 100_000;
pub const MAX_ENTRIES: usize = 500_000;

/// The cases under one folder.
pub struct Found {
    /// In natural order, and never empty.
    pub cases: Result<Vec<Case>>,
    /// The real places of the folder, and of all that links lead to from it.
    pub secrets: Vec<PathBuf>,
    /// About broken links, and files that look like a case under a naming that is not known.
    pub warnings: Vec<String>,
    /// The files that are part of no case.
    pub ignored: Vec<PathBuf>,
}

pub fn find(folder: &Path) -> Found {
    let mut secrets = Vec::from_iter(folder.canonicalize());
    let (mut warnings, mut ignored) = (Vec::new(), Vec::new());
    let cases = pair_all(folder, &mut secrets).and_then(|Pairing { cases, faults, others }| {
        warnings.extend(others.iter().find(|other| !other.exists()).map(|it| dead_link(it)));
        warnings.extend(unknown_pair(&others, &cases, "out"));
        ignored = others;
        let fault = faults.into_iter().next();
        fault
            .or_else(|| cases.is_empty().then(|| no_cases(folder, "no cases")))
            .map_or(Ok(cases), Err)
    });
    Found { cases, secrets, warnings, ignored }
}

/// All that `folder` holds, whether or not it makes cases.
pub fn survey(folder: &Path) -> Result<Pairing> {
    pair_all(folder, &mut Vec::new())
}

/// Whether `folder` holds nothing that is named like a case.
pub fn is_bare(folder: &Path) -> bool {
    survey(folder).is_ok_and(|found| found.cases.is_empty() && found.faults.is_empty())
}

/// Whether an editor, an archiver or a file manager left this, or the user hid it.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}

fn pair_all(folder: &Path, secrets: &mut Vec<PathBuf>) -> Result<Pairing> {
    if !folder.is_dir() {
        return Err(no_cases(folder, "no such folder of cases"));
    }
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    // Dead links, pipes and the like, which matter only if they are named like a case.
    let (mut files, mut unusable) = (Vec::new(), BTreeMap::new());
    for (seen, entry) in walk.filter_entry(|entry| !is_clutter(entry.file_name())).enumerate() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let cause = error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into());
                let fault = Err(cause).doing_to("read", &path);
                if !path.is_symlink() || path.exists() {
                    return fault;
                }
                if !path.file_name().is_some_and(is_clutter) {
                    unusable.insert(path, fault);
                }
                continue;
            }
        };
        if entry.depth() > MAX_DEPTH {
            return Err(too_much(folder, format!("{MAX_DEPTH} levels of folders")));
        }
        if seen >= MAX_ENTRIES {
            return Err(too_much(folder, format!("{MAX_ENTRIES} files")));
        }
        if entry.path_is_symlink() {
            secrets.extend(entry.path().canonicalize());
        }
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        } else if !entry.file_type().is_dir() {
            let fault = Error::at(entry.path(), "a case must be a regular file");
            unusable.insert(entry.into_path(), Err(fault));
        }
    }
    files.extend(unusable.keys().cloned());
    let pairing = pair(folder, files);
    if pairing.cases.len() > MAX_CASES {
        return Err(too_much(folder, format!("{MAX_CASES} cases")));
    }
    for other in &pairing.others {
        unusable.remove(other);
    }
    unusable.into_values().next().unwrap_or(Ok(pairing))
}

fn no_cases(folder: &Path, fault: &str) -> Error {
    Error::at(folder, fault)
        .help("a case is a pair of files there, such as 1.in and 1.out; `judge add` makes one")
}

pub fn too_much(folder: &Path, limit: String) -> Error {
    Error::at(folder, format!("over the limit of {limit}"))
        .help("check that this is a folder of cases, and judge it in parts with --cases")
}

/// The cases whose names match one of `globs` or lie under it, or all if there is none.
pub fn pick(mut cases: Vec<Case>, globs: &[String]) -> Result<Vec<Case>> {
    let mut picked = vec![globs.is_empty(); cases.len()];
    for glob in globs {
        // A name such as `a[1]` means itself, if there is such a case.
        let literal = cases.iter().any(|case| case.name == *glob);
        let pattern = glob::Pattern::new(glob).ok().filter(|_| !literal);
        let is_under =
            |name: &str| !literal && !glob.is_empty() && Path::new(name).starts_with(glob);
        let matches = |name: &str| {
            is_under(name) || pattern.as_ref().map_or(name == glob, |p| p.matches(name))
        };
        if !cases.iter().any(|case| matches(&case.name)) {
            let names = cases.iter().map(|case| case.name.as_str());
            return Err(Error::new(format!("no case matches `{glob}`")).suggest(glob, names));
        }
        for (picked, case) in picked.iter_mut().zip(&cases) {
            *picked |= matches(&case.name);
        }
    }
    let mut picked = picked.into_iter();
    cases.retain(|_| picked.next() == Some(true));
    Ok(cases)
}
