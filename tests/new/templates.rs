//! Tests the built-in templates of solutions and helpers.

use std::process::Command;

use crate::support::{Outcome, SHELL, Workspace, has, repository};

const HELPERS: &str = "checker,generator,validator,brute";

/// Returns a helper's template, with `FINISHED` set.
fn finished(template: &str) -> String {
    let swaps = [("= false;", "= true;"), ("= False", "= True"), ("FINISHED = 0", "FINISHED = 1")];
    let (off, on) = swaps.into_iter().find(|swap| template.contains(swap.0)).unwrap();
    template.replacen(off, on, 1)
}

/// Asserts that the unedited helpers fail, and that the finished ones do what their examples say.
fn templates_work(language: &str, extension: &str) {
    let workspace = Workspace::empty();
    workspace.judge(&["new", "a-sum", "--language", language, "--with", HELPERS]).exits(0);
    assert!(workspace.path("judge.toml").is_file());
    assert!(workspace.path(format!("solutions/a_sum.{extension}")).is_file());
    workspace.case("a-sum", "1", "3\n-1 1000000000 1000000000\n", "1999999999\n");
    workspace.json(&["run"]).exits(2).gives("JE").prints("the checker is still a template");

    let finish = |helper: &str| {
        let path = format!("problems/a-sum/{helper}.{extension}");
        workspace.write(&path, finished(&workspace.read(&path)));
    };
    let add = |input: &str| {
        workspace.write("x", input).judge(&["add", "a-sum", "--input", "x", "--solve"])
    };
    workspace.write("x", "2\n4 5\n");
    workspace
        .judge(&["add", "a-sum", "--input", "x"])
        .exits(1)
        .prints("validator is still a template");
    finish("validator");
    add("2\n4 5\n").exits(2).says("the brute is still a template");
    finish("brute");
    finish("checker");
    add("2\n4 5\n").exits(0);
    assert_eq!(workspace.read("problems/a-sum/cases/2.out"), "9\n");
    for invalid in ["2\n4\n", "1\n4 \n", "1\n04\n", "1\n1000000001\n", "1\n4\n5\n"] {
        add(invalid).exits(1).prints("invalid");
    }
    workspace.judge(&["stress", "a-sum", "--runs", "2"]).exits(0);
    workspace.case("a-sum", "3", "1\n7\n", "8\n").json(&["run"]).exits(1).gives("AC AC WA");
    interactive_pair_works(language, extension);
    game_works(language, extension);
}

/// Asserts that the unedited bot passes, and that the referee fails a bot that is wrong or silent.
fn game_works(language: &str, extension: &str) {
    let workspace = Workspace::empty();
    workspace.write("judge.toml", SHELL);
    workspace.judge(&["new", "coins", "--language", language, "--with", "referee"]).exits(0);
    assert!(workspace.path(format!("problems/coins/referee.{extension}")).is_file());
    workspace.write("problems/coins/cases/1.in", "7\n");
    // The referee's second for a turn includes the start of the bot, which load can make slower.
    assert!((0..3).any(|_| workspace.judge(&["run", "-j1"]).status == Some(0)));
    for (bot, found) in
        [("read row; echo UP", "UP"), ("exit", "no reply"), ("sleep 99", "no reply")]
    {
        let outcome =
            workspace.write("bot.sh", bot).json(&["run", "coins", "--solution", "bot.sh"]);
        outcome.gives("RE").prints(&format!("turn 1: expected LEFT or RIGHT, found {found}"));
    }
}

/// Asserts that the unedited pair passes, and that the interactor rejects what is wrong.
fn interactive_pair_works(language: &str, extension: &str) {
    let workspace = Workspace::empty();
    workspace.judge(&["new", "sums", "--language", language, "--with", "interactor"]).exits(0);
    assert!(workspace.path(format!("problems/sums/interactor.{extension}")).is_file());
    workspace.json(&["run"]).exits(0).gives("AC");
    for (replies, reason) in [
        ("4\\n3\\n11\\n", "turn 3: expected 10, found 11"),
        ("4\\n", "the solution ended before the game did"),
    ] {
        workspace.write("wrong.rs", format!("fn main() {{ print!(\"{replies}\"); }}"));
        workspace.json(&["run", "sums", "--solution", "wrong.rs"]).gives("WA").prints(reason);
    }
}

