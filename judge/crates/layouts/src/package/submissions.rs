//! Loads the solutions under `submissions/`, each with the verdict that its folder declares.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use base::error::Result;
use model::Verdict::{PresentationError, TimeLimit, WrongAnswer};
use model::{Expectation, Skipped, Solution};

use super::format::contents;
use super::programs::{self, ProgramLoader, ProgramResult};
use super::restrictions;
use crate::misnamed::broken_links;
use crate::yaml::{self, Entries, FromYaml, Node};

const RULES_FILE: &str = "submissions.yaml";

/// These keys of `submissions.yaml` only describe a submission, so they can be ignored.
const DESCRIPTIVE_KEYS: [&str; 2] = ["authors", "model_solution"];

/// What `submissions.yaml` says about the submissions that match one glob.
enum SubmissionRules {
    Descriptive,
    Unsupported,
}

impl FromYaml for SubmissionRules {
    fn from_yaml(node: &Node) -> Result<Self> {
        if node.entries()?.iter().all(|(key, _)| DESCRIPTIVE_KEYS.contains(&key.as_ref())) {
            Ok(Self::Descriptive)
        } else {
            Ok(Self::Unsupported)
        }
    }
}

/// Returns the submissions that can be judged, and adds the rest to `skipped`.
pub fn read(programs: &ProgramLoader<'_>, skipped: &mut Vec<Skipped>) -> Result<Vec<Solution>> {
    let root = programs.package.join("submissions");
    let rules_path = root.join(RULES_FILE);
    let unsupported_globs = globs_with_unsupported_rules(&rules_path)?;
    if !unsupported_globs.is_empty() {
        skipped.push(Skipped::part(rules_path, "its rules are not supported"));
    }
    let children = contents(&root)?;
    skipped.extend(broken_links(&children));

    let mut solutions = Vec::new();
    for (folder, mut expectation) in folders_with_expectations(&root, children) {
        if programs.metadata.is_legacy() {
            expectation = legacy_expectation(expectation);
        }
        let is_source_file = folder.is_file() && programs.workspace.language_of(&folder).is_some();
        let paths = if is_source_file { vec![folder] } else { contents(&folder)? };
        for path in paths {
            let name = path.strip_prefix(&root).unwrap_or(&path);
            let program = if unsupported_globs.iter().any(|glob| may_match(glob, name)) {
                Err(format!("{RULES_FILE} has rules for it, and those are not supported"))
            } else {
                load_submission(programs, &path, expectation)
            };
            match program {
                Ok(source) => solutions.push(Solution { source, expectation }),
                Err(reason) => {
                    skipped.push(Skipped { path, reason, expectation: Some(expectation) })
                }
            }
        }
    }
    Ok(solutions)
}

/// Lists the folders that declare a verdict, followed by the other `children` of `root`.
fn folders_with_expectations(root: &Path, children: Vec<PathBuf>) -> Vec<(PathBuf, Expectation)> {
    let declared =
        Expectation::FOLDERS.map(|expectation| (root.join(expectation.folder), expectation));
    let mut folders = declared.to_vec();
    for child in children {
        let is_declared = declared.iter().any(|(folder, _)| *folder == child);
        if !is_declared && !child.ends_with(RULES_FILE) {
            folders.push((child, Expectation::UNDECLARED));
        }
    }
    folders
}

/// The legacy format lets a slow solution be wrong too, and one that crashes be wrong or slow.
fn legacy_expectation(expectation: Expectation) -> Expectation {
    let tolerated: &[_] = match expectation.folder {
        "time_limit_exceeded" => &[WrongAnswer, PresentationError],
        "run_time_error" => &[WrongAnswer, PresentationError, TimeLimit],
        _ => &[],
    };
    Expectation { tolerated, ..expectation }
}

fn load_submission(
    programs: &ProgramLoader<'_>,
    path: &Path,
    expectation: Expectation,
) -> ProgramResult {
    if expectation == Expectation::UNDECLARED {
        return Err("its folder declares no verdict".into());
    }
    let source = programs.without_constants(programs.load(path)?)?;
    let has_own_verdicts =
        |file: &PathBuf| programs::read_source(file).contains("@EXPECTED_RESULTS@");
    if matches!(expectation.folder, "rejected" | "brute_force")
        && source.files().iter().any(has_own_verdicts)
    {
        return Err(
            "it declares its verdicts with @EXPECTED_RESULTS@, which is not supported".into()
        );
    }
    restrictions::check(programs, source)
}

fn globs_with_unsupported_rules(rules_path: &Path) -> Result<Vec<Rc<str>>> {
    let mut globs = Vec::new();
    for (glob, rules) in yaml::read::<Entries<SubmissionRules>>(rules_path)? {
        if let SubmissionRules::Unsupported = rules.get()? {
            globs.push(glob);
        }
    }
    Ok(globs)
}

/// Whether `glob` could match `name` or a folder above it. The test errs towards a match: braces
/// match anything, and so does an invalid glob.
fn may_match(glob: &str, name: &Path) -> bool {
    let without_braces = match (glob.find('{'), glob.rfind('}')) {
        (Some(open), Some(close)) => format!("{}*{}", &glob[..open], &glob[close + 1..]),
        _ => glob.to_owned(),
    };
    match glob::Pattern::new(without_braces.trim_end_matches('/')) {
        Ok(pattern) => name.ancestors().any(|path| pattern.matches_path(path)),
        Err(_) => true,
    }
}
