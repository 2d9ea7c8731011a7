//! Tests solvers' folders as they lie: cases beside their sources, or kept apart from them.

use std::fs;

use crate::support::scripted::has_sandbox;
use crate::support::{Outcome, Workspace};

const ECHO: &str = "cat";

/// Makes a folder of `files`. A source echoes its input, and any other file holds `1`.
fn folder(files: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("judge.toml", SHELL);
    for file in files.split_whitespace() {
        workspace.write(file, if file.ends_with(".sh") { ECHO } else { "1\n" });
    }
    workspace
}

const SHELL: &str = "languages.shell = { extensions = ['sh'], run = ['sh', '{source}'] }\n";

/// Each problem as `NAME:CASE,CASE`.
fn judged(outcome: &Outcome) -> String {
    let document = outcome.document();
    let problems = document["problems"].as_array().unwrap().iter().map(|problem| {
        let cases = problem["solutions"][0]["cases"].as_array().into_iter().flatten();
        let cases = Vec::from_iter(cases.map(|case| case["name"].as_str().unwrap()));
        format!("{}:{}", problem["name"].as_str().unwrap(), cases.join(","))
    });
    Vec::from_iter(problems).join(" ")
}

#[test]
fn a_flat_folder_gives_each_source_its_own_cases_and_counts_the_rest() {
    let workspace = folder(
        "10189.sh 10189 10189.pdf 10189.in 10189.out 10189-2.in 10189-2.ans 10189_big.in \
         10189_big.out 101890.in 101890.out 100.sh deep/272.sh deep/272.in deep/272.out",
    );
    for arguments in [&["run", "."][..], &["run"]] {
        let outcome = workspace.json(arguments);
        outcome.exits(0).says("1 source (100.sh)");
        assert_eq!(judged(&outcome), "10189:10189,10189-2,10189_big 272:272");
    }
    workspace.write("10189-2.ans", "2\n");
    workspace.judge(&["run", "."]).exits(1).prints("judge run 10189.sh --only 10189-2");
    workspace.judge(&["run", "100.sh"]).exits(2).says("100.in and 100.out");
}

#[test]
fn a_case_goes_to_the_longest_stem_and_a_shared_folder_only_to_a_source_that_is_named() {
    let workspace = folder("a.sh a.in a.out a_b.sh a_b.in a_b.out c.sh test/1.in test/1.out");
    let outcome = workspace.json(&["run", "."]);
    outcome.exits(0).says("counts for a_b.sh").says("only if you name it").says("(c.sh)");
    assert_eq!(judged(&outcome), "a:a a_b:a_b");
    assert_eq!(judged(&workspace.json(&["run", "a.sh"])), "a:a,1");
}

#[test]
fn sources_of_one_stem_are_named_by_their_paths() {
    let workspace = folder("x/main.sh x/test/1.in x/test/1.out y/main.sh y/test/2.in y/test/2.out");
    assert_eq!(judged(workspace.json(&["run", "."]).exits(0)), "x/main.sh:1 y/main.sh:2");
}

#[test]
fn what_a_compiler_or_a_program_left_is_no_answer() {
    let workspace = folder("a.sh a.in a.ans b.sh b.out cases/1.in cases/1.out");
    workspace.write("a.out", b"\x7fELF\x02");
    assert_eq!(judged(workspace.json(&["run", "a.sh", "b.sh"]).exits(0)), "a:a,1 b:1");
}

#[test]
fn a_solution_cannot_read_the_answer_beside_it() {
    let workspace = folder("100.in 100.out");
    workspace.write("100.sh", format!("cat {}", workspace.path("100.out").display()));
    if has_sandbox() {
        workspace.judge(&["run", "100.sh"]).exits(1);
    }
    workspace.judge(&["run", "100.sh", "--no-sandbox"]).exits(0);
}

#[test]
fn cases_kept_apart_are_found_by_name_or_else_by_number() {
    let workspace = folder(
        "v1/uva00100_The_3n+1.sh data/vol001/100.in data/vol001/100.out data/vol001/100_v2.in \
         data/vol001/100_v2.out data/vol010/1000.in data/vol010/1000.out \
         v1/two-sum.sh data/two_sum/1.in data/two_sum/1.out data/two_sum/100.in \
         data/two_sum/100.out data/two-sum-ii.in data/two-sum-ii.out v1/001.sh",
    );
    let outcome = workspace.json(&["run", "v1", "--find-cases", "data"]);
    outcome.exits(0).says("by its number, 100").says("by its name").says("(v1/001.sh)");
    outcome.says("may be another problem's");
    assert_eq!(judged(&outcome), "two-sum:1,100 uva00100_The_3n+1:100,100_v2");

    workspace.write("data/two_sum/1.out", "2\n");
    let failing = workspace.judge(&["run", "v1/two-sum.sh", "--find-cases", "data"]);
    failing.exits(1).prints("--find-cases data --only 1");
    workspace.judge(&["run", "v1/001.sh", "--find-cases", "data"]).exits(2).says("no case in data");
    workspace.judge(&["run", "v1", "--find-cases", "nowhere"]).exits(2).says("no such folder");
}

