//! Tests `judge debug` with real debuggers, which read their commands from standard input.

use std::fs::File;

use crate::support::{Outcome, SHELL, Workspace, has};

/// Each of these reads `n`, and crashes on its fourth line if that is 7.
const CRASHES: [(&str, &str, &str); 7] = [
    (
        "gcc",
        "c",
        "#include <stdio.h>\nint main() { int n, a[3] = {0};\nscanf(\"%d\", &n);\nreturn a[n]; }",
    ),
    (
        "gcc",
        "c",
        "#include <stdio.h>\n#include <string.h>\nint main() { int n; char a[3]; scanf(\"%d\", &n);\nmemset(a, 0, n);\n}",
    ),
    (
        "gcc",
        "c",
        "#include <stdio.h>\n#include <assert.h>\nint main() { int n; scanf(\"%d\", &n);\nassert(n != 7);\n}",
    ),
    (
        "g++",
        "cpp",
        "#include <cstdio>\n#include <vector>\nint main() { int n; scanf(\"%d\", &n);\nreturn std::vector<int>(3)[n];\n}",
    ),
    (
        "g++",
        "cpp",
        "#include <cstdio>\n#include <vector>\nint main() { int n; scanf(\"%d\", &n);\nreturn std::vector<int>(3).at(n);\n}",
    ),
    (
        "rustc",
        "rs",
        "fn main() {\nlet text = std::io::read_to_string(std::io::stdin()).unwrap();\nlet n: usize = text.trim().parse().unwrap();\nprintln!(\"{}\", vec![0; 3][n]);\n}",
    ),
    ("python3", "py", "import sys\nn = int(sys.stdin.read())\n\nprint([0][n])\n"),
];

/// The case `bad` is saved with a byte-order mark, which no solution could read as a number.
fn workspace(extension: &str, source: &str) -> Workspace {
    let workspace = Workspace::sum(extension, source);
    workspace.case("sum", "it's bad", "\u{feff}7\r\n", "0");
    workspace
}

fn debug(workspace: &Workspace, commands: &str) -> Outcome {
    let commands = File::open(workspace.write("commands", commands).path("commands")).unwrap();
    let mut judge = workspace.command(&["debug", "sum", "--only", "it's bad"]);
    Outcome::of(judge.env_remove("DEBUGINFOD_URLS").stdin(commands))
}

#[test]
fn gdb_stops_a_crash_at_the_users_own_line_at_every_start() {
    let look = "python print('at', gdb.selected_frame().find_sal().line, gdb.parse_and_eval('n'))";
    for (compiler, extension, source) in &CRASHES[..6] {
        if has("gdb") && has(compiler) {
            let outcome = debug(&workspace(extension, source), &format!("{look}\nrun\n{look}\n"));
            assert_eq!(outcome.exits(0).stdout.matches("at 4 7\n").count(), 2, "{source}{outcome}");
        }
    }
}

#[test]
fn gdb_prints_a_vector_by_its_elements() {
    if has("gdb") {
        let source = "fn main() { let all = vec![4, 5];\nassert!(all.is_empty()); }";
        debug(&workspace("rs", source), "print all\n").prints("{4, 5}");
    }
}

#[test]
fn gdb_gives_the_stack_that_the_judge_does() {
    if has("gdb") && has("gcc") {
        let deep = "int f(int n) { return n ? 1 + f(n - 1) : 0; }\nint main() { return f(2000000) != 2000000; }";
        debug(&workspace("c", deep), "").prints("exited normally");
    }
}

#[test]
fn lldb_stops_a_crash_with_the_users_line_among_the_calls() {
    for (compiler, extension, source) in [CRASHES[1], CRASHES[5]] {
        if has("lldb") && has(compiler) {
            let workspace = workspace(extension, source);
            workspace.write(
                "judge.toml",
                "languages.c.debuggers = ['lldb']\nlanguages.rust.debuggers = ['lldb']",
            );
            // lldb waits for the program between the commands of a file, and not between typed ones.
            let steps = workspace.write("steps", "run\nbt\n").path("steps");
            let commands = format!("command source -c false {}\n", steps.display());
            debug(&workspace, &commands).prints(&format!(" at sum.{extension}:4"));
        }
    }
}

#[test]
fn pdb_stops_at_an_exception_and_starts_again_on_the_same_input() {
    let (python, extension, source) = CRASHES[6];
    if has(python) {
        let commands = "p n * 11\ncontinue\nbreak 4\ncontinue\np n * 111\n";
        let outcome = debug(&workspace(extension, source), commands);
        outcome.says("IndexError").prints("sum.py(4)").prints(" 77\n").prints(" 777\n");
    }
}

#[test]
fn the_first_installed_debugger_gets_the_input_and_gives_the_status() {
    let workspace = workspace("sh", "");
    let with = |debuggers: &str| {
        let commands = r#"absent = ['no-such-debugger']
            mine = ['sh', '-c', 'cat "$JUDGE_INPUT" in.txt; kill -INT $PPID; sleep 0.1; kill -INT $PPID; sleep 0.1; exit 5']"#;
        let settings = format!("{SHELL}debuggers = [{debuggers}]\n[debuggers]\n{commands}");
        debug(workspace.write("judge.toml", settings), "")
    };
    // Ctrl-C is the debugger's, however often it comes.
    assert_eq!(with("'absent', 'mine'").exits(5).stdout, "7\n");
    with("'absent'").exits(2).says("install no-such-debugger");
    with("'gbd'").exits(2).says("unknown debugger `gbd`");
    with("").exits(2).says("no debugger is set for sh");

    workspace.write("problems/sum/problem.toml", "io.input_file = 'in.txt'");
    assert_eq!(with("'mine'").exits(5).stdout, "7\n");
    workspace.judge(&["debug", "sum"]).exits(2).says("reads its input from a file");
}

#[test]
fn an_interactors_input_is_not_given_to_the_solution() {
    let workspace = workspace("rs", "");
    workspace.write("problems/sum/interactor.rs", "");
    debug(&workspace, "").exits(2).says("only its interactor reads a case");
}
