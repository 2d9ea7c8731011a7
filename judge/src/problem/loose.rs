//! A source file that belongs to no problem, with its cases in a folder beside it.

use super::{Overrides, Target, cases, sources};
use crate::config::Site;
use crate::error::{Error, Result};
use crate::model::{Io, Problem, Protocol};
use crate::paths::folder_of;

const CASE_FOLDERS: [&str; 3] = ["cases", "test", "tests"];

pub fn load(target: &Target, overrides: &Overrides) -> Result<Problem> {
    let (workspace, path) = (&*target.workspace, &target.path);
    let site = overrides.site_in(workspace)?;
    let settings =
        overrides.settings.or(site.map(Site::settings).unwrap_or_default()).or(workspace.defaults);
    let input_stays_open = site.is_some_and(|site| site.input_stays_open == Some(true));
    let beside = CASE_FOLDERS.iter().map(|name| folder_of(path).join(name)).find(|f| f.is_dir());
    let found = overrides.cases.clone().or(beside.clone()).map_or_else(
        || {
            let error = Error::at(path, "this file belongs to no problem, and has no cases")
                .help("put 1.in and 1.out in cases/, test/ or tests/ beside it, or use --cases");
            cases::Found { cases: Err(error), secrets: Vec::new() }
        },
        |folder| cases::find(&folder),
    );
    Ok(Problem {
        name: target.name(),
        target: target.argument(),
        path: path.clone(),
        workspace: workspace.root.clone(),
        url: None,
        site: site.map(|site| site.name.clone()),
        limits: settings.limits(),
        comparison: settings.comparison(),
        io: Io { input_stays_open, ..Io::default() },
        protocol: Protocol::default(),
        checker: None,
        interactor: None,
        validator: None,
        generator: Ok(None),
        brute: Ok(None),
        solution: sources::given(workspace, overrides.solution.as_ref().unwrap_or(path), site),
        alternatives: Ok(Vec::new()),
        cases: found.cases,
        case_folder: beside.unwrap_or_else(|| folder_of(path).join(CASE_FOLDERS[0])),
        secrets: found.secrets,
    })
}
