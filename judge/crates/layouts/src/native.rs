//! The judge's own layout: a folder with `cases/`, `problem.toml` and helper programs.

use std::path::Path;

use base::error::{Error, Result};
use base::paths;
use model::{Checker, Io, Problem, Source};

use super::{Overrides, Target, alternatives, cases, lookalikes, package, sources};
use crate::config::{PROBLEM_FILE, ProblemFile, Site};

pub fn is_problem(folder: &Path) -> bool {
    folder.join("cases").is_dir() || paths::exists(&folder.join(PROBLEM_FILE))
}

pub fn load(target: &Target, overrides: &Overrides) -> Result<Problem> {
    let (workspace, folder) = (&*target.workspace, &target.path);
    let file_path = folder.join(PROBLEM_FILE);
    let file = ProblemFile::read(&file_path)?;
    let site = file.site.as_deref().map(|name| workspace.site(name)).transpose();
    let site = site.map_err(|error| error.within(&file_path))?;
    let site = overrides.site_in(workspace)?.or(site);
    let settings = (overrides.settings.or(file.settings()))
        .or(site.map(Site::settings).unwrap_or_default())
        .or(workspace.defaults);

    let files = sources::children(folder)?;
    if let Some(misnamed) = lookalikes::misnamed_settings(&files).filter(|_| !file_path.exists()) {
        let error = Error::at(misnamed, "the settings in this file would be ignored");
        return Err(error.help(format!("rename it to {PROBLEM_FILE}")));
    }
    let helper = |role: &str| -> Result<Option<Source>> {
        let path = sources::named(workspace, &files, Path::new(role))?;
        path.map(|path| workspace.source(&path, None)).transpose()
    };
    let interactor = helper("interactor")?;
    if interactor.is_some()
        && file.io.input_file.as_ref().or(file.io.output_file.as_ref()).is_some()
    {
        let error = Error::at(&file_path, "an interactive problem uses the standard streams");
        return Err(error.help("remove `input_file` and `output_file`"));
    }
    let needs_answer = file.checker.needs_answer;
    let checker = helper("checker")?
        .map(|source| Checker { source, needs_answer: needs_answer.unwrap_or(true) });
    if checker.is_none() && needs_answer.is_some() {
        let error = Error::at(&file_path, "[checker] is set, but the folder has no checker");
        return Err(error.help("add one, such as checker.rs, or remove [checker]"));
    }

    let named = file.solution.as_ref().map(|path| paths::absolute(&folder.join(path)));
    let solution = match overrides.solution.as_ref().or(target.source.as_ref()).or(named.as_ref()) {
        Some(path) => sources::given(workspace, path, site),
        None => sources::solution_of(workspace, target.path_in_workspace())
            .and_then(|path| workspace.source(&path, site)),
    };
    let own_cases = folder.join("cases");
    let mut found = cases::find(overrides.cases.as_ref().unwrap_or(&own_cases));
    found.secrets.extend(own_cases.canonicalize());

    let mut skipped = Vec::from_iter(alternatives::misplaced(&files));
    let alternatives = alternatives::read(workspace, folder, site, &mut skipped);

    let plain = target.problem(settings, site, solution, found.cases);
    let mut problem = Problem {
        url: file.url,
        io: Io {
            raw: file.io.raw,
            input_stays_open: plain.io.input_stays_open,
            input_file: file.io.input_file,
            output_file: file.io.output_file,
        },
        checker,
        interactor,
        validators: Vec::from_iter(helper("validator")?),
        generator: helper("generator"),
        brute: helper("brute"),
        picture: helper("picture"),
        alternatives,
        skipped,
        warnings: found.warnings,
        secrets: found.secrets,
        ..plain
    };
    let nearby = lookalikes::nearby(folder, &["cases", alternatives::FOLDER]);
    if overrides.cases.is_none() {
        let folders = lookalikes::other_case_folders(&files, &own_cases);
        let stray = folders.is_empty().then(|| lookalikes::stray_case(folder, &nearby, &own_cases));
        problem.warnings.extend(folders.into_iter().chain(stray.flatten()));
    }
    if package::is_package(folder) {
        let name = &problem.name;
        problem
            .warnings
            .push(format!("{name} has a {PROBLEM_FILE}, so it is not read as a package"));
    }
    lookalikes::note_unused_helpers(&mut problem, &[files, nearby, found.ignored].concat());
    Ok(problem)
}
