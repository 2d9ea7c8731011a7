//! Tests the scoring of packages, in the legacy format and in version 2025-09.

use serde_json::Value;

use crate::support::package::MODERN;
use crate::support::{Outcome, Workspace};

const LEGACY_SCORING: &str = "type: scoring\ntimelimit: 5\n";
const VERIFY: [&str; 2] = ["verify", "echo"];

/// This solution is wrong on any number of two digits.
const SMALL_ONLY: &str = "cut -c1";

/// This validator accepts any output, and writes the input's second word to the file that its first
/// word names.
const AWARDING: &str =
    r#"read file number < "$1"; [ "$number" ] && echo "$number" > "$3$file"; exit 42"#;

/// Each row is a folder under `data/`, its settings, and its cases' inputs.
fn package(metadata: &str, groups: &[(&str, &str, &[&str])]) -> Workspace {
    let workspace = Workspace::package(metadata);
    std::fs::remove_dir_all(workspace.path("echo/data")).unwrap();
    for (name, settings, inputs) in groups {
        workspace.write(format!("echo/data/{name}/testdata.yaml"), settings);
        for (number, input) in (1..).zip(*inputs) {
            workspace.package_case(&format!("{name}/{number}"), input, input);
        }
    }
    workspace.write("mine.sh", SMALL_ONLY);
    workspace
}

