//! Loads the solutions under `submissions/`, each with what it must get.

use std::path::{Path, PathBuf};

use base::error::Result;
use base::escape;
use model::{Expectation, Group, Skipped, Solution, Source, TimedSolution};

use super::assembly::with_included_files;
use super::expectations::{self, Declared, PARTIALLY_ACCEPTED};
use super::format::contents;
use super::programs::{ProgramLoader, ProgramResult};
use super::restrictions::{self, is_same_language, language_code};
use super::submission_rules::{self, Rule};
use crate::misnamed::broken_links;

#[derive(Default)]
pub struct Submissions {
    pub solutions: Vec<Solution>,
    /// These are the runs from which a time limit would be inferred.
    pub timed: Vec<TimedSolution>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
}

pub fn read(programs: &ProgramLoader<'_>, cases: &Group) -> Result<Submissions> {
    let root = programs.package.join("submissions");
    let mut all = Submissions::default();
    let rules =
        submission_rules::read(&root.join(submission_rules::FILE), cases, &mut all.warnings)?;
    let children = contents(&root)?;
    all.skipped.extend(broken_links(&children));

    for (folder, usual) in folders_with_expectations(&root, children) {
        let is_source_file = folder.is_file() && programs.workspace.language_of(&folder).is_some();
        let paths = if is_source_file { vec![folder] } else { contents(&folder)? };
        for path in paths {
            let name = path.strip_prefix(&root).unwrap_or(&path);
            let rules = Vec::from_iter(rules.iter().filter(|rule| rule.glob.covers(name)));
            let submission = load(programs, &path, &rules).and_then(|source| {
                Ok((
                    expectations::declared(programs.metadata, cases, &source, usual, &rules)?,
                    source,
                ))
            });
            match submission {
                Ok((declared, source)) => all.add(source, declared),
                Err(reason) => all.skipped.push(Skipped { path, reason, expectation: Some(usual) }),
            }
        }
    }
    Ok(all)
}

impl Submissions {
    fn add(&mut self, source: Source, Declared { expectation, demands, timed_cases }: Declared) {
        let solution = Solution { source, expectation, demands };
        if !timed_cases.is_empty() {
            self.timed.push(TimedSolution { solution: solution.clone(), cases: timed_cases });
        }
        self.solutions.push(solution);
    }
}

/// Lists the folders that declare a verdict, followed by the other `children` of `root`.
fn folders_with_expectations(root: &Path, children: Vec<PathBuf>) -> Vec<(PathBuf, Expectation)> {
    let mut declared = Expectation::FOLDERS.to_vec();
    declared.insert(1, PARTIALLY_ACCEPTED);
    let mut folders = Vec::from_iter(declared.iter().map(|&it| (root.join(it.folder), it)));
    for child in children {
        let is_declared = declared.iter().any(|it| child.ends_with(it.folder));
        if !is_declared && !child.ends_with(submission_rules::FILE) {
            folders.push((child, Expectation::UNDECLARED));
        }
    }
    folders
}

fn load(programs: &ProgramLoader<'_>, path: &Path, rules: &[&Rule]) -> ProgramResult {
    let entry_point = rules.iter().find_map(|rule| rule.entry_point.as_deref());
    let source = programs.load_starting_at(path, entry_point)?;
    if let Some(stated) = rules.iter().find_map(|rule| rule.language.as_deref())
        && !is_same_language(stated, language_code(&source))
    {
        let stated = escape::line(stated.as_bytes());
        return Err(format!("it is in `{stated}`, which its extension does not stand for here"));
    }
    with_included_files(programs, restrictions::check(programs, source)?, true)
}
