//! Tests the cases, flags, limits and declared verdicts of ICPC and Kattis packages.

use std::os::unix::fs::symlink;

use crate::support::package::{LEGACY, MODERN};
use crate::support::{SHELL, Workspace};

const RUN: [&str; 2] = ["run", "echo"];
const VERIFY: [&str; 2] = ["verify", "echo"];

#[test]
fn run_judges_the_users_file_or_else_says_whose_it_judges() {
    let workspace = Workspace::package(MODERN);
    workspace.write("mine.sh", "echo other");
    workspace.json(&RUN).exits(0).gives("AC").says("own echo/submissions/accepted/cat.sh");
    workspace.json(&["run", "echo", "--solution", "mine.sh"]).exits(1).gives("WA").omits("cat.sh");
    workspace.judge(&["verify", "echo", "--solution", "absent.sh"]).exits(2).says("absent.sh");
    workspace.judge(&["submit", "echo", "--site", "kattis"]).exits(2).says("you have no solution");
    workspace.judge(&["exec", "echo"]).exits(2).says("you have no solution");
    workspace.judge(&["exec", "echo", "--solution", "mine.sh"]).exits(0).prints("other");
    let submitted = workspace.judge(&["submit", "echo", "--solution", "mine.sh"]);
    submitted.exits(1).prints("rerun judge run echo --solution mine.sh --only");
    workspace.write("solutions/echo.sh", "exit 3");
    workspace.json(&RUN).exits(1).gives("RE");
}

#[test]
fn a_package_is_found_from_inside_by_a_submission_and_among_the_problems() {
    let workspace = Workspace::package(MODERN);
    workspace.submission("wrong_answer/mute.sh", "true");
    workspace.json(&["-C", "echo/data", "run"]).exits(0).gives("AC");
    workspace.json(&["run", "echo/submissions/wrong_answer/mute.sh"]).exits(1).gives("WA");
    std::fs::create_dir(workspace.path("problems")).unwrap();
    std::fs::rename(workspace.path("echo"), workspace.path("problems/echo")).unwrap();
    workspace.judge(&["verify"]).exits(0).prints("wrong_answer/mute.sh");
    workspace.judge(&["new", "echo"]).exits(2).says("nothing is written");
}

#[test]
fn cases_come_in_lexicographic_order_with_links_followed_and_clutter_ignored() {
    let workspace = Workspace::package(MODERN);
    for name in ["secret/2", "secret/10", "secret/1-a", "secret/big/1", "sample/z"] {
        workspace.package_case(name, "a\n", "a\n");
    }
    workspace.package_case("secret/-old", "a\n", "b\n").package_case(
        "invalid_input/1",
        "a\n",
        "b\n",
    );
    workspace
        .write("echo/data/sample/z.out", "shown only\n")
        .write("echo/data/sample/y.interaction", "");
    for (target, link) in [("../sample/z.in", "z.in"), ("../sample/z.ans", "z.ans"), (".", "loop")]
    {
        symlink(target, workspace.path("echo/data/secret").join(link)).unwrap();
    }
    let solution = workspace.json(&RUN).exits(0).solution();
    let names =
        solution["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(names).join(" "),
        "sample/z secret/1 secret/1-a secret/10 secret/2 secret/big/1 secret/z"
    );
}

