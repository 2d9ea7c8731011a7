//! Finds the cases in a folder, and pairs each input with its answer.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Context, Error, Result};
use crate::model::Case;
use crate::paths::shown;
use crate::text::escape;

pub const MAX_DEPTH: usize = 32;
const MAX_CASES: usize = 100_000;
pub const MAX_ENTRIES: usize = 500_000;

/// The cases under one folder.
pub struct Found {
    /// In natural order, and never empty.
    pub cases: Result<Vec<Case>>,
    /// The real places of the folder, and of all that links lead to from it.
    pub secrets: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
enum Role {
    Input,
    Answer,
}

pub fn find(folder: &Path) -> Found {
    let mut secrets = Vec::from_iter(folder.canonicalize());
    let cases = list(folder, &mut secrets).and_then(|files| pair(folder, files));
    Found { cases, secrets }
}

/// Whether an editor, an archiver or a file manager left this, or the user hid it.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}

fn list(folder: &Path, secrets: &mut Vec<PathBuf>) -> Result<Vec<(PathBuf, Role, PathBuf)>> {
    if !folder.is_dir() {
        return Err(no_cases(folder, "no such folder of cases"));
    }
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let (mut files, mut inputs) = (Vec::new(), 0);
    for (seen, entry) in walk.filter_entry(|entry| !is_clutter(entry.file_name())).enumerate() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if is_harmless(&error) => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let cause = error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into());
                return Err(cause).doing_to("read", &path);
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
        let Some((name, role)) = role_of(entry.path()).filter(|_| !entry.file_type().is_dir())
        else {
            continue;
        };
        if !entry.file_type().is_file() {
            return Err(Error::at(entry.path(), "a case must be a regular file"));
        }
        inputs += usize::from(matches!(role, Role::Input));
        if inputs > MAX_CASES {
            return Err(too_much(folder, format!("{MAX_CASES} cases")));
        }
        files.push((name, role, entry.into_path()));
    }
    Ok(files)
}

/// A loop of links, or a dead link that is not named like a case.
fn is_harmless(error: &walkdir::Error) -> bool {
    let is_dead_link = |path: &Path| {
        let is_a_case = role_of(path).is_some() && !path.file_name().is_some_and(is_clutter);
        path.is_symlink() && !path.exists() && !is_a_case
    };
    error.loop_ancestor().is_some() || error.path().is_some_and(is_dead_link)
}

/// The path without its extension, and what that extension makes it.
fn role_of(path: &Path) -> Option<(PathBuf, Role)> {
    let role = match path.extension()?.to_ascii_lowercase().as_encoded_bytes() {
        b"in" => Role::Input,
        b"out" | b"ans" => Role::Answer,
        // Notepad adds `.txt` to a name that it does not know.
        b"txt" => return role_of(&path.with_extension("")),
        _ => return None,
    };
    Some((path.with_extension(""), role))
}

fn pair(folder: &Path, files: Vec<(PathBuf, Role, PathBuf)>) -> Result<Vec<Case>> {
    let mut pairs: BTreeMap<_, [Vec<PathBuf>; 2]> = BTreeMap::new();
    for (name, role, path) in files {
        pairs.entry(name.into_os_string()).or_default()[role as usize].push(path);
    }
    let mut cases = Vec::with_capacity(pairs.len());
    for (stem, [inputs, answers]) in pairs {
        let stem = PathBuf::from(stem);
        let (input, answer) = (only(inputs, "inputs")?, only(answers, "answers")?);
        let Some(input) = input else {
            let error = Error::at(answer.as_ref().unwrap_or(&stem), "an answer with no input");
            return Err(error.help(format!("add {}.in, or remove the answer", shown(&stem))));
        };
        let name = stem.strip_prefix(folder).unwrap_or(&stem).as_os_str().as_encoded_bytes();
        cases.push(Case { name: escape::line(name), input, answer });
    }
    if cases.is_empty() {
        return Err(no_cases(folder, "no cases"));
    }
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(cases)
}

fn only(mut files: Vec<PathBuf>, role: &str) -> Result<Option<PathBuf>> {
    files.sort();
    if let [first, second, ..] = &files[..] {
        let both = format!("{} and {} are both {role} of one case", shown(first), shown(second));
        return Err(Error::new(both).help("remove one of them"));
    }
    Ok(files.pop())
}

fn no_cases(folder: &Path, fault: &str) -> Error {
    Error::at(folder, fault).help("a case is a pair of files there, such as 1.in and 1.out")
}

fn too_much(folder: &Path, limit: String) -> Error {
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
