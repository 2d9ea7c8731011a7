//! Tests `judge build`, and the warnings of a debug build.

use std::fs::File;

use crate::support::{Outcome, PYTHON_SUM, SUM, Workspace, has};

#[test]
fn standard_output_is_the_path_of_a_program_that_runs() {
    let workspace = Workspace::sum("rs", &SUM.replace("let text", "let unused = 1; let text"));
    for flags in [&[][..], &["--debug"]] {
        let built = workspace.judge(&[&["build", "sum"], flags].concat());
        let path = built.exits(0).stdout.strip_suffix('\n').unwrap();
        let input = File::open(workspace.path("problems/sum/cases/1.in")).unwrap();
        assert_eq!(Outcome::of(workspace.program(path).stdin(input)).stdout, "3\n");
    }
}

#[test]
fn a_script_is_its_own_program_and_needs_no_case() {
    if has("python3") {
        let workspace = Workspace::empty();
        let built = workspace.write("a b.py", PYTHON_SUM).judge(&["build", "a b.py"]);
        assert_eq!(built.exits(0).stdout, format!("{}\n", workspace.path("a b.py").display()));
    }
}

#[test]
fn a_compile_error_prints_no_path() {
    let built = Workspace::sum("rs", "fn main() { missing }").judge(&["build", "sum"]);
    assert_eq!(built.exits(1).says("cannot find value").stdout, "");
}

#[test]
fn only_a_debug_build_shows_warnings_and_a_cached_one_shows_them_again() {
    let assigns = "int main() {\n int n = 0; if (n = 3) return 0; }";
    let divides =
        "class A { public static void main(String[] a) {\n if (a.length > 0) a[1 / 0] = null; } }";
    for (compiler, extension, source, warning) in [
        ("gcc", "c", assigns, "assignment used as truth value"),
        ("g++", "cpp", assigns, "assignment used as truth value"),
        ("rustc", "rs", "fn main() {\n let n = 3; }", "unused variable"),
        ("javac", "java", divides, "division by zero"),
        ("python3", "py", "n = 3\nn is 3", "SyntaxWarning"),
    ] {
        if !has(compiler) {
            continue;
        }
        let workspace = Workspace::sum(extension, source);
        workspace.case("sum", "1", "", "");
        let place = format!("solutions/sum.{extension}:2");
        for _ in ["compiled", "cached"] {
            workspace.json(&["run", "--debug"]).gives("AC").says(&place).says(warning);
        }
        workspace.judge(&["build", "sum"]).exits(0).omits(warning);
    }
}

#[test]
fn the_added_warnings_fail_no_build_that_treats_warnings_as_errors() {
    if has("gcc") {
        let workspace = Workspace::sum("c", "int main() { int unused; }");
        workspace.write("judge.toml", "languages.c.flags = ['-Werror']");
        workspace.judge(&["build", "sum", "--debug"]).exits(0).says("unused variable");
    }
}