#[test]
fn the_default_validator_follows_every_flag() {
    let rows = [
        ("", "Yes  1\\n\\n2", "yES 1 2\n", "AC"),
        ("", "1.0", "1\n", "WA"),
        ("", "1 2", "1\n", "WA"),
        ("case_sensitive", "Yes", "yes\n", "WA"),
        ("space_change_sensitive", "A b\\n", "a b\n", "AC"),
        ("space_change_sensitive", "a  b\\n", "a b\n", "PE"),
        ("space_change_sensitive", "a b", "a b\n", "PE"),
        ("space_change_sensitive", "a\\r\\n", "a\n", "PE"),
        ("float_absolute_tolerance, 0.1", "0.05 1000.05", "0 1000\n", "AC"),
        ("float_absolute_tolerance, 0.1", "1001", "1000\n", "WA"),
        ("float_absolute_tolerance, 2", "5", "3\n", "AC"),
        ("float_relative_tolerance, 0.1", "1050", "1000\n", "AC"),
        ("float_relative_tolerance, 0.1", "0.05", "0\n", "WA"),
        ("float_tolerance, 1E-1", "5e-2 1050 INF", "0 1000 inf\n", "AC"),
        ("float_tolerance, 0.1", "nan", "1\n", "WA"),
        ("float_absolute_tolerance, 1, float_relative_tolerance, 0.1", "1 110", "0 100\n", "AC"),
        ("float_tolerance, 0.1, space_change_sensitive", "1.01 2\\n", "1 2\n", "AC"),
        ("float_tolerance, 0.1, space_change_sensitive", "1.01  2\\n", "1 2\n", "PE"),
    ];
    let workspace = Workspace::package(MODERN);
    workspace.submission("accepted/cat.sh", "printf \"$(cat)\"");
    for (number, (flags, output, answer, _)) in (10..).zip(rows) {
        workspace.package_case(&format!("sample/{number}"), output, answer);
        workspace.write(
            format!("echo/data/sample/{number}.yaml"),
            format!("output_validator_args: [{flags}]"),
        );
    }
    workspace.json(&["run", "echo", "--only", "sample"]).gives(&rows.map(|row| row.3).join(" "));
}

#[test]
fn legacy_groups_inherit_key_by_key_and_add_to_the_problems_flags() {
    let workspace = Workspace::package("validator_flags: case_sensitive\n");
    workspace
        .write("echo/.timelimit", "5\n")
        .write("echo/data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.5\n")
        .write("echo/data/secret/a/testdata.yaml", "on_reject: continue\n")
        .write("echo/data/secret/b/testdata.yaml", "output_validator_flags: ''\n");
    for group in ["sample", "secret/a", "secret/b"] {
        workspace.package_case(&format!("{group}/1"), "1.1", "1").package_case(
            &format!("{group}/2"),
            "A",
            "a",
        );
    }
    workspace.json(&RUN).gives("WA WA AC AC WA WA WA");
    workspace.json(&["run", "echo", "--tolerance", "0.2"]).gives("AC WA AC AC WA AC WA");
}

#[test]
fn a_case_gives_the_solution_its_arguments() {
    let workspace = Workspace::package(MODERN);
    workspace
        .submission("accepted/cat.sh", "echo \"$2\"")
        .write("echo/data/secret/1.yaml", "args: [a b, hello]");
    workspace.json(&RUN).gives("AC");
}

#[test]
fn limits_come_from_a_flag_then_the_package_then_the_format() {
    let workspace = Workspace::package(MODERN);
    workspace.json(&RUN).has_limit("time_ms", 5000).has_limit("memory_kib", 2048 << 10);
    workspace.write("echo/problem.yaml", "\u{feff}limits:\r\n  memory: 300\r\n  output: 1");
    workspace.write("echo/domjudge-problem.ini", "name = Echo\ntimelimit='2.5'\n");
    workspace.json(&RUN).has_limit("time_ms", 2500).has_limit("memory_kib", 300 << 10);
    workspace.json(&["run", "echo", "--time-limit", "7s"]).has_limit("time_ms", 7000);
    workspace.submission("accepted/cat.sh", "head -c 2000000 /dev/zero");
    workspace.json(&RUN).gives("OLE");
}

#[test]
fn a_missing_time_limit_is_inferred_from_all_cases_and_is_kept() {
    let workspace = Workspace::package(LEGACY);
    workspace.json(&VERIFY).exits(0).has_limit("time_ms", 1000).says("states no time limit");
    workspace.write(
        "echo/problem.yaml",
        "problem_format_version: 2025-09\nlimits: {time_resolution: 2.5}",
    );
    workspace.json(&RUN).has_limit("time_ms", 2500);

    // The kernel ends the loop after a second of CPU time, however fast or busy the machine is.
    let slow = "read word; [ $word = slow ] && (ulimit -t 1; while :; do :; done); echo $word";
    workspace.submission("accepted/slow.sh", slow).package_case("secret/2", "slow\n", "slow\n");
    workspace.write("echo/problem.yaml", "limits: {time_multiplier: 2.5}");
    let only = ["run", "echo", "--only", "secret/1"];
    let (first, second) = (workspace.json(&only), workspace.json(&only));
    first.gives("AC").has_limit("time_ms", 3000);
    assert_eq!(first.stderr, second.stderr);

    // Only the newer format also times those that are wrong.
    std::fs::remove_file(workspace.path("echo/submissions/accepted/slow.sh")).unwrap();
    workspace.submission("wrong_answer/slow.sh", slow).json(&only).has_limit("time_ms", 1000);
    let limits = "limits: {time_multipliers: {ac_to_time_limit: 2.5}}";
    workspace.write("echo/problem.yaml", format!("problem_format_version: 2025-09\n{limits}"));
    workspace.json(&only).has_limit("time_ms", 3000);
}

