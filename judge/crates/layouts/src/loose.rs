//! A source file that belongs to no problem, with its cases beside it: in a folder, as oj keeps
//! them, or in CPH's file.

use base::error::{Error, Result};
use base::paths::{folder_of, shown};
use model::{Io, Problem};

use super::{Overrides, Target, cases, cph, lookalikes, sources};
use crate::config::{Settings, Site};

const CASE_FOLDERS: [&str; 3] = ["cases", "test", "tests"];

pub fn load(target: &Target, overrides: &Overrides) -> Result<Problem> {
    let (workspace, path) = (&*target.workspace, &target.path);
    let site = overrides.site_in(workspace)?;
    let saved_at = cph::file_of(path);
    let saved = saved_at.as_ref().map(|file| cph::read(file, workspace));
    let saved = saved.transpose()?.unwrap_or_default();
    let settings =
        (overrides.settings.or(Settings { limits: saved.limits, ..Settings::default() }))
            .or(site.map(Site::settings).unwrap_or_default())
            .or(workspace.defaults);

    let beside = CASE_FOLDERS.iter().map(|name| folder_of(path).join(name)).find(|f| f.is_dir());
    let samples = if overrides.cases.is_some() { Vec::new() } else { saved.cases };
    let folder = overrides.cases.as_ref().or(beside.as_ref());
    let mut warnings = Vec::new();
    let (cases, mut secrets) = match folder.filter(|it| samples.is_empty() || !cases::is_bare(it)) {
        Some(folder) => {
            let found = cases::find(folder);
            warnings = found.warnings;
            if overrides.cases.is_none() {
                let others = CASE_FOLDERS.map(|name| folder_of(path).join(name));
                warnings.extend(lookalikes::other_case_folders(&others, folder));
                warnings.extend(saved_at.as_ref().filter(|file| cph::has_company(file)).map(
                    |_| format!("the cases in {} count for every source beside it", shown(folder)),
                ));
            }
            (found.cases.map(|own| [samples, own].concat()), found.secrets)
        }
        None if samples.is_empty() => {
            let error = Error::at(path, "this file belongs to no problem, and has no cases")
                .help("put 1.in and 1.out in cases/, test/ or tests/ beside it, or use --cases");
            (Err(error), Vec::new())
        }
        None => (Ok(samples), Vec::new()),
    };
    warnings.extend(lookalikes::helper_beside(path));
    secrets.extend(saved_at.and_then(|file| folder_of(&file).canonicalize().ok()));

    let solution = sources::given(workspace, overrides.solution.as_ref().unwrap_or(path), site);
    let plain = target.problem(settings, site, solution, cases);
    Ok(Problem {
        url: saved.url,
        io: Io { input_stays_open: plain.io.input_stays_open, ..saved.io },
        embedded: saved.texts,
        case_folder: Ok(beside.unwrap_or_else(|| folder_of(path).join(CASE_FOLDERS[0]))),
        warnings,
        secrets,
        ..plain
    })
}
