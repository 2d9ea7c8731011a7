//! Finds the cases in a folder.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Context, Error, Result};
use base::paths::RealPath;
use model::{Case, Rules};
use walkdir::WalkDir;

use super::pairing::{Pairing, pair, shared_prefix_length};
use super::warnings::{
    broken_link_warning, missing_input_warning, rival_answer_warning, same_number_warning,
    unknown_naming_warning, unread_answer_warning,
};
use crate::listing::{MAX_DEPTH, MAX_ENTRIES, is_clutter};

pub const MAX_CASES: usize = 100_000;

/// What a search of one folder found.
pub struct FoundCases {
    /// The cases of one folder are in natural order.
    pub cases: Result<Vec<Case>>,
    /// The canonical paths of the folder and of every link in it. A solution must not read them.
    pub hidden_paths: Vec<PathBuf>,
    /// The warnings report broken links, and files that look like a case but follow no naming
    /// scheme.
    pub warnings: Vec<String>,
    /// The files that are part of no case.
    pub ignored: Vec<PathBuf>,
}

impl FoundCases {
    pub fn of(cases: Result<Vec<Case>>) -> Self {
        Self { cases, hidden_paths: Vec::new(), warnings: Vec::new(), ignored: Vec::new() }
    }

    /// Whether there is neither a case nor a fault.
    pub fn is_empty(&self) -> bool {
        self.cases.as_ref().is_ok_and(Vec::is_empty)
    }

    /// Turns a fault into a warning that these files are not judged.
    pub fn demote_error(&mut self) {
        if let Err(error) = &self.cases {
            self.warnings
                .push(format!("{}, so the cases under that name are not judged", error.message));
            self.cases = Ok(Vec::new());
        }
    }

    /// Adds the cases of `later` that are new. Where names clash, the earlier case gets a dot.
    pub fn append(&mut self, later: Self) {
        self.hidden_paths.extend(later.hidden_paths);
        self.warnings.extend(later.warnings);
        self.ignored.extend(later.ignored);
        let Ok(cases) = &mut self.cases else { return };
        let mut later = match later.cases {
            Ok(later) => later,
            Err(error) => return self.cases = Err(error),
        };
        let known: HashSet<&Path> = cases.iter().filter_map(|case| case.input.path()).collect();
        later.retain(|case| case.input.path().is_none_or(|input| !known.contains(input)));
        cases.extend(later);
        let mut taken = HashSet::new();
        for case in cases.iter_mut().rev() {
            while !taken.insert(case.name.clone()) {
                case.name.insert(0, '.');
            }
        }
    }
}

/// The files that bear a source's name.
#[derive(Default)]
pub struct OwnFiles {
    pub files: Vec<PathBuf>,
    /// This tells of a file that comes close, and is left out.
    pub warning: Option<String>,
}

/// Finds the cases under `folder`, all with the same `rules`. A folder with none is an error.
pub fn find(folder: &Path, rules: &Arc<Rules>) -> FoundCases {
    let mut hidden_paths = Vec::from_iter(folder.real_path());
    let mut found = match pair_all(folder, &mut hidden_paths) {
        Ok(pairing) => cases_of(folder, pairing, rules),
        Err(error) => FoundCases::of(Err(error)),
    };
    if found.is_empty() {
        found.cases = Err(no_cases(folder, "no cases"));
    }
    FoundCases { hidden_paths, ..found }
}

/// Finds the cases among a source's `own` files, which are under `folder`. There may be none.
pub fn among(folder: &Path, own: OwnFiles, rules: &Arc<Rules>) -> FoundCases {
    let mut pairing = pair(folder, own.files);
    let files = || pairing.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
    let hidden_paths = files().flat_map(|file| file.real_path()).collect();
    if let Some(file) = files().find(|file| !file.is_file()) {
        pairing.faults.push(Error::at(file, "a case must be a regular file"));
    }
    // The folders that all the cases share tell none from another.
    let prefix_length = shared_prefix_length(&pairing.cases);
    for case in &mut pairing.cases {
        case.name.drain(..prefix_length);
    }
    let mut found = cases_of(folder, pairing, rules);
    found.warnings.extend(own.warning);
    FoundCases { hidden_paths, ..found }
}

