//! Tests the search for a failing input, and which program is blamed for a failure.

use crate::support::package::MODERN;
use crate::support::{Outcome, Workspace};

const RIGHT: &str = "echo $n";
const WRONG_FROM_SEVEN: &str = "[ $n -lt 7 ] && echo $n || echo 0";

#[test]
fn a_right_solution_passes_every_run_and_nothing_is_saved() {
    let workspace = Workspace::for_stress(RIGHT);
    let outcome = workspace.stress("--runs 20");
    outcome.exits(0).prints("AC  same  no failure in 20 runs up to size 100").prints(" runs/s)");
    workspace.stress("--runs 5 --max-size 3").exits(0).prints("5 runs up to size 3");
    workspace.stress("--time 100ms").exits(0).prints("no failure");
    assert!(workspace.saved_files().is_empty());
}

#[test]
fn a_failure_is_shown_with_its_diff_and_saved_as_a_case_that_fails() {
    let workspace = Workspace::for_stress(WRONG_FROM_SEVEN);
    let outcome = workspace.stress("--seed 1");
    outcome.exits(1).prints("WA  same").prints("- 1 │ 7").prints("+ 1 │ 0");
    outcome.prints("rerun judge run same --only stress\n");
    outcome.prints("repeat judge stress same --seed 1\n");
    assert_eq!(workspace.saved_files(), ["stress.in", "stress.out"]);
    assert_eq!(workspace.read("problems/same/cases/stress.out"), "7\n");
    workspace.json(&["run", "same"]).exits(1).gives("WA");
}

#[test]
fn no_case_is_overwritten_and_none_is_saved_twice() {
    let workspace = Workspace::for_stress("echo 0");
    workspace.case("same", "stress", "mine\n", "mine\n");
    workspace.stress("").exits(1).prints("cases/stress-2.in, with its answer");
    workspace.stress("").exits(1).prints("cases/stress-2.in was there already");
    assert_eq!(workspace.saved_files(), ["stress-2.in", "stress-2.out", "stress.in", "stress.out"]);
    assert_eq!(workspace.read("problems/same/cases/stress.in"), "mine\n");
}

#[test]
fn an_input_that_is_there_gets_its_answer_and_never_a_second_one() {
    let workspace = Workspace::for_stress("echo 0");
    workspace.write("problems/same/cases/mine.in", "\u{feff}1\r\n");
    workspace.stress("").exits(1).prints("the answer to problems/same/cases/mine.in");
    assert_eq!(workspace.read("problems/same/cases/mine.out"), "1\n");

    let outcome = workspace.write("problems/same/cases/mine.out", "2\n").stress("");
    outcome.exits(1).prints("its answer is not that of problems/same/brute.sh").omits("rerun");
    let outcome = workspace.write("problems/same/cases/mine.out", "1 \n\n").stress("");
    outcome.exits(1).prints("mine.in was there already").prints("rerun");
    workspace.write("problems/same/cases/mine.out", "2\n");
    let outcome = workspace.helper("checker", "exit 1").stress("");
    outcome.exits(1).prints("mine.in was there already");
    assert_eq!(workspace.saved_files(), ["mine.in", "mine.out"]);
    assert_eq!(workspace.read("problems/same/cases/mine.out"), "2\n");
}

#[test]
fn a_failure_is_still_shown_if_it_cannot_be_saved() {
    let workspace = Workspace::for_stress("echo 0");
    workspace.write("problems/same/cases", "not a folder");
    workspace.stress("").exits(2).prints("input 1\n").says("problems/same/cases");
}

#[test]
fn a_crash_a_time_out_and_a_compile_error_are_the_solutions_failures() {
    let workspace = Workspace::for_stress("[ $n -lt 3 ] && echo $n || { echo ouch >&2; exit 9; }");
    workspace.stress("").exits(1).prints("RE  same").prints("status 9").prints("ouch");
    workspace.write("slow.sh", "while :; do :; done");
    workspace.write("problems/same/problem.toml", "limits.time = '100ms'");
    // The run that hangs outlasts the search, and must count all the same.
    workspace.stress("--solution slow.sh --time 1ms -j 1").exits(1).prints("TLE same");
    workspace.write("broken.rs", "fn main() { absent }");
    workspace.stress("--solution broken.rs").exits(1).prints("CE  same").prints("absent");
}

