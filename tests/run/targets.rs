//! Tests what a target, `-C`, `--solution`, `--cases` and `--only` select.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::support::{ECHO, Outcome, SUM, Workspace};

fn names(outcome: &Outcome) -> Vec<String> {
    let problems = outcome.document()["problems"].take();
    problems.as_array().unwrap().iter().map(|p| p["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_problem_is_reached_by_its_name_its_folder_or_its_solution() {
    let workspace = Workspace::echo(&[("1", "1")]);
    workspace.case("round-9/a-b", "1", "1 2", "3").write("solutions/round_9/a_b.rs", SUM);
    for arguments in [
        &["run", "round-9/a-b"][..],
        &["run", "round_9/a_b"],
        &["run", "round-9"],
        &["run", "problems/round-9/a-b/"],
        &["run", "solutions/round_9/a_b.rs"],
        &["run", "--solution", "solutions/round_9/a_b.rs"],
        &["run", "round-9", "round-9/a-b"],
        &["-C", "problems/round-9/a-b/cases", "run"],
        &["run", "-C", "solutions", "round-9"],
    ] {
        assert_eq!(names(workspace.json(arguments).exits(0)), ["round-9/a-b"], "{arguments:?}");
    }
    for arguments in [&[][..], &["run"], &["run", "."], &["-C", "solutions", "-j", "1"]] {
        assert_eq!(names(workspace.json(arguments).exits(0)), ["echo", "round-9/a-b"]);
    }
    let outside = workspace.json(&["-C", "..", "run", "work/problems/echo"]);
    assert_eq!(outside.exits(0).solution()["path"], "solutions/echo.rs");
    workspace.judge(&["run", "echo", "round-9", "--solution", "a.rs"]).exits(2).says("one problem");
}

#[test]
fn a_loose_file_takes_the_cases_beside_it_and_needs_no_workspace() {
    let workspace = Workspace::empty();
    workspace.write("a.rs", SUM).judge(&["run", "a.rs"]).exits(2).says("--cases");
    for folder in ["tests", "test", "cases"] {
        workspace.write(format!("{folder}/{folder}.in"), "1 2");
        workspace.write(format!("{folder}/{folder}.ans"), "3");
        assert_eq!(workspace.json(&["run", "a.rs"]).exits(0).case(folder)["verdict"], "AC");
    }
    workspace.json(&["run", "a.rs", "--cases", "test"]).exits(0).case("test");
}

#[test]
fn the_solution_can_be_named_by_the_problem_and_by_a_flag_over_that() {
    let workspace = Workspace::sum("rs", "not Rust");
    workspace.write("problems/sum/problem.toml", "solution = 'main.rs'");
    workspace.write("problems/sum/main.rs", SUM).write("other.rs", ECHO);
    assert_eq!(workspace.json(&["run"]).exits(0).solution()["path"], "problems/sum/main.rs");
    workspace.json(&["run", "sum", "--solution", "other.rs"]).exits(1).gives("WA");
}

#[test]
fn other_cases_keep_the_problems_settings() {
    let workspace = Workspace::echo(&[("1", "2")]);
    workspace.write("problems/echo/problem.toml", "compare.mode = 'tokens'");
    workspace.write("more/x.in", "1   2").write("more/x.out", "1 2");
    workspace.json(&["run", "echo", "--cases", "more"]).exits(0).gives("AC").case("x");
}

#[test]
fn only_picks_cases_by_name_glob_or_folder() {
    let workspace = Workspace::echo(&[]);
    for name in ["a1", "a[1]", "big/1", "big/2", "bigger"] {
        workspace.case("echo", name, "", "");
    }
    let picked = |flags: &[&str]| {
        let cases = workspace.json(flags).exits(0).solution()["cases"].take();
        let names = cases.as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap());
        names.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(picked(&["--only", "a[1]"]), "a[1]");
    assert_eq!(picked(&["--only", "big"]), "big/1 big/2");
    assert_eq!(picked(&["--only", "*er", "--only", "a?"]), "a1 bigger");
    workspace.judge(&["--only", "biger"]).exits(2).says("did you mean `bigger`?");
}

#[test]
fn any_legal_name_works_and_no_shell_sees_it() {
    let workspace = Workspace::new();
    let name = "-é $(touch x); 'a' {out} #1";
    workspace.case(name, name, "1 2", "3").write(format!("solutions/{name}.rs"), SUM);
    assert_eq!(names(workspace.json(&["run"]).exits(0)), [name]);
    assert!(!workspace.path("x").exists());
    if cfg!(target_os = "linux") {
        let file = OsStr::from_bytes(b"\xff\n.rs");
        let mut command = workspace.write(file, SUM).command(&["run", "--cases", "problems"]);
        Outcome::of(command.arg(file)).exits(0).prints(r"AC  \xff\n");
    }
}
