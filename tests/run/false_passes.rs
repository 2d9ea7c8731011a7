//! Tests that the judge reports each mistake that could let a wrong solution get AC.

use std::os::unix::fs::symlink;

use crate::support::package::{LEGACY, MODERN};
use crate::support::{SHELL, SUM, Session, Workspace, has};

#[test]
fn an_empty_checker_approves_of_nothing() {
    if has("python3") {
        let workspace = Workspace::sum("py", "print(999)");
        workspace.write("problems/sum/checker.py", "\n");
        workspace.judge(&["run"]).exits(2).says("checker.py: this helper is empty");
    }
}

#[test]
fn files_that_seem_meant_to_count_are_named() {
    let workspace = Workspace::sum("rs", SUM);
    for name in ["cases/1.in~", "cases/1.out~", "cases/2.q", "cases/2.r", "checker.hs"] {
        workspace.write(format!("problems/sum/{name}"), "");
    }
    let outcome = workspace.judge(&["run"]);
    outcome.exits(0).says("2.r are not judged").says("checker.hs is not used").omits("1.in~");
}

/// Makes the problem `sum`, solved by a shell script.
fn shell_sum() -> Workspace {
    let workspace = Workspace::sum("sh", "echo 3");
    workspace.write("judge.toml", SHELL);
    workspace
}

#[test]
fn a_helper_or_a_case_under_a_name_that_is_nearly_right_is_named() {
    shell_sum().json(&["run"]).exits(0).omits("note:").prints("\"warnings\":[]");
    for (file, words) in [
        ("check.sh", "check.sh is not used: the checker is"),
        ("checker.sh.txt", "checker.sh.txt is not used"),
        ("checker", "checker is not used"),
        ("checker/main.sh", "checker is not used"),
        ("Checker.SH", "Checker.SH is not used"),
        ("my_checker2.sh", "my_checker2.sh is not used"),
        ("cases/checker.sh", "cases/checker.sh is not used"),
        ("files/check.cpp", "files/check.cpp is not used"),
        ("interact.sh", "interact.sh is not used: the interactor is"),
        ("tests/9.in", "the cases in problems/sum/tests are not judged"),
    ] {
        let workspace = shell_sum();
        workspace.write(format!("problems/sum/{file}"), "exit 1");
        workspace.json(&["run"]).exits(0).says(words).prints(words);
    }
}

#[test]
fn a_pair_of_files_in_the_wrong_place_or_under_the_wrong_names_is_named() {
    for (input, answer) in [
        ("problems/sum/2.in", "problems/sum/2.out"),
        ("problems/sum/secret/a/2.in", "problems/sum/secret/a/2.ans"),
        ("problems/sum/hard/cases/1.in", "problems/sum/hard/cases/1.out"),
        ("problems/sum/cases/2.in.gz", "problems/sum/cases/2.out.gz"),
    ] {
        let workspace = shell_sum();
        workspace.write(input, "").judge(&["run"]).exits(0).omits("not judged");
        workspace.write(answer, "").judge(&["run"]).exits(0).says(input).says("not judged");
    }
    let package = Workspace::package(MODERN);
    package.write("echo/data/secret/2.inp", "").write("echo/data/secret/2.sol", "");
    package.judge(&["run", "echo"]).exits(0).says("2.inp is not judged");
}

#[test]
fn a_folder_that_is_nearly_a_problem_is_named() {
    for file in ["lost/tests/1.in", "lost/problem.yml", "lost/Problem.toml.txt"] {
        let workspace = shell_sum();
        workspace.write(format!("problems/{file}"), "");
        workspace.judge(&["run"]).exits(0).says(&format!("{file} belongs to no problem"));
        Session::start(workspace.command(&["run", "--watch"])).until("belongs to no problem");
        workspace.judge(&["run", "lost"]).exits(2).says(file);
        workspace.judge(&["run", "sum"]).exits(0).omits("lost");
    }
}

#[test]
fn a_broken_link_is_named_since_cases_may_lie_behind_it() {
    let (native, package) = (shell_sum(), Workspace::package(MODERN));
    for (workspace, link, target) in
        [(&native, "problems/sum/cases/big", "sum"), (&package, "echo/data/secret/big", "echo")]
    {
        symlink("nowhere", workspace.path(link)).unwrap();
        workspace.judge(&["run", target]).exits(0).says(&format!("{link} is a broken link"));
    }
    symlink("nowhere", package.path("echo/output_validator")).unwrap();
    package.judge(&["run", "echo"]).exits(2).says("output_validator: this link is broken");
}

