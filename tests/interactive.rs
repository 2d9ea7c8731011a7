//! Problems with an interactor.

use crate::support::{Outcome, Workspace};

/// A problem with one case for each input, named by its place.
fn guessing(inputs: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("solutions/guess.rs", include_str!("fixtures/guesser.rs"))
        .write("problems/guess/interactor.rs", include_str!("fixtures/umpire.rs"))
        .write("problems/guess/problem.toml", "[limits]\ntime = 0.25\nmemory = 64\noutput = 1");
    for (index, input) in inputs.iter().enumerate() {
        workspace.write(format!("problems/guess/cases/{index}.in"), input);
    }
    workspace
}

#[test]
fn the_side_that_ends_first_decides_on_both_platforms() {
    let (inputs, verdicts): (Vec<&str>, Vec<&str>) = [
        ("7 plain", "AC"),
        ("7 wins-and-listens", "AC"),
        ("1001 plain", "WA"),
        ("7 errs-and-crashes", "WA"),
        ("7 errs-and-crashes ponders", "WA"),
        ("7 errs-and-hangs", "WA"),
        ("7 errs-and-floods", "WA"),
        ("7 crashes", "RE"),
        ("7 crashes fragile", "RE"),
        ("7 crashes babbles", "RE"),
        ("7 leaves", "PE"),
        ("7 leaves babbles", "PE"),
        ("7 wins-and-crashes", "RE"),
        ("7 wins-and-hangs", "TLE"),
        ("7 wins-and-floods", "OLE"),
        ("7 plain dies", "JE"),
    ]
    .into_iter()
    .unzip();
    let workspace = guessing(&inputs);
    for platform in ["native", "posix"] {
        let mut judge = workspace.command(&["run", "-j4", "--format", "json"]);
        Outcome::of(judge.env("JUDGE_PLATFORM", platform)).exits(2).gives(&verdicts.join(" "));
    }
}

#[test]
fn the_limits_are_the_solutions_alone() {
    guessing(&["7 plain toils", "7 plain hoards"]).json(&["run"]).exits(0).gives("AC AC");
}

#[cfg(target_os = "linux")]
#[test]
fn the_solution_cannot_read_the_secret() {
    let workspace = guessing(&["7 peeks"]);
    workspace.json(&["run"]).gives("AC");
    workspace.json(&["run", "--no-sandbox"]).gives("RE");
}

#[test]
fn a_failure_shows_both_sides_of_the_exchange() {
    let outcome = guessing(&["1001 plain"]).judge(&["run"]);
    outcome.exits(1).prints("too many guesses").prints(" more lines");
    let lines: Vec<&str> = outcome.stdout.lines().map(str::trim).collect();
    assert!(
        lines.windows(4).any(|four| four == ["< plain", "> 500", "< higher", "> 750"]),
        "{outcome}"
    );
}

#[test]
fn a_solution_that_never_flushes_is_told_so() {
    let outcome = guessing(&["7 forgets-to-flush"]).judge(&["run", "-j1"]);
    outcome.exits(1).prints("TLE 0").prints("flush").prints("< forgets-to-flush").omits("> 500");
}

#[test]
fn a_checker_judges_the_interactors_log() {
    let checker = r#"fn main() {
        let files: Vec<_> = std::env::args().skip(2).map(|path| std::fs::read(path).unwrap()).collect();
        std::process::exit(i32::from(files[0] != files[1]));
    }"#;
    let workspace = guessing(&["500 plain", "250 plain", "500 plain"]);
    workspace.write("problems/guess/checker.rs", checker);
    workspace.write("problems/guess/cases/0.out", "1\n").write("problems/guess/cases/1.out", "1\n");
    workspace.json(&["run"]).exits(1).gives("AC WA UNCHECKED");
}
