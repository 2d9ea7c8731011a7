//! Compares the whole reports of `judge stress` with their snapshots.

use crate::support::{Workspace, assert_reports};

const WRONG_FROM_SEVEN: &str = "[ $n -lt 7 ] && echo $n || echo 0";

#[test]
fn a_failure_is_found_shrunk_and_saved() {
    let workspace = Workspace::for_stress(WRONG_FROM_SEVEN);
    workspace.helper("generator", "echo $(($2 * 1000))");
    workspace.helper("validator", "grep -qx '[1-9][0-9]*' || { echo 'not positive' >&2; exit 1; }");
    assert_reports!(workspace, "stress same --seed 1 --time 10m");
}

#[test]
fn without_a_validator_the_input_is_edited_only_on_request() {
    let workspace = Workspace::for_stress(WRONG_FROM_SEVEN);
    workspace.helper("generator", "echo $(($2 * 1000))");
    assert_reports!(
        workspace,
        "stress same --seed 1 --time 10m",
        "stress same --seed 1 --time 10m --shrink-unvalidated",
    );
}

#[test]
fn a_search_that_finds_nothing_gives_its_runs() {
    let workspace = Workspace::for_stress("echo $n");
    assert_reports!(workspace, "stress same --seed 1 --runs 5");
}
