//! Tests how a problem's validator and alternatives are checked.

use serde_json::json;

use crate::support::{ECHO, Workspace};

const VALIDATOR: &str = r#"
fn main() {
    match std::io::read_to_string(std::io::stdin()).unwrap().as_str() {
        "large\n" => eprintln!("too large"),
        "silent\n" => {}
        "abort\n" => std::process::abort(),
        text => return assert!(text == "1\n", "not one"),
    }
    std::process::exit(3)
}"#;

#[test]
fn each_refused_input_is_listed_with_its_reason_and_only_verify_asks() {
    let inputs = ["\u{feff}1\r\n", "large", "silent", "2"];
    let workspace = Workspace::echo(&inputs.map(|input| (input, input)));
    workspace.judge(&["verify"]).exits(0).prints("inputs not validated");
    workspace.write("problems/echo/validator.rs", VALIDATOR).judge(&["run"]).exits(0);
    workspace.judge(&["verify", "--only", "1"]).exits(0).prints("1 valid input");
    workspace.judge(&["verify"]).exits(1).prints("3 of 4 inputs invalid").prints("not one");
    let document = workspace.json(&["verify"]).exits(1).document();
    let first = json!({"name": "2", "path": "problems/echo/cases/2.in", "message": "too large"});
    assert_eq!(document["problems"][0]["invalid_inputs"][0], first);
    assert_eq!(document["problems"][0]["invalid_inputs"][1]["message"], "status 3");

    workspace.case("echo", "5", "abort", "abort");
    workspace.judge(&["verify"]).exits(2).says("on problems/echo/cases/5.in").says("SIGABRT");
}

#[test]
fn each_alternative_is_held_to_its_folders_verdict() {
    let workspace = Workspace::echo(&[("1", "1")]);
    let add = |path: &str, source: &str| {
        workspace.write(format!("problems/echo/alternatives/{path}"), source);
    };
    add("accepted/same.rs", ECHO);
    add("wrong_answer/spaced.rs", r#"fn main() { println!(" 1") }"#);
    add("run_time_error/crash.rs", "fn main() { panic!() }");
    workspace.judge(&["verify"]).exits(0).prints("ok   PE  wrong_answer/spaced.rs");

    add("time_limit_exceeded/wrong.rs", "fn main() {}");
    add("rejected/broken.rs", "fn");
    add("rejected/right.rs", ECHO);
    let outcome = workspace.judge(&["verify"]);
    outcome.exits(1).prints("FAIL WA  time_limit_exceeded/wrong.rs").prints("wanted TLE");
    outcome.prints("FAIL CE  rejected/broken.rs").prints("FAIL AC  rejected/right.rs");
    let spaced = workspace.json(&["verify"]).document()["problems"][0]["solutions"][2].take();
    assert_eq!(
        (&spaced["permitted"], &spaced["as_expected"]),
        (&json!(["WA", "PE"]), &json!(true))
    );

    add("wrong-answer/a.rs", "");
    workspace.judge(&["verify"]).exits(2).says("did you mean `wrong_answer`?");
    workspace.judge(&["run"]).exits(0).omits("alternatives");
}

#[test]
fn what_looks_like_an_alternative_or_a_validator_and_cannot_be_run_is_named() {
    let workspace = Workspace::echo(&[("1", "1")]);
    let named = ["accepted/a.hs", "accepted/b.rs.txt", "accepted/two"]
        .map(|it| format!("alternatives/{it}"));
    let harmless = ["accepted/notes.txt", "accepted/shared.h", "accepted/a.hs~"];
    for file in
        ["accepted/a.hs", "accepted/b.rs.txt", "accepted/two/main.rs"].iter().chain(&harmless)
    {
        workspace.write(format!("problems/echo/alternatives/{file}"), "");
    }
    workspace
        .write("problems/echo/submissions/accepted/a.rs", "")
        .write("problems/echo/val.rs", "");
    let problem = workspace.json(&["verify"]).exits(0).document()["problems"][0].take();
    let paths =
        problem["skipped"].as_array().unwrap().iter().map(|it| it["path"].as_str().unwrap());
    let paths = Vec::from_iter(paths.map(|path| path.trim_start_matches("problems/echo/")));
    assert_eq!(paths, ["submissions", &named[0], &named[1], &named[2], "val.rs"]);
    assert_eq!(problem["validated_inputs"], json!(null));
}

#[test]
fn a_problem_with_no_solution_yet_still_has_its_inputs_and_alternatives_checked() {
    let workspace = Workspace::new();
    workspace.case("echo", "1", "1", "1").case("echo", "2", "large", "large");
    workspace.write("problems/echo/validator.rs", VALIDATOR);
    workspace.write("problems/echo/alternatives/accepted/same.rs", ECHO);
    let outcome = workspace.json(&["verify"]);
    outcome.exits(2).gives("AC AC").prints("there is no solution").prints("too large");
    assert_eq!(outcome.document()["problems"][0]["validated_inputs"], 2);
}
