//! Loads a folder that holds the `tools/` of one of AtCoder's heuristic contests.
//!
//! Its `vis` scores an output, its `gen` makes an input from a seed, and `in/` holds the cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, display_path};
use base::text::read_limited;
use model::{Bytes, Case, CaseData, Checker, Goal, Group, Protocol, Rules, Seconds};
use serde::Deserialize;

use crate::cases::search::{FoundCases, MAX_CASES, over_limit};
use crate::config::{LimitKeys, PROBLEM_FILE, ProblemFile, Settings, Site, read_toml};
use crate::listing::children;
use crate::loaded_problem::{Detection, LoadedProblem, rules_from};
use crate::misnamed::{CHECKERS, INTERACTORS, has_stem};
use crate::sources::find_by_stem;
use crate::target::Target;

const SCORER: &str = "tools/src/bin/vis.rs";
const GENERATOR: &str = "tools/src/bin/gen.rs";
const TESTER: &str = "tools/src/bin/tester.rs";
const INPUTS: &str = "tools/in";

/// Each row is a folder and the stem of a file in it, where contestants keep their solution.
const USUAL_SOLUTIONS: [(&str, &str); 4] =
    [("", "main"), ("src", "main"), ("src/bin", "a"), ("", "a")];

const ATCODER_MEMORY: Bytes = Bytes::mib(1024);

/// A folder with cases or a judging helper of its own is in the judge's own layout.
pub fn detect(folder: &Path) -> Detection {
    let is_own = |file: &PathBuf| {
        file.ends_with("cases") || has_stem(file, &CHECKERS) || has_stem(file, &INTERACTORS)
    };
    if folder.join(SCORER).is_file() && !children(folder).unwrap_or_default().iter().any(is_own) {
        Detection::Certain
    } else {
        Detection::No
    }
}

pub fn load(target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    let workspace = &*target.workspace;
    let folder = &target.path;
    refuse_interactive(folder)?;
    let file_path = folder.join(PROBLEM_FILE);
    let file = ProblemFile::read(&file_path)?;
    let site = workspace.site_of_problem(site, &file, &file_path)?;

    let limits = LimitKeys { memory: Some(ATCODER_MEMORY), ..LimitKeys::default() };
    let settings = workspace.settings_stack(file.settings(), site);
    let settings = settings.with_defaults(Settings { limits, ..Settings::default() });
    let has_time_limit = settings.merged().limits.time.is_some();
    let inputs = inputs_in(&folder.join(INPUTS), &rules_from(&settings));
    let mut loaded = LoadedProblem::new(target, site, settings, inputs.cases.map(Group::of_cases));
    loaded.cases_in = inputs_in;
    loaded.solution = match &file.solution {
        Some(path) => Ok(Some(paths::absolute(&folder.join(path)))),
        None => usual_solution(target).map(Some),
    };
    if !has_time_limit {
        loaded.guessed_time_limit = Some(format!(
            "tools/ states no time limit, so it is {}: set `limits.time` in {}",
            Seconds(loaded.problem.limits.time),
            display_path(&file_path)
        ));
    }

    loaded.score_by_helper(match file.score {
        Some(score) => score.goal,
        None => goal_of_pahcer(folder)?,
    });
    let problem = &mut loaded.problem;
    problem.url = file.url;
    problem.protocol = Protocol::Heuristic;
    problem.case_folder = Err(Error::at(folder, "the cases of this problem come from its tools")
        .help(format!("put another input in {INPUTS}/, as a .txt file")));
    let source = workspace.source(&folder.join(SCORER), None)?;
    problem.helpers.checker = Some(Checker { source, needs_answer: false });
    let generator = folder.join(GENERATOR);
    if generator.is_file() {
        problem.helpers.generator = workspace.source(&generator, None).map(Some);
    }
    Ok(loaded)
}

/// An interactive contest's tools have a tester, which their README explains. A contestant may
/// also have added a program of that name.
fn refuse_interactive(folder: &Path) -> Result<()> {
    let tester = folder.join(TESTER);
    if !tester.is_file() {
        return Ok(());
    }
    let readme = read_limited(&folder.join("tools/README.md"), Bytes::mib(1));
    if readme.is_ok_and(|text| memchr::memmem::find(&text, b"tester").is_none()) {
        return Ok(());
    }
    Err(Error::at(&tester, "an interactive heuristic contest is not supported")
        .help("run its tester as tools/README.md says, or write an interactor that gives points"))
}

/// Each `.txt` file in `folder` is an input, and none has an answer.
fn inputs_in(folder: &Path, rules: &Arc<Rules>) -> FoundCases {
    let as_case = |path: PathBuf| Case {
        name: base::escape::line(path.file_stem().unwrap_or_default().as_encoded_bytes()),
        input: CaseData::File(path),
        answer: None,
        rules: Arc::clone(rules),
    };
    let cases = children(folder).and_then(|mut files| {
        files.retain(|file| file.extension().is_some_and(|it| it == "txt") && file.is_file());
        match files.len() {
            0 => Err(Error::at(folder, "no inputs, such as 0000.txt, are here")
                .help("make them in tools/, with `cargo run --release --bin gen seeds.txt`")),
            1..=MAX_CASES => Ok(files.into_iter().map(as_case).collect()),
            _ => Err(over_limit(folder, format!("{MAX_CASES} cases"))),
        }
    });
    FoundCases { cases, hidden_paths: Vec::new(), warnings: Vec::new(), ignored: Vec::new() }
}

fn usual_solution(target: &Target) -> Result<PathBuf> {
    let workspace = &*target.workspace;
    if let Some(path) = target.shared.solutions.find(workspace, target.path_in_workspace())? {
        return Ok(path);
    }
    let mut secondary = None;
    for (folder, stem) in USUAL_SOLUTIONS {
        let files = children(&target.path.join(folder))?;
        match find_by_stem(workspace, &files, Path::new(stem))? {
            Some(path) if !workspace.is_secondary(&path) => return Ok(path),
            found => secondary = secondary.or(found),
        }
    }
    if let Some(path) = secondary {
        return Ok(path);
    }
    Err(Error::at(&target.path, "there is no main.* or src/main.* to judge").help(format!(
        "name the solution's file as the target, or as `solution` in {PROBLEM_FILE}"
    )))
}

/// pahcer is the usual runner for these contests, and its settings say which way is better.
fn goal_of_pahcer(folder: &Path) -> Result<Goal> {
    #[derive(Default, Deserialize)]
    struct Config {
        problem: Option<Problem>,
    }
    #[derive(Deserialize)]
    struct Problem {
        objective: Option<String>,
    }
    let config: Config = read_toml(&folder.join("pahcer_config.toml"))?;
    Ok(match config.problem.and_then(|problem| problem.objective).as_deref() {
        Some("Max") => Goal::Max,
        Some("Min") => Goal::Min,
        _ => Goal::Unstated,
    })
}
