//! Turns a target into a request. This is the one place where the command line's overrides apply.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::Result;
use base::paths::{RealPath, folder_of};
use model::{
    Case, CaseDestination, CasePoints, CaseSearch, Comparison, Grading, Group, LoadFailure, Loaded,
    Problem, Protocol, Request, Rules, ScoreRule, SolutionScope, Source, TimeLimitSource,
};

use crate::cases::search::FoundCases;
use crate::cases::{codingame, filter};
use crate::config::{Settings, SettingsStack};
use crate::finder::TargetResult;
use crate::loaded_problem::LoadedProblem;
use crate::target::{Target, TargetKind};
use crate::{misnamed, table};

/// What the command line changes about every problem that it names. Paths are absolute.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub settings: Settings,
    pub site: Option<String>,
    pub solution: Option<PathBuf>,
    /// A folder, or CodinGame's JSON, whose cases replace the problem's.
    pub cases: Option<PathBuf>,
    /// Globs that select cases by name. If there are none, every case is selected.
    pub only: Vec<String>,
}

/// Like [`load`], but a failure carries the target's name, so that it can be listed among others.
pub fn load_found(found: &TargetResult, overrides: &Overrides) -> Loaded {
    let target = found.as_ref().map_err(LoadFailure::clone)?;
    load(target, overrides).map_err(|error| LoadFailure { name: target.name(), error })
}

/// Makes the request to judge the user's solution to `target`.
pub fn load(target: &Target, overrides: &Overrides) -> Result<Request> {
    let site_named =
        |name: &Option<String>| name.as_deref().map(|name| target.workspace.site(name)).transpose();
    let layout = table::layout_of(&target.path)?;
    let loaded = (layout.load)(target, site_named(&overrides.site)?)?;
    let site = site_named(&loaded.problem.site)?;

    let solution_path = match overrides.solution.as_ref().or(target.source.as_ref()) {
        Some(path) => Ok(Some(path.clone())),
        None => loaded.solution.clone(),
    };
    let named_after = solution_path.clone().ok().flatten().unwrap_or_else(|| target.path.clone());
    let solution = solution_path
        .and_then(|path| path.map(|path| (layout.solution)(target, &path, site)).transpose());

    let ChosenCases { cases, hidden_paths, mut warnings, ignored, case_search } =
        choose_cases(&loaded, replacement(target, &loaded, &named_after, overrides)?, overrides);
    let default_rules =
        overridden_rules(&loaded, &loaded.problem.default_rules, overrides.settings);
    let LoadedProblem { problem, settings, other_files, .. } = loaded;
    warnings.extend(loaded.warnings);
    if overrides.settings.limits.time.is_none() {
        warnings.extend(loaded.guessed_time_limit);
    }
    if has_unchecked_answers(&problem, &cases) {
        let name = &problem.name;
        warnings
            .push(format!("{name} has no checker, so only its interactor reads the answer files"));
    }
    if let Some(mut files) = other_files {
        files.extend(ignored);
        files.retain(|file| !solution.iter().flatten().any(|source| source.path == *file));
        warnings.extend(misnamed::unused_helpers(&problem, &files));
    }

    let is_inferred = problem.time_inference.is_some() && overrides.settings.limits.time.is_none();
    Ok(Request {
        problem: Arc::new(problem),
        solution,
        solutions: SolutionScope::One,
        validates_inputs: false,
        cases,
        default_rules,
        is_partial: !overrides.only.is_empty(),
        case_search,
        first_case: None,
        hidden_paths,
        limits: settings.with_overrides(overrides.settings).merged().limits(),
        time_limit: if is_inferred { TimeLimitSource::Inferred } else { TimeLimitSource::Given },
        warnings,
    })
}

/// Loads the file at `path` as one more solution to `problem`, which was loaded from `target`.
pub fn load_solution(target: &Target, problem: &Problem, path: &Path) -> Result<Source> {
    let site = problem.site.as_deref().map(|name| target.workspace.site(name)).transpose()?;
    (table::layout_of(&target.path)?.solution)(target, path, site)
}

struct ChosenCases {
    cases: Result<Group>,
    hidden_paths: Vec<PathBuf>,
    warnings: Vec<String>,
    /// The files in the `--cases` folder that are part of no case.
    ignored: Vec<PathBuf>,
    case_search: Option<CaseSearch>,
}

type Replacement = Option<(FoundCases, Option<CaseSearch>)>;

