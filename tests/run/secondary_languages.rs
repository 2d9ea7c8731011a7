//! Tests how the secondary languages are chosen and give way. None of their toolchains is needed.

use crate::support::package::MODERN;
use crate::support::{Outcome, SHELL, Workspace};

const SECONDARY: [(&str, &str, &str); 5] = [
    ("go", "go", "apt install golang-go"),
    ("cs", "mcs", "apt install mono-mcs"),
    ("kt", "kotlinc", "kotlinlang.org"),
    ("js", "node", "apt install nodejs"),
    ("pas", "fpc", "apt install fp-compiler"),
];

/// Runs the judge with only the workspace's `bin/` on the `PATH`.
fn with_own_tools(workspace: &Workspace, arguments: &[&str]) -> Outcome {
    Outcome::of(workspace.command(arguments).env("PATH", workspace.path("bin")))
}

#[test]
fn a_missing_toolchain_is_named_with_the_way_to_install_it() {
    for (extension, tool, cure) in SECONDARY {
        let outcome = with_own_tools(&Workspace::sum(extension, "text"), &[]);
        outcome.exits(2).says(&format!("`{tool}` is not installed")).says(cure);
    }
    let workspace = Workspace::sum("py", "text");
    workspace.write("judge.toml", "languages.pypy.extensions = ['py']");
    with_own_tools(&workspace, &[]).exits(2).says("`pypy3` is not").says("apt install pypy3");
}

#[test]
fn a_package_skips_a_submission_whose_compiler_or_runtime_is_missing() {
    let workspace = Workspace::package(MODERN);
    workspace.submission("accepted/cat.sh", "echo hello").script("bin/mcs", "");
    workspace.submission("accepted/a.cs", "text").submission("accepted/a.go", "text");
    let outcome = with_own_tools(&workspace, &["verify", "echo"]);
    outcome.exits(0).prints("a.cs: `mono` is not installed").prints("a.go: `go` is not installed");
}

#[test]
fn a_stray_file_in_a_secondary_language_changes_nothing_in_a_problem() {
    for (extension, tool, _) in SECONDARY {
        let workspace = Workspace::sum("sh", "echo 3");
        workspace.write("judge.toml", SHELL).write("problems/sum/checker.sh", "exit 0");
        for stem in ["checker", "alternatives/plot", "alternatives/accepted/other"] {
            workspace.write(format!("problems/sum/{stem}.{extension}"), "text");
        }
        workspace.write(format!("solutions/sum.{extension}"), "text");
        let outcome = with_own_tools(&workspace, &["verify"]);
        outcome.exits(0).prints(&format!("other.{extension}: `{tool}` is not installed"));
    }
}

#[test]
fn a_stray_file_in_a_secondary_language_changes_nothing_in_a_package() {
    let workspace = Workspace::package("validation: custom\ntimelimit: 5\n");
    workspace.write("echo/output_validators/plot.js", "text");
    workspace.write("echo/output_validators/check/check.sh", "exit 42");
    workspace.write("echo/output_validators/check/page.js", "text");
    workspace.submission("accepted/two/main.sh", "echo other").submission("accepted/two/a.go", "");
    workspace.json(&["verify", "echo"]).submissions(&["accepted/cat.sh AC", "accepted/two AC"]);
}

#[test]
fn beside_other_sources_a_secondary_one_is_judged_only_if_it_has_cases_of_its_own() {
    let workspace = Workspace::new();
    let go = "[languages.go]\nbuild = []\nrun = ['/bin/sh', '{source}']";
    workspace.write("judge.toml", format!("{SHELL}{go}"));
    for name in ["a", "a_big", "b"] {
        workspace.write(format!("{name}.in"), "").write(format!("{name}.out"), "3\n");
    }
    workspace.write("a.sh", "echo 3").write("b.go", "echo 3");
    workspace.write("a.go", "echo 4").write("a_big.js", "text").write("plot.js", "text");
    let outcome = workspace.json(&["run", "."]);
    let document = outcome.exits(0).gives("AC AC").document();
    let names = document["problems"].as_array().unwrap().iter().map(|problem| &problem["name"]);
    assert_eq!(Vec::from_iter(names), ["a", "b"]);
    workspace.json(&["run", "a.go"]).gives("WA WA");
}