#[test]
fn the_cases_found_for_many_sources_are_counted_and_listed_only_on_request() {
    let workspace = folder(
        "100_a_b.sh 101_title.sh 102_title.sh sum.sh in/100.in out/100.out in/101.in out/101.out \
         in/102.in out/102.out in/sum.in out/sum.out",
    );
    workspace.judge(&["run"]).exits(2).says("`--find-cases .`");
    workspace.judge(&["run", "."]).exits(2).says("`--find-cases .`");
    let run = workspace.judge(&["run", "--find-cases", "."]);
    run.exits(0).says("4 sources, 1 by name and 3 by number").omits("takes");
    workspace.judge(&["run", "--find-cases", ".", "-v"]).says("sum.sh takes in/sum.in");
    let shrink = workspace.judge(&["shrink", "sum.sh", "--find-cases", ".", "--only", "sum"]);
    shrink.exits(0).says("sum.sh takes in/sum.in");
}

#[test]
fn cgtests_cases_go_only_to_the_puzzle_of_that_very_name() {
    let workspace = folder(
        "sh/maze.sh .tests/input/maze_i01.txt .tests/expected/maze_e01.txt \
         .tests/input/maze-2_i01.txt .tests/expected/maze-2_e01.txt .tests/output/maze_o01_sh.txt",
    );
    workspace.write("judge.toml", format!("find_cases = '.tests'\n{SHELL}"));
    let outcome = workspace.json(&["run"]);
    assert_eq!(judged(outcome.exits(0).omits("not judged")), "maze:maze-01");

    workspace.write(".tests/input/maze_i02skip.txt", "").write(".tests/expected/maze_e02.txt", "");
    let outcome = workspace.json(&["run"]);
    assert_eq!(judged(outcome.exits(0).says("maze_e02.txt has no input")), "maze:maze-01");
}

#[test]
fn cases_filed_under_another_contest_or_site_are_not_taken() {
    let workspace = folder(
        "2022/day01.sh 2023/day01.sh data/2022/day01.in data/2022/day01.out \
         round10/game/main.sh data/round9/game/1.in data/round9/game/1.out \
         UVa/1001_title.sh poj/1001.sh data/UVa/1001.in data/UVa/1001.out \
         mine/sum.sh data/theirs/sum.in data/theirs/sum.out",
    );
    let outcome = workspace.json(&["run", ".", "--find-cases", "data"]);
    outcome.exits(0).says("3 sources (2023/day01.sh, poj/1001.sh, round10/game/main.sh)");
    assert_eq!(judged(&outcome), "day01:day01 1001_title:1001 sum:sum");

    let run = |cases| workspace.judge(&["run", "2023/day01.sh", "--find-cases", cases]);
    run("data").exits(2).says("data/2022/day01.in is not judged, as it may be another problem's");
    run("data/2022").exits(0);
}

#[test]
fn a_name_in_several_places_goes_by_the_sources_folders_or_is_refused() {
    let workspace = folder(
        "abc1/a.sh abc3/a.sh data/abc1/a/1.in data/abc1/a/1.out data/abc2/a/2.in data/abc2/a/2.out \
         x/100.sh data/uva/100.in data/uva/100.out data/timus/100.in data/timus/100.out",
    );
    let run = |source| workspace.json(&["run", source, "--find-cases", "data"]);
    assert_eq!(judged(run("abc1/a.sh").exits(0)), "a:1");
    run("abc3/a.sh").exits(2).prints("no case in data");
    run("x/100.sh").exits(2).prints("may be for two problems");
}

#[test]
fn the_flag_replaces_a_problems_cases_and_the_setting_does_not() {
    let workspace = folder(
        "solutions/echo.sh problems/echo/cases/1.in problems/echo/cases/1.out \
         data/echo-2.in data/echo-2.out",
    );
    assert_eq!(judged(&workspace.json(&["run", "--find-cases", "data"])), "echo:echo-2");
    workspace.write("judge.toml", format!("find_cases = 'data'\n{SHELL}"));
    assert_eq!(judged(&workspace.json(&["run"])), "echo:1");
}

