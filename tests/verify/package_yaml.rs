//! Tests how the YAML files of a package are read.

use crate::support::Workspace;
use crate::support::package::MODERN;

const RUN: [&str; 2] = ["run", "echo"];
const GROUP_FILE: &str = "echo/data/secret/test_group.yaml";

#[test]
fn a_scalar_reaches_the_solution_as_it_was_spelt() {
    let workspace = Workspace::package(MODERN);
    workspace
        .submission("accepted/cat.sh", "echo \"$@\"")
        .package_case("secret/1", "", "1e-6 007 0x10 1.50 no\n")
        .write(GROUP_FILE, "args: [1e-6, 007, 0x10, 1.50, no]");
    workspace.json(&RUN).gives("AC");
}

#[test]
fn an_empty_value_counts_as_absent() {
    let workspace = Workspace::package(&format!("{MODERN}  memory:\ntype: ~\nlanguages: null"));
    workspace
        .submission("accepted/cat.sh", "echo \"$1\"")
        .write("echo/data/test_group.yaml", "args: hello")
        .write(GROUP_FILE, "args:");
    workspace.json(&RUN).gives("AC").has_limit("memory_kib", 2048 << 10);
}

#[test]
fn a_legacy_key_is_not_read_if_its_successor_is_set() {
    let limits = "  time_multiplier: none\n  time_multipliers: {ac_to_time_limit: 2}";
    let workspace = Workspace::package(&format!("{MODERN}{limits}"));
    workspace.write(GROUP_FILE, "output_validator_args: []\noutput_validator_flags: {no: such}");
    workspace.json(&RUN).gives("AC");
}

#[test]
fn an_unsupported_version_or_type_is_reported_before_the_keys_that_come_with_it() {
    for (metadata, error) in [
        ("new_key: 1\nproblem_format_version: 2031-01", "problem.yaml:2: the format's version"),
        (
            "limits: {new_key: 1}\ntype: submit-answer",
            "problem.yaml:2: this is a `submit-answer` problem",
        ),
    ] {
        Workspace::package(metadata).judge(&RUN).exits(2).says(error);
    }
}

#[test]
fn an_unknown_key_gets_its_line_and_a_suggestion() {
    let workspace = Workspace::package(&format!("{MODERN}  memroy: 1"));
    let outcome = workspace.judge(&RUN);
    outcome.exits(2).says("problem.yaml:4: unknown key `memroy`").says("did you mean `memory`?");
}

#[test]
fn a_message_about_a_well_formed_value_has_the_line_of_its_key() {
    for (setting, message) in [
        ("grader_flags:\n- always_accept", ":2: this group's grading is `always_accept`"),
        ("output_validator_args:\n- exact", ":2: the default output validator has no flag"),
        ("input_validator_args:\n  absent: [a]", ":3: no input validator that runs is called"),
    ] {
        let workspace = Workspace::package(MODERN);
        workspace.write(GROUP_FILE, format!("hint: none\n{setting}"));
        workspace.judge(&RUN).says(&format!("test_group.yaml{message}"));
    }
}

#[test]
fn aliases_are_never_expanded_beyond_the_size_limit() {
    // If it were expanded, the last level would hold 10^20 items.
    let mut nested = format!("{MODERN}keywords:\n- &level0 word\n");
    for level in 1..=20 {
        let items = format!("*level{},", level - 1).repeat(10);
        nested += &format!("- &level{level} [{items}]\n");
    }
    Workspace::package(&nested).json(&RUN).gives("AC");

    let long_word = "a".repeat(100_000);
    let repeated = format!("name: &word {long_word}\nlanguages: [{}]", "*word,".repeat(3000));
    Workspace::package(&repeated).judge(&RUN).exits(2).says("problem.yaml:2: this list is over");
}