#[test]
fn without_an_accepted_submission_the_time_limit_must_be_given() {
    let workspace = Workspace::package(LEGACY);
    std::fs::rename(workspace.path("echo/submissions/accepted/cat.sh"), workspace.path("cat.sh"))
        .unwrap();
    workspace.judge(&["run", "echo", "--solution", "cat.sh"]).exits(2).says("--time-limit");
    workspace.judge(&["run", "echo", "--solution", "cat.sh", "--time-limit", "5"]).exits(0);
    workspace
        .judge(&["verify", "echo", "--time-limit", "5"])
        .exits(2)
        .says("no solution that can be run");
}

#[test]
fn only_the_legacy_format_lets_a_crashing_submission_be_wrong_too() {
    let workspace = Workspace::package(MODERN);
    workspace
        .package_case("secret/2", "crash\n", "crash\n")
        .submission("run_time_error/both.sh", "read word; [ $word != crash ]")
        .submission("run_time_error/wrong.sh", "true")
        .submission("wrong_answer/both.sh", "read word; [ $word != crash ]");
    let mut expected = [
        "accepted/cat.sh AC",
        "wrong_answer/both.sh WA!",
        "run_time_error/both.sh WA!",
        "run_time_error/wrong.sh WA!",
    ];
    workspace.json(&VERIFY).exits(1).submissions(&expected);
    workspace.write("echo/problem.yaml", LEGACY).write("echo/.timelimit", "5");
    expected[2] = "run_time_error/both.sh WA";
    workspace.json(&VERIFY).exits(1).submissions(&expected);
}

#[test]
fn only_the_legacy_format_lets_a_slow_submission_be_wrong_too() {
    let workspace = Workspace::package(MODERN);
    let slow = "read word; while [ $word = loop ]; do :; done";
    workspace
        .package_case("secret/2", "loop\n", "loop\n")
        .submission("time_limit_exceeded/a.sh", slow);
    let verify = || workspace.json(&["verify", "echo", "--time-limit", "0.3"]);
    verify().exits(1).submissions(&["accepted/cat.sh AC", "time_limit_exceeded/a.sh WA!"]);
    workspace.write("echo/problem.yaml", LEGACY);
    let solution = verify().exits(0).document()["problems"][0]["solutions"][1].take();
    assert_eq!(solution["permitted"], serde_json::json!(["TLE", "WA", "PE"]));
    assert_eq!(solution["required"], serde_json::json!(["TLE"]));
}

#[test]
fn nothing_is_written_into_a_package() {
    let workspace = Workspace::package(LEGACY);
    workspace
        .write("echo/input_validators/v/build", "echo 'touch left; exit 42' > run")
        .write("mute.sh", "true")
        .write("generator.sh", "echo 5");
    let listing = || {
        let walk =
            walkdir::WalkDir::new(workspace.path("echo")).sort_by_file_name().into_iter().flatten();
        Vec::from_iter(
            walk.map(|entry| (entry.metadata().unwrap().modified().unwrap(), entry.into_path())),
        )
    };
    let before = listing();
    workspace.judge(&["verify", "echo", "--no-sandbox"]).exits(0);
    let stress = "stress echo --solution mute.sh --generator generator.sh --against generator.sh";
    let found = workspace.judge(&Vec::from_iter(stress.split(' ')));
    found.exits(1).prints("WA").says("nothing is written");
    workspace.judge(&["add", "echo", "--input", "mute.sh"]).exits(2).says("nothing is written");
    assert_eq!(listing(), before);
}

