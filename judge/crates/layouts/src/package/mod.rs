//! Loads ICPC and Kattis problem packages, in the legacy format or in version 2025-09.

mod assembly;
mod constants;
mod data;
mod domjudge;
mod expectations;
mod flags;
mod format;
mod generators;
mod globs;
mod group_file;
mod groups;
mod legacy_scoring;
mod metadata;
mod programs;
mod restrictions;
mod scoring;
mod submission_rules;
mod submissions;
mod unused;

use std::path::Path;
use std::time::Duration;

use base::error::{Error, Result};
use base::paths;
use model::{Bytes, Checker, Comparison, Group, Protocol, Seconds, Source, Task, TimeInference};

use self::groups::SettingsReader;
use self::metadata::Metadata;
use self::programs::ProgramLoader;
use crate::config::{LimitKeys, PROBLEM_FILE, Settings, Site};
use crate::loaded_problem::{Detection, LoadedProblem, no_place_for_cases};
use crate::sources;
use crate::target::Target;

/// The format's typical limits, which apply where no other setting does.
const TYPICAL_LIMITS: LimitKeys = LimitKeys {
    turn: None,
    first_turn: None,
    time: None,
    memory: Some(Bytes::mib(2048)),
    output: Some(Bytes::mib(8)),
    helper_time: Some(Seconds(Duration::from_secs(60))),
    helper_memory: None,
    build_time: None,
};

pub fn is_package(folder: &Path) -> bool {
    let files = [metadata::FILE, domjudge::INI_FILE];
    files.iter().any(|name| paths::exists(&folder.join(name)))
}

/// A `problem.toml` in a package says that the user wants it read in the judge's own layout. Some
/// archives have no `problem.yaml`, and are known by their `data/`.
pub fn detect(folder: &Path) -> Detection {
    let has = |name| folder.join(name).is_dir();
    if folder.join(PROBLEM_FILE).exists() {
        Detection::No
    } else if is_package(folder) {
        Detection::Certain
    } else if (has("data/secret") || has("data/sample")) && !has("cases") {
        Detection::Plausible
    } else {
        Detection::No
    }
}

pub fn load(target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    let workspace = &*target.workspace;
    let package = &target.path;
    let metadata = &Metadata::read(package)?;
    let programs = ProgramLoader { package, workspace, metadata };

    let mut skipped = unused::skipped_parts(package)?;
    let with_constants = |source: Source| {
        let path = source.path.clone();
        assembly::with_constants(&programs, source).map_err(|fault| Error::at(&path, fault))
    };
    let validators = programs.input_validators(&mut skipped)?.into_iter().map(with_constants);
    let validators = validators.collect::<Result<Vec<_>>>()?;
    let output_validator =
        programs.output_validator(&mut skipped)?.map(with_constants).transpose()?;
    let mut warnings = match output_validator {
        Some(_) => Vec::new(),
        None => unused::output_validator_warnings(package)?,
    };
    warnings.extend_from_slice(&metadata.warnings);
    if !is_package(package) {
        let name = target.name();
        warnings.push(format!("{name} has no {}, so the format's defaults apply", metadata::FILE));
    }
    let grader = programs.grader(&mut skipped)?;
    let mut reader = SettingsReader {
        metadata,
        validators: &validators,
        has_output_validator: output_validator.is_some(),
        has_grader: grader.is_some(),
        warnings: &mut warnings,
    };
    let defaults = reader.defaults(&package.join(metadata::FILE))?;
    let data = data::read(&package.join("data"), &mut reader, &defaults)?;
    skipped.extend(data.skipped);
    let submissions =
        submissions::read(&programs, data.cases.as_ref().unwrap_or(&Group::default()))?;
    skipped.extend(submissions.skipped);
    warnings.extend(submissions.warnings);

    if let Some(site) = site.filter(|_| output_validator.is_none()) {
        warnings.extend(unused_comparison_warning(site, data.default_rules.comparison));
    }

    let only_limits = |limits| Settings { limits, ..Settings::default() };
    let settings = workspace.settings_stack(only_limits(metadata.limits), site);
    let mut loaded = LoadedProblem::new(
        target,
        site,
        settings.with_defaults(only_limits(TYPICAL_LIMITS)),
        data.cases,
    );
    loaded.cases_set_comparison = true;
    loaded.solution = target.shared.solutions.find(workspace, target.path_in_workspace());
    loaded.warnings = warnings;
    loaded.case_warnings = data.warnings;

    let problem = &mut loaded.problem;
    problem.default_rules = data.default_rules;
    problem.hidden_paths = data.hidden_paths;
    problem.case_folder = Err(no_place_for_cases(package));
    problem.protocol = Protocol::Kattis;
    problem.pass_limit = metadata.pass_limit.unwrap_or(1);
    problem.goal = metadata.goal;
    problem.helpers.validators = validators;
    problem.helpers.grader = grader;
    match output_validator {
        Some(interactor) if metadata.is_interactive => {
            problem.task = Task::Interactive { interactor }
        }
        Some(source) => problem.helpers.checker = Some(Checker { source, needs_answer: true }),
        None => {}
    }
    if metadata.limits.time.is_none() {
        problem.time_inference = Some(TimeInference {
            solutions: submissions.timed,
            factor: metadata.time_factor,
            step: metadata.time_step,
        });
    }
    problem.alternatives = Ok(submissions.solutions);
    problem.skipped = skipped;
    problem.skips_missing_languages = true;
    Ok(loaded)
}

/// Loads the user's solution. Like a submission, it may be a folder, and the package restricts it.
pub fn solution(target: &Target, path: &Path, site: Option<&Site>) -> Result<Source> {
    let workspace = &*target.workspace;
    let metadata = &Metadata::read(&target.path)?;
    let programs = ProgramLoader { package: &target.path, workspace, metadata };
    let program = if path.is_dir() || path.extension().is_some_and(|extension| extension == "py3") {
        programs.load(path)
    } else {
        Ok(source_file(target, path, site)?)
    };
    let is_submission = path.starts_with(target.path.join("submissions"));
    let checked = program
        .and_then(|source| restrictions::check(&programs, source))
        .and_then(|source| assembly::with_included_files(&programs, source, is_submission));
    checked.map_err(|reason| Error::at(path, reason))
}

/// A package's time limit is meant for the fast runtimes, but a site that is named has its own way.
fn source_file(target: &Target, path: &Path, site: Option<&Site>) -> Result<Source> {
    let mut source = sources::load_source(&target.workspace, path, site)?;
    if site.is_none() {
        source.language = target.workspace.preferring_fast_runtime(&source.language, None);
    }
    Ok(source)
}

/// A package says how its outputs are compared, and that wins over a site's way.
fn unused_comparison_warning(site: &Site, own: Comparison) -> Option<String> {
    let settings = site.settings();
    let of_site = settings.comparison();
    let is_same = (of_site.mode, of_site.ignore_case) == (own.mode, own.ignore_case);
    (settings.compare.is_set() && !is_same)
        .then(|| format!("outputs are compared as the package says, and not as {} does", site.name))
}
