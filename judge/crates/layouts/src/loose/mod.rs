//! Loads a source file that belongs to no problem.
//!
//! It takes its cases from every place that has some: CPH's file, cargo-compete's suite, the files
//! beside it under its stem, the folder of `--find-cases`, and a folder such as `test/` beside it.

mod compete;
mod cph;
mod suite;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{RealPath, display_path, folder_of};
use model::{CaseDestination, Group, Io, Mode, Rules};

use self::suite::Suite;
use crate::cases::beside::{Neighbours, stem_of};
use crate::cases::problem_number::ProblemNumber;
use crate::cases::search::{self, FoundCases};
use crate::config::{CompareKeys, Settings, Site};
use crate::loaded_problem::{Detection, LoadedProblem, rules_from};
use crate::misnamed;
use crate::target::{Target, TargetKind};

const CASE_FOLDERS: [&str; 3] = ["cases", "test", "tests"];

pub fn detect(path: &Path) -> Detection {
    if path.is_dir() { Detection::No } else { Detection::Certain }
}

/// Whether any case is meant for this source. One that is faulty counts, so that it is reported.
pub fn has_cases(target: &Target) -> Result<bool> {
    let neighbours = target.neighbours()?;
    let rules = Arc::default();
    let is_shared_with_it =
        |folder: PathBuf| !neighbours.has_several_stems() && !search::has_no_case_files(&folder);
    Ok(!cases_beside(&target.path, &neighbours, &rules).is_empty()
        || target.cases_apart(&target.path, &rules)?.is_some_and(|(found, _)| !found.is_empty())
        || cph::find_file(&target.path).is_some()
        || compete::find(&target.path).is_some()
        || shared_folder(target).is_some_and(is_shared_with_it))
}

pub fn load(target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    let workspace = &*target.workspace;
    let source = &target.path;
    let neighbours = target.neighbours()?;
    let cph_file = cph::find_file(source);
    let cph = cph_file.as_ref().map(|file| cph::read(file, workspace)).transpose()?;
    let cph = cph.unwrap_or_default();
    let binary = compete::find(source);
    let suite = binary.as_ref().map(|binary| Suite::read(&binary.suite)).transpose()?;
    let url = cph.url.clone().or_else(|| binary.as_ref()?.url.clone());
    let site = site.or_else(|| workspace.default_site(url.as_deref()));
    let own_settings = Settings { limits: cph.limits, ..Settings::default() }
        .or(suite.as_ref().map(Suite::settings).unwrap_or_default());
    let settings = workspace.settings_stack(own_settings, site);
    let rules = rules_from(&settings);

    // CPH itself ignores the white space round each line, so its samples may hold any there.
    let trimmed = CompareKeys { mode: Some(Mode::Trimmed), ..CompareKeys::default() };
    let cph_settings = settings.with_defaults(Settings { compare: trimmed, ..Settings::default() });
    let mut found = FoundCases::of(Ok(cph.cases(&rules_from(&cph_settings))));
    if let Some(suite) = &suite {
        found.append(suite.cases(&settings));
    }
    let shared = shared_folder(target);
    let mut beside = cases_beside(source, &neighbours, &rules);
    // Where the cases are elsewhere, a lone `a.out` is a program's output.
    if shared.is_some() || !found.is_empty() || target.case_search_folder().is_some() {
        beside.demote_error();
    }
    let has_cases_beside = !beside.is_empty();
    found.append(beside);
    let mut case_search = None;
    if let Some((apart, search)) = target.cases_apart(source, &rules)? {
        found.append(apart);
        case_search = search;
    }
    if let Some(folder) = &shared {
        add_shared_cases(&mut found, target, folder, &neighbours, &rules);
        if cph_file.as_deref().is_some_and(cph::has_other_sources)
            && target.kind == TargetKind::LooseSource
            && !search::has_no_case_files(folder)
        {
            let warning =
                format!("the cases in {} count for every source beside it", display_path(folder));
            found.warnings.push(warning);
        }
    }
    if found.is_empty() {
        found.cases = Err(no_cases(target));
    }

    let mut loaded = LoadedProblem::new(target, site, settings, found.cases.map(Group::of_cases));
    loaded.solution = Ok(Some(source.clone()));
    loaded.case_warnings = found.warnings;
    loaded.case_search = case_search;
    loaded.warnings.extend(misnamed::helper_beside(source, &neighbours.helpers));
    let problem = &mut loaded.problem;
    problem.url = url;
    problem.io = Io { input_stays_open: problem.io.input_stays_open, ..cph.io };
    problem.case_folder = match (shared, binary) {
        _ if has_cases_beside => Ok(CaseDestination::Beside(source.clone())),
        (Some(folder), _) => Ok(CaseDestination::Folder(folder)),
        (None, Some(binary)) => Err(Error::at(&binary.suite, "cargo-compete's suite is only read")
            .help("add the case under `cases` there")),
        (None, None) if is_one_of_many(target, &neighbours) => {
            Ok(CaseDestination::Beside(source.clone()))
        }
        (None, None) => Ok(CaseDestination::Folder(folder_of(source).join(CASE_FOLDERS[0]))),
    };
    problem.hidden_paths = found.hidden_paths;
    problem.hidden_paths.extend(cph_file.and_then(|file| folder_of(&file).real_path().ok()));
    Ok(loaded)
}