fn olympiad() -> Workspace {
    let secret = "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted";
    let subtask = |points| {
        format!("on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min")
    };
    let groups: [(&str, &str, &[&str]); 5] = [
        (".", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample", &[]),
        ("sample", "accept_score: 0\nrange: 0 0\ngrader_flags: first_error", &["50"]),
        ("secret", secret, &[]),
        ("secret/a", &subtask(30), &["1", "2"]),
        ("secret/b", &subtask(70), &["3", "40", "5"]),
    ];
    package(LEGACY_SCORING, &groups)
}

fn run_mine(workspace: &Workspace, flags: &[&str]) -> Outcome {
    workspace.json(&[&["run", "echo", "--solution", "mine.sh"], flags].concat())
}

/// Each group as `name verdict score`, and then the solution's score.
fn groups(outcome: &Outcome) -> Vec<String> {
    let solution = outcome.solution();
    let row = |group: &Value| {
        let [name, verdict] = ["name", "verdict"].map(|key| group[key].as_str().unwrap());
        format!("{name} {verdict} {}", group["score"])
    };
    let rows = solution["groups"].as_array().unwrap().iter().map(row);
    rows.chain([solution["score"].to_string()]).collect()
}

#[test]
fn a_partial_solution_gets_the_points_of_its_subtasks_and_is_not_accepted() {
    let workspace = olympiad();
    let outcome = run_mine(&workspace, &[]);
    outcome.exits(1).gives("WA AC AC AC WA SKIPPED");
    assert_eq!(outcome.solution()["verdict"], "WA");
    let expected =
        ["sample WA 0.0", "secret AC 30.0", "secret/a AC 30.0", "secret/b WA 0.0", "30.0"];
    assert_eq!(groups(&outcome), expected);

    let text = workspace.judge(&["run", "echo", "--solution", "mine.sh", "--report", "page.html"]);
    text.prints("secret/a   30 / 30  AC").prints("total     30 / 100  WA");
    assert!(workspace.read("page.html").contains("secret/b</th>"));
}

#[test]
fn only_the_groups_that_are_judged_whole_get_points() {
    let outcome = run_mine(&olympiad(), &["--only", "secret/a", "--only", "secret/b/1"]);
    let expected = ["secret AC null", "secret/a AC 30.0", "secret/b AC null", "null"];
    assert_eq!(groups(&outcome), expected);
}

#[test]
fn a_submission_is_held_to_its_folder_and_to_its_declared_grades() {
    let workspace = olympiad();
    let graded = |grades| format!("# @EXPECTED_GRADES@ {grades}\n{SMALL_ONLY}");
    workspace.submission("partially_accepted/full.sh", "cat");
    workspace.submission("partially_accepted/graded.sh", &graded("AC WA"));
    workspace.submission("partially_accepted/misgraded.sh", &graded("AC TLE"));
    workspace.submission("partially_accepted/none.sh", "echo no");
    workspace.submission("wrong_answer/none.sh", "echo no");
    workspace.submission("wrong_answer/partial.sh", SMALL_ONLY);
    workspace.json(&VERIFY).exits(1).submissions(&[
        "accepted/cat.sh AC",
        "partially_accepted/full.sh AC!",
        "partially_accepted/graded.sh WA",
        "partially_accepted/misgraded.sh WA!",
        "partially_accepted/none.sh WA!",
        "wrong_answer/none.sh WA",
        "wrong_answer/partial.sh WA!",
    ]);
    workspace.judge(&VERIFY).prints("wanted TLE in secret/b").prints("wanted a partial score");
}

#[cfg(unix)]
#[test]
fn a_case_that_is_linked_into_several_groups_runs_once_and_scores_in_each() {
    let workspace = olympiad();
    for extension in ["in", "ans"] {
        let link = workspace.path(format!("echo/data/secret/b/0.{extension}"));
        std::os::unix::fs::symlink(format!("../a/1.{extension}"), link).unwrap();
    }
    workspace.write("mine.sh", format!("tee -a '{}'", workspace.path("runs").display()));
    let outcome = run_mine(&workspace, &["--no-sandbox"]);
    assert_eq!(outcome.exits(0).case("secret/a/1")["score"], 30.0);
    assert_eq!(outcome.case("secret/b/0")["score"], 70.0);
    assert_eq!(workspace.read("runs").lines().filter(|input| *input == "1").count(), 1);
}

#[test]
fn a_custom_grader_gets_its_flags_and_its_members_grades() {
    let settings = "grading: custom\non_reject: continue\ngrader_flags: 10";
    let workspace = package(LEGACY_SCORING, &[("secret", settings, &["1", "20", "3"])]);
    workspace.judge(&VERIFY).exits(2).says("graders/ holds no program");

    workspace.write("echo/graders/count.sh", "echo AC $(( $(grep -c '^AC 1$') * $1 ))");
    assert_eq!(groups(&run_mine(&workspace, &[])), ["secret AC 20.0", "20.0"]);

    workspace.write("echo/graders/count.sh", "echo JE");
    workspace.judge(&VERIFY).exits(2).prints("count.sh printed `JE`");
}

#[test]
fn a_legacy_validator_gives_scores_and_a_rejected_solution_has_none_where_lower_is_better() {
    let metadata = format!("{LEGACY_SCORING}validation: custom score\nscoring: {{objective: min}}");
    let inputs = ["score.txt 2.5", "score.txt 4.5", "none"];
    let workspace =
        package(&metadata, &[("secret", "grader_flags: avg\naccept_score: 2", &inputs)]);
    workspace.write("echo/output_validators/award.sh", AWARDING);
    assert_eq!(groups(run_mine(&workspace, &[]).exits(0)), ["secret AC 3.0", "3.0"]);

    workspace.write("mine.sh", "exit 1");
    assert_eq!(run_mine(&workspace, &[]).solution()["score"], Value::Null);
}

#[test]
fn groups_of_2025_09_pass_or_fail_whole_or_share_their_points_or_wait_for_another() {
    let groups_of_cases: [(&str, &str, &[&str]); 6] = [
        ("sample", "", &["50"]),
        ("secret/a", "max_score: 10", &["1", "2"]),
        ("secret/b", "max_score: 20", &["3", "40"]),
        ("secret/c", "max_score: 40\nscore_aggregation: sum", &["5", "60", "7"]),
        ("secret/c/more", "", &["8"]),
        ("secret/d", "max_score: 30\nrequire_pass: [secret/a, secret/b]", &["9"]),
    ];
    let workspace = package(&format!("{MODERN}type: scoring"), &groups_of_cases);
    let expected = [
        "sample WA null",
        "secret WA 40.0",
        "secret/a AC 10.0",
        "secret/b WA 0.0",
        "secret/c WA 30.0",
        "secret/d WA 0.0",
        "40.0",
    ];
    assert_eq!(groups(&run_mine(&workspace, &[])), expected);
    assert_eq!(workspace.json(&VERIFY).exits(0).solution()["score"], 100.0);

    workspace.write("echo/data/secret/a/testdata.yaml", "max_score: 11");
    workspace.judge(&VERIFY).exits(2).prints("it scored 101, and its range is 0 to 100");
    workspace.write("echo/data/secret/a/testdata.yaml", "require_pass: secret/d\nmax_score: 10");
    workspace.judge(&VERIFY).exits(2).says("no earlier group is called `secret/d`");
}

#[test]
fn a_validator_of_2025_09_gives_a_score_or_a_multiplier_within_the_maximum() {
    let inputs = ["score.txt 7", "score_multiplier.txt 0.5", "none", "score.txt 21", "score.txt x"];
    let workspace = package(&format!("{MODERN}type: scoring"), &[("secret", "", &inputs)]);
    workspace.write("echo/output_validator/award.sh", AWARDING);
    let outcome = run_mine(&workspace, &[]);
    outcome.exits(2).gives("AC AC AC JE JE");
    let scores =
        ["1", "2", "3"].map(|name| outcome.case(&format!("secret/{name}"))["score"].take());
    assert_eq!(scores, [7.0, 10.0, 20.0]);
}