#[test]
fn submit_never_has_git_ignore_a_packages_submissions() {
    let workspace = Workspace::package(MODERN);
    std::fs::remove_dir_all(workspace.path("echo/submissions")).unwrap();
    workspace.write("echo/judge.toml", SHELL).write("echo/mine.sh", "cat");
    let outcome = workspace.judge(&["-C", "echo", "submit", "mine.sh"]);
    outcome.exits(0).says("among the package's own submissions");
    assert!(!workspace.path("echo/submissions/.gitignore").exists());
}

#[test]
fn a_fault_in_a_packages_settings_is_named_with_its_line() {
    let deep = format!("name: {}{}", "[".repeat(100), "]".repeat(100));
    for (file, text, fault) in [
        ("problem.yaml", "name: a\nvalidaton: custom", "problem.yaml:2: unknown key `validaton`"),
        ("problem.yaml", "limits:\n  memory: lots", "problem.yaml:2: `lots` is not a size"),
        ("problem.yaml", "limits: {time_multiplier: nan}", "a number from 1 to 1000"),
        ("problem.yaml", "name: a\nname: b", "`name` is set twice"),
        ("problem.yaml", "name: [a", "problem.yaml:"),
        ("problem.yaml", "name:\u{a0}a\ntype: pass-fail", "no plain space"),
        ("problem.yaml", "name: &a [*a]", "inside its own anchor"),
        ("problem.yaml", "name: a\n---\ntype: scoring", "a second document"),
        ("problem.yaml", &deep, "32 levels"),
        ("problem.yaml", &format!("name: [{}]", "a,".repeat(5000)), "4000 keys and values"),
        ("problem.yaml", "validation: custom", "there is none"),
        ("problem.yaml", "validator_flags: float_tolerance", "needs a number"),
        ("data/test_group.yaml", "output_validator_args: [exact]", "has no flag `exact`"),
        ("data/secret/2.ans", "", "an answer with no input"),
    ] {
        Workspace::package(MODERN)
            .write(format!("echo/{file}"), text)
            .judge(&RUN)
            .exits(2)
            .says(fault);
    }
}

#[test]
fn a_case_keeps_the_rules_of_its_group_when_its_folder_is_named_with_cases() {
    let workspace = Workspace::package(MODERN);
    workspace
        .package_case("secret/strict/1", "Yes\n", "yes\n")
        .write("echo/data/secret/strict/test_group.yaml", "output_validator_args: [case_sensitive]")
        .write("other/1.in", "Yes\n")
        .write("other/1.ans", "yes\n");
    workspace.json(&["run", "echo", "--cases", "echo/data/secret/strict"]).gives("WA");
    workspace.json(&["run", "echo", "--cases", "other"]).gives("AC");
}

#[test]
fn a_measurement_in_which_an_accepted_solution_failed_covers_every_case_and_is_not_kept() {
    let workspace = Workspace::package("limits: {time_multiplier: 2.5}");
    let slow = "read word; [ $word = slow ] && (ulimit -t 1; while :; do :; done); echo slow";
    workspace.submission("accepted/slow.sh", slow).package_case("secret/2", "slow\n", "slow\n");
    for _ in 0..2 {
        let outcome = workspace.json(&["run", "echo", "-j", "1"]);
        outcome.has_limit("time_ms", 3000).says("slow.sh got WA while it was timed");
    }
}

#[test]
fn cases_that_are_listed_and_not_generated_get_a_warning() {
    let listed = "
data:
  sample:
    data:
      - talk: {interaction: '<1'}
  secret:
    data:
      - '': gen 1
      - big: {generate: 'gen {seed}', count: 2}
      - group:
          data:
            by-hand:
            named: {in: '7'}
  invalid_input:
    data:
      bad: {in: x}
";
    let workspace = Workspace::package(MODERN);
    workspace.write("echo/generators/generators.yaml", listed).package_case("secret/extra", "", "");
    workspace.json(&RUN).exits(0).says("lists 4 cases that the package does not hold");
    for name in ["2-big-1", "3-big-2", "1-group/by-hand"] {
        workspace.package_case(&format!("secret/{name}"), "", "");
    }
    workspace.json(&RUN).says("lists 1 case that");
    workspace.package_case("secret/1-group/named", "", "").json(&RUN).omits("generators.yaml");
    workspace.write("echo/generators/generators.yaml", "data: [");
    workspace.json(&RUN).exits(0).says("so cases may be missing");
}
