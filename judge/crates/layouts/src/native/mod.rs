//! Loads the judge's own layout: a folder with `cases/`, `problem.toml` and helper programs.

mod alternatives;
mod game;

use std::path::{Path, PathBuf};
use std::time::Duration;

use base::error::{Error, Result};
use base::paths;
use model::{Checker, Group, Helpers, Role, Seconds, Source, Task};

use crate::cases::search::{self, FoundCases};
use crate::config::{PROBLEM_FILE, ProblemFile, Settings, Site, Workspace};
use crate::loaded_problem::{Detection, LoadedProblem, rules_from};
use crate::target::Target;
use crate::{listing, misnamed, package, sources};

const CASES: &str = "cases";

/// Where the judge or a referee limits each turn, this is the default for all of them together.
const TIME_FOR_ALL_TURNS: Seconds = Seconds(Duration::from_secs(30));

pub fn detect(folder: &Path) -> Detection {
    if paths::exists(&folder.join(PROBLEM_FILE)) {
        Detection::Certain
    } else if folder.join(CASES).is_dir() {
        Detection::Plausible
    } else {
        Detection::No
    }
}

pub fn load(target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    let workspace = &*target.workspace;
    let folder = &target.path;
    let file_path = folder.join(PROBLEM_FILE);
    let file = ProblemFile::read(&file_path)?;
    let site = workspace.site_of_problem(site, &file, &file_path)?;

    let files = listing::children(folder)?;
    if let Some(misnamed_file) = misnamed::settings_file(&files)
        && !file_path.exists()
    {
        let error = Error::at(misnamed_file, "the settings in this file would be ignored");
        return Err(error.help(format!("rename it to {PROBLEM_FILE}")));
    }
    let has_cases = || !listing::children(&folder.join(CASES)).is_ok_and(|it| it.is_empty());
    let (task, helpers) = read_helpers(workspace, &files, &file, &file_path, has_cases)?;

    let mut settings = workspace.settings_stack(file.settings(), site);
    if task.is_game() || (task.is_interactive() && settings.merged().limits.turn.is_some()) {
        let mut defaults = Settings::default();
        defaults.limits.time = Some(TIME_FOR_ALL_TURNS);
        settings = settings.with_defaults(defaults);
    }
    let found = if task.is_game() && !has_cases() {
        FoundCases::of(Ok(game::default_cases(&rules_from(&settings))))
    } else {
        search::find(&folder.join(CASES), &rules_from(&settings))
    };
    let mut loaded = LoadedProblem::new(target, site, settings, found.cases.map(Group::of_cases));
    let solution = match &file.solution {
        Some(path) => Ok(paths::absolute(&folder.join(path))),
        None => target.shared.solutions.require(workspace, target.path_in_workspace()),
    };

    if let Some(score) = file.score {
        loaded.score_by_helper(score.goal);
    }
    let problem = &mut loaded.problem;
    problem.url = file.url;
    problem.io.raw = file.io.raw;
    problem.io.endless = file.io.endless.unwrap_or(problem.io.endless);
    problem.io.input_file = file.io.input_file;
    problem.io.output_file = file.io.output_file;
    problem.hidden_paths = found.hidden_paths;
    problem.task = task;
    problem.helpers = helpers;
    problem.skipped.extend(alternatives::misplaced(&files));
    problem.alternatives = alternatives::read(workspace, folder, site, &mut problem.skipped);

    let nearby = misnamed::nearby(folder, &[CASES, alternatives::FOLDER]);
    loaded.case_warnings = [found.warnings, cases_elsewhere(folder, &files, &nearby)].concat();
    let mut other_files = [files, nearby, found.ignored].concat();
    other_files.retain(|file| !solution.iter().chain(&target.source).any(|own| own == file));
    if problem.helpers.validators.is_empty() {
        problem.skipped.extend(misnamed::unused_validator(&other_files));
    }
    if package::is_package(folder) {
        let name = &problem.name;
        let warning = format!("{name} has a {PROBLEM_FILE}, so it is not read as a package");
        loaded.warnings.push(warning);
    }
    Ok(LoadedProblem { solution: solution.map(Some), other_files: Some(other_files), ..loaded })
}

/// Finds the helpers among the folder's `files`, and checks that the settings suit them.
fn read_helpers(
    workspace: &Workspace,
    files: &[PathBuf],
    settings: &ProblemFile,
    settings_path: &Path,
    has_cases: impl Fn() -> bool,
) -> Result<(Task, Helpers)> {
    let helper = |role: Role| -> Result<Option<Source>> {
        let path = sources::find_by_stem(workspace, files, Path::new(role.name()))?;
        path.map(|path| workspace.source(&path, None)).transpose()
    };
    let (interactor, checker) = (helper(Role::Interactor)?, helper(Role::Checker)?);
    let other_judge = interactor.as_ref().or(checker.as_ref());
    let task = if settings.game.is_some() {
        if let Some(other) = other_judge {
            let error = Error::at(&other.path, "only the referee judges a game");
            return Err(error.help("remove this helper, or [game]"));
        }
        game::task(helper(Role::Referee)?, settings, settings_path)?
    } else if let Some(interactor) = interactor {
        Task::Interactive { interactor }
    } else if other_judge.is_none()
        && let Ok(Some(referee)) = helper(Role::Referee)
        // A problem with cases may keep a file of this name for some other use.
        && !has_cases()
    {
        game::task(Some(referee), settings, settings_path)?
    } else {
        Task::Batch
    };
    let names_files = settings.io.input_file.is_some() || settings.io.output_file.is_some();
    if !matches!(task, Task::Batch) && names_files {
        let error = Error::at(settings_path, "an interactive problem uses the standard streams");
        return Err(error.help("remove `input_file` and `output_file`"));
    }
    let has_turns =
        settings.io.endless == Some(true) || settings.settings().limits().turns.is_set();
    if has_turns && matches!(task, Task::Batch) {
        let error =
            Error::at(settings_path, "it describes turns, but the folder has no interactor");
        return Err(error.help("add one, or remove `endless`, `turn` and `first_turn`"));
    }
    let needs_answer = settings.checker.needs_answer;
    let is_scored = settings.score.is_some();
    let checker =
        checker.map(|source| Checker { source, needs_answer: needs_answer.unwrap_or(!is_scored) });
    if is_scored && checker.is_none() && !task.is_interactive() {
        let error = Error::at(settings_path, "[score] is set, but nothing gives points");
        return Err(error.help("add a checker or an interactor, or remove [score]"));
    }
    if checker.is_none() && needs_answer.is_some() {
        let error = Error::at(settings_path, "[checker] is set, but the folder has no checker");
        return Err(error.help("add one, such as checker.rs, or remove [checker]"));
    }
    let helpers = Helpers {
        checker,
        grader: None,
        validators: Vec::from_iter(helper(Role::Validator)?),
        generator: helper(Role::Generator),
        brute: helper(Role::Brute),
        picture: helper(Role::Picture),
    };
    Ok((task, helpers))
}

/// Warns of cases outside `cases/`: of whole folders of them, or else of a single one.
fn cases_elsewhere(folder: &Path, files: &[PathBuf], nearby: &[PathBuf]) -> Vec<String> {
    let used = folder.join(CASES);
    let mut warnings = misnamed::other_case_folders(files, &used);
    if warnings.is_empty() {
        warnings.extend(misnamed::misplaced_case(folder, nearby, &used));
    }
    warnings
}