#[test]
fn the_rust_templates_work() {
    templates_work("rust", "rs");
}

#[test]
fn the_c_templates_work() {
    if has("gcc") {
        templates_work("c", "c");
    }
}

#[test]
fn the_cpp_templates_work() {
    if has("g++") {
        templates_work("c++", "cpp");
    }
}

#[test]
fn the_java_templates_work() {
    if has("javac") {
        templates_work("java", "java");
    }
}

#[test]
fn the_python_templates_work() {
    if has("python3") {
        templates_work("python", "py");
    }
}

#[test]
fn the_templates_compile_without_a_warning_in_old_dialects() {
    let strict = "-fsyntax-only -Wall -Wextra -Wpedantic -Werror";
    let workspace = Workspace::empty();
    for (compiler, flags, files) in [
        ("gcc", format!("{strict} -ansi"), "c/solution.c"),
        ("gcc", format!("{strict} -std=c99"), "c/*.c"),
        ("g++", format!("{strict} -std=c++11"), "cpp/*.cpp"),
        ("javac", "-Xlint:all,-options -Werror --release 8 -d .".into(), "java/[!s]*.java"),
    ] {
        if has(compiler) {
            let folder = glob::Pattern::escape(repository().to_str().unwrap());
            let files = glob::glob(&format!("{folder}/judge/templates/{files}")).unwrap();
            let mut command = Command::new(compiler);
            command.args(flags.split(' ')).args(files.flatten()).current_dir(&workspace.root);
            Outcome::of(&mut command).exits(0);
        }
    }
}

/// Makes a problem `echo` for each installed language, whose `helper` is that language's template
/// with `FINISHED` set. Its solution prints its input, and its cases are `inputs`, byte for byte,
/// with the answer 3.
fn with_each_template(helper: &str, inputs: &[&str], test: impl Fn(&Workspace)) {
    const ECHO: &str =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let workspace = Workspace::new();
    workspace.write("solutions/echo.rs", ECHO);
    workspace.write("problems/echo/problem.toml", "[io]\nraw = true\n");
    for (number, input) in inputs.iter().enumerate() {
        workspace.case("echo", &number.to_string(), input, "3\n");
    }
    for (folder, extension, tool) in [
        ("c", "c", "gcc"),
        ("cpp", "cpp", "g++"),
        ("java", "java", "javac"),
        ("python", "py", "python3"),
        ("rust", "rs", "rustc"),
    ] {
        if has(tool) {
            let template =
                repository().join(format!("judge/templates/{folder}/{helper}.{extension}"));
            let path = workspace.path(format!("problems/echo/{helper}.{extension}"));
            workspace.write(&path, finished(&std::fs::read_to_string(template).unwrap()));
            println!("trying {}", path.display());
            test(&workspace);
            std::fs::remove_file(path).unwrap();
        }
    }
}

#[test]
fn a_checker_template_accepts_a_number_only_as_it_is_plainly_written() {
    let outputs =
        [" 3 \r\n", "+3", "03", "\u{663}", "3\u{a0}", "3\x1c", "3\0", "9223372036854775811"];
    with_each_template("checker", &outputs, |workspace| {
        workspace.json(&["run"]).gives("AC WA WA WA WA WA WA WA");
    });
}

#[test]
fn a_validator_template_wants_a_line_feed_after_each_line() {
    with_each_template("validator", &["1\n4\n", "1\n4", "1\r4\n", "1\r\n4\r\n"], |workspace| {
        let outcome = workspace.json(&["verify"]);
        let invalid = outcome.document()["problems"][0]["invalid_inputs"].take();
        let names = invalid.as_array().unwrap().iter().map(|input| &input["name"]);
        assert_eq!(Vec::from_iter(names), ["1", "2", "3"], "{outcome}");
    });
}
