//! Tests the verdicts and exit statuses, each with a real program.

use crate::support::Workspace;

#[test]
fn a_right_answer_is_accepted_whatever_is_on_standard_error() {
    let workspace = Workspace::echo(&[("log debugging\n3\n", "3\n")]);
    workspace.json(&["run"]).exits(0).gives("AC");
    workspace.judge(&[]).exits(0).omits("debugging");
    workspace.judge(&["run", "-v"]).exits(0).prints("stderr debugging");
}

#[test]
fn a_solution_gets_the_verdict_of_its_first_failing_case() {
    let cases =
        [("1", "1"), ("1  2", "1 2"), ("1", "2"), ("exit 3", ""), ("log before\npanic", "")];
    let outcome = Workspace::echo(&cases).json(&["run"]);
    assert_eq!(outcome.exits(1).gives("AC PE WA RE RE").solution()["verdict"], "PE");
    assert_eq!(outcome.case("4")["message"], "exited with status 3");
    let stderr = outcome.case("5")["stderr"].to_string();
    assert!(stderr.contains("before") && stderr.contains("at solutions/echo.rs:"), "{stderr}");
    assert_eq!(outcome.case("5")["hint"], "--debug shows the backtrace");
}

#[test]
fn a_source_that_does_not_compile_is_ce_with_the_users_own_path() {
    let workspace = Workspace::sum("rs", "fn main() { missing() }");
    workspace.judge(&[]).exits(1).prints("CE  sum").prints("--> solutions/sum.rs:1:13");
    let solution = workspace.json(&["run"]).exits(1).gives("").solution();
    assert_eq!(solution["verdict"], "CE");
    assert!(solution["message"].as_str().unwrap().contains("`missing`"));
}

#[test]
fn a_case_with_no_answer_neither_passes_nor_fails() {
    let workspace = Workspace::echo(&[("1", "1")]);
    workspace.write("problems/echo/cases/2.in", "look at this");
    workspace.json(&["run"]).exits(0).gives("AC UNCHECKED");
    let alone = workspace.judge(&["run", "--only", "2"]);
    alone.exits(2).prints("output look at this").prints("no case was checked");
    workspace.write("problems/echo/cases/2.in", "exit 1");
    workspace.json(&["run"]).exits(1).gives("AC RE");
}

#[test]
fn fail_fast_skips_all_that_follows_the_first_failure() {
    let workspace = Workspace::echo(&[("1", "1"), ("1", "2"), ("1", "1"), ("1", "2")]);
    let outcome = workspace.json(&["run", "--fail-fast", "-j", "4"]);
    outcome.exits(1).gives("AC WA SKIPPED SKIPPED");
    assert_eq!(outcome.case("4")["message"], "--fail-fast stopped at case 2");
}

#[test]
fn a_broken_problem_stops_no_other_and_its_status_wins() {
    let workspace = Workspace::echo(&[("1", "2")]);
    workspace.case("broken", "1", "", "").write("problems/broken/problem.toml", "=");
    let outcome = workspace.judge(&[]);
    outcome.exits(2).prints("WA  echo").prints("2 problems: 1 failed, 1 not judged");
    outcome.says("problems/broken/problem.toml:1");
}
