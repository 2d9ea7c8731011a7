//! Files that seem meant to count and do not. Passed over in silence, each could cause a wrong AC.

use std::path::{Path, PathBuf};

use super::cases;
use crate::paths::shown;

/// What people call each helper, here and in other tools.
pub const CHECKERS: [&str; 5] =
    ["checker", "check", "chk", "output_validator", "output_validators"];
pub const INTERACTORS: [&str; 2] = ["interactor", "interact"];
pub const VALIDATORS: [&str; 5] =
    ["validator", "validate", "val", "input_validator", "input_validators"];

const CASE_FOLDERS: [&str; 7] =
    ["cases", "test", "tests", "testcases", "data", "sample", "samples"];

/// Whether `path` is called one of `names` up to its first dot, in any capitals, and is no note.
pub fn is_called(path: &Path, names: &[&str]) -> bool {
    let name = lower_name(path).replace('-', "_");
    !is_note(path) && name.split('.').next().is_some_and(|stem| names.contains(&stem))
}

/// Whether `path` is prose. `a.py.txt` is not: Notepad added the `.txt`.
pub fn is_note(path: &Path) -> bool {
    let name = lower_name(path);
    name.ends_with(".md") || name.strip_suffix(".txt").is_some_and(|stem| !stem.contains('.'))
}

/// Whether `path` would make its folder a problem, or be a case of one, if it were named or placed
/// a little differently.
pub fn suggests_a_problem(path: &Path) -> bool {
    let name = lower_name(path);
    let name = name.trim_end_matches(".txt");
    ["cases", "problem.toml", "problem.yaml", "problem.yml"].contains(&name)
        || name.ends_with(".in")
}

/// A doubt for each of `neighbours` that is named like a folder of cases and holds some.
pub fn other_case_folders(neighbours: &[PathBuf], used: &Path) -> Vec<String> {
    let others = neighbours.iter().filter(|it| *it != used && is_called(it, &CASE_FOLDERS));
    let holds_cases = |it: &&PathBuf| cases::survey(it).is_ok_and(|found| !found.cases.is_empty());
    let doubt = |other: &PathBuf| {
        format!("the cases in {} are not judged, only those in {}", shown(other), shown(used))
    };
    others.filter(holds_cases).map(doubt).collect()
}

pub fn dead_link(path: &Path) -> String {
    format!("{} is a broken link, so any cases behind it are not judged", shown(path))
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
