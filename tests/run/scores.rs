//! Tests problems with a `[score]` table.

use serde_json::{Value, json};

use crate::support::Workspace;

/// This checker exits with the first word of the output, and says the rest.
const CHECKER: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let (status, words) = output.split_once(' ').unwrap();
    eprint!("{words}");
    std::process::exit(status.parse().unwrap())
}"#;

/// The cases have no answers, which a scored problem does not need.
fn scored(goal: &str, outputs: &[&str]) -> Workspace {
    let workspace = Workspace::echo(&[]);
    workspace.write("problems/echo/checker.rs", CHECKER);
    workspace.write("problems/echo/problem.toml", format!("[score]\ngoal = '{goal}'"));
    for (number, output) in (1..).zip(outputs) {
        workspace.write(format!("problems/echo/cases/{number}.in"), output);
    }
    workspace
}

#[test]
fn points_are_a_score_with_a_total_and_a_mean() {
    let workspace = scored("max", &["7 points 1500 well done", "7 points 3\npoints 20.5"]);
    let outcome = workspace.json(&[]);
    outcome.exits(0).gives("AC AC");
    assert_eq!(outcome.case("1")["score"], 1500.0);
    assert_eq!(outcome.case("2")["score"], 20.5);
    assert_eq!(outcome.solution()["score"], 1520.5);
    assert_eq!(outcome.solution()["groups"], json!([]));
    workspace.judge(&[]).prints("total 1,520.5, mean 760.25 (higher is better)");
    workspace.judge(&["verify"]).exits(0).prints("score 1,520.5");
    assert_eq!(workspace.json(&["--only", "2"]).solution()["score"], 20.5);
    assert_eq!(workspace.json(&["--cases", "problems/echo/cases"]).solution()["score"], 1520.5);
}

#[test]
fn an_invalid_answer_never_improves_the_total() {
    let outputs = ["7 points 10", "1 points 0", "exit 3"];
    let highest = scored("max", &outputs);
    assert_eq!(highest.json(&[]).exits(1).gives("AC WA RE").solution()["score"], 10.0);
    highest.judge(&[]).prints("with 2 cases counted as 0");

    let lowest = scored("min", &outputs);
    let outcome = lowest.json(&[]);
    assert_eq!(outcome.exits(1).solution()["score"], Value::Null);
    assert_eq!(outcome.case("2")["score"], Value::Null);
    lowest.judge(&[]).prints("no total, with 2 cases unscored").omits("mean");
}

#[test]
fn an_output_with_no_usable_points_is_never_accepted() {
    let outputs =
        ["0 ok", "7 well done", "7 points nan", "7 points inf", "0 partially correct (5)"];
    let outcome = scored("min", &outputs).json(&[]);
    outcome.exits(2).gives("JE WA WA WA WA");
    assert_eq!(outcome.case("1")["message"], "the output was accepted, but given no score");
}

#[test]
fn without_the_table_points_are_partial_credit_and_a_hint_names_the_table() {
    let workspace = scored("max", &["7 points 10"]);
    workspace.write("problems/echo/problem.toml", "checker.needs_answer = false");
    let outcome = workspace.json(&[]);
    assert_eq!(outcome.gives("WA").solution()["score"], Value::Null);
    assert!(outcome.case("1")["hint"].as_str().unwrap().contains("[score]"));
}

#[test]
fn an_interactor_gives_points_only_to_a_solution_that_ends_well() {
    const INTERACTOR: &str = r#"fn main() {
        println!("{}", std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap().trim());
        eprintln!("points 12");
        std::process::exit(7)
    }"#;
    let workspace = scored("min", &["exit 0", "exit 3"]);
    std::fs::remove_file(workspace.path("problems/echo/checker.rs")).unwrap();
    workspace.judge(&[]).exits(2).says("nothing gives points");

    let outcome = workspace.write("problems/echo/interactor.rs", INTERACTOR).json(&[]);
    assert_eq!(outcome.gives("AC RE").case("1")["score"], 12.0);
    assert_eq!(outcome.case("2")["score"], Value::Null);
}

#[test]
fn an_unknown_goal_is_refused_with_the_known_ones() {
    scored("minimum", &["7 points 1"]).judge(&[]).exits(2).says("problem.toml:2").says("min");
}

#[test]
fn the_report_charts_each_case_and_marks_those_with_no_score() {
    let workspace = scored("max", &["7 points 30", "1 wrong", "7 points -10"]);
    workspace.judge(&["--report", "report.html"]).exits(1);
    let page = workspace.read("report.html");
    let bars = [
        r#"<i title="1: 30" class="good" style="--start:25.0%;--length:75.0%">"#,
        r#"<i title="2: WA" class="bad">"#,
        r#"<i title="3: -10" class="good" style="--start:0.0%;--length:25.0%">"#,
    ];
    assert!(page.contains(&bars.join("</i>")), "{page}");
    assert!(page.contains("no total, with 1 case unscored"));
}
