//! The cases under `data/`, each with the rules of its group.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Context, Error, Result};
use base::escape;
use base::paths::{exists, shown};
use model::{Case, CaseFiles, Group, Member, Rules, Skipped};

use super::format::{contents, unsupported};
use super::groups::{self, GroupSettings, SettingsReader};
use crate::cases::pair;
use crate::cases::search::{MAX_CASES, too_much};
use crate::cases::strays::{dead_link, unknown_pair};
use crate::listing::{MAX_DEPTH, MAX_ENTRIES};

const SECRET: &str = "secret";
const JUDGED: [&str; 2] = ["sample", SECRET];

/// How the folders start whose cases test a package's own programs, and no solution.
const FOR_VALIDATORS: [&str; 5] = ["invalid", "valid", "bad", "fuzz", "testing_tool"];

pub struct Data {
    /// Each folder is a group. Its members are in the format's order, which is lexicographic.
    pub cases: Result<Group>,
    /// The rules of `secret/`.
    pub default_rules: Arc<Rules>,
    pub secrets: Vec<PathBuf>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
}

pub fn read(folder: &Path, reader: &mut SettingsReader<'_>, top: &GroupSettings) -> Result<Data> {
    let top = reader.apply_folder(top, folder)?;
    let secret = folder.join(SECRET);
    let default_rules = reader.apply_folder(&top, &secret)?.rules;
    let mut walk = Walk {
        root: folder,
        reader,
        inputs: Vec::new(),
        secrets: Vec::from_iter(folder.canonicalize()),
        above: Vec::new(),
        others: Vec::new(),
        seen: 0,
    };
    let mut root = Group::default();
    let mut skipped = Vec::new();
    let mut warnings = Vec::new();
    for child in contents(folder)? {
        if JUDGED.iter().any(|name| child.ends_with(name)) {
            root.members.extend(walk.enter(&child, &top)?);
        } else if child.is_dir() || has_extension(&child, "in") {
            let reason = "only the cases in data/sample and data/secret are used";
            let name = child.file_name().unwrap_or_default().to_string_lossy();
            if !FOR_VALIDATORS.iter().any(|start| name.starts_with(start)) {
                warnings.push(format!("{} is not judged: {reason}", shown(&child)));
            }
            skipped.push(Skipped::part(child, reason));
        } else {
            walk.others.push(child);
        }
    }
    if !walk.inputs.iter().any(|input| input.starts_with(&secret)) {
        warnings.push(format!("there is no case in {}", shown(&secret)));
    }
    warnings.extend(walk.warnings_about_others());

    let cases = if root.members.is_empty() {
        // The error says it all.
        warnings.clear();
        Err(Error::at(folder, "no cases")
            .help("a case is a pair of files in sample/ or secret/, such as 1.in and 1.ans"))
    } else {
        Ok(root)
    };
    Ok(Data { cases, default_rules, secrets: walk.secrets, skipped, warnings })
}

struct Walk<'a, 'g> {
    root: &'a Path,
    reader: &'a mut SettingsReader<'g>,
    /// The input of each case so far.
    inputs: Vec<PathBuf>,
    secrets: Vec<PathBuf>,
    /// The real places of the folders that lead here, by which a loop of links is known.
    above: Vec<PathBuf>,
    /// The files that are neither an input nor an answer.
    others: Vec<PathBuf>,
    seen: usize,
}

