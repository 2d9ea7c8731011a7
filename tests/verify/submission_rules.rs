//! Tests what `submissions.yaml` and a submission's own comments declare.

use crate::support::Workspace;
use crate::support::package::MODERN;

const VERIFY: [&str; 2] = ["verify", "echo"];

/// This solution is wrong on the hard case only.
const EASY_ONLY: &str = "cut -c1-5";

fn with_rules(rules: &str) -> Workspace {
    let workspace = Workspace::package(MODERN);
    workspace.package_case("secret/2-hard", "too long\n", "too long\n");
    workspace.submission("submissions.yaml", rules);
    workspace
}

#[test]
fn rules_for_a_glob_add_to_those_of_the_folder() {
    let rules =
        "'wrong_answer/{a,b}*': {secret/1: {permitted: [AC]}, secret/*-hard: {required: [WA]}}";
    let workspace = with_rules(rules);
    workspace.submission("wrong_answer/a.sh", EASY_ONLY);
    workspace.submission("wrong_answer/b.sh", "echo no").submission("wrong_answer/c.sh", "echo no");
    let outcome = workspace.json(&VERIFY);
    outcome.exits(1).submissions(&[
        "accepted/cat.sh AC",
        "wrong_answer/a.sh WA",
        "wrong_answer/b.sh WA!",
        "wrong_answer/c.sh WA",
    ]);
    let unmet = &outcome.document()["problems"][0]["solutions"][2]["unmet"];
    assert_eq!(unmet[0], "AC on every case of secret/1");
}

#[test]
fn a_rule_for_a_folder_replaces_its_defaults_or_gives_it_some() {
    let workspace =
        with_rules("wrong_answer: {permitted: [WA, RTE]}\nmixed: {permitted: [AC, WA]}");
    workspace.submission("wrong_answer/crashes.sh", "[ \"$(cat)\" = hello ] && echo no");
    workspace.submission("wrong_answer/passes_one.sh", EASY_ONLY);
    workspace.submission("mixed/a.sh", EASY_ONLY).submission("mixed/b.sh", "exit 1");
    workspace.json(&VERIFY).submissions(&[
        "accepted/cat.sh AC",
        "wrong_answer/crashes.sh WA",
        "wrong_answer/passes_one.sh WA!",
        "mixed/a.sh WA",
        "mixed/b.sh RE!",
    ]);
}

#[test]
fn a_message_must_come_from_some_case() {
    let workspace = with_rules("wrong_answer: {message: said no}");
    let validator = r#"o=$(cat); [ "$o" = "$(cat "$2")" ] && exit 42; echo "said $o" > "$3judgemessage.txt"; exit 43"#;
    workspace.write("echo/output_validator/check.sh", validator);
    workspace
        .submission("wrong_answer/a.sh", "echo no")
        .submission("wrong_answer/b.sh", "echo yes");
    let expected = ["accepted/cat.sh AC", "wrong_answer/a.sh WA", "wrong_answer/b.sh WA!"];
    workspace.json(&VERIFY).submissions(&expected);
}

#[test]
fn a_score_is_a_number_or_a_range_for_the_whole_or_for_a_group() {
    let rules = "half/a.sh: {score: 50}\nhalf/b.sh: {secret: {score: [60, 90]}}";
    let workspace = with_rules(rules);
    workspace.write("echo/problem.yaml", format!("{MODERN}type: scoring"));
    workspace.submission("half/a.sh", EASY_ONLY).submission("half/b.sh", EASY_ONLY);
    workspace.json(&VERIFY).submissions(&["accepted/cat.sh AC", "half/a.sh WA", "half/b.sh WA!"]);
    workspace.judge(&VERIFY).prints("wanted a score from 60 to 90 in secret");
}

#[test]
fn an_entry_point_names_the_main_file_of_a_folder() {
    let workspace = with_rules("accepted/two: {entrypoint: right.sh}");
    workspace
        .submission("accepted/two/main.sh", "echo no")
        .submission("accepted/two/right.sh", "cat");
    workspace.json(&VERIFY).exits(0).submissions(&["accepted/cat.sh AC", "accepted/two AC"]);
}

#[test]
fn a_comment_declares_the_verdicts_of_a_submission_in_another_folder() {
    let workspace = with_rules("");
    let comment = "# @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT\n";
    workspace.submission("mixed/a.sh", &format!("{comment}{EASY_ONLY}"));
    workspace.submission("mixed/b.sh", &format!("{comment}cat"));
    workspace.json(&VERIFY).submissions(&["accepted/cat.sh AC", "mixed/a.sh WA", "mixed/b.sh AC!"]);
}

#[test]
fn a_misspelt_rule_is_refused_and_a_glob_that_matches_no_case_is_pointed_out() {
    with_rules("accepted: {permited: [AC]}")
        .judge(&VERIFY)
        .exits(2)
        .says("did you mean `permitted`");
    with_rules("accepted: {permitted: [OK]}").judge(&VERIFY).exits(2).says("unknown value `OK`");
    with_rules("accepted: {secret/9: {required: [AC]}}")
        .judge(&VERIFY)
        .exits(0)
        .says("matches no case");
}