#[test]
fn a_whole_definition_of_a_secondary_language_takes_nothing_from_the_built_in_one() {
    for name in ["go", "golang"] {
        let workspace = Workspace::sum("go", "echo 3$GOPROXY");
        let settings =
            format!("[languages.{name}]\nextensions = ['go']\nrun = ['/bin/sh', '{{source}}']");
        workspace.write("judge.toml", settings);
        with_own_tools(&workspace, &["--format", "json"]).gives("AC");
        workspace.judge(&["new", "b", "--language", "go"]).exits(0);
        assert!(workspace.path("solutions/b.go").exists());
    }
}

/// Makes a package with a Python submission. Its `python3` loops, and its `pypy3` is right.
fn package_with_scripted_pythons() -> Workspace {
    let workspace =
        Workspace::package("problem_format_version: 2025-09\nlimits:\n  time_limit: 0.2\n");
    workspace.submission("accepted/cat.sh", "echo hello").submission("accepted/a.py", "text");
    workspace.script("bin/python3", "#!/bin/sh\nwhile [ $1 = -B ]; do :; done");
    workspace.script("bin/pypy3", "#!/bin/sh\necho hello");
    workspace
}

#[test]
fn a_package_runs_python_on_pypy_and_a_time_out_without_it_says_so() {
    let workspace = package_with_scripted_pythons();
    let judge = |arguments: &[&str]| {
        with_own_tools(&workspace, &[arguments, &["--format", "json"]].concat())
    };
    judge(&["verify", "echo"]).submissions(&["accepted/a.py AC", "accepted/cat.sh AC"]);
    workspace.write("mine.py", "text");
    let run = ["run", "echo", "--solution", "mine.py"];
    judge(&run).gives("AC");
    judge(&[&run[..], &["--site", "kattis"]].concat()).gives("AC");
    judge(&[&run[..], &["--site", "codeforces"]].concat()).gives("TLE").omits("pypy");

    workspace.script("bin/pypy3", "#!/bin/sh\nexit 127");
    judge(&run).gives("TLE").prints("meant for pypy");
    std::fs::remove_file(workspace.path("bin/pypy3")).unwrap();
    judge(&run).gives("TLE").prints("meant for pypy").prints("apt install pypy3");
}

#[test]
fn the_settings_can_keep_a_package_to_their_own_python() {
    for key in ["fast_runtime = ''", "run = ['python3', '-B']"] {
        let workspace = package_with_scripted_pythons();
        workspace.write("judge.toml", format!("[languages.python]\n{key}"));
        let outcome = with_own_tools(&workspace, &["run", "echo", "--format", "json"]);
        outcome.gives("TLE").omits("pypy");
    }
    let workspace = Workspace::new();
    workspace.write("judge.toml", "languages.python.fast_runtime = 'pipy'");
    workspace.judge(&[]).exits(2).says("unknown language `pipy`").says("`pypy`");
}

#[test]
fn python_2_in_a_package_is_skipped_with_its_reason() {
    let workspace = Workspace::package(MODERN);
    workspace.submission("accepted/a.py2", "print 'hello'");
    workspace.submission("accepted/b.py", "\u{feff}#!/usr/bin/env python2.7\r\nprint 'hello'");
    workspace.submission("accepted/c/main.py2", "import part").submission("accepted/c/part.py", "");
    workspace.submission("accepted/d.py", "print 'hello'");
    workspace.submission("submissions.yaml", "accepted/d.py:\n  language: python2\n");
    let outcome = workspace.judge(&["verify", "echo"]);
    for name in ["a.py2", "b.py", "c"] {
        outcome.exits(0).prints(&format!("accepted/{name}: it is in Python 2"));
    }
    outcome.prints("accepted/d.py: it is in `python2`");
}