/// The cases that take the place of the problem's own, if any do. A loose source has already been
/// given those that bear its name.
fn replacement(
    target: &Target,
    loaded: &LoadedProblem,
    source: &Path,
    overrides: &Overrides,
) -> Result<Replacement> {
    let Problem { default_rules: rules, case_folder, .. } = &loaded.problem;
    if let Some(path) = &overrides.cases {
        let found = if codingame::is_json(path) {
            codingame::find(path, rules)
        } else {
            (loaded.cases_in)(path, rules)
        };
        return Ok(Some((found, None)));
    }
    let has_none = matches!(case_folder, Ok(CaseDestination::Folder(own)) if !own.exists())
        && !loaded.problem.task.is_game();
    if target.kind != TargetKind::Folder || !(has_none || target.shared.find_cases.is_some()) {
        return Ok(None);
    }
    let mut replacement = None;
    for name in [&target.path, source] {
        replacement = target.cases_apart(name, rules)?;
        match (&mut replacement, target.nothing_found_error(name)) {
            (Some((found, _)), Some(error)) if found.is_empty() => found.cases = Err(error),
            _ => break,
        }
    }
    Ok(replacement)
}

fn choose_cases(
    loaded: &LoadedProblem,
    replacement: Replacement,
    overrides: &Overrides,
) -> ChosenCases {
    let problem = &loaded.problem;
    let mut chosen = match replacement {
        None => ChosenCases {
            cases: problem.cases.clone(),
            hidden_paths: problem.hidden_paths.clone(),
            warnings: loaded.case_warnings.clone(),
            ignored: Vec::new(),
            case_search: loaded.case_search.clone(),
        },
        Some((found, case_search)) => ChosenCases {
            cases: found.cases.map(|cases| with_own_rules(problem, cases)),
            hidden_paths: [found.hidden_paths, problem.hidden_paths.clone()].concat(),
            warnings: found.warnings,
            ignored: found.ignored,
            case_search,
        },
    };
    if let (Some(goal), Ok(root)) = (problem.goal, &mut chosen.cases)
        && problem.default_rules.points == CasePoints::Awarded
    {
        root.grading = Grading::scoring(ScoreRule::Total(goal));
    }
    if !overrides.only.is_empty() {
        chosen.cases = chosen.cases.and_then(|root| filter::select(&root, &overrides.only));
    }
    if overrides.settings.compare.is_set() {
        let mut override_case = |case: &Case| {
            let rules = overridden_rules(loaded, &case.rules, overrides.settings);
            Some(Case { rules, ..case.clone() })
        };
        chosen.cases = chosen.cases.map(|root| root.filter_map(&mut override_case));
    }
    chosen
}

/// Groups the cases of `--cases`. Any that is one of the problem's own keeps its rules.
fn with_own_rules(problem: &Problem, mut cases: Vec<Case>) -> Group {
    // Only the folder is resolved, since one input may be linked into groups with different rules.
    let real_input = |case: &Case| {
        let input = case.input.path()?;
        Some(folder_of(input).real_path().ok()?.join(input.file_name()?))
    };
    let own_cases = problem.cases.iter().flat_map(Group::cases);
    let own_rules: HashMap<PathBuf, &Arc<Rules>> = own_cases
        .filter(|case| !Arc::ptr_eq(&case.rules, &problem.default_rules))
        .filter_map(|case| Some((real_input(case)?, &case.rules)))
        .collect();
    if !own_rules.is_empty() {
        for case in &mut cases {
            if let Some(rules) = real_input(case).and_then(|input| own_rules.get(&input)) {
                case.rules = Arc::clone(rules);
            }
        }
    }
    Group::of_cases(cases)
}

fn overridden_rules(loaded: &LoadedProblem, own: &Arc<Rules>, flags: Settings) -> Arc<Rules> {
    if !flags.compare.is_set() {
        return Arc::clone(own);
    }
    let comparison = overridden_comparison(loaded, own.comparison, flags);
    Arc::new(Rules { comparison, ..Rules::clone(own) })
}

/// Applies the command line's `flags` to a case's `own` comparison.
fn overridden_comparison(loaded: &LoadedProblem, own: Comparison, flags: Settings) -> Comparison {
    let below = if loaded.cases_set_comparison {
        &SettingsStack::of([Settings { compare: own.into(), ..Settings::default() }])
    } else {
        &loaded.settings
    };
    below.with_overrides(flags).merged().comparison()
}

/// In testlib's protocol the checker reads the answer, and an interactor rarely does.
fn has_unchecked_answers(problem: &Problem, cases: &Result<Group>) -> bool {
    problem.task.is_interactive()
        && problem.protocol == Protocol::Testlib
        && problem.helpers.checker.is_none()
        && cases.iter().flat_map(Group::cases).any(|case| case.answer.is_some())
}
