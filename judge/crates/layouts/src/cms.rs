//! Recognises a task of CMS, the Contest Management System, so as to refuse it by name.

use std::path::Path;

use base::error::{Error, Result};

use crate::config::Site;
use crate::loaded_problem::{Detection, LoadedProblem};
use crate::target::Target;

const TASK_FILES: [&str; 2] = ["task.yaml", "task.yaml.orig"];
const TASK_FOLDERS: [&str; 3] = ["gen", "sol", "input"];

pub fn detect(folder: &Path) -> Detection {
    if TASK_FILES.iter().any(|name| folder.join(name).is_file())
        && TASK_FOLDERS.iter().any(|name| folder.join(name).is_dir())
    {
        Detection::Plausible
    } else {
        Detection::No
    }
}

pub fn load(target: &Target, _: Option<&Site>) -> Result<LoadedProblem> {
    Err(Error::at(&target.path, "this is a CMS task, which is not supported").help(
        "run `task-maker-rust` there to make input/ and output/, and then judge a source on them \
         with --cases; its checker and its subtasks will not apply",
    ))
}
