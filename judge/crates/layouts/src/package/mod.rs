//! ICPC and Kattis problem packages, in the legacy format and in that of 2025-09.

mod data;
mod flags;
mod groups;
mod metadata;
mod programs;
mod submissions;
mod unused;
mod yaml;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::error::{Error, Result};
use base::paths;
use groups::Groups;
use metadata::Metadata;
use model::{
    Bytes, Checker, Expectation, Inference, Problem, Protocol, Seconds, Solution, Source, Verdict,
};
use programs::Programs;

use super::{Overrides, Target, cases, sources};
use crate::config::{LimitKeys, Settings, Site};

/// What the format calls typical, for limits that nothing else sets.
const USUAL_LIMITS: LimitKeys = LimitKeys {
    time: None,
    memory: Some(Bytes::mib(2048)),
    output: Some(Bytes::mib(8)),
    helper_time: Some(Seconds(Duration::from_secs(60))),
    helper_memory: None,
    build_time: None,
};

pub fn is_package(folder: &Path) -> bool {
    let files = [metadata::FILE, metadata::DOMJUDGE_FILE];
    files.iter().any(|name| paths::exists(&folder.join(name)))
}

pub fn load(target: &Target, overrides: &Overrides) -> Result<Problem> {
    let (workspace, package) = (&*target.workspace, &target.path);
    let metadata = &Metadata::read(package)?;
    let site = overrides.site_in(workspace)?;
    let with = |limits| Settings { limits, ..Settings::default() };
    let stated = overrides.settings.or(with(metadata.limits));
    let settings = (stated.or(site.map(Site::settings).unwrap_or_default()))
        .or(workspace.defaults)
        .or(with(USUAL_LIMITS));

    let (programs, mut left_out) =
        (Programs { package, workspace, metadata }, unused::parts(package)?);
    let validators = programs.input_validators(&mut left_out)?;
    let judge = programs.output_validator(&mut left_out)?;
    let mut warnings = if judge.is_some() { Vec::new() } else { unused::warnings(package)? };
    let mut groups = Groups {
        metadata,
        validators: &validators,
        has_output_validator: judge.is_some(),
        compare: overrides.settings.compare,
        warnings: &mut warnings,
    };
    let data_folder = package.join("data");
    let top = groups.top(&package.join(metadata::FILE))?;
    let mut data = data::read(&data_folder, &mut groups, &top)?;
    left_out.append(&mut data.skipped);
    let alternatives = submissions::read(&programs, &mut left_out)?;

    let inference = stated.limits.time.is_none().then(|| Inference {
        solutions: alternatives
            .iter()
            .filter(|it| bounds_the_time(metadata, it))
            .cloned()
            .collect(),
        cases: data.cases.clone(),
        factor: metadata.time_factor,
        step: metadata.time_step,
    });
    let cases = match &overrides.cases {
        Some(folder) => {
            let found = cases::find(folder);
            data.secrets.extend(found.secrets);
            warnings.extend(found.warnings);
            found.cases
        }
        None if data.cases.is_empty() => Err(Error::at(&data_folder, "no cases")
            .help("a case is a pair of files in sample/ or secret/, such as 1.in and 1.ans")),
        None => {
            warnings.append(&mut data.warnings);
            Ok(data.cases)
        }
    };
    let own = users_solution(target, overrides, &programs).transpose();
    let read_only = Error::at(package, "nothing is written into a package")
        .help("keep cases of your own in another folder, and name it with --cases");
    let (interactor, checker) = if metadata.is_interactive { (judge, None) } else { (None, judge) };
    Ok(Problem {
        inference,
        rules: data.rules,
        protocol: Protocol::Kattis,
        checker: checker.map(|source| Checker { source, needs_answer: true }),
        interactor,
        validators,
        solution_is_borrowed: own.is_none(),
        alternatives: Ok(alternatives.clone()),
        warnings,
        skipped: left_out,
        skips_missing_languages: true,
        case_folder: Err(read_only),
        secrets: data.secrets,
        ..target.problem(
            settings,
            site,
            own.unwrap_or_else(|| borrowed(package, alternatives)),
            cases,
        )
    })
}

/// The one that the user named, or has under `solutions/`.
fn users_solution(
    target: &Target,
    overrides: &Overrides,
    programs: &Programs<'_>,
) -> Result<Option<Source>> {
    let path = match overrides.solution.as_ref().or(target.source.as_ref()) {
        Some(path) => Some(path.clone()),
        None => sources::find_solution(programs.workspace, target.path_in_workspace())?,
    };
    let Some(path) = path else { return Ok(None) };
    let source = match path.is_dir() || path.extension().is_some_and(|it| it == "py3") {
        true => programs.plain(&path),
        false => {
            Ok(sources::given(programs.workspace, &path, overrides.site_in(programs.workspace)?)?)
        }
    };
    let is_the_packages = path.starts_with(programs.package.join("submissions"));
    let source =
        source.and_then(|it| if is_the_packages { programs.without_constants(it) } else { Ok(it) });
    source
        .and_then(|it| submissions::admit(programs, it))
        .map(Some)
        .map_err(|it| Error::at(&path, it))
}

fn borrowed(package: &Path, submissions: Vec<Solution>) -> Result<Source> {
    let accepted = submissions.into_iter().find(|it| it.expectation == Expectation::ACCEPTED);
    accepted.map(|solution| solution.source).ok_or_else(|| {
        Error::at(package, "it has no accepted submission that can be run")
            .help("name a solution with --solution")
    })
}

/// Legacy times the accepted submissions, and 2025-09 all that must not be too slow.
fn bounds_the_time(metadata: &Metadata, Solution { expectation, .. }: &Solution) -> bool {
    *expectation == Expectation::ACCEPTED
        || (!metadata.is_legacy && expectation.is_broken_by(Verdict::TimeLimit))
}

/// What `folder` holds, less what the format says to ignore.
fn contents(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut children = sources::children(folder)?;
    children.retain(|child| !child.file_name().is_some_and(is_ignored));
    Ok(children)
}

fn is_ignored(name: &OsStr) -> bool {
    cases::is_clutter(name) || name.as_encoded_bytes().starts_with(b"-") || name == "__pycache__"
}

fn unsupported(error: Error) -> Error {
    error.help("that is not supported, and verdicts would depend on it")
}
