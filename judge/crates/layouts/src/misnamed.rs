//! Finds files that are misnamed or misplaced. Ignoring one silently could cause a false AC.

use std::path::{Path, PathBuf};

use base::paths::display_path;
use model::{Problem, Role, Skipped, Task};
use walkdir::{DirEntry, WalkDir};

use crate::cases::pairing::pair;
use crate::cases::search::pair_folder;
use crate::config::PROBLEM_FILE;
use crate::listing::is_clutter;

// These lists hold the usual names of each helper, here and in other tools. Ours is the first.
pub const CHECKERS: [&str; 5] =
    ["checker", "check", "chk", "output_validator", "output_validators"];
pub const INTERACTORS: [&str; 2] = ["interactor", "interact"];
pub const VALIDATORS: [&str; 5] =
    ["validator", "validate", "val", "input_validator", "input_validators"];

const CASE_FOLDERS: [&str; 7] =
    ["cases", "test", "tests", "testcases", "data", "sample", "samples"];

/// Whether the file name up to its first dot is one of `names`, ignoring case. A note never is.
pub fn has_stem(path: &Path, names: &[&str]) -> bool {
    let name = lowercase_name(path).replace('-', "_");
    !is_note(path) && name.split('.').next().is_some_and(|stem| names.contains(&stem))
}

/// Like [`has_stem`], but also accepts a name with `names[0]` as a word, such as `my_checker2.py`.
fn resembles(path: &Path, names: &[&str]) -> bool {
    let name = lowercase_name(path);
    let mut words = name.split(|c: char| !c.is_alphabetic());
    has_stem(path, names) || (!is_note(path) && words.any(|word| word == names[0]))
}

/// Whether `path` is prose. `a.py.txt` is not: Notepad added the `.txt`.
pub fn is_note(path: &Path) -> bool {
    let name = lowercase_name(path);
    name.ends_with(".md") || name.strip_suffix(".txt").is_some_and(|stem| !stem.contains('.'))
}

/// Whether `path` would make its folder a problem, or be a case of one, if it were named or placed
/// a little differently.
pub fn suggests_a_problem(path: &Path) -> bool {
    let name = normalised_name(path);
    ["cases", PROBLEM_FILE, "problem.yaml", "problem.yml"].contains(&&*name)
        || name.ends_with(".in")
}

pub fn settings_file(files: &[PathBuf]) -> Option<&PathBuf> {
    files.iter().find(|file| normalised_name(file) == PROBLEM_FILE)
}

/// Lists the top few levels of `folder`, except its children named in `known`. The listing is cut
/// short, since the folder may hold a whole build tree.
pub fn nearby(folder: &Path, known: &[&str]) -> Vec<PathBuf> {
    const MAX_DEPTH: usize = 3;
    const MAX_ENTRIES: usize = 2000;
    let is_unknown = |entry: &DirEntry| {
        let is_known = entry.depth() == 1 && known.iter().any(|name| entry.file_name() == *name);
        !is_known && !is_clutter(entry.file_name())
    };
    let walk =
        WalkDir::new(folder).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    walk.filter_entry(is_unknown).take(MAX_ENTRIES).flatten().map(DirEntry::into_path).collect()
}

/// Warns of each of `files` that seems meant as a judging helper that `problem` lacks.
pub fn unused_helpers(problem: &Problem, files: &[PathBuf]) -> Vec<String> {
    let mut warnings = Vec::new();
    for (role, is_present, names) in [
        (Role::Checker, problem.helpers.checker.is_some(), &CHECKERS[..]),
        (Role::Interactor, problem.task.is_interactive(), &INTERACTORS),
    ] {
        if !is_present && let Some(file) = files.iter().find(|file| resembles(file, names)) {
            warnings.push(format!("{} is not used: {}", display_path(file), naming_rule(role)));
        }
    }
    if matches!(problem.task, Task::Batch)
        && let Some(file) = files.iter().find(|file| has_stem(file, &[Role::Referee.name()]))
    {
        let file = display_path(file);
        warnings.push(format!("{file} is not used: a game has [game] in its {PROBLEM_FILE}"));
    }
    warnings
}

/// Reports the first of `files` that is named like a validator. The problem must have none.
pub fn unused_validator(files: &[PathBuf]) -> Option<Skipped> {
    let file = files.iter().find(|file| resembles(file, &VALIDATORS))?;
    Some(Skipped::part(file.clone(), &naming_rule(Role::Validator)))
}

fn naming_rule(role: Role) -> String {
    format!("the {role} is one file like {role}.cpp, in a known language")
}

/// Whether `path` is named like a checker or an interactor.
pub fn is_helper(path: &Path) -> bool {
    has_stem(path, &CHECKERS) || has_stem(path, &INTERACTORS)
}

/// Warns of a checker or an interactor beside `source`, which is in no problem and cannot use one.
pub fn helper_beside(source: &Path, helpers: &[PathBuf]) -> Option<String> {
    let helper = helpers.iter().find(|file| *file != source)?;
    Some(format!(
        "{} is not used: helpers work only in a folder with a {PROBLEM_FILE}",
        display_path(helper)
    ))
}

/// Warns of each of `neighbours` that is named like a folder of cases and holds some.
pub fn other_case_folders(neighbours: &[PathBuf], used: &Path) -> Vec<String> {
    let others = neighbours.iter().filter(|path| *path != used && has_stem(path, &CASE_FOLDERS));
    let holds_cases =
        |path: &&PathBuf| pair_folder(path).is_ok_and(|found| !found.cases.is_empty());
    let warning = |other: &PathBuf| {
        format!(
            "the cases in {} are not judged, only those in {}",
            display_path(other),
            display_path(used)
        )
    };
    others.filter(holds_cases).map(warning).collect()
}

/// Warns of an input and an answer among `files`, which are under `folder` but outside `used`.
pub fn misplaced_case(folder: &Path, files: &[PathBuf], used: &Path) -> Option<String> {
    let files = files.iter().filter(|file| file.is_file()).cloned().collect();
    let case = pair(folder, files).cases.into_iter().find(|case| case.answer.is_some())?;
    Some(format!(
        "{} is not judged, only the cases in {}",
        display_path(&case.input),
        display_path(used)
    ))
}

/// Lists the broken links among `paths`, which `verify` reports as skipped.
pub fn broken_links<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<Skipped> {
    let broken = paths.into_iter().filter(|path| path.is_symlink() && !path.exists());
    broken.map(|path| Skipped::part(path.clone(), "this link is broken")).collect()
}

/// Returns the file name in lower case, without the `.txt` that Notepad adds.
fn normalised_name(path: &Path) -> String {
    lowercase_name(path).trim_end_matches(".txt").to_owned()
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
