//! Tests the text report, its rerun command, and the JSON document.

use serde_json::json;

use crate::support::{ECHO, Outcome, Workspace, assert_reports};

/// Returns the rest of the first line that has this label.
fn labelled<'a>(outcome: &'a Outcome, label: &str) -> &'a str {
    let rest = outcome.stdout.lines().find_map(|line| line.trim_start().strip_prefix(label));
    rest.unwrap_or_else(|| panic!("no {label}{outcome}")).trim()
}

#[test]
fn a_failure_shows_all_that_it_takes_to_understand_it() {
    let workspace = Workspace::echo(&[
        ("1", "1"),
        ("log n = 3\nfirst\n日本 31 40\nlast", "first\n日本 30 40\nlast"),
        ("exit 3", ""),
    ]);
    assert_reports!(workspace, "run");

    let outcome = workspace.judge(&[]);
    let saved = labelled(&outcome, "saved");
    assert_eq!(workspace.read(saved), "first\n日本 31 40\nlast\n");
}

#[test]
fn a_pass_is_one_line_and_coloured_only_where_that_is_wanted() {
    let workspace = Workspace::echo(&[("1", "1"), ("2", "2")]);
    let outcome = workspace.judge(&[]);
    outcome.exits(0).prints("AC  echo").prints("2 cases").prints("/ 2 s").prints("/ 256 MiB");
    assert_eq!(outcome.omits("\x1b").omits("Judging").stdout.lines().count(), 1);
    let mut command = workspace.command(&[]);
    Outcome::of(command.env("CLICOLOR_FORCE", "1")).prints("\x1b[32m");
    Outcome::of(command.env("NO_COLOR", "1")).omits("\x1b");
    workspace.judge(&["-v"]).prints("  AC  1 (").prints("  AC  2 (");
}

#[test]
fn a_flags_value_is_never_taken_for_a_command() {
    let workspace = Workspace::echo(&[("1", "1")]);
    workspace.case("echo", "new", "2\n", "2\n").case("echo", "help", "3\n", "3\n");
    workspace.write("run/1.in", "4\n").write("run/1.out", "4\n");
    for line in ["--only new", "-v --only help", "-C . --only new echo", "--cases run echo"] {
        workspace.judge(&Vec::from_iter(line.split(' '))).exits(0).prints("1 case ");
    }
    workspace.judge(&["--only", "new", "--wrong"]).exits(2).says("'--wrong'");
    workspace.judge(&["--only", "new", "stress"]).exits(2).says("'--only'");
    workspace.judge(&["-vj2", "new"]).exits(2).says("'-v'");
}

#[test]
fn the_rerun_command_repeats_just_that_failure_in_a_shell() {
    let workspace = Workspace::echo(&[("1", "1")]);
    let name = "-it's $HOME *";
    workspace.case("echo", name, "1 ", "1").write("my other.rs", ECHO);
    workspace.write("more cases/x.in", "1.1").write("more cases/x.out", "1");
    workspace.write("echo/problem.toml", "solution = '../my other.rs'");
    workspace.write("echo/cases/y.in", "1").write("echo/cases/y.out", "2");
    workspace.write("problems/echo/alternatives/accepted/a.rs", "fn main() {}");
    for arguments in [
        &["run", "--compare", "exact", "--time-limit", "2500ms", "--memory-limit", "99.5"][..],
        &["-C", "problems/echo/cases", "run", "--compare", "exact"],
        &["run", "echo", "--solution", "my other.rs", "--compare", "exact"],
        &["run", "my other.rs", "--cases", "more cases", "--tolerance", "0.01"],
        &["run", "./echo"],
        &["verify"],
    ] {
        let first = workspace.judge(arguments);
        let script = format!("judge() {{ \"$0\" \"$@\"; }}; {}", labelled(&first, "rerun"));
        let again =
            Outcome::of(workspace.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_judge")]));
        let reason = |outcome: &Outcome| {
            Some(outcome.stdout.split_once("iB): ")?.1.lines().next()?.to_owned())
        };
        assert_eq!(reason(again.exits(1).prints(" 1 case ")).unwrap(), reason(&first).unwrap());
    }
}

#[test]
fn the_json_document_has_every_field_of_the_contract() {
    let workspace = Workspace::echo(&[("1", "1")]);
    workspace.case("lost", "1", "", "");
    let document = workspace.json(&["run", "-v"]).exits(2).document();
    let contract = json!({
        "/version": 1,
        "/problems/0/name": "echo",
        "/problems/0/error": null,
        "/problems/0/invalid_inputs": [],
        "/problems/0/limits/time_ms": 2000,
        "/problems/0/limits/memory_kib": 262_144,
        "/problems/0/solutions/0/path": "solutions/echo.rs",
        "/problems/0/solutions/0/verdict": "AC",
        "/problems/0/solutions/0/permitted": ["AC"],
        "/problems/0/solutions/0/as_expected": true,
        "/problems/0/solutions/0/message": "",
        "/problems/0/solutions/0/cases/0/name": "1",
        "/problems/0/solutions/0/cases/0/verdict": "AC",
        "/problems/0/solutions/0/cases/0/message": "",
        "/problems/1/solutions": [],
    });
    for (pointer, value) in contract.as_object().unwrap() {
        assert_eq!(document.pointer(pointer), Some(value), "{pointer}");
    }
    let case = &document["problems"][0]["solutions"][0]["cases"][0];
    assert!(case["cpu_ms"].is_f64() && case["wall_ms"].is_f64() && case["memory_kib"].is_u64());
    assert!(document["problems"][1]["error"].as_str().unwrap().contains("no solution"));
}

#[test]
fn a_run_with_only_replaces_no_kept_output_but_its_own() {
    let workspace = Workspace::echo(&[("one", "-"), ("two", "-"), ("three", "-")]);
    let first = workspace.json(&["run"]);
    let paths = ["1", "2", "3"].map(|name| first.case(name)["output_file"].take());
    let kept = || {
        let read = |path: &serde_json::Value| std::fs::read_to_string(path.as_str().unwrap());
        paths.each_ref().map(|path| read(path).unwrap_or("gone".into()).trim_end().to_owned())
    };
    workspace.case("echo", "1", "new", "-").case("echo", "2", "right", "right");
    workspace.judge(&["run", "--only", "1"]).exits(1);
    assert_eq!(kept(), ["new", "two", "three"]);
    workspace.judge(&["run", "--only", "2"]).exits(0);
    assert_eq!(kept(), ["new", "gone", "three"]);
    for file in ["3.in", "3.out"] {
        std::fs::remove_file(workspace.path("problems/echo/cases").join(file)).unwrap();
    }
    workspace.judge(&["run"]).exits(1);
    assert_eq!(kept(), ["new", "gone", "gone"]);
}
