//! Tests the text that a package adds to its programs: `include/` and `constants`.

use crate::support::package::MODERN;
use crate::support::{Workspace, has};

const VERIFY: [&str; 2] = ["verify", "echo"];

#[test]
fn an_included_driver_supplies_main_to_submissions_and_to_the_users_solution() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::package(MODERN);
    let driver = "#include <stdio.h>\nconst char *word(void);\nint main(void) { puts(word()); }";
    let returning = |word: &str| format!("const char *word(void) {{ return \"{word}\"; }}");
    workspace.write("echo/include/c/driver.c", driver).write("mine.c", returning("hello"));
    workspace.submission("accepted/a.c", &returning("hello"));
    workspace.submission("wrong_answer/b.c", &returning("bye"));
    let expected = ["accepted/a.c AC", "accepted/cat.sh AC", "wrong_answer/b.c WA"];
    workspace.json(&VERIFY).exits(0).submissions(&expected);

    let run = ["run", "echo", "--solution", "mine.c"];
    workspace.json(&run).gives("AC");
    workspace.write("echo/include/c/driver.c", driver.replace("word())", "word() + 1)"));
    workspace.json(&run).gives("WA");
}

#[test]
fn an_included_file_replaces_the_solutions_own_and_data_lies_where_it_runs() {
    let workspace = Workspace::package(MODERN);
    workspace.write("echo/include/default/word.txt", "hello\n");
    workspace.submission("accepted/data.sh", "cat word.txt");
    workspace.submission("accepted/own/main.sh", "cat word.txt");
    workspace.submission("accepted/own/word.txt", "bye\n");
    let expected = ["accepted/cat.sh AC", "accepted/data.sh AC", "accepted/own AC"];
    workspace.json(&VERIFY).exits(0).submissions(&expected);
}

#[test]
fn constants_reach_validators_arguments_and_submissions_but_not_the_users_solution() {
    let constants = "constants: {word: hello, valid: {value: 42, wrong: 43}}";
    let workspace = Workspace::package(&format!("{MODERN}{constants}"));
    workspace.write("echo/input_validators/a.sh", "grep -q {{word.value}} && exit {{valid}}");
    let validator = "grep -qx $4 && exit {{valid}}; exit {{valid.wrong}}";
    workspace.write("echo/output_validator/a.sh", validator);
    workspace.write("echo/data/secret/test_group.yaml", "output_validator_args: ['{{word}}']");
    workspace.submission("accepted/known.sh", "echo {{word}}");
    workspace.submission("wrong_answer/unknown.sh", "echo {{other}}");
    let expected = ["accepted/cat.sh AC", "accepted/known.sh AC", "wrong_answer/unknown.sh WA"];
    workspace.json(&VERIFY).exits(0).submissions(&expected);

    workspace.write("mine.sh", "echo {{word}}");
    workspace.json(&["run", "echo", "--solution", "mine.sh"]).gives("WA");
}

#[test]
fn a_submission_of_a_bapctools_package_takes_no_constants() {
    let workspace = Workspace::package(&format!("{MODERN}constants: {{word: hello}}"));
    workspace.write("echo/generators/generators.yaml", "data: {}");
    workspace.submission("wrong_answer/a.sh", "echo {{word}}");
    workspace.json(&VERIFY).exits(0).submissions(&["accepted/cat.sh AC", "wrong_answer/a.sh WA"]);
}
