//! Turns a target into a request. This is the one place where the command line's overrides apply.

use std::path::PathBuf;
use std::sync::Arc;

use base::error::Result;
use model::{
    Case, Comparison, Group, LoadFailure, Loaded, Problem, Protocol, Request, Rules, Solutions,
    TimeLimit,
};

use crate::cases::{filter, search};
use crate::config::{Settings, SettingsStack};
use crate::description::Description;
use crate::finder::Found;
use crate::target::Target;
use crate::{misnamed, table};

/// What the command line changes about every problem that it names. Paths are absolute.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub settings: Settings,
    pub site: Option<String>,
    pub solution: Option<PathBuf>,
    /// A folder whose cases replace the problem's.
    pub cases: Option<PathBuf>,
    /// Globs that select cases by name. If there are none, every case is selected.
    pub only: Vec<String>,
}

/// Like [`load`], but a failure carries the target's name, so that it can be listed among others.
pub fn load_found(found: &Found, overrides: &Overrides) -> Loaded {
    let target = found.as_ref().map_err(LoadFailure::clone)?;
    load(target, overrides).map_err(|error| LoadFailure { name: target.name(), error })
}

/// Makes the request to judge the user's solution to `target`.
pub fn load(target: &Target, overrides: &Overrides) -> Result<Request> {
    let site_named =
        |name: &Option<String>| name.as_deref().map(|name| target.workspace.site(name)).transpose();
    let layout = table::layout_of(&target.path)?;
    let description = (layout.load)(target, site_named(&overrides.site)?)?;
    let site = site_named(&description.problem.site)?;

    let solution_path = match overrides.solution.as_ref().or(target.source.as_ref()) {
        Some(path) => Ok(Some(path.clone())),
        None => description.solution.clone(),
    };
    let solution = solution_path
        .and_then(|path| path.map(|path| (layout.solution)(target, &path, site)).transpose());

    let ChosenCases { cases, secrets, mut warnings, ignored } =
        choose_cases(&description, overrides);
    let Description { problem, settings, other_files, .. } = description;
    warnings.extend(description.warnings);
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
        solutions: Solutions::One,
        validates_inputs: false,
        cases,
        first_case: None,
        secrets,
        limits: settings.with_overrides(overrides.settings).merged().limits(),
        time_limit: if is_inferred { TimeLimit::Inferred } else { TimeLimit::Given },
        warnings,
    })
}

struct ChosenCases {
    cases: Result<Group>,
    secrets: Vec<PathBuf>,
    warnings: Vec<String>,
    /// The files in the `--cases` folder that are part of no case.
    ignored: Vec<PathBuf>,
}

fn choose_cases(description: &Description, overrides: &Overrides) -> ChosenCases {
    let problem = &description.problem;
    let mut chosen = match &overrides.cases {
        None => ChosenCases {
            cases: problem.cases.clone(),
            secrets: problem.secrets.clone(),
            warnings: description.case_warnings.clone(),
            ignored: Vec::new(),
        },
        Some(folder) => {
            let found = search::find(folder, &problem.default_rules);
            ChosenCases {
                cases: found.cases.map(Group::of_cases),
                secrets: [found.secrets, problem.secrets.clone()].concat(),
                warnings: found.warnings,
                ignored: found.ignored,
            }
        }
    };
    if !overrides.only.is_empty() {
        chosen.cases = chosen.cases.and_then(|root| filter::select(&root, &overrides.only));
    }
    if overrides.settings.compare.is_set() {
        let mut override_case = |case: &Case| {
            let comparison =
                overridden_comparison(description, case.rules.comparison, overrides.settings);
            let rules = Arc::new(Rules { comparison, ..Rules::clone(&case.rules) });
            Some(Case { rules, ..case.clone() })
        };
        chosen.cases = chosen.cases.map(|root| root.filter_map(&mut override_case));
    }
    chosen
}

/// Applies the command line's `flags` to a case's `own` comparison.
fn overridden_comparison(
    description: &Description,
    own: Comparison,
    flags: Settings,
) -> Comparison {
    let below = if description.cases_set_comparison {
        &SettingsStack::of([Settings { compare: own.into(), ..Settings::default() }])
    } else {
        &description.settings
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
