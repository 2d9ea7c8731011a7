//! Tests each command once, in a folder whose name has spaces and another script.

use serde_json::json;

use crate::support::companion::Listening;
use crate::support::{Outcome, SUM, Session, Workspace};

/// Adds wrongly once a number is over 5.
const WRONG_SUM: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|it| it.parse::<i64>().unwrap().min(5)).sum::<i64>());
}
"#;

fn sum() -> Workspace {
    let mut workspace = Workspace::empty();
    workspace.root.push("мои задачи 和");
    workspace.write("judge.toml", "").write("solutions/sum.rs", SUM);
    workspace.case("sum", "1", "1 2\r\n", "3\r\n").case("sum", "large/2", "70 1\n", "71\n");
    workspace
}

#[test]
fn a_solution_is_built_run_and_submitted_and_its_build_is_removed() {
    let workspace = sum();
    workspace.judge(&["build", "sum"]).exits(0);
    let outcome = workspace.json(&["run"]);
    outcome
        .exits(0)
        .gives("AC AC")
        .prints("\"large/2\"")
        .prints("\"solutions/sum.rs\"")
        .omits("\\\\");
    let builds = || workspace.cache.join("builds").read_dir().map_or(0, Iterator::count);
    assert_eq!(builds(), 1);

    workspace
        .judge(&["exec", "sum", "--input", "problems/sum/cases/large/2.in"])
        .exits(0)
        .prints("71");
    workspace.judge(&["submit", "sum", "--site", "codeforces"]).exits(0);
    assert!(workspace.read("submissions/sum.rs").contains("fn main"));
    workspace.judge(&["clean"]).exits(0);
    assert_eq!(builds(), 0);
}

#[test]
fn a_wrong_solution_is_verified_stressed_shrunk_and_compared() {
    let workspace = sum();
    workspace.write("problems/sum/alternatives/wrong_answer/low.rs", WRONG_SUM);
    workspace.judge(&["verify", "sum"]).exits(0).prints("low.rs");

    let generator =
        r#"fn main() { println!("1 {} 2", 90 + std::env::args().nth(1).unwrap().len()); }"#;
    workspace.write("problems/sum/brute.rs", SUM).write("problems/sum/generator.rs", generator);
    workspace.judge(&["stress", "sum", "--runs", "20"]).exits(0);
    workspace.write("copy.rs", SUM);
    workspace
        .judge(&["versus", "sum", "solutions/sum.rs", "copy.rs", "--runs", "3"])
        .exits(0)
        .prints("copy.rs");

    workspace.write("solutions/sum.rs", WRONG_SUM);
    workspace.judge(&["shrink", "sum", "--only", "large/2"]).exits(1).prints("WA");
    workspace.judge(&["stress", "sum", "--runs", "20"]).exits(1).prints("WA");
}

#[test]
fn a_watch_judges_again_after_a_save_and_survives_a_clean() {
    let workspace = sum();
    let session = Session::start(workspace.command(&["run", "--watch"]));
    let round = session.until("watching for changes");
    assert!(round.contains("AC  sum"), "{round}");
    workspace.judge(&["clean"]).exits(0);
    workspace.write("solutions/sum.rs", WRONG_SUM);
    session.until("WA  sum");
}

#[test]
fn problems_are_made_by_hand_and_from_the_browser() {
    let workspace = sum();
    workspace.judge(&["new", "fresh"]).exits(0);
    workspace.write("mine/a.in", "2\n1 2\n").write("mine/a.out", "3\n");
    workspace.judge(&["add", "fresh", "--from", "mine"]).exits(0);
    workspace.json(&["run", "fresh"]).gives("AC");

    Listening::start(&workspace).send(&json!({
        "name": "Con", "group": "Round 9", "url": "https://codeforces.com/contest/9/problem/A",
        "interactive": false, "memoryLimit": 512, "timeLimit": 1500, "testType": "single",
        "tests": [{"input": "2\n1 2\n", "output": "3\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "1", "size": 1},
    }));
    assert_eq!(workspace.path("problems").read_dir().unwrap().count(), 3);
    assert_eq!(workspace.judge(&["new", "aux"]).status == Some(0), !cfg!(windows));
}

#[test]
fn a_problem_in_a_contests_folder_is_named_with_slashes() {
    let workspace = sum();
    workspace.judge(&["new", "round/a"]).exits(0);
    assert!(workspace.read("solutions/Cargo.toml").contains("path = \"round/a.rs\""));
    workspace.case("round/a", "1", "2\n1 2\n", "3\n");
    workspace.json(&["run", "round/a"]).gives("AC").prints("\"round/a\"").omits("\\\\");
}

#[test]
fn a_solution_keeps_its_problem_where_names_ignore_case() {
    let workspace = sum();
    let outcome = workspace.json(&["run", "solutions/SUM.rs"]);
    if workspace.path("solutions/SUM.rs").exists() {
        outcome.gives("AC AC");
    } else {
        outcome.exits(2);
    }
}

#[test]
fn the_doctor_finds_rust_and_powershell_has_completions() {
    let workspace = sum();
    workspace.judge(&["doctor"]).exits(0).prints("rustc 1.").omits("\\r");
    workspace.judge(&["completions", "powershell"]).exits(0).prints("Register-ArgumentCompleter");
    let mut completion = workspace.command(&["--", "judge", "run", "su"]);
    Outcome::of(completion.env("JUDGE_COMPLETE", "powershell")).exits(0).prints("sum");
}