impl Walk<'_, '_> {
    /// The group in `folder`, unless it has no cases.
    fn enter(&mut self, folder: &Path, parent: &GroupSettings) -> Result<Option<Member>> {
        let real = folder.canonicalize().doing_to("read", folder)?;
        if self.above.contains(&real) {
            return Ok(None);
        }
        let mut children = contents(folder)?;
        self.seen += children.len();
        if self.above.len() >= MAX_DEPTH || self.seen > MAX_ENTRIES {
            let limit = format!("{MAX_DEPTH} levels of folders or {MAX_ENTRIES} files");
            return Err(too_much(self.root, limit));
        }
        self.secrets.extend(folder.is_symlink().then(|| real.clone()));
        self.above.push(real);
        let group = self.reader.apply_folder(parent, folder)?;
        children.sort_by_cached_key(|child| match has_extension(child, "in") {
            true => child.with_extension("").into_os_string(),
            false => child.clone().into_os_string(),
        });
        let mut members = Vec::new();
        for child in children {
            if child.is_dir() && has_extension(&child, "files") {
                return Err(unsupported(Error::at(&child, "this case gives the solution files")));
            } else if child.is_dir() {
                members.extend(self.enter(&child, &group)?);
            } else if has_extension(&child, "in") {
                members.push(Member::Case(self.case(child, &group)?));
            } else if !has_extension(&child, "ans") {
                self.others.push(child);
            } else if !exists(&child.with_extension("in")) {
                return Err(Error::at(&child, "an answer with no input"));
            }
        }
        self.above.pop();
        if members.is_empty() {
            return Ok(None);
        }
        Ok(Some(Member::Group(Group { name: self.name_of(folder), members, ..Group::default() })))
    }

    fn case(&mut self, input: PathBuf, group: &GroupSettings) -> Result<Case> {
        if self.inputs.len() == MAX_CASES {
            return Err(too_much(self.root, format!("{MAX_CASES} cases")));
        }
        let answer = Some(input.with_extension("ans")).filter(|answer| exists(answer));
        for file in answer.iter().chain([&input]) {
            if !file.metadata().doing_to("read", file)?.is_file() {
                return Err(Error::at(file, "a case must be a regular file"));
            }
            self.secrets.extend(file.is_symlink().then(|| file.canonicalize().ok()).flatten());
        }
        let own = input.with_extension("yaml");
        let has_own =
            !self.reader.metadata.is_legacy() && !groups::FILES.iter().any(|it| own.ends_with(it));
        let group =
            if has_own { self.reader.apply_file(group.clone(), &own)? } else { group.clone() };
        self.inputs.push(input.clone());
        let name = self.name_of(&input.with_extension(""));
        Ok(Case::from_files(CaseFiles { name, input, answer }, group.rules))
    }

    fn name_of(&self, path: &Path) -> String {
        escape::line(path.strip_prefix(self.root).unwrap_or(path).as_os_str().as_encoded_bytes())
    }

    /// One warning for each kind of file that was meant to count.
    fn warnings_about_others(&mut self) -> Vec<String> {
        let others = std::mem::take(&mut self.others);
        let mut warnings = Vec::new();
        warnings.extend(others.iter().find(|file| !file.exists()).map(|file| dead_link(file)));
        let stands_for_an_answer = |file: &&PathBuf| {
            let has = |extension| exists(&file.with_extension(extension));
            has_extension(file, "out") && has("in") && !has("ans")
        };
        let misnamed = others.iter().find(stands_for_an_answer);
        warnings.extend(misnamed.filter(|_| !self.reader.metadata.is_interactive).map(|file| {
            format!("{} is not read as an answer; change its extension to .ans", shown(file))
        }));
        let is_unread = |file: &&PathBuf| {
            let is_a_cases = has_extension(file, "yaml") && exists(&file.with_extension("in"));
            has_extension(file, "yml") || (is_a_cases && self.reader.metadata.is_legacy())
        };
        warnings.extend(others.iter().find(is_unread).map(|file| {
            let [legacy, modern] = groups::FILES;
            format!("{} is not read; a group's settings are in {legacy} or {modern}", shown(file))
        }));
        let unknown = unknown_pair(&others, self.inputs.iter().map(PathBuf::as_path), "ans");
        let foreign = pair(self.root, others).cases.into_iter().next().map(|case| {
            format!("{} is not judged; a case is named like 1.in and 1.ans", shown(&case.input))
        });
        warnings.extend(foreign.or(unknown));
        warnings
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}
