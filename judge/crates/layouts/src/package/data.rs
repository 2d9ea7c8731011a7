//! Loads the cases under `data/`, each with the rules of its group.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Context, Error, Result};
use base::escape;
use base::paths::{RealPath, display_path, exists};
use model::{Case, CaseFiles, Group, Member, Rules, Skipped};

use super::format::contents;
use super::groups::{self, GroupSettings, SettingsReader};
use super::{generators, legacy_scoring, scoring};
use crate::cases::pair;
use crate::cases::search::{MAX_CASES, over_limit};
use crate::cases::warnings::{broken_link_warning, unknown_naming_warning, unread_answer_warning};
use crate::listing::{MAX_DEPTH, MAX_ENTRIES};
use crate::loaded_problem::unsupported;

const SECRET: &str = "secret";
const JUDGED_FOLDERS: [&str; 2] = ["sample", SECRET];

/// The cases in folders with these prefixes test the package's own programs, not solutions.
const SELF_TEST_PREFIXES: [&str; 5] = ["invalid", "valid", "bad", "fuzz", "testing_tool"];

/// The format lets a case have files with these extensions, which describe it.
const CASE_NOTES: [&str; 9] =
    ["desc", "hint", "interaction", "jpeg", "jpg", "pdf", "png", "svg", "yaml"];

pub struct Data {
    /// Each folder is a group. Its members are in the format's order, which is lexicographic.
    pub cases: Result<Group>,
    /// The rules of `secret/`.
    pub default_rules: Arc<Rules>,
    pub hidden_paths: Vec<PathBuf>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
}

pub fn read(
    folder: &Path,
    reader: &mut SettingsReader<'_>,
    defaults: &GroupSettings,
) -> Result<Data> {
    let root_settings = reader.apply_folder(defaults, folder)?;
    let secret = folder.join(SECRET);
    let default_rules = reader.apply_folder(&root_settings, &secret)?.rules;
    let mut walk = Walk {
        root: folder,
        reader,
        inputs: Vec::new(),
        unanswered: Vec::new(),
        hidden_paths: Vec::from_iter(folder.real_path()),
        ancestors: Vec::new(),
        others: Vec::new(),
        entry_count: 0,
        settings: HashMap::from([(String::new(), root_settings.clone())]),
    };
    let mut root = Group::default();
    let mut skipped = Vec::new();
    let mut warnings = Vec::new();
    for child in contents(folder)? {
        if JUDGED_FOLDERS.iter().any(|name| child.ends_with(name)) {
            root.members.extend(walk.read_group(&child, &root_settings)?);
        } else if child.is_dir() || has_extension(&child, "in") {
            let reason = "only the cases in data/sample and data/secret are used";
            let name = child.file_name().unwrap_or_default().to_string_lossy();
            if !SELF_TEST_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
                warnings.push(format!("{} is not judged: {reason}", display_path(&child)));
            }
            skipped.push(Skipped::part(child, reason));
        } else {
            walk.others.push(child);
        }
    }
    walk.apply_scoring(&mut root)?;
    let has_secret_cases = walk.inputs.iter().any(|input| input.starts_with(&secret));
    if !has_secret_cases {
        warnings.push(format!("there is no case in {}", display_path(&secret)));
    }
    // A sample of an interactive problem may be only an exchange, with no input.
    let exchanges = walk.others.iter().filter(|file| has_extension(file, "interaction"));
    let on_disk = walk.inputs.iter().chain(exchanges);
    let mut ungenerated = generators::ungenerated(folder, &JUDGED_FOLDERS, on_disk);
    warnings.extend(walk.warnings_about_others());

    let cases = if let Some(error) = ungenerated.take_if(|_| !has_secret_cases) {
        warnings.clear();
        Err(error)
    } else if root.members.is_empty() {
        // These warnings would only repeat the error.
        warnings.clear();
        Err(Error::at(folder, "no cases")
            .help("a case is a pair of files in sample/ or secret/, such as 1.in and 1.ans"))
    } else {
        Ok(root)
    };
    warnings.extend(ungenerated.map(|it| format!("{}; {}", it.message, generators::CURE)));
    Ok(Data { cases, default_rules, hidden_paths: walk.hidden_paths, skipped, warnings })
}

struct Walk<'a, 'g> {
    root: &'a Path,
    reader: &'a mut SettingsReader<'g>,
    /// The input of each case so far.
    inputs: Vec<PathBuf>,
    /// Those of the inputs that have no answer.
    unanswered: Vec<PathBuf>,
    hidden_paths: Vec<PathBuf>,
    /// The canonical paths of the folders being walked. A repeat among them is a loop of links.
    ancestors: Vec<PathBuf>,
    /// The files that are neither an input nor an answer.
    others: Vec<PathBuf>,
    entry_count: usize,
    /// The settings of each group, by its name.
    settings: HashMap<String, GroupSettings>,
}

