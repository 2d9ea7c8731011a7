//! Tests `judge versus`.

// These tests look for processes in `/proc`.
#[cfg(target_os = "linux")]
mod games;
mod measures;
mod page;
mod parts;
mod revisions;
mod stopping;

use crate::support::{Outcome, SHELL, Workspace};

/// The problem `p` has its seed as its input, and gives each output that many points.
fn scored(goal: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("judge.toml", SHELL);
    workspace.write("problems/p/problem.toml", format!("[score]\ngoal = '{goal}'"));
    workspace.write("problems/p/generator.sh", "echo $1");
    workspace.write("problems/p/checker.sh", r#"read n < "$2"; echo "points $n" >&2; exit 7"#);
    workspace.write("once.sh", "read n; echo $n").write("twice.sh", "read n; echo $((2 * n))");
    workspace
}

/// Runs `judge versus` with these arguments, which are split at spaces.
fn versus(workspace: &Workspace, arguments: &str) -> Outcome {
    workspace.judge(&Vec::from_iter(["versus"].into_iter().chain(arguments.split(' '))))
}

/// Runs the command that `report` gives under its first line with `text`.
#[track_caller]
fn replay(workspace: &Workspace, report: &Outcome, text: &str) -> Outcome {
    let mut lines = report.prints(text).stdout.lines().skip_while(|line| !line.contains(text));
    let words = shlex::split(lines.nth(1).unwrap()).unwrap();
    let words = words.iter().map(String::as_str).skip_while(|word| *word != "versus");
    workspace.judge(&Vec::from_iter(words))
}
