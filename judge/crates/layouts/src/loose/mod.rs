//! Loads a source file that belongs to no problem.
//!
//! Its cases are beside it: in a folder, as the `oj` tool keeps them, or in CPH's file.

mod cph;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{display_path, folder_of};
use model::{Case, Group, Io, Mode, Rules};

use crate::cases::search::{self, FoundCases};
use crate::config::{CompareKeys, Settings, Site};
use crate::listing::children;
use crate::loaded_problem::{Detection, LoadedProblem, rules_from};
use crate::misnamed;
use crate::target::Target;

const CASE_FOLDERS: [&str; 3] = ["cases", "test", "tests"];

pub fn detect(path: &Path) -> Detection {
    if path.is_dir() { Detection::No } else { Detection::Certain }
}

pub fn load(target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    let workspace = &*target.workspace;
    let source = &target.path;
    let cph_file = cph::find_file(source);
    let cph = cph_file.as_ref().map(|file| cph::read(file, workspace)).transpose()?;
    let cph = cph.unwrap_or_default();
    let own_settings = Settings { limits: cph.limits, ..Settings::default() };
    let settings = workspace.settings_stack(own_settings, site);
    let rules = rules_from(&settings);

    let folders = CASE_FOLDERS.map(|name| folder_of(source).join(name));
    let folder = folders.iter().find(|folder| folder.is_dir());
    // CPH itself ignores the white space round each line, so its samples may hold any there.
    let trimmed = CompareKeys { mode: Some(Mode::Trimmed), ..CompareKeys::default() };
    let cph_settings = settings.with_defaults(Settings { compare: trimmed, ..Settings::default() });
    let mut found = cph_cases(source, &cph, &rules_from(&cph_settings));
    // An empty folder is not an error if CPH has cases.
    if let Some(folder) = folder
        && (cph.tests.is_empty() || !search::has_no_case_files(folder))
    {
        let samples = found.cases.unwrap_or_default();
        found = search::find(folder, &rules);
        found.cases = found.cases.map(|cases| joined(samples, cases));
        found.warnings.extend(misnamed::other_case_folders(&folders, folder));
        let neighbours = children(folder_of(source)).unwrap_or_default();
        found.warnings.extend(misnamed::misplaced_case(folder_of(source), &neighbours, folder));
        if cph_file.as_deref().is_some_and(cph::has_other_sources) {
            let warning =
                format!("the cases in {} count for every source beside it", display_path(folder));
            found.warnings.push(warning);
        }
    }

    let mut loaded = LoadedProblem::new(target, site, settings, found.cases.map(Group::of_cases));
    loaded.solution = Ok(Some(source.clone()));
    loaded.case_warnings = found.warnings;
    loaded.warnings.extend(misnamed::helper_beside(source));
    let problem = &mut loaded.problem;
    problem.url = cph.url;
    problem.io = Io { input_stays_open: problem.io.input_stays_open, ..cph.io };
    problem.case_folder = Ok(folder.unwrap_or(&folders[0]).clone());
    problem.hidden_paths = found.hidden_paths;
    problem.hidden_paths.extend(cph_file.and_then(|file| folder_of(&file).canonicalize().ok()));
    Ok(loaded)
}

fn cph_cases(source: &Path, cph: &cph::CphProblem, rules: &Arc<Rules>) -> FoundCases {
    let cases = if cph.tests.is_empty() {
        Err(Error::at(source, "this file belongs to no problem, and has no cases")
            .help("put 1.in and 1.out in cases/, test/ or tests/ beside it, or use --cases"))
    } else {
        Ok(cph.cases(rules))
    };
    FoundCases { cases, hidden_paths: Vec::new(), warnings: Vec::new(), ignored: Vec::new() }
}

/// Puts CPH's `samples` before the `cases` of a folder, renaming any whose name a case has taken.
fn joined(mut samples: Vec<Case>, cases: Vec<Case>) -> Vec<Case> {
    let taken: HashSet<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    for sample in &mut samples {
        while taken.contains(sample.name.as_str()) {
            sample.name.insert(0, '.');
        }
    }
    [samples, cases].concat()
}
