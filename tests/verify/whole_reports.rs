//! Compares the whole reports of `judge verify` with their snapshots.

use crate::support::package::{LEGACY, MODERN};
use crate::support::{SHELL, Workspace, assert_reports};

#[test]
fn a_problem_lists_its_invalid_inputs_and_each_alternative() {
    let workspace = Workspace::sum("sh", "read a b; echo $((a + b))");
    workspace.write("judge.toml", SHELL).case("sum", "2", "-1 2\n", "1\n");
    for (path, script) in [
        ("validator.sh", "read a b; [ $a -ge 0 ] || { echo 'a is negative' >&2; exit 1; }"),
        ("alternatives/accepted/always_three.sh", "echo 3"),
        ("alternatives/accepted/unknown_language.hs", ""),
        ("alternatives/run_time_error/exits.sh", "exit 3"),
        ("alternatives/wrong_answer/right.sh", "read a b; echo $((b + a))"),
        ("alternatives/wrong_answer/subtracts.sh", "read a b; echo $((a - b))"),
    ] {
        workspace.write(format!("problems/sum/{path}"), script);
    }
    assert_reports!(workspace, "verify");
}

#[test]
fn a_package_lists_each_submission_and_what_is_skipped() {
    let workspace = Workspace::package(MODERN);
    workspace.package_case("sample/1", "hi\n", "hi\n");
    workspace.write("echo/input_validators/any.sh", "exit 42");
    workspace.write("echo/input_validators/grammar.viva", "");
    workspace.submission("accepted/greets.sh", "echo hi").submission("accepted/other.hs", "");
    workspace
        .submission("wrong_answer/silent.sh", "")
        .submission("run_time_error/exits.sh", "exit 3");
    assert_reports!(workspace, "verify echo");
}

#[test]
fn a_package_without_a_time_limit_says_how_it_got_one() {
    let workspace = Workspace::package(LEGACY);
    assert_reports!(workspace, "verify echo", "run echo");
}