impl Walk<'_, '_> {
    /// Returns the group in `folder`, or `None` if it has no cases.
    fn read_group(&mut self, folder: &Path, parent: &GroupSettings) -> Result<Option<Member>> {
        let canonical = folder.real_path().doing_to("read", folder)?;
        if self.ancestors.contains(&canonical) {
            return Ok(None);
        }
        let mut children = contents(folder)?;
        self.entry_count += children.len();
        if self.ancestors.len() >= MAX_DEPTH || self.entry_count > MAX_ENTRIES {
            let limit = format!("{MAX_DEPTH} levels of folders or {MAX_ENTRIES} files");
            return Err(over_limit(self.root, limit));
        }
        if folder.is_symlink() {
            self.hidden_paths.push(canonical.clone());
        }
        self.ancestors.push(canonical);
        let group = self.reader.apply_folder(parent, folder)?;
        children.sort_by_cached_key(|child| {
            if has_extension(child, "in") {
                child.with_extension("").into_os_string()
            } else {
                child.clone().into_os_string()
            }
        });
        let mut members = Vec::new();
        for child in children {
            if child.is_dir() && has_extension(&child, "files") {
                return Err(unsupported(Error::at(&child, "this case gives the solution files")));
            } else if child.is_dir() {
                members.extend(self.read_group(&child, &group)?);
            } else if has_extension(&child, "in") {
                members.push(Member::Case(self.read_case(child, &group)?));
            } else if !has_extension(&child, "ans") {
                self.others.push(child);
            } else if !exists(&child.with_extension("in")) {
                return Err(Error::at(&child, "an answer with no input"));
            }
        }
        self.ancestors.pop();
        if members.is_empty() {
            return Ok(None);
        }
        let name = self.name_of(folder);
        self.settings.insert(name.clone(), group);
        Ok(Some(Member::Group(Group { name, members, ..Group::default() })))
    }

    /// Real packages mix the versions, so the keys that are used decide which one's rules apply.
    fn apply_scoring(&self, root: &mut Group) -> Result<()> {
        let SettingsReader { metadata, has_grader, .. } = *self.reader;
        let Some(goal) = metadata.goal else { return Ok(()) };
        let groups = || self.settings.iter();
        let is_legacy = !groups().any(|(_, it)| it.scoring.is_set())
            && (metadata.is_legacy() || groups().any(|(_, it)| it.legacy_scoring.sets_scores()));
        if is_legacy {
            let keys = groups().map(|(name, it)| (name.clone(), it.legacy_scoring.clone()));
            legacy_scoring::apply(root, &keys.collect(), goal, has_grader)
        } else {
            let keys = groups().map(|(name, it)| (name.clone(), it.scoring.clone()));
            scoring::apply(root, &keys.collect(), self.root)
        }
    }

    fn read_case(&mut self, input: PathBuf, group: &GroupSettings) -> Result<Case> {
        if self.inputs.len() == MAX_CASES {
            return Err(over_limit(self.root, format!("{MAX_CASES} cases")));
        }
        let answer = Some(input.with_extension("ans")).filter(|answer| exists(answer));
        for file in answer.iter().chain([&input]) {
            if !file.metadata().doing_to("read", file)?.is_file() {
                return Err(Error::at(file, "a case must be a regular file"));
            }
            if file.is_symlink() {
                self.hidden_paths.extend(file.real_path());
            }
        }
        let mut settings = group.clone();
        let settings_path = input.with_extension("yaml");
        let is_group_file = groups::FILES.iter().any(|name| settings_path.ends_with(name));
        if !self.reader.metadata.is_legacy() && !is_group_file {
            settings = self.reader.apply_file(settings, &settings_path)?;
        }
        self.inputs.push(input.clone());
        if answer.is_none() {
            self.unanswered.push(input.clone());
        }
        let name = self.name_of(&input.with_extension(""));
        Ok(Case::from_files(CaseFiles { name, input, answer }, settings.rules))
    }

    fn name_of(&self, path: &Path) -> String {
        escape::line(&base::paths::bytes_with_slashes(path.strip_prefix(self.root).unwrap_or(path)))
    }

    /// Warns of files that look significant but are ignored, once for each kind of mistake.
    fn warnings_about_others(&mut self) -> Vec<String> {
        let mut others = std::mem::take(&mut self.others);
        // `1.ans.download` and `1.in.statement` are only shown to contestants.
        others.retain(|file| !has_extension(file, "download") && !has_extension(file, "statement"));
        let metadata = self.reader.metadata;
        let mut warnings = Vec::new();
        if let Some(link) = others.iter().find(|file| !file.exists()) {
            warnings.push(broken_link_warning(link));
        }
        if !metadata.is_interactive {
            let is_unknown =
                |file: &&PathBuf| !CASE_NOTES.iter().any(|known| has_extension(file, known));
            let unknown = others.iter().filter(is_unknown);
            let unanswered = self.unanswered.iter().map(PathBuf::as_path);
            warnings.extend(unread_answer_warning(unknown, unanswered, "ans"));
        }
        let is_unread_settings = |file: &&PathBuf| {
            has_extension(file, "yml") || (metadata.is_legacy() && is_case_settings(file))
        };
        if let Some(file) = others.iter().find(is_unread_settings) {
            let file = display_path(file);
            let [legacy, modern] = groups::FILES;
            warnings.push(format!(
                "{file} is not read; a group's settings are in {legacy} or {modern}"
            ));
        }
        let unknown_naming =
            unknown_naming_warning(&others, self.inputs.iter().map(PathBuf::as_path), "ans");
        if let Some(case) = pair(self.root, others).cases.first() {
            let input = display_path(&case.input);
            warnings.push(format!("{input} is not judged; a case is named like 1.in and 1.ans"));
        } else {
            warnings.extend(unknown_naming);
        }
        warnings
    }
}

fn is_case_settings(file: &Path) -> bool {
    has_extension(file, "yaml") && exists(&file.with_extension("in"))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}
