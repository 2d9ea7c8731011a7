//! Tests a folder that holds the `tools/` of one of AtCoder's heuristic contests.

use serde_json::Value;

use crate::support::{ECHO, Workspace};

/// This scorer prints the output, which may pose as any real scorer's words.
const VIS: &str = r#"fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    assert_eq!(arguments.len(), 3);
    let output = tools::read(&arguments[2]);
    assert!(!output.starts_with("unparsable"));
    print!("{output}");
    std::fs::write("vis.html", "<html></html>").unwrap();
}"#;

const GEN: &str = r#"fn main() {
    let seed: u64 = tools::read(&std::env::args().nth(1).unwrap()).trim().parse().unwrap();
    std::fs::create_dir("in").unwrap();
    std::fs::write("in/0000.txt", format!("Score = {}\n", seed % 5)).unwrap();
}"#;

fn contest(inputs: &[&str]) -> Workspace {
    let workspace = Workspace::empty();
    let library = "pub fn read(path: &str) -> String { std::fs::read_to_string(path).unwrap() }";
    workspace.cargo_package("ahc/tools", "edition = '2021'").write("ahc/tools/src/lib.rs", library);
    workspace.write("ahc/tools/src/bin/vis.rs", VIS).write("ahc/tools/src/bin/gen.rs", GEN);
    for (number, input) in inputs.iter().enumerate() {
        workspace.write(format!("ahc/tools/in/{number:04}.txt"), input);
    }
    workspace.write("ahc/main.rs", ECHO);
    workspace
}

#[test]
fn a_comparison_takes_its_inputs_from_the_tools_and_says_that_it_assumes_the_goal() {
    let workspace = contest(&["Score = 1"]);
    workspace.write("ahc/nine.rs", r#"fn main() { println!("Score = 9") }"#);
    let outcome = workspace.judge(&["versus", "ahc", "main.rs", "nine.rs"]);
    outcome.exits(0).prints("nine.rs is better").prints("WA   main.rs on seed 5");
    outcome.prints("higher is assumed; set `goal`");
}

#[test]
fn the_tools_score_each_input_and_nothing_is_written_among_them() {
    let workspace = contest(&["Score = 120", "a remark\n30"]);
    workspace.write("ahc/tools/in/0000.txt:Zone.Identifier", "[ZoneTransfer]");
    for target in ["ahc", "ahc/main.rs"] {
        let outcome = workspace.json(&["run", target]);
        assert_eq!(outcome.exits(0).gives("AC AC").solution()["score"], 150.0);
        assert_eq!(outcome.case("0000")["score"], 120.0);
    }
    assert!(!workspace.path("ahc/tools/vis.html").exists());
    assert!(!workspace.path("ahc/tools/target").exists());

    workspace.write("more/7.txt", "Score = 9");
    assert_eq!(workspace.json(&["run", "ahc", "--cases", "more"]).solution()["score"], 9.0);
}

#[test]
fn a_score_of_zero_is_an_invalid_answer_whatever_else_is_printed() {
    let outputs = ["Score = 5", "Score = 0\nout of range", "Score = 9\nScore = 0", "unparsable"];
    let workspace = contest(&outputs);
    let outcome = workspace.json(&["run", "ahc"]);
    assert_eq!(outcome.exits(1).gives("AC WA WA WA").solution()["score"], Value::Null);

    workspace.write("ahc/pahcer_config.toml", "[problem]\nobjective = 'Max'\nother = 1");
    assert_eq!(workspace.json(&["run", "ahc"]).solution()["score"], 5.0);
    workspace.write("ahc/problem.toml", "score.goal = 'min'");
    assert_eq!(workspace.json(&["run", "ahc"]).solution()["score"], Value::Null);
}

#[test]
fn a_scorer_that_prints_no_score_is_a_judge_error() {
    contest(&["Usage: vis"]).judge(&["run", "ahc"]).exits(2).prints("printed no `Score = N`");
}

#[test]
fn the_default_time_limit_is_pointed_out_until_one_is_set() {
    let workspace = contest(&["Score = 1"]);
    workspace.judge(&["run", "ahc"]).says("states no time limit");
    workspace.judge(&["run", "ahc", "--time-limit", "3s"]).omits("states no time limit");
    workspace.write("ahc/problem.toml", "limits.time = 3");
    workspace.judge(&["run", "ahc"]).exits(0).omits("states no time limit");
}

#[test]
fn stress_takes_its_inputs_from_the_contests_generator() {
    let workspace = contest(&[]);
    workspace.judge(&["run", "ahc"]).exits(2).says("--bin gen seeds.txt");
    workspace.judge(&["stress", "ahc", "--seed", "1"]).exits(1).prints("Score = 0");
}

#[test]
fn an_interactive_contest_is_refused_by_name() {
    let workspace = contest(&["Score = 1"]);
    workspace.write("ahc/tools/src/bin/tester.rs", "fn main() {}");
    workspace.write("ahc/tools/README.md", "cargo run -r --bin tester cmd < in.txt");
    workspace.judge(&["run", "ahc"]).exits(2).says("interactive heuristic contest");
    workspace.write("ahc/tools/README.md", "cargo run -r --bin vis in.txt out.txt");
    workspace.judge(&["run", "ahc"]).exits(0);
}

#[test]
fn a_problem_with_cases_of_its_own_ignores_the_tools() {
    let workspace = contest(&["Score = 0"]);
    workspace.write("ahc/cases/1.in", "same").write("ahc/cases/1.out", "same");
    workspace.json(&["run", "ahc", "--solution", "ahc/main.rs"]).exits(0).gives("AC");
}
