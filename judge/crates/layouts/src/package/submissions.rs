//! The solutions under `submissions/`, and what keeps a solution from being judged rightly.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use base::error::Result;
use model::Verdict::{PresentationError, TimeLimit, WrongAnswer};
use model::{Bytes, Expectation, Skipped, Solution, Source};

use super::format::contents;
use super::programs::{self, Program, Programs};
use super::yaml::{self, Entries, FromYaml, Node};
use crate::lookalikes::dead_links;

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

/// The submissions that can be held to their folders' verdicts. The rest join `left_out`.
pub fn read(programs: &Programs<'_>, left_out: &mut Vec<Skipped>) -> Result<Vec<Solution>> {
    let top = programs.package.join("submissions");
    let overruled = overruled(&top.join(RULES_FILE), left_out)?;
    let declared = Expectation::FOLDERS.map(|it| (top.join(it.folder), it));
    let mut others = contents(&top)?;
    left_out.extend(dead_links(&others));
    others.retain(|path| declared.iter().all(|it| it.0 != *path) && !path.ends_with(RULES_FILE));
    let others = others.into_iter().map(|path| (path, Expectation::UNDECLARED));

    let mut solutions = Vec::new();
    for (folder, expectation) in declared.into_iter().chain(others) {
        let expectation =
            if programs.metadata.is_legacy() { legacy(expectation) } else { expectation };
        let is_stray = folder.is_file() && programs.workspace.language_of(&folder).is_some();
        for path in if is_stray { vec![folder] } else { contents(&folder)? } {
            let name = path.strip_prefix(&top).unwrap_or(&path);
            let program =
                if overruled.iter().any(|glob| name.ancestors().any(|it| matches(glob, it))) {
                    Err(format!("{RULES_FILE} has rules for it, and those are not supported"))
                } else {
                    submission(programs, &path, expectation)
                };
            match program {
                Ok(source) => solutions.push(Solution { source, expectation }),
                Err(reason) => {
                    left_out.push(Skipped { path, reason, expectation: Some(expectation) })
                }
            }
        }
    }
    Ok(solutions)
}

/// The legacy format lets a slow solution be wrong too, and one that crashes be anything.
fn legacy(expectation: Expectation) -> Expectation {
    let tolerated: &[_] = match expectation.folder {
        "time_limit_exceeded" => &[WrongAnswer, PresentationError],
        "run_time_error" => &[WrongAnswer, PresentationError, TimeLimit],
        _ => &[],
    };
    Expectation { tolerated, ..expectation }
}

fn submission(programs: &Programs<'_>, path: &Path, expectation: Expectation) -> Program {
    if expectation == Expectation::UNDECLARED {
        return Err("its folder declares no verdict".into());
    }
    let source = programs.without_constants(programs.plain(path)?)?;
    let has_own_verdicts = |file: &PathBuf| programs::read(file).contains("@EXPECTED_RESULTS@");
    if matches!(expectation.folder, "rejected" | "brute_force")
        && source.files().iter().any(has_own_verdicts)
    {
        return Err(
            "it declares its verdicts with @EXPECTED_RESULTS@, which is not supported".into()
        );
    }
    admit(programs, source)
}

/// Any solution, unless the package would not take it, or would add files to it.
pub fn admit(programs: &Programs<'_>, source: Source) -> Program {
    let code = if source.language.name == "python" { "python3" } else { &source.language.name };
    if programs.metadata.languages.as_ref().is_some_and(|all| {
        !all.iter().any(|it| it.starts_with(code) && is_variant(&it[code.len()..]))
    }) {
        return Err(format!("`languages` in problem.yaml does not allow {code}"));
    }
    let include = programs.package.join("include");
    if let Some(name) = [code, "default"].into_iter().find(|name| include.join(name).is_dir()) {
        return Err(format!("it would be built with include/{name}, which is not supported"));
    }
    let sizes = source.files().iter().filter_map(|file| Some(file.metadata().ok()?.len()));
    match (Bytes(sizes.sum()), programs.metadata.code_limit) {
        (size, Some(limit)) if size > limit => {
            Err(format!("its {size} are over the package's limit of {limit}"))
        }
        _ => Ok(source),
    }
}

/// What may follow a language's code, for the same language with a library.
fn is_variant(suffix: &str) -> bool {
    matches!(suffix, "" | "gmp" | "algs4" | "numpy")
}

/// The globs under which the file says more than who wrote a submission.
fn overruled(path: &Path, left_out: &mut Vec<Skipped>) -> Result<Vec<Rc<str>>> {
    let mut globs = Vec::new();
    for (glob, rules) in yaml::read::<Entries<SubmissionRules>>(path)? {
        if let SubmissionRules::Unsupported = rules.get()? {
            globs.push(glob);
        }
    }
    left_out.extend(
        (!globs.is_empty()).then(|| Skipped::part(path.to_owned(), "its rules are not supported")),
    );
    Ok(globs)
}

/// Errs towards a match: braces stand for anything, and a glob that cannot be read matches all.
fn matches(glob: &str, name: &Path) -> bool {
    let loose = match (glob.find('{'), glob.rfind('}')) {
        (Some(open), Some(close)) => format!("{}*{}", &glob[..open], &glob[close + 1..]),
        _ => glob.to_owned(),
    };
    glob::Pattern::new(loose.trim_end_matches('/'))
        .map_or(true, |pattern| pattern.matches_path(name))
}
