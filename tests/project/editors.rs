//! Tries the settings of `docs/editors.md` on the judge's real output.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Browser, Outcome, SUM, Workspace, has, repository};

/// A compiler, a file, its text, and the severity and a part of the message of the only mark that it
/// should get, on its second line.
const FAULTS: [(&str, &str, &str, &str); 13] = [
    ("gcc", "error.c", "int main() {\nreturn missing; }", "e undeclared"),
    ("gcc", "header.c", "\n#include <missing.h>", "e No such file"),
    ("gcc", "a warning.c", "int main() {\nint n; if (n = 0) return 1; }", "w parentheses"),
    ("gcc", "crash.c", "int main() { volatile int n = 2147483647;\nreturn n + n; }", "e overflow"),
    ("g++", "error.cpp", "int main() {\nreturn missing; }", "e not declared"),
    ("rustc", "error.rs", "fn main() {\nmissing }", "e cannot find value"),
    ("rustc", "a warning.rs", "fn main() {\nlet n = 1; }", "w unused variable"),
    ("rustc", "crash.rs", "fn main() {\npanic!(\"as asked\") }", "e as asked"),
    (
        "javac",
        "error.java",
        "class A { public static void main(String[] a) {\nint n = \"\"; } }",
        "e incompatible",
    ),
    (
        "javac",
        "warning.java",
        "class A { public static void main(String[] a) {\nif (a == null); } }",
        "w empty statement",
    ),
    ("python3", "error.py", "\nif", "e "),
    ("python3", "warning.py", "n = 1\nn is 1", "w literal"),
    ("python3", "crash.py", "\n[][1]", "e "),
];

/// This applies problem matchers as VS Code does: a matcher's patterns take consecutive lines.
const MATCH: &str = "(matchers, lines) => lines.flatMap((_, start) => matchers.flatMap(({pattern}) => {
    const mark = {severity: 'error'};
    for (const [offset, part] of [pattern].flat().entries()) {
        const groups = new RegExp(part.regexp).exec(lines[start + offset] ?? '');
        if (!groups) return [];
        for (const key of ['file', 'line', 'severity', 'message']) if (part[key]) mark[key] = groups[part[key]];
    }
    const severity = ['warning', 'warn'].includes(mark.severity.toLowerCase()) ? 'w' : 'e';
    return [`${mark.file}:${mark.line} ${severity} ${mark.message}`];
}))";

fn blocks(language: &str) -> Vec<String> {
    let page = fs::read_to_string(repository().join("docs/editors.md")).unwrap();
    page.split("```").filter_map(|block| block.strip_prefix(language)).map(str::to_owned).collect()
}

fn task(label: &Value) -> Value {
    let tasks: Value = serde_json::from_str(&blocks("json")[0]).unwrap();
    tasks["tasks"].as_array().unwrap().iter().find(|task| task["label"] == *label).unwrap().clone()
}

/// Returns a command that finds the judge on its `PATH`.
fn program(workspace: &Workspace, name: &str) -> Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let mut command = workspace.program(name);
    command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    command
}

fn run_task(workspace: &Workspace, task: &Value, file: &str) -> Outcome {
    let file = workspace.path(file);
    let arguments = task["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    let arguments = arguments
        .map(|it| it.replace("${file}", file.to_str().unwrap()).replace("${input:case}", "1"));
    Outcome::of(program(workspace, task["command"].as_str().unwrap()).args(arguments))
}

/// `marks_of` judges a file, and gives each mark as `FILE:LINE SEVERITY MESSAGE`.
fn assert_each_fault_is_marked(mut marks_of: impl FnMut(&Workspace, &str) -> Vec<String>) {
    let workspace = Workspace::empty();
    workspace.write("src/cases/1.in", "").write("src/cases/1.out", "");
    let mut wrong = Vec::new();
    for (_, name, text, mark) in FAULTS.iter().filter(|(compiler, ..)| has(compiler)) {
        let file = format!("src/{name}");
        let marks = marks_of(workspace.write(&file, text), &file);
        let (severity, message) = mark.split_once(' ').unwrap();
        let start = format!("{file}:2 {severity} ");
        if !matches!(&marks[..], [only] if only.starts_with(&start) && only.contains(message)) {
            wrong.push(format!("{name}: {marks:?}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn the_problem_matchers_mark_each_fault_once_at_its_line() {
    if !has("chromium") {
        return;
    }
    let task = task(&json!("judge: run"));
    let mut browser = Browser::start();
    assert_each_fault_is_marked(|workspace, file| {
        let Outcome { stdout, stderr, .. } = run_task(workspace, &task, file);
        let lines = json!(Vec::from_iter(stderr.lines().chain(stdout.lines())));
        let marks = browser.evaluate(&format!("({MATCH})({}, {lines})", task["problemMatcher"]));
        serde_json::from_value(marks).unwrap()
    });
}

#[test]
fn the_tasks_make_the_program_to_launch_and_start_the_debugger() {
    let launch: Value = serde_json::from_str(&blocks("json")[1]).unwrap();
    let launch = &launch["configurations"][0];
    let workspace = Workspace::sum("rs", SUM);
    workspace.write(".vscode/tasks.json", "");
    let build = || run_task(&workspace, &task(&launch["preLaunchTask"]), "solutions/sum.rs");
    build().exits(0);
    let root = workspace.root.to_str().unwrap();
    let path = launch["program"].as_str().unwrap().replace("${workspaceFolder}", root);
    assert_eq!(Outcome::of(&mut workspace.program(&path)).stdout, "0\n");
    if has("gdb") {
        let debug = task(&json!("judge: debug in the terminal"));
        run_task(&workspace, &debug, "solutions/sum.rs").prints("\n3\n").prints("exited normally");
    }
    workspace.write("solutions/sum.rs", "fn main() { missing }");
    build().exits(1);
}

#[test]
fn make_in_neovim_lists_each_fault_once_at_its_line() {
    if !has("nvim") {
        return;
    }
    let list = "call writefile(map(getqflist(), {_, it -> printf('%s:%d %s %s', bufname(it.bufnr), \
                it.lnum, tolower(it.type), tr(it.text, \"\\n\", ' '))}), 'marks')";
    assert_each_fault_is_marked(|workspace, file| {
        workspace.write("editor/compiler/judge.vim", &blocks("vim")[0]);
        let mut neovim = program(workspace, "nvim");
        neovim.args(["--headless", "--clean", "-n", file]).env("NVIM_LOG_FILE", "log");
        for command in ["set runtimepath+=editor", "compiler judge", "silent make", list, "qall!"] {
            neovim.args(["-c", command]);
        }
        Outcome::of(&mut neovim).exits(0);
        workspace.read("marks").lines().map(str::to_owned).collect()
    });
}