fn cases_beside(source: &Path, neighbours: &Neighbours, rules: &Arc<Rules>) -> FoundCases {
    search::among(folder_of(source), neighbours.files_of(source), rules)
}

/// The folder of cases that serves every source beside it. One that is searched by name does not.
fn shared_folder(target: &Target) -> Option<PathBuf> {
    let is_searched =
        |folder: &Path| target.case_search_folder().is_some_and(|it| it.starts_with(folder));
    let mut folders = CASE_FOLDERS.iter().map(|name| folder_of(&target.path).join(name));
    folders.find(|folder| folder.is_dir() && !is_searched(folder))
}

fn add_shared_cases(
    found: &mut FoundCases,
    target: &Target,
    folder: &Path,
    neighbours: &Neighbours,
    rules: &Arc<Rules>,
) {
    // An empty folder is not an error if there are cases elsewhere.
    if !found.is_empty() && search::has_no_case_files(folder) {
        return;
    }
    if target.kind != TargetKind::LooseSource && neighbours.has_several_stems() {
        let (folder, source) = (display_path(folder), display_path(&target.path));
        found
            .warnings
            .push(format!("the cases in {folder} count for {source} only if you name it"));
        return;
    }
    found.append(search::find(folder, rules));
    let beside = folder_of(folder);
    let folders = CASE_FOLDERS.map(|name| beside.join(name));
    found.warnings.extend(misnamed::other_case_folders(&folders, folder));
    found.warnings.extend(misnamed::misplaced_case(beside, &neighbours.unowned_entries(), folder));
}

/// Whether the source's folder is one for many problems, which a `cases/` would all be given.
fn is_one_of_many(target: &Target, neighbours: &Neighbours) -> bool {
    neighbours.stems_with_inputs() > 0
        || target.case_search_folder().is_some()
        || ProblemNumber::of(&stem_of(&target.path)).is_some_and(|number| number.is_long())
}

fn no_cases(target: &Target) -> Error {
    let source = &target.path;
    if let Some(error) = target.nothing_found_error(source) {
        return error;
    }
    let stem = display_path(source.file_stem().unwrap_or_default().as_ref());
    Error::at(source, "this file belongs to no problem, and has no cases").help(format!(
        "put {stem}.in and {stem}.out beside it, or 1.in and 1.out in cases/, test/ or tests/ \
         beside it, or use --cases or --find-cases"
    ))
}