#[test]
fn a_case_added_in_a_flat_folder_takes_its_sources_stem() {
    let workspace = folder("10189.sh 10189.in 10189.out 10190.sh");
    for (source, name, input, saved) in [
        ("10189.sh", None, "2\n", "10189-2"),
        ("10189.sh", None, "3\n", "10189-3"),
        ("10189.sh", Some("big"), "4\n", "10189-big"),
        ("10190.sh", None, "1\n", "10190"),
    ] {
        workspace.write("new", input);
        let mut arguments = vec!["add", source, "--input", "new", "--answer", "new"];
        arguments.extend(name.into_iter().flat_map(|name| ["--name", name]));
        workspace.judge(&arguments).exits(0);
        assert_eq!(workspace.read(format!("{saved}.in")), input);
        assert_eq!(workspace.read(format!("{saved}.out")), input);
    }
    let count = || fs::read_dir(&workspace.root).unwrap().count();
    let before = count();
    workspace.judge(&["add", "10189.sh", "--input", "10189-2.in"]).exits(0);
    assert_eq!((count(), workspace.path("cases").exists()), (before, false));
}

#[test]
fn the_default_site_holds_for_whatever_names_none() {
    let workspace = folder("a.sh a.in solutions/p.sh problems/p/cases/1.in");
    workspace.write("a.out", "1 \n").write("problems/p/cases/1.out", "1 \n");
    workspace.judge(&["run", "a.sh", "p"]).exits(0);
    workspace.write("judge.toml", format!("site = 'uva'\n{SHELL}"));
    workspace.judge(&["run", "a.sh", "p"]).exits(1).prints("PE  a").prints("PE  p");
    workspace.judge(&["run", "a.sh", "--site", "atcoder"]).exits(0);
    for settings in ["site = 'atcoder'", "url = 'https://atcoder.jp/x'"] {
        workspace.write("problems/p/problem.toml", settings).judge(&["run", "p"]).exits(0);
    }
    workspace.write("judge.toml", "site = 'uvaa'");
    workspace.judge(&["run", "p"]).exits(2).says("judge.toml").says("did you mean `uva`");
}

#[test]
fn codingames_json_serves_run_submit_and_add() {
    let workspace = folder("a.sh");
    let puzzle = |validator: &str| {
        format!(
            r#"{{"lastVersion": {{"data": {{"testCases": [
            {{"title": "One", "testIn": "a\r\nb", "testOut": "a\nb", "isValidator": false}},
            {{"title": {{"2": "Two"}}, "testIn": "c", "testOut": "{validator}", "isValidator": true}}
            ]}}}}}}"#
        )
    };
    workspace.write("right.json", puzzle("c")).write("wrong.json", puzzle("d"));
    let outcome = workspace.json(&["run", "a.sh", "--cases", "right.json"]);
    assert_eq!(judged(outcome.exits(0)), "a:test-1,validator-1");
    let refused = workspace.judge(&["submit", "a.sh", "--cases", "wrong.json"]);
    refused.exits(1).prints("--cases wrong.json --only validator-1");
    workspace.judge(&["submit", "a.sh", "--cases", "right.json"]).exits(0).prints("2 cases");

    workspace.judge(&["add", "a.sh", "--from", "wrong.json"]).exits(0);
    assert_eq!(workspace.read("cases/validator-1.out"), "d\n");
    workspace.write("other.json", "{}");
    workspace.judge(&["run", "a.sh", "--cases", "other.json"]).exits(2).says("lastVersion");
}

#[test]
fn a_cases_folder_does_not_make_one_problem_of_many() {
    let flat = folder("100.sh 100.in 100.out 101.sh 101.in 101.out cases/1.in cases/1.out");
    assert_eq!(judged(flat.json(&["run", "."]).exits(0)), "100:100 101:101");

    let apart = folder("100.sh 101.sh cases/100.in cases/100.out cases/101.in cases/101.out");
    apart.write("judge.toml", format!("find_cases = 'cases'\n{SHELL}")).write("new", "2\n");
    apart.judge(&["add", "100.sh", "--input", "new", "--answer", "new", "--name", "2"]).exits(0);
    assert_eq!(judged(apart.json(&["run", "."]).exits(0)), "100:100-2,100 101:101");
}

#[test]
fn the_searched_folder_may_hold_the_sources_too() {
    let workspace = folder("src/maze/main.sh data/maze/1_in data/maze/1_out 7.sh 7_in 7_out");
    assert_eq!(judged(workspace.json(&["run", "--find-cases", "."]).exits(0)), "7:7 main:1");
}

#[test]
fn a_case_added_beside_a_source_takes_no_name_of_one_kept_apart() {
    let workspace = folder("100.sh data/100.in data/100.out");
    workspace.write("judge.toml", format!("find_cases = 'data'\n{SHELL}")).write("new", "2\n");
    workspace.judge(&["add", "100.sh", "--input", "new", "--answer", "new"]).exits(0);
    assert_eq!(judged(workspace.json(&["run"]).exits(0)), "100:100-2,100");
}
