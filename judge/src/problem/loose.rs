//! A source file that belongs to no problem, with its cases in a folder beside it.

use super::{Overrides, Target, cases, sources};
use crate::error::{Error, Result};
use crate::model::{Io, Problem};
use crate::paths::folder_of;

const CASE_FOLDERS: [&str; 3] = ["cases", "test", "tests"];

pub fn load(target: &Target, overrides: &Overrides) -> Result<Problem> {
    let (workspace, path) = (&*target.workspace, &target.path);
    let settings = overrides.settings.or(workspace.defaults);
    let beside = CASE_FOLDERS.iter().map(|name| folder_of(path).join(name)).find(|f| f.is_dir());
    let found = overrides.cases.clone().or(beside).map_or_else(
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
        limits: settings.limits(),
        comparison: settings.comparison(),
        io: Io::default(),
        checker: None,
        validator: None,
        generator: Ok(None),
        brute: Ok(None),
        solution: sources::given(workspace, overrides.solution.as_ref().unwrap_or(path), None),
        alternatives: Ok(Vec::new()),
        cases: found.cases,
        secrets: found.secrets,
    })
}