fn cases_of(folder: &Path, pairing: Pairing, rules: &Arc<Rules>) -> FoundCases {
    let Pairing { cases, faults, others } = pairing;
    let mut warnings = Vec::new();
    if let Some(link) = others.iter().find(|other| !other.exists()) {
        warnings.push(broken_link_warning(link));
    }
    let inputs = || cases.iter().map(|case| &*case.input);
    let unanswered = || cases.iter().filter(|case| case.answer.is_none()).map(|case| &*case.input);
    warnings.extend(unread_answer_warning(others.iter(), unanswered(), "out"));
    warnings.extend(
        unknown_naming_warning(&others, inputs(), "out")
            .or_else(|| missing_input_warning(&others, inputs())),
    );
    warnings.extend(rival_answer_warning(&others));
    if warnings.is_empty() {
        warnings.extend(same_number_warning(folder, &others, unanswered()));
    }
    let cases = match faults.into_iter().next() {
        Some(error) => Err(error),
        None => {
            Ok(cases.into_iter().map(|files| Case::from_files(files, Arc::clone(rules))).collect())
        }
    };
    FoundCases { cases, hidden_paths: Vec::new(), warnings, ignored: others }
}

/// Pairs all the files under `folder`. Unlike [`find`], it succeeds even if they form no case.
pub fn pair_folder(folder: &Path) -> Result<Pairing> {
    pair_all(folder, &mut Vec::new())
}

/// Whether `folder` holds nothing that is named like a case.
pub fn has_no_case_files(folder: &Path) -> bool {
    pair_folder(folder).is_ok_and(|found| found.cases.is_empty() && found.faults.is_empty())
}

/// Lists all under `folder` that is no folder itself.
pub fn list_files(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, &mut Vec::new()).map(|(files, _)| files)
}

fn pair_all(folder: &Path, hidden_paths: &mut Vec<PathBuf>) -> Result<Pairing> {
    let (files, mut unusable) = walk(folder, hidden_paths)?;
    let pairing = pair(folder, files);
    if pairing.cases.len() > MAX_CASES {
        return Err(over_limit(folder, format!("{MAX_CASES} cases")));
    }
    for other in &pairing.others {
        unusable.remove(other);
    }
    unusable.into_values().next().map_or(Ok(pairing), Err)
}

/// Returns the files under `folder`, and what is wrong with those that cannot be read as one.
fn walk(
    folder: &Path,
    hidden_paths: &mut Vec<PathBuf>,
) -> Result<(Vec<PathBuf>, BTreeMap<PathBuf, Error>)> {
    if !folder.is_dir() {
        return Err(no_cases(folder, "no such folder of cases"));
    }
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut files = Vec::new();
    // Broken links, pipes and the like are errors only if they are named like a case.
    let mut unusable = BTreeMap::new();
    for (index, entry) in walk.filter_entry(|entry| !is_clutter(entry.file_name())).enumerate() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let cause = error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into());
                let error = Err(cause).doing_to("read", &path);
                if !path.is_symlink() || path.exists() {
                    return error;
                }
                if !path.file_name().is_some_and(is_clutter) {
                    unusable.extend(error.err().map(|error| (path, error)));
                }
                continue;
            }
        };
        if entry.depth() > MAX_DEPTH {
            return Err(over_limit(folder, format!("{MAX_DEPTH} levels of folders")));
        }
        if index >= MAX_ENTRIES {
            return Err(over_limit(folder, format!("{MAX_ENTRIES} files")));
        }
        if entry.path_is_symlink() {
            hidden_paths.extend(entry.path().real_path());
        }
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        } else if !entry.file_type().is_dir() {
            let error = Error::at(entry.path(), "a case must be a regular file");
            unusable.insert(entry.into_path(), error);
        }
    }
    files.extend(unusable.keys().cloned());
    Ok((files, unusable))
}

fn no_cases(folder: &Path, message: &str) -> Error {
    Error::at(folder, message)
        .help("a case is a pair of files there, such as 1.in and 1.out; `judge add` makes one")
}

pub fn over_limit(folder: &Path, limit: String) -> Error {
    Error::at(folder, format!("over the limit of {limit}"))
        .help("check that this is a folder of cases, and judge it in parts with --cases")
}