#[test]
fn a_broken_link_that_no_verdict_depends_on_is_only_skipped() {
    let (native, package) = (shell_sum(), Workspace::package(MODERN));
    for (workspace, link, target) in [
        (&native, "problems/sum/alternatives", "sum"),
        (&package, "echo/input_validators", "echo"),
        (&package, "echo/submissions/wrong_answer", "echo"),
    ] {
        symlink("nowhere", workspace.path(link)).unwrap();
        workspace.judge(&["run", target]).exits(0);
        let outcome = workspace.json(&["verify", target]);
        outcome.exits(0).prints(link).prints("this link is broken");
    }
}

#[test]
fn a_checker_beside_a_loose_source_is_named() {
    let workspace = shell_sum();
    workspace.write("oj/a.sh", "cat").write("oj/checker.sh", "exit 1");
    workspace.write("oj/test/1.in", "1").write("oj/test/1.out", "1");
    workspace.judge(&["run", "oj/a.sh"]).exits(0).says("oj/checker.sh is not used");
}

#[test]
fn what_a_package_leaves_out_of_a_verdict_is_named_in_a_run() {
    Workspace::package(MODERN).json(&["run", "echo"]).exits(0).prints("\"warnings\":[]");
    for (metadata, file, text, words) in [
        (MODERN, "data/secret/2.IN", "", "2.IN is not judged"),
        (MODERN, "data/secret/2.in.txt", "", "2.in.txt is not judged"),
        (MODERN, "data/Secret/2.in", "", "data/Secret is not judged"),
        (MODERN, "data/secret/testdata.yml", "", "testdata.yml is not read"),
        (LEGACY, "data/secret/1.yaml", "", "1.yaml is not read"),
        (MODERN, "data/test_group.yaml", "input_validator_args: {v: [a]}", "is called `v`"),
        (MODERN, "output_validator.sh", "exit 43", "output_validator.sh is not used"),
        (LEGACY, "output_validators/v.sh", "exit 43", "output_validators is not used"),
        (MODERN, "problem.toml", "", "so it is not read as a package"),
    ] {
        let workspace = Workspace::package(metadata);
        workspace.write(format!("echo/{file}"), text).write("mine.sh", "cat");
        workspace.json(&["run", "echo", "--solution", "mine.sh"]).says(words).prints(words);
    }
}

#[test]
fn a_package_with_no_secret_case_or_no_accepted_solution_is_not_verified_in_silence() {
    let workspace = Workspace::package(MODERN);
    let rename = |old, new| std::fs::rename(workspace.path(old), workspace.path(new)).unwrap();
    rename("echo/data/secret", "echo/data/sample");
    rename("echo/submissions/accepted", "echo/submissions/wrong_answer");
    let outcome = workspace.submission("wrong_answer/cat.sh", "true").judge(&["verify", "echo"]);
    outcome.exits(0).says("no case in echo/data/secret").says("no accepted solution of echo");

    workspace.write("echo/data/secret/1.in", "").write("echo/data/secret/1.out", "");
    workspace.judge(&["verify", "echo"]).says("secret/1.out is not read as one");
}

#[test]
fn a_script_that_is_edited_during_its_run_is_not_accepted() {
    if !has("python3") {
        return;
    }
    let waits_for_the_edit = "import time
late = input() == '2'
while late and 'x' * 2 not in open(__file__).read(): time.sleep(0.01)
print(3)";
    let workspace = Workspace::sum("py", waits_for_the_edit);
    workspace.case("sum", "2", "2\n", "3\n").write("judge.toml", "[limits]\ntime = 100");
    let session = Session::start(workspace.command(&["run", "-v", "-j2"]));
    session.until("AC  1");
    workspace.write("solutions/sum.py", "print(3) # xx");
    session.until("it changed while it was being judged");
}

#[test]
fn a_header_that_appears_beside_another_or_is_asked_about_is_noticed() {
    if !has("gcc") {
        return;
    }
    let source = r#"
        #include <stdio.h>
        #include "lib/a.h"
        int main(void) { printf("%d\n", VALUE); }"#;
    let workspace = Workspace::sum("c", source);
    let asks = "#if __has_include(\"extra.h\")\n#define VALUE 5\n#else\n#define VALUE 3\n#endif\n";
    workspace.write("solutions/lib/a.h", "#include \"k.h\"\n");
    for (path, text, verdict) in [
        ("solutions/k.h", "#define VALUE 3\n", "AC"),
        ("solutions/lib/k.h", "#define VALUE 4\n", "WA"),
        ("solutions/lib/k.h", asks, "AC"),
        ("solutions/extra.h", "", "WA"),
    ] {
        workspace.write(path, text).json(&["run"]).gives(verdict);
    }
}

#[test]
fn a_tolerance_too_fine_for_floats_is_refused() {
    Workspace::new().judge(&["run", "--tolerance", "1e-18"]).exits(2).says("from 1e-15");
}
