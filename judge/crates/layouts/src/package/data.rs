//! The cases under `data/`, each with the rules of its group.

use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::paths::{exists, shown};
use base::text::escape;
use model::{Case, Rulebook, Skipped};

use super::groups::{self, Group, Groups};
use super::{contents, unsupported};
use crate::cases::{MAX_CASES, MAX_DEPTH, MAX_ENTRIES, too_much};
use crate::lookalikes::{dead_link, unknown_pair};
use crate::pair;

const SECRET: &str = "secret";
const JUDGED: [&str; 2] = ["sample", SECRET];

/// How the folders start whose cases test a package's own programs, and no solution.
const FOR_VALIDATORS: [&str; 5] = ["invalid", "valid", "bad", "fuzz", "testing_tool"];

#[derive(Default)]
pub struct Data {
    /// In the format's order, which is lexicographic.
    pub cases: Vec<Case>,
    pub rules: Rulebook,
    pub secrets: Vec<PathBuf>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
}

pub fn read(folder: &Path, groups: &mut Groups<'_>, top: &Group) -> Result<Data> {
    let mut walk = Walk {
        root: folder,
        groups,
        data: Data::default(),
        above: Vec::new(),
        others: Vec::new(),
        seen: 0,
    };
    walk.data.secrets.extend(folder.canonicalize());
    let top = walk.groups.in_folder(top, folder)?;
    walk.data.rules.usual = walk.groups.in_folder(&top, &folder.join(SECRET))?.rules;
    for child in contents(folder)? {
        if JUDGED.iter().any(|name| child.ends_with(name)) {
            walk.enter(&child, &top)?;
        } else if child.is_dir() || has_extension(&child, "in") {
            let reason = "only the cases in data/sample and data/secret are used";
            let name = child.file_name().unwrap_or_default().to_string_lossy();
            if !FOR_VALIDATORS.iter().any(|start| name.starts_with(start)) {
                walk.data.warnings.push(format!("{} is not judged: {reason}", shown(&child)));
            }
            walk.data.skipped.push(Skipped::part(child, reason));
        } else {
            walk.others.push(child);
        }
    }
    if !walk.data.cases.iter().any(|case| case.input.starts_with(folder.join(SECRET))) {
        walk.data.warnings.push(format!("there is no case in {}", shown(&folder.join(SECRET))));
    }
    walk.note_others();
    Ok(walk.data)
}

struct Walk<'a, 'g> {
    root: &'a Path,
    groups: &'a mut Groups<'g>,
    data: Data,
    /// The real places of the folders that lead here, by which a loop of links is known.
    above: Vec<PathBuf>,
    /// The files that are neither an input nor an answer.
    others: Vec<PathBuf>,
    seen: usize,
}

impl Walk<'_, '_> {
    fn enter(&mut self, folder: &Path, parent: &Group) -> Result<()> {
        let real = folder.canonicalize().doing_to("read", folder)?;
        if self.above.contains(&real) {
            return Ok(());
        }
        let mut children = contents(folder)?;
        self.seen += children.len();
        if self.above.len() >= MAX_DEPTH || self.seen > MAX_ENTRIES {
            let limit = format!("{MAX_DEPTH} levels of folders or {MAX_ENTRIES} files");
            return Err(too_much(self.root, limit));
        }
        self.data.secrets.extend(folder.is_symlink().then(|| real.clone()));
        self.above.push(real);
        let group = self.groups.in_folder(parent, folder)?;
        children.sort_by_cached_key(|child| match has_extension(child, "in") {
            true => child.with_extension("").into_os_string(),
            false => child.clone().into_os_string(),
        });
        for child in children {
            if child.is_dir() && has_extension(&child, "files") {
                return Err(unsupported(Error::at(&child, "this case gives the solution files")));
            } else if child.is_dir() {
                self.enter(&child, &group)?;
            } else if has_extension(&child, "in") {
                self.add(child, &group)?;
            } else if !has_extension(&child, "ans") {
                self.others.push(child);
            } else if !exists(&child.with_extension("in")) {
                return Err(Error::at(&child, "an answer with no input"));
            }
        }
        self.above.pop();
        Ok(())
    }

    fn add(&mut self, input: PathBuf, group: &Group) -> Result<()> {
        if self.data.cases.len() == MAX_CASES {
            return Err(too_much(self.root, format!("{MAX_CASES} cases")));
        }
        let answer = Some(input.with_extension("ans")).filter(|answer| exists(answer));
        for file in answer.iter().chain([&input]) {
            if !file.metadata().doing_to("read", file)?.is_file() {
                return Err(Error::at(file, "a case must be a regular file"));
            }
            self.data.secrets.extend(file.is_symlink().then(|| file.canonicalize().ok()).flatten());
        }
        let own = input.with_extension("yaml");
        let has_own =
            !self.groups.metadata.is_legacy && !groups::FILES.iter().any(|it| own.ends_with(it));
        let group = if has_own { self.groups.read(group.clone(), &own)? } else { group.clone() };
        self.data.rules.by_input.insert(input.clone(), group.rules);
        let name = input.strip_prefix(self.root).unwrap_or(&input).with_extension("");
        let name = escape::line(name.as_os_str().as_encoded_bytes());
        self.data.cases.push(Case { name, input, answer });
        Ok(())
    }

    /// One warning for each kind of file that was meant to count.
    fn note_others(&mut self) {
        let (others, warnings) = (std::mem::take(&mut self.others), &mut self.data.warnings);
        warnings.extend(others.iter().find(|file| !file.exists()).map(|file| dead_link(file)));
        let stands_for_an_answer = |file: &&PathBuf| {
            let has = |extension| exists(&file.with_extension(extension));
            has_extension(file, "out") && has("in") && !has("ans")
        };
        let misnamed = others.iter().find(stands_for_an_answer);
        warnings.extend(misnamed.filter(|_| !self.groups.metadata.is_interactive).map(|file| {
            format!("{} is not read as an answer; change its extension to .ans", shown(file))
        }));
        let is_unread = |file: &&PathBuf| {
            let is_a_cases = has_extension(file, "yaml") && exists(&file.with_extension("in"));
            has_extension(file, "yml") || (is_a_cases && self.groups.metadata.is_legacy)
        };
        warnings.extend(others.iter().find(is_unread).map(|file| {
            let [legacy, modern] = groups::FILES;
            format!("{} is not read; a group's settings are in {legacy} or {modern}", shown(file))
        }));
        let unknown = unknown_pair(&others, &self.data.cases, "ans");
        let foreign = pair(self.root, others).cases.into_iter().next().map(|case| {
            format!("{} is not judged; a case is named like 1.in and 1.ans", shown(&case.input))
        });
        warnings.extend(foreign.or(unknown));
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}
