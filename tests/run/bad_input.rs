//! Tests that every mistake gets status 2, and a message that says what is wrong and what to do.

use crate::support::{Outcome, SUM, Workspace};

#[test]
fn a_fault_in_problem_toml_is_placed_and_explained() {
    let workspace = Workspace::sum("rs", SUM);
    for (text, fault, cure) in [
        ("[limits]\ntiem = 2", ":2: unknown key `tiem`", "did you mean `time`?"),
        ("time = 2", ":1: unknown key", "set `time` under [limits]"),
        ("[limits]\ntime_limit = 2", ":2: unknown key", "did you mean `time`?"),
        ("[io]\ninput_file = 'a'\noutput_file = 'a'", ": [io] names one file", "different names"),
        ("[limits\n", ":1: ", "1 | [limits"),
        ("limits.time = 'soon'", ":1: `soon` is not a time", "1500ms"),
        ("limits.time = 0", ":1: ", "between 1 ms and 24 hours"),
        ("limits.memory = 268435456", ":1: ", "a bare number is MiB"),
        ("compare.mode = 'token'", ":1: unknown value", "did you mean `tokens`?"),
        ("[compare]\nmode = 'exact'\ntolerance = 0.1", ": a `tolerance`", "remove `mode`"),
        ("site = 'codeforce'", ": unknown site", "did you mean `codeforces`?"),
        ("title = “Sum”", ":1: ", "straight quotes"),
        ("title =\u{a0}'Sum'", ":1: ", "no plain space"),
        ("title = 'Sum'\rsite = 'uva'\r", ":1: ", "LF or CRLF"),
        ("```toml\ntitle = 'Sum'\n```", ":1: ", "Markdown fence"),
        ("io.input_file = '../a'", ": `../a`", "no folder"),
        ("checker.needs_answer = false", ": [checker] is set", "checker.rs"),
    ] {
        let outcome = workspace.write("problems/sum/problem.toml", text).judge(&[]);
        outcome.exits(2).says(&format!("problems/sum/problem.toml{fault}")).says(cure);
    }
    workspace.write("problems/sum/problem.toml", b"\ntitle = 'caf\xe9'");
    workspace.judge(&[]).exits(2).says("problem.toml:2: this is not UTF-8");
}

#[test]
fn a_fault_in_judge_toml_is_placed_and_explained() {
    let workspace = Workspace::sum("rs", SUM);
    for (text, cure) in [
        ("includes = []", "did you mean `include`?"),
        ("languages.pyton.flags = []", "did you mean `python`?"),
        ("languages.rust.run = ['{binry}']", "did you mean `binary`?"),
        ("languages.rust.run = []", "is empty"),
        ("sites.uva.languages.jav.flags = []", "did you mean `java`?"),
    ] {
        workspace.write("judge.toml", text).judge(&[]).exits(2).says("judge.toml").says(cure);
    }
}

#[test]
fn settings_under_a_slightly_wrong_name_are_not_passed_over() {
    let workspace = Workspace::sum("rs", SUM);
    workspace.write("problems/sum/problem.toml.txt", "limits.time = 1");
    workspace.judge(&[]).exits(2).says("problem.toml.txt").says("rename it to problem.toml");
}

#[test]
fn a_mistaken_argument_is_named() {
    let workspace = Workspace::sum("rs", SUM);
    for (arguments, message) in [
        (&["run", "smu"][..], "did you mean `sum`?"),
        (&["run", "solutions/sun.rs"], "did you mean `sum.rs`?"),
        (&["run", "judge.toml"], "no language has this extension"),
        (&["run", "solutions"], "this folder is not a problem"),
        (&["run", "--cases", "nowhere"], "nowhere: no such folder"),
        (&["run", "--time-limit", "2 parsecs"], "is not a time"),
        (&["run", "--tolerance", "1e-6", "--compare", "exact"], "leave out --compare"),
        (&["run", "-j", "0"], "--jobs"),
        (&["-C", "nowhere"], "cannot enter nowhere"),
        (&["--verbos"], "--verbose"),
        (&["verfy"], "'verify'"),
        (&["sum"], "judge run sum"),
    ] {
        workspace.judge(arguments).exits(2).says(message);
    }
}

#[test]
fn an_empty_folder_says_how_to_start() {
    let workspace = Workspace::empty();
    for arguments in [&[][..], &["run", "sum"], &["add", "sum"], &["submit", "--all"]] {
        workspace.judge(arguments).exits(2).says("start one with `judge new NAME`");
    }
    workspace.judge(&["new", "sum"]).exits(0);
    workspace.judge(&[]).exits(2).says("`judge add` makes one");
}

#[test]
fn nothing_to_judge_is_never_a_pass() {
    let workspace = Workspace::new();
    workspace.judge(&[]).exits(2).says("no problems here");
    workspace.write("problems/sum/cases/notes.txt", "");
    workspace.judge(&[]).exits(2).says("there is no solution at solutions/sum.*");
    workspace.write("solutions/sum.rs", SUM).judge(&[]).exits(2).says("cases: no cases");
    workspace.write("solutions/sum.py", "").judge(&[]).exits(2).says("sum.py and solutions/sum.rs");
}

#[test]
fn a_missing_compiler_is_named_with_how_to_get_it() {
    let workspace = Workspace::sum("cpp", "int main() {}");
    let outcome = Outcome::of(workspace.command(&[]).env("PATH", &workspace.root));
    outcome.exits(2).says("`g++` is not installed").says("apt install g++");
}
