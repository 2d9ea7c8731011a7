//! Compares the whole reports of `judge run` with their snapshots.

use crate::support::{SHELL, Workspace, assert_reports};

/// The compiler of this language prints its source as an error, and so never changes its wording.
const NEVER_COMPILES: &str = "[languages.bad]
extensions = ['bad']
build = ['/bin/sh', '-c', 'cat \"$0\" >&2; exit 1', '{source}']
run = ['{binary}']
";

/// Makes the problem `script`, whose solution runs each case's input as a shell script.
fn shell_cases(cases: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("judge.toml", format!("{SHELL}{NEVER_COMPILES}"));
    workspace.write("solutions/script.sh", "eval \"$(cat)\"");
    for (number, (input, answer)) in (1..).zip(cases) {
        workspace.case("script", &format!("{number}"), input, answer);
    }
    workspace
}

#[test]
fn a_crash_shows_its_status_and_standard_error() {
    let workspace = shell_cases(&[("echo half; echo 'no such key' >&2; exit 3", "whole")]);
    assert_reports!(workspace, "run");
}

#[test]
fn a_compile_error_shows_the_compilers_message() {
    let workspace = shell_cases(&[("echo 1", "1")]);
    workspace.write("mine.bad", "error: expected `;`\n  on line 1\n");
    assert_reports!(workspace, "run script --solution mine.bad");
}

#[test]
fn verbose_shows_every_case_with_its_standard_error() {
    let workspace =
        shell_cases(&[("echo 1; echo aside >&2", "1"), ("echo 3", "2"), ("echo 3", "3")]);
    workspace.write("problems/script/cases/4.in", "echo 4");
    assert_reports!(workspace, "run -v -j1");
}

#[test]
fn fail_fast_skips_the_cases_after_a_failure() {
    let workspace = shell_cases(&[("echo 1 2", "1\n2"), ("echo 2", "2")]);
    assert_reports!(workspace, "run --fail-fast -v -j1");
}

#[test]
fn several_problems_get_their_warnings_their_errors_and_a_summary() {
    let workspace = shell_cases(&[("echo 1", "1")]);
    workspace.write("problems/script/check.sh", "").case("unsolved", "1", "", "");
    workspace.write("solutions/wrong.sh", "echo 2").case("wrong", "1", "", "1");
    assert_reports!(workspace, "run");
}
