//! Tests that each unsupported feature of a package is skipped by name, or refused.

use crate::support::package::MODERN;
use crate::support::{SHELL, Workspace};

const VERIFY: [&str; 2] = ["verify", "echo"];

#[test]
fn a_submission_that_cannot_be_judged_is_skipped_with_its_reason() {
    let workspace = Workspace::package(&format!("{MODERN}  code: 1"));
    let absent =
        "[languages.absent]\nextensions = ['abs']\nrun = ['no-such-interpreter', '{source}']";
    let rules = "accepted/*: {authors: Ann}\n'wrong_answer/{a,b}.sh': {language: python2}";
    workspace.write("judge.toml", format!("{SHELL}{absent}")).submission("submissions.yaml", rules);
    let rows = [
        ("accepted/a.abs", "", "`no-such-interpreter` is not installed"),
        ("accepted/a.hs", "", "no language is set up for `.hs`"),
        ("accepted/a.py", "#!/usr/bin/python2\n", "it is in Python 2"),
        ("accepted/long.sh", &"#".repeat(2000), "over the package's limit"),
        ("wrong_answer/a.sh", "cat", "it is in `python2`"),
        ("rejected/a.sh", "# @EXPECTED_RESULTS@: COMPILER-ERROR", "has `COMPILER_ERROR`"),
        ("partially_accepted/a.sh", "cat", "the problem has no scores"),
        ("other/a.sh", "cat", "its folder declares no verdict"),
    ];
    for (name, text, _) in rows {
        workspace.submission(name, text);
    }
    let (json, text) = (workspace.json(&VERIFY), workspace.judge(&VERIFY));
    json.exits(0).gives("AC");
    let solutions = json.document()["problems"][0]["solutions"].take();
    for (name, _, reason) in rows {
        let path = format!("echo/submissions/{name}");
        let found = solutions.as_array().unwrap().iter().find(|it| it["path"] == *path).unwrap();
        assert_eq!(found["verdict"], "SKIPPED");
        assert!(found["message"].as_str().unwrap().contains(reason), "{found}");
        text.exits(0).prints(&format!("SKIPPED {name}: ")).prints(reason);
    }
}

#[test]
fn validators_and_data_that_are_not_used_are_named() {
    let workspace = Workspace::package(MODERN);
    let parts = ["input_validators/a.hs", "input_validators/b.viva", "data/invalid_input"];
    workspace.write("echo/input_validators/a.hs", "").write("echo/input_validators/b.viva", "");
    workspace.write("echo/data/invalid_input/1.in", "");
    let (json, text) = (workspace.json(&VERIFY), workspace.judge(&VERIFY));
    for (index, part) in parts.into_iter().enumerate() {
        assert_eq!(
            json.document()["problems"][0]["skipped"][index]["path"],
            format!("echo/{part}")
        );
        text.exits(0).prints("inputs not validated").prints(&format!("skipped echo/{part}: "));
    }
}

#[test]
fn a_package_is_refused_where_a_verdict_would_depend_on_what_is_not_supported() {
    let custom = "validation: custom";
    for (metadata, files, fault) in [
        ("type: [submit-answer]", &[][..], "a `submit-answer` problem"),
        ("problem_format_version: 2031-01", &[], "version is `2031-01`"),
        ("languages: [cpp]", &[], "does not allow sh"),
        ("", &[("data/secret/1.files/a.txt", "")], "gives the solution files"),
        ("", &[("data/testdata.yaml", "grader_flags: ignore_sample")], "`ignore_sample`"),
        ("", &[("static_validator/a.sh", "")], "judges a solution's source"),
        ("", &[("domjudge-problem.ini", "special_compare = float")], "`special_compare`"),
        (custom, &[("output_validators/a.hs", "")], "`.hs`"),
        (custom, &[("output_validators/a.sh", ""), ("output_validators/b.sh", "")], "a second"),
    ] {
        let workspace = Workspace::package(metadata);
        for (name, text) in files {
            workspace.write(format!("echo/{name}"), text);
        }
        workspace.write("mine.sh", "cat");
        workspace.judge(&["run", "echo", "--solution", "mine.sh"]).exits(2).says(fault);
    }
}

#[test]
fn a_task_that_needs_another_tool_first_is_refused_with_its_command() {
    let workspace = Workspace::package(MODERN);
    std::fs::remove_dir_all(workspace.path("echo/data")).unwrap();
    workspace.package_case("sample/1", "1", "1");
    workspace.write("echo/generators/generators.yaml", "data: {secret: {data: {big: gen.py 9}}}");
    workspace.judge(&VERIFY).exits(2).says("`bt generate`");

    workspace.write("cms/task.yaml", "name: cms").write("cms/gen/GEN", "1");
    workspace.judge(&["verify", "cms"]).exits(2).says("CMS task").says("`task-maker-rust`");
}
