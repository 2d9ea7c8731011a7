//! Tests problems that have an interactor.

use crate::support::scripted::PLATFORMS;
use crate::support::{Outcome, Workspace};

const SAME_LOG: &str = r#"fn main() {
    let files: Vec<_> = std::env::args().skip(2).map(|path| std::fs::read(path).unwrap()).collect();
    std::process::exit(i32::from(files[0] != files[1]));
}"#;

/// Makes a problem with one case for each input, named by its index.
fn guessing(inputs: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("solutions/guess.rs", include_str!("../fixtures/guess_solution.rs"))
        .write("problems/guess/interactor.rs", include_str!("../fixtures/guess_interactor.rs"))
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
        ("7 errs-and-crashes starts-late", "WA"),
        ("7 errs-and-hangs", "WA"),
        ("7 errs-and-floods", "WA"),
        ("7 crashes", "RE"),
        ("7 crashes panics-at-end", "RE"),
        ("7 crashes floods", "RE"),
        ("7 leaves", "PE"),
        ("7 leaves floods", "PE"),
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
fn a_wrong_reply_and_a_crash_at_once_are_wa_every_time() {
    let workspace = Workspace::scripted("", &[]);
    workspace.dialogues(&[("say wrong; exit 3", "hear; exit 1"); 300]);
    workspace.run_on("linux", &["-j8"]).gives(&["WA"; 300].join(" "));
}

#[test]
fn a_solution_sees_its_input_end_when_the_interactor_closes_its_output() {
    let workspace = Workspace::scripted("", &[]);
    workspace.dialogues(&[
        ("drain", "close; hear; exit 0"),
        ("drain", "lines 100000; close; drain; exit 0"),
        ("drain; exit 3", "close; hear; exit 1"),
        ("drain; say wrong; exit 3", "close; hear; exit 1"),
        ("drain; say wrong; hang", "close; hear; exit 1"),
    ]);
    for platform in PLATFORMS {
        workspace.run_on(platform, &[]).gives("AC AC RE WA WA");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interactor_sees_its_input_end_when_the_solution_closes_its_output() {
    let workspace = Workspace::scripted("", &[]);
    workspace.dialogues(&[
        ("say all; close; hear; exit 0", "drain; say thanks; exit 0"),
        ("close; drain; exit 0", "drain; close; exit 0"),
        ("close; drain; exit 3", "drain; exit 1"),
        ("close; exit 3", "drain; exit 1"),
        ("close; hear; exit 3", "drain; say thanks; exit 0"),
        ("sleep 200; exit 3", "drain; exit 1"),
    ]);
    workspace.run_on("linux", &[]).gives("AC AC WA RE RE RE");
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_output_is_passed_on_while_a_transcript_is_recorded() {
    for scripts in [
        ("drain; say heard", "say asked; close; hear; exit 1"),
        ("say heard; close; hear; exit 0", "drain; say asked; exit 1"),
    ] {
        let outcome = Workspace::scripted("", &[]).dialogues(&[scripts]).judge(&["run"]);
        outcome.exits(1).prints("WA").prints("< asked").prints("> heard").omits("second run");
    }
}

#[test]
fn an_interactors_partial_credit_is_wa_though_it_exits_with_zero() {
    let workspace = Workspace::scripted("", &[]);
    workspace.dialogues(&[("", "hear; complain partially correct (0) none; exit 0")]);
    workspace.json(&["run"]).exits(1).gives("WA").prints("partial credit");
}

#[test]
fn the_limits_are_the_solutions_alone() {
    guessing(&["7 plain uses-time", "7 plain uses-memory"]).json(&["run"]).exits(0).gives("AC AC");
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
    let workspace = guessing(&["500 plain", "250 plain", "500 plain"]);
    workspace.write("problems/guess/checker.rs", SAME_LOG);
    workspace.write("problems/guess/cases/0.out", "1\n").write("problems/guess/cases/1.out", "1\n");
    workspace.json(&["run"]).exits(1).gives("AC WA UNCHECKED");
}

#[test]
fn stress_holds_a_solution_to_the_interactor_or_to_the_brutes_log() {
    let generator = r#"fn main() { println!("{} plain", 245 + std::env::args().nth(1).unwrap().parse::<u64>().unwrap() % 10); }"#;
    let solution = include_str!("../fixtures/guess_solution.rs");
    let workspace = guessing(&["7 plain"]);
    workspace.write("problems/guess/generator.rs", generator);
    workspace.judge(&["stress", "guess", "--runs", "20"]).exits(0);

    workspace.write("solutions/guess.rs", solution.replace("guess - 1", "guess - 2"));
    workspace.judge(&["stress", "guess", "--runs", "20"]).exits(1).prints("> 500");

    workspace
        .write("problems/guess/brute.rs", solution)
        .write("problems/guess/checker.rs", SAME_LOG);
    workspace.write("solutions/guess.rs", solution);
    workspace.judge(&["stress", "guess", "--runs", "20"]).exits(0);
    workspace.write("solutions/guess.rs", solution.replace("(1, 1000)", "(1, 500)"));
    workspace
        .judge(&["stress", "guess", "--runs", "20"])
        .exits(1)
        .prints("the checker gave no reason");
}

#[test]
fn a_submission_is_judged_by_the_interactor() {
    let workspace = guessing(&["7 crashes"]);
    workspace.judge(&["submit", "guess"]).exits(1);
    assert!(!workspace.path("submissions/guess.rs").exists());
    workspace.write("problems/guess/cases/0.in", "7 plain").judge(&["submit", "guess"]).exits(0);
    assert_eq!(
        workspace.read("submissions/guess.rs"),
        include_str!("../fixtures/guess_solution.rs")
    );
}
