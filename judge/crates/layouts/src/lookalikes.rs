//! Files that seem meant to count and do not. Passed over in silence, each could cause a wrong AC.

use std::path::{Path, PathBuf};

use base::paths::{folder_of, shown};
use model::{Problem, Role, Skipped};
use walkdir::{DirEntry, WalkDir};

use crate::cases::{self, pair};
use crate::config::PROBLEM_FILE;
use crate::listing::{children, is_clutter};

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

/// As [`is_called`], or with the first of `names` as a word, as in `my_checker2.py`.
fn is_nearly_called(path: &Path, names: &[&str]) -> bool {
    let name = lower_name(path);
    let mut words = name.split(|c: char| !c.is_alphabetic());
    is_called(path, names) || (!is_note(path) && words.any(|word| word == names[0]))
}

/// Whether `path` is prose. `a.py.txt` is not: Notepad added the `.txt`.
pub fn is_note(path: &Path) -> bool {
    let name = lower_name(path);
    name.ends_with(".md") || name.strip_suffix(".txt").is_some_and(|stem| !stem.contains('.'))
}

/// Whether `path` would make its folder a problem, or be a case of one, if it were named or placed
/// a little differently.
pub fn suggests_a_problem(path: &Path) -> bool {
    let name = meant_name(path);
    ["cases", PROBLEM_FILE, "problem.yaml", "problem.yml"].contains(&&*name)
        || name.ends_with(".in")
}

pub fn misnamed_settings(files: &[PathBuf]) -> Option<&PathBuf> {
    files.iter().find(|file| meant_name(file) == PROBLEM_FILE)
}

/// What lies in `folder` or a little below it, less the folders that are `known`. The look is
/// brief, since there may be a whole build tree.
pub fn nearby(folder: &Path, known: &[&str]) -> Vec<PathBuf> {
    const DEPTH: usize = 3;
    const ENTRIES: usize = 2000;
    let is_unknown = |entry: &DirEntry| {
        let is_known = entry.depth() == 1 && known.iter().any(|name| entry.file_name() == *name);
        !is_known && !is_clutter(entry.file_name())
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(DEPTH).sort_by_file_name().into_iter();
    walk.filter_entry(is_unknown).take(ENTRIES).flatten().map(DirEntry::into_path).collect()
}

/// Warns of each of `files` that seems meant as a checker or an interactor that `problem` lacks.
pub fn unused_helpers(problem: &Problem, files: &[PathBuf]) -> Vec<String> {
    let mut warnings = Vec::new();
    for (role, is_present, names) in [
        (Role::Checker, problem.helpers.checker.is_some(), &CHECKERS[..]),
        (Role::Interactor, problem.task.is_interactive(), &INTERACTORS),
    ] {
        if !is_present && let Some(file) = files.iter().find(|it| is_nearly_called(it, names)) {
            warnings.push(format!("{} is not used: {}", shown(file), naming_rule(role)));
        }
    }
    warnings
}

/// The first of `files` that seems meant as a validator, for a problem that has none.
pub fn unused_validator(files: &[PathBuf]) -> Option<Skipped> {
    let file = files.iter().find(|file| is_nearly_called(file, &VALIDATORS))?;
    Some(Skipped::part(file.clone(), &naming_rule(Role::Validator)))
}

fn naming_rule(role: Role) -> String {
    format!("the {role} is one file like {role}.cpp, in a known language")
}

/// For a `source` that belongs to no problem, and so can have no helper.
pub fn helper_beside(source: &Path) -> Option<String> {
    let neighbours = children(folder_of(source)).ok()?;
    let is_helper = |file: &Path| is_called(file, &CHECKERS) || is_called(file, &INTERACTORS);
    let helper = neighbours.iter().find(|file| *file != source && is_helper(file))?;
    Some(format!(
        "{} is not used: helpers work only in a folder with a {PROBLEM_FILE}",
        shown(helper)
    ))
}

/// A warning for each of `neighbours` that is named like a folder of cases and holds some.
pub fn other_case_folders(neighbours: &[PathBuf], used: &Path) -> Vec<String> {
    let others = neighbours.iter().filter(|it| *it != used && is_called(it, &CASE_FOLDERS));
    let holds_cases = |it: &&PathBuf| cases::survey(it).is_ok_and(|found| !found.cases.is_empty());
    let warning = |other: &PathBuf| {
        format!("the cases in {} are not judged, only those in {}", shown(other), shown(used))
    };
    others.filter(holds_cases).map(warning).collect()
}

/// About an input and an answer among `files`, which lie under `folder` and outside `used`.
pub fn stray_case(folder: &Path, files: &[PathBuf], used: &Path) -> Option<String> {
    let files = files.iter().filter(|file| file.is_file()).cloned().collect();
    let case = pair(folder, files).cases.into_iter().find(|case| case.answer.is_some())?;
    Some(format!("{} is not judged, only the cases in {}", shown(&case.input), shown(used)))
}

/// Those of `paths` that are broken links, for `verify` to name.
pub fn dead_links<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<Skipped> {
    let dead = paths.into_iter().filter(|path| path.is_symlink() && !path.exists());
    dead.map(|path| Skipped::part(path.clone(), "this link is broken")).collect()
}

/// Without capitals, or the `.txt` that Notepad adds.
fn meant_name(path: &Path) -> String {
    lower_name(path).trim_end_matches(".txt").to_owned()
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
