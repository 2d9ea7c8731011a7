//! Follows the manual's walkthroughs as a reader would, by making their edits and running their
//! commands.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::{Outcome, Workspace, has, repository};

/// A figure before one of these words differs from run to run.
const UNITS: [&str; 5] = ["ms", "s", "KiB", "MiB", "runs/s"];

#[test]
fn the_tutorial_prints_what_it_shows_and_ends_with_a_right_submission() {
    let workspace = follow("docs/tutorial.md");
    workspace.write("losses.txt", "3\n-7 -2 -9\n");
    let outcome = workspace.judge(&["exec", "submissions/best.rs", "--input", "losses.txt"]);
    assert_eq!(outcome.exits(0).stdout, "-2\n");
}

#[test]
fn the_page_for_uva_leads_from_a_pair_of_files_to_a_right_submission() {
    if !has("python3") {
        return;
    }
    let workspace = follow("docs/uva.md");
    assert_eq!(workspace.read("10055-2.in"), "0 4294967296\n");
    let outcome = workspace.judge(&["exec", "submissions/10055.py", "--input", "10055.in"]);
    assert_eq!(outcome.exits(0).stdout, "2\n4\n200\n0\n");
}

#[test]
fn the_page_for_codingame_leads_from_each_example_to_a_right_submission() {
    if !has("python3") {
        return;
    }
    let workspace = follow("docs/codingame.md");
    workspace.json(&["run", "sonar", "--solution", "submissions/sonar.py"]).gives("AC AC AC");
    for (problem, winner) in [("round-trip", "uncrossed.py"), ("trails", "territory.py")] {
        let pasted = workspace.read(format!("submissions/{problem}.py"));
        assert_eq!(pasted, workspace.read(format!("problems/{problem}/{winner}")));
    }
    workspace.judge(&["submit", "sonar"]).exits(0).prints(" in turn ");
}

fn follow(page: &str) -> Workspace {
    let page = fs::read_to_string(repository().join(page)).unwrap();
    let workspace = Workspace::empty();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("diff", diff) => edit(&workspace, diff),
            ("python", source) => {
                let name = source.lines().next().unwrap().strip_prefix("# ").unwrap();
                workspace.write(name, source);
            }
            ("console", session) => {
                for step in format!("\n{session}").split("\n$ ").skip(1) {
                    let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                    run(&workspace, line, shown);
                }
            }
            (kind, _) => panic!("a `{kind}` block would go untested"),
        }
    }
    workspace
}

/// `diff` is `--- PATH`, and then hunks with `@@` between them.
fn edit(workspace: &Workspace, diff: &str) {
    let (path, hunks) = diff.strip_prefix("--- ").unwrap().split_once('\n').unwrap();
    for hunk in hunks.split("@@\n") {
        let without = |sign| -> String {
            let lines = hunk.split_inclusive('\n').filter(|line| !line.starts_with(sign));
            lines.map(|line| &line[1..]).collect()
        };
        let (text, old, new) = (workspace.read(path), without('+'), without('-'));
        assert_eq!(text.matches(&old).count(), 1, "{path} should hold this once:\n{old}");
        workspace.write(path, text.replace(&old, &new));
    }
}

/// A line of `shown` that ends in `…` stands for any that starts as it does.
fn run(workspace: &Workspace, line: &str, shown: &str) {
    let outcome = Outcome::of(&mut shell(workspace, line));
    let status = i32::from(shown.lines().any(|line| line.starts_with("WA ")));
    let (printed, shown) =
        (without_measurements(&outcome.exits(status).stdout), without_measurements(shown));
    let agree = |(printed, shown): (&String, &String)| match shown.strip_suffix('…') {
        Some(start) => printed.starts_with(start),
        None => printed == shown,
    };
    let is_as_shown = printed.len() == shown.len() && printed.iter().zip(&shown).all(agree);
    assert!(is_as_shown, "`{line}` should print {shown:#?}{outcome}");
}

/// Runs `line` with the judge on the path, and with both streams as one.
fn shell(workspace: &Workspace, line: &str) -> Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&path)));
    let mut command = workspace.program("sh");
    command.args(["-c", &format!("exec 2>&1; {line}")]).env("PATH", path.unwrap());
    command.env("EXAMPLES", repository().join("docs/examples"));
    command
}

/// Returns the lines of `text` without what depends on the machine: measurements, the spaces that
/// align them, and the notice that the kernel has no sandbox.
fn without_measurements(text: &str) -> Vec<String> {
    let is_unit = |word: &str| UNITS.contains(&word.trim_end_matches([',', ')', ':']));
    let lines = text.lines().filter(|line| !line.contains("sandbox"));
    lines
        .map(|line| {
            let mut kept = Vec::new();
            for word in line.split_whitespace() {
                match is_unit(word) {
                    true => _ = kept.pop(),
                    false => kept.push(word),
                }
            }
            kept.join(" ")
        })
        .collect()
}