#[test]
fn a_helpers_fault_is_reported_as_its_own() {
    for (role, script, fault) in [
        ("generator", "echo why >&2; exit 3", "generator.sh exited with status 3: why"),
        ("brute", "kill -SEGV $$", "the brute problems/same/brute.sh was killed by SIGSEGV"),
        ("validator", "echo odd >&2; exit 1", "generator.sh printed: odd"),
        ("validator", "kill -SEGV $$", "validator.sh: the validator was killed by SIGSEGV"),
        ("checker", "exit 3", "the checker problems/same/checker.sh could not decide"),
    ] {
        let workspace = Workspace::for_stress("echo 0");
        let outcome = workspace.helper(role, script).stress("--seed 41");
        outcome.exits(2).says(fault).says("was given seed 41 and size 1").omits("WA");
        assert!(workspace.saved_files().is_empty());
        if role != "generator" {
            let (_, kept) = outcome.stderr.trim_end().split_once("printed is in ").unwrap();
            assert_eq!(workspace.read(kept), "1\n");
        }
    }
}

#[test]
fn a_brute_that_times_out_caps_the_size_and_the_search_goes_on() {
    let workspace = Workspace::for_stress(RIGHT);
    workspace.write("problems/same/problem.toml", "limits.helper_time = '500ms'");
    workspace.helper("brute", "read n; while [ $n -gt 4 ]; do :; done; echo $n");
    let outcome = workspace.stress("--seed 1 --runs 50 --max-size 5 -j 1");
    outcome.exits(0).prints("49 runs up to size 4");
    outcome.says("timed out at size 5; going on with sizes up to 4");

    workspace.helper("generator", "[ $1 = 129 ] && echo -1 || echo $2");
    workspace.write("solutions/same.sh", "read n; echo ${n#-}");
    workspace.stress("--seed 1 --runs 200 --max-size 5 -j 1").exits(1).prints("input -1\n");
}

#[test]
fn one_time_out_at_size_one_skips_that_input_and_caps_nothing() {
    let workspace = Workspace::for_stress(RIGHT);
    workspace.write("problems/same/problem.toml", "limits.helper_time = '500ms'");
    workspace.helper("generator", "[ $1 = 1 ] && echo 0 || echo $2");
    workspace.helper("brute", "read n; while [ $n = 0 ]; do :; done; echo $n");
    let outcome = workspace.stress("--seed 1 --runs 10 -j 1");
    outcome.exits(0).says("that input was skipped").prints("9 runs up to size 100");
}

#[test]
fn a_brute_that_never_answers_is_no_pass() {
    let workspace = Workspace::for_stress(RIGHT);
    workspace.write("problems/same/problem.toml", "limits.helper_time = '100ms'");
    let outcome = workspace.helper("brute", "while :; do :; done").stress("--runs 1000 -j 1");
    outcome.exits(2).says("the brute problems/same/brute.sh was").omits("AC");
}

#[test]
fn against_replaces_the_brute() {
    let workspace = Workspace::for_stress(RIGHT);
    workspace.write("other.sh", "echo other");
    workspace.stress("--against other.sh").exits(1).prints("against other.sh").prints("│ other");
}

#[test]
fn a_checker_that_needs_no_answer_judges_alone() {
    let workspace = Workspace::for_stress(WRONG_FROM_SEVEN);
    workspace.write("problems/same/problem.toml", "checker.needs_answer = false");
    workspace.helper("checker", "read a < $1; read b < $2; [ $a = $b ]").helper("brute", "exit 1");
    workspace.stress("").exits(1).prints("against problems/same/checker.sh");
    assert_eq!(workspace.saved_files(), ["stress.in"]);
}

#[test]
fn the_brute_answers_where_the_checker_cannot_decide_alone() {
    let workspace = Workspace::for_stress(WRONG_FROM_SEVEN);
    workspace.write("problems/same/problem.toml", "checker.needs_answer = false");
    workspace.helper("checker", "read b < $2; [ $b != 0 ] && exit; [ -s $3 ] || exit 3; exit 1");
    workspace.stress("").exits(1).prints("WA  same");
    assert_eq!(workspace.saved_files(), ["stress.in", "stress.out"]);
}

#[test]
fn a_loose_file_takes_its_helpers_from_flags_and_gets_a_folder_of_cases() {
    let workspace = Workspace::for_stress(RIGHT);
    workspace.write("loose/a.sh", format!("read n; {WRONG_FROM_SEVEN}"));
    let mut words = vec!["stress", "loose/a.sh"];
    workspace.judge(&words).exits(2).says("has no generator").says("--generator FILE");
    words.extend(["--generator", "problems/same/generator.sh"]);
    workspace.judge(&words).exits(2).says("has no brute").says("--against FILE");
    words.extend(["--against", "problems/same/brute.sh"]);
    workspace.judge(&words).exits(1).prints("loose/cases/stress.in");
    workspace.json(&["run", "loose/a.sh"]).exits(1).gives("WA");
}

