//! Tests what is compared, on which inputs, and what becomes of a failure.

use std::fs;

use serde_json::{Value, json};

use super::{replay, scored, versus};
use crate::support::{SHELL, Workspace};

#[test]
fn the_goal_decides_who_is_better_and_by_how_much() {
    let workspace = scored("max");
    let document = versus(&workspace, "p once.sh twice.sh --runs 20 --format json").document();
    assert_eq!((&document["version"], &document["problem"]), (&json!(1), &json!("p")));
    assert_eq!((&document["measure"], &document["rounds"]), (&json!("score"), &json!(20)));
    assert_eq!(document["best"], "twice.sh");
    let loser = json!({"path": "once.sh", "rank": 2, "mean": 10.5, "wins": 0, "draws": 0,
        "losses": 20, "failures": 0});
    assert_eq!(document["solutions"][0], loser);
    assert_eq!(document["differences"][0]["mean"], 0.5);
    versus(&scored("min"), "p once.sh twice.sh").exits(0).prints("once.sh is better");
}

#[test]
fn a_failure_loses_never_improves_a_mean_and_can_be_replayed() {
    let workspace = scored("min");
    workspace.write(
        "shaky.sh",
        "read n; case $n in 3) echo oops >&2; exit 9;; 5) while :; do :; done;; 7) n=70;; esac\n\
         echo $n",
    );
    let command = "p once.sh shaky.sh --runs 8 --time-limit 300ms";
    let shaky = &versus(&workspace, &format!("{command} --format json")).document()["solutions"][1];
    assert_eq!([&shaky["failures"], &shaky["losses"], &shaky["draws"]], [2, 3, 5]);
    assert_eq!(shaky["mean"], Value::Null);

    let report = versus(&workspace, command);
    replay(&workspace, report.exits(0), "RE   shaky.sh on seed 3").prints("stderr oops");
    replay(&workspace, &report, "TLE  shaky.sh on seed 5").prints("TLE shaky.sh");
    let loss = replay(&workspace, &report, "shaky.sh on seed 7: 70 against 7 of once.sh (-90.0%)");
    let input = loss.prints("shaky.sh  70").stdout.split_once(" input ").unwrap().1.trim();
    assert_eq!(workspace.read(input), "7\n");
}

#[test]
fn a_case_is_evidence_only_once() {
    let workspace = scored("max");
    fs::remove_file(workspace.path("problems/p/generator.sh")).unwrap();
    workspace.write("problems/p/cases/a b.in", "4\n").write("problems/p/cases/c.in", "5\n");
    let report = versus(&workspace, "p once.sh twice.sh --runs 500");
    report.exits(0).says("each case counts once").prints("2 rounds").prints("No difference shown");
    replay(&workspace, &report, "once.sh on case a b").prints("twice.sh  8");
}

#[test]
fn a_generator_that_ignores_its_seed_shows_nothing() {
    let workspace = scored("max");
    workspace.write("problems/p/generator.sh", "echo 4");
    let report = versus(&workspace, "p once.sh twice.sh --runs 30");
    report.prints("No difference shown").prints("one input for every seed");
}

#[test]
fn a_helpers_failure_is_an_error_that_keeps_the_earlier_rounds() {
    let workspace = scored("max");
    workspace.write("problems/p/generator.sh", "[ $1 != 4 ] && echo $1");
    let outcome = versus(&workspace, "p once.sh twice.sh --format json");
    outcome.exits(2).says("on seed 4: the generator").says("--seed 4 --runs 1");
    assert_eq!(outcome.document()["rounds"], 3);

    workspace.write("problems/p/checker.sh", "exit 3");
    versus(&workspace, "p once.sh twice.sh").exits(2).says("on seed 1: JE");
}

fn plain() -> Workspace {
    let workspace = Workspace::empty();
    let wait = "i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done";
    workspace.write("judge.toml", SHELL).case("p", "1", "1\n", "1\n").case("p", "2", "2\n", "2\n");
    workspace.write("slow.sh", format!("read n; {wait}; echo $n"));
    workspace.write("quick.sh", "read n; echo $n").write("wrong.sh", "echo 1");
    workspace
}

#[test]
fn a_plain_problem_is_compared_by_time_and_a_wrong_answer_is_never_fast() {
    let workspace = plain();
    versus(&workspace, "p slow.sh quick.sh").exits(0).prints("quick.sh is faster");
    let report = versus(&workspace, "p wrong.sh slow.sh");
    report.prints("slow.sh is better");
    assert_eq!(report.stdout.matches("wrong.sh on case 2").count(), 1);
    replay(&workspace, &report, "WA   wrong.sh on case 2").prints("WA  wrong.sh on case 2");
}

#[test]
fn no_output_is_timed_without_an_answer_to_check_it() {
    let workspace = plain();
    workspace.write("problems/p/generator.sh", "echo $(($1 + $2))");
    versus(&workspace, "p wrong.sh quick.sh --runs 2").says("no brute").prints("each of 2 cases");
    workspace.write("problems/p/brute.sh", "read n; echo $n");
    let report = versus(&workspace, "p wrong.sh quick.sh --runs 2 --seed 0 --size 1");
    replay(&workspace, report.omits("on seed 0: line"), "WA   wrong.sh on seed 1").prints("WA ");

    workspace.write("problems/p/cases/3.in", "3\n");
    versus(&workspace, "p wrong.sh quick.sh --only 3").exits(2).says("it has no answer");
}

#[test]
fn contenders_that_cannot_be_compared_are_refused_by_name() {
    let workspace = scored("max");
    versus(&workspace, "p once.sh").exits(2).says("2 to 64 contenders, and got 1");
    versus(&workspace, "p once.sh twise.sh").exits(2).says("twise.sh: no such source file");
    workspace.write("broken.rs", "fn main() { missing }");
    versus(&workspace, "p once.sh broken.rs").exits(2).says("broken.rs does not compile");
}
