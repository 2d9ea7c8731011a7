//! Tests the commands together, from an empty folder to a submission.

use serde_json::json;

use crate::support::companion::Listening;
use crate::support::{Session, Workspace};

const SOLUTION: &str = "solutions/b_best_stretch.rs";
const PROBLEM: &str = "problems/b-best-stretch";

/// The templates of a solution and a brute print this expression.
const SUMS: [&str; 2] = ["numbers.iter().sum::<i64>()", "numbers.take(n).sum::<i64>()"];

/// This expression is the largest sum of adjacent numbers, unless all the numbers are negative.
const WRONG: &str = "numbers.iter().scan(0, |sum, x| { *sum = 0.max(*sum + x); Some(*sum) })";
const RIGHT: &str = "numbers.iter().scan(0, |sum, x| { *sum = 0.max(*sum) + x; Some(*sum) })";
const BRUTE: &str = "{ let all: Vec<i64> = numbers.collect(); \
    (1..=n).flat_map(|k| all.windows(k)).map(|w| w.iter().sum::<i64>()).max().unwrap() }";

#[track_caller]
fn edit(workspace: &Workspace, path: &str, old: &str, new: &str) {
    let text = workspace.read(path);
    assert!(text.contains(old), "{path} lacks {old:?}");
    workspace.write(path, text.replace(old, new));
}

#[test]
fn a_received_problem_is_stressed_mended_under_watch_and_submitted() {
    let workspace = Workspace::empty();
    let url = "https://codeforces.com/contest/9/problem/B";
    Listening::start(&workspace).send(&json!({
        "name": "B. Best Stretch", "group": "Codeforces - Round 9", "url": url,
        "memoryLimit": 256, "timeLimit": 3000,
        "tests": [{"input": "5\n-2 3 -1 4 -5\n", "output": "6\n"}],
    }));

    edit(&workspace, SOLUTION, SUMS[0], &format!("{WRONG}.max().unwrap()"));
    workspace.json(&["run"]).exits(0).gives("AC");

    workspace.judge(&["new", "b-best-stretch", "--with", "generator,validator,brute"]).exits(0);
    let helper = |role| format!("{PROBLEM}/{role}.rs");
    edit(&workspace, &helper("generator"), "between(-size, size)", "between(-9000, 1000)");
    edit(&workspace, &helper("generator"), "between(1, size)", "between(5, 5 + size)");
    edit(&workspace, &helper("brute"), SUMS[1], BRUTE);
    for role in ["validator", "brute"] {
        edit(&workspace, &helper(role), "bool = false", "bool = true");
    }
    workspace.judge(&["stress", "b-best-stretch", "--seed", "1"]).exits(1);
    assert_eq!(workspace.read(format!("{PROBLEM}/cases/stress.in")), "1\n-1\n");
    assert_eq!(workspace.read(format!("{PROBLEM}/cases/stress.out")), "-1\n");

    workspace.judge(&["submit", "b-best-stretch"]).exits(1).says("nothing was written");
    assert!(!workspace.path("submissions/b-best-stretch.rs").exists());

    let watch = Session::start(workspace.command(&["run", "--watch"]));
    let round = watch.until("watching for changes");
    assert!(round.contains("expected `-1`, got `0`"), "{round}");
    edit(&workspace, SOLUTION, WRONG, RIGHT);
    let round = watch.until("AC  b-best-stretch");
    assert!(round.contains("2 cases"), "{round}");
    drop(watch);

    let submitted = workspace.judge(&["submit", "b-best-stretch"]);
    submitted.exits(0).prints("for codeforces").prints("AC on 2 cases").prints(url);
    assert_eq!(workspace.read("submissions/b-best-stretch.rs"), workspace.read(SOLUTION));
}
