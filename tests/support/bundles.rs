//! Makes and submits a problem whose solution has several files.

use super::{Outcome, Workspace};

/// Makes the problem `p`, whose one case expects `answer`, with these files under `solutions/`.
pub fn expecting(answer: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.case("p", "1", "", answer);
    for (path, text) in files {
        workspace.write(format!("solutions/{path}"), text);
    }
    workspace
}

pub fn submit(workspace: &Workspace, flags: &[&str]) -> Outcome {
    workspace.judge(&[&["submit", "p", "-o", "-"], flags].concat())
}
