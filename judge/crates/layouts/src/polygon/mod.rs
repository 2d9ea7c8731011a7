//! Loads a package of Polygon, in which Codeforces' problems are prepared.

mod grader;
mod programs;
mod test_set;
mod xml;

use std::path::Path;

use base::error::Result;
use base::paths::{RealPath, is_file_name};
use model::{Bytes, Checker, Goal, Group, Source, Task};

use self::test_set::TestSet;
use self::xml::Element;
use crate::config::{LimitKeys, PROBLEM_FILE, Settings, Site};
use crate::loaded_problem::{Detection, LoadedProblem, no_place_for_cases, rules_from};
use crate::sources;
use crate::target::Target;

const FILE: &str = "problem.xml";

pub fn detect(folder: &Path) -> Detection {
    let has = |name| folder.join(name).exists();
    if has(FILE) && !has(PROBLEM_FILE) && !has("cases") {
        Detection::Certain
    } else {
        Detection::No
    }
}

pub fn load(target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    xml::read(&target.path.join(FILE), |root| load_from(root, target, site))
}

fn load_from(root: Element<'_>, target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    let workspace = &*target.workspace;
    let judging = root.one("judging")?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(judging.unsupported("this problem runs a solution more than once"));
    }
    let (element, warnings) = test_set_to_judge(judging)?;

    let load_all = |path| -> Result<Vec<_>> {
        root.all(path).into_iter().map(|it| programs::load(workspace, it)).collect()
    };
    let validators = load_all("assets/validators/validator")?;
    let settings = workspace
        .settings_stack(Settings { limits: limits_of(element)?, ..Settings::default() }, site);
    let rules = &rules_from(&settings);
    let gives_percentages =
        judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let tests = TestSet {
        workspace,
        problem: root,
        element,
        rules,
        validators: &validators,
        gives_percentages,
    };
    let mut loaded = LoadedProblem::new(target, site, settings, tests.read());
    loaded.solution = target.shared.solutions.find(workspace, target.path_in_workspace());
    loaded.case_warnings = warnings;

    let problem = &mut loaded.problem;
    problem.goal = tests.has_points().then_some(Goal::Max);
    problem.case_folder = Err(no_place_for_cases(&target.path));
    problem.hidden_paths = Vec::from_iter(target.path.join("tests").real_path());
    let source = programs::load(workspace, root.one("assets/checker")?)?;
    problem.helpers.checker = Some(Checker { source, needs_answer: true });
    problem.helpers.validators = validators;
    if let Some(interactor) = load_all("assets/interactor")?.pop() {
        problem.task = Task::Interactive { interactor };
    } else {
        problem.io.input_file = stream_file(judging, "input-file", "stdin")?;
        problem.io.output_file = stream_file(judging, "output-file", "stdout")?;
    }
    let no_cases = Group::default();
    let cases = problem.cases.as_ref().unwrap_or(&no_cases);
    problem.alternatives = programs::solutions(workspace, root, cases, &mut problem.skipped);
    problem.skips_missing_languages = true;
    Ok(loaded)
}

/// A solution of the user's is built with the package's grader too.
pub fn solution(target: &Target, path: &Path, site: Option<&Site>) -> Result<Source> {
    let source = sources::load_source(&target.workspace, path, site)?;
    xml::read(&target.path.join(FILE), |root| grader::linked(root, source))
}

/// Returns the test set `tests`, or else the only one, with a warning for each other that has tests.
fn test_set_to_judge(judging: Element<'_>) -> Result<(Element<'_>, Vec<String>)> {
    let mut others = judging.all("testset");
    let Some(index) = others.iter().position(|it| it.attribute("name") == Some("tests")) else {
        if others.len() > 1 {
            return Err(judging.unsupported("there are several test sets, and none is `tests`"));
        }
        return Ok((judging.one("testset")?, Vec::new()));
    };
    let judged = others.remove(index);
    others.retain(|other| !other.all("tests/test").is_empty());
    let warning = |other: Element<'_>| {
        let name = other.attribute("name").unwrap_or_default();
        other.error(format!("the test set `{name}` is not judged; only `tests` is")).message
    };
    Ok((judged, others.into_iter().map(warning).collect()))
}

fn limits_of(test_set: Element<'_>) -> Result<LimitKeys> {
    let [time, memory] = [test_set.one("time-limit")?, test_set.one("memory-limit")?];
    let bytes: u64 = memory.parse(memory.text())?;
    Ok(LimitKeys {
        time: Some(time.parse(&format!("{} ms", time.text()))?),
        memory: Some(memory.parse::<Bytes>(&format!("{} KiB", bytes >> 10))?),
        ..LimitKeys::default()
    })
}

/// The file that takes the place of the `standard` stream, if one does.
fn stream_file(judging: Element<'_>, key: &str, standard: &str) -> Result<Option<String>> {
    match judging.attribute(key).filter(|name| *name != standard) {
        Some(name) if !is_file_name(name) => {
            Err(judging.error(format!("`{key}` is not a file's name")))
        }
        name => Ok(name.map(Into::into)),
    }
}