#[test]
fn named_files_and_untidy_line_ends_work_as_in_a_run() {
    let workspace = Workspace::for_stress("read n < a.in; echo $n > a.out");
    workspace
        .write("problems/same/problem.toml", "io = { input_file = 'a.in', output_file = 'a.out' }");
    workspace.helper("generator", r"printf '%s\r\n' $2");
    workspace.helper("brute", "read n < a.in; printf $n > a.out");
    workspace.stress("--runs 5").exits(0);
    workspace.write("solutions/same.sh", "echo 0 > a.out").stress("").exits(1);
    assert_eq!(workspace.read("problems/same/cases/stress.in"), "1\n");
    assert_eq!(workspace.read("problems/same/cases/stress.out"), "1\n");
}

#[test]
fn a_generator_that_ignores_its_arguments_is_pointed_out() {
    let workspace = Workspace::for_stress(RIGHT);
    workspace.stress("--runs 3").exits(0).omits("same input");
    workspace.helper("generator", "echo 5").stress("--runs 3").says("the same input each time");
}

#[test]
fn different_inputs_are_counted_and_only_a_seed_without_effect_is_pointed_out() {
    let workspace = Workspace::for_stress(RIGHT);
    let search = |generator| workspace.helper("generator", generator).stress("--runs 40 --seed 1");
    search("echo $1").exits(0).prints("(40 different inputs)").omits("its seed");
    search("echo $(($1 % 3))").exits(0).prints("(3 different inputs)").omits("its seed");
    search("echo $(($1 / 20 % 2))").exits(0).prints("(2 different inputs)").omits("its seed");
    search("echo $2").exits(0).says("ignores its seed").prints("repeat judge");
    search("echo 5").exits(0).says("ignores its seed").prints("(1 different input)");
    search("echo $$").exits(0).says("cannot be repeated").omits("repeat judge");
    search("date +%s").exits(0).says("ignores its seed");
}

#[test]
fn a_failure_that_no_seed_reproduces_is_saved_without_that_promise() {
    for generator in ["echo $$", "date +%s", "echo $(($1 + $(date +%s)))"] {
        let workspace = Workspace::for_stress("echo 0");
        let outcome = workspace.helper("generator", generator).stress("--seed 77");
        outcome.exits(1).says("cannot be repeated").prints("found at size 1").prints("rerun judge");
        outcome.omits("seed 77");
    }
}

#[test]
fn a_solution_that_is_its_own_reference_is_pointed_out() {
    let workspace = Workspace::for_stress(RIGHT);
    workspace.stress("--runs 1").exits(0).omits("against itself");
    workspace.stress("--runs 1 --against solutions/same.sh").exits(0).says("against itself");
}

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_cores() {
    let without_times = |outcome: &Outcome| {
        let lines = outcome.stdout.lines().map(|line| line.split(" (").next().unwrap().to_owned());
        Vec::from_iter(lines)
    };
    // The first failure is the slowest to show, and several inputs are as small as can be.
    let solution = "[ $n = 1009 ] && sleep 0.2; [ $n -gt 1008 -a $((n % 3)) = 1 ] || echo $n";
    let [one, many] = ["1", "8"].map(|jobs| {
        let workspace = Workspace::for_stress(solution);
        workspace.helper("generator", "echo $1").helper("validator", "read n && [ $n -ge 1000 ]");
        let outcome = workspace.stress(&format!("--seed 1000 --time 10m -j {jobs}"));
        outcome.exits(1).prints("fails in run 10 ").prints("found seed 1009");
        (without_times(&outcome), workspace.read("problems/same/cases/stress.in"))
    });
    assert_eq!(one, many);
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_cannot_read_the_brutes_answer_and_a_helper_cannot_write() {
    let workspace = Workspace::for_stress("");
    let cache = workspace.cache.display();
    workspace.helper("brute", "echo secret-$((6 * 7))");
    workspace.write("solutions/same.sh", format!("grep -rhs 'secret-4[2]' .. {cache} | head -1"));
    workspace.stress("--runs 1 --no-sandbox").exits(0);
    if !crate::support::scripted::has_sandbox() {
        return;
    }
    workspace.stress("--runs 1").exits(1).prints("expected `secret-42`");
    let mark = workspace.path("mark");
    workspace
        .helper("generator", &format!("echo > {}", mark.display()))
        .stress("--runs 1")
        .exits(2);
    assert!(!mark.exists());
}

#[test]
fn a_packages_arguments_go_to_the_brute_as_well_as_to_the_solution() {
    let workspace = Workspace::package(MODERN);
    workspace
        .write("echo/data/secret/test_group.yaml", "args: [word]")
        .write("gen.sh", "echo $1")
        .write("a.sh", "echo \"$@\"")
        .write("same.sh", "echo \"$@\"")
        .write("constant.sh", "echo word");
    for brute in ["same.sh", "constant.sh"] {
        let flags =
            ["--solution", "a.sh", "--against", brute, "--generator", "gen.sh", "--runs", "5"];
        let outcome = workspace.judge(&[&["stress", "echo"], &flags[..]].concat());
        outcome.exits(0).prints("no failure in 5 runs");
    }
}
