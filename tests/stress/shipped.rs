//! Tests `judge stress` on copies of the problems that come with the judge.

use walkdir::WalkDir;

use crate::support::{Workspace, repository};

/// Runs `judge stress` on each wrong alternative, and returns the case found for each by its name.
fn counterexamples(problem: &str) -> Vec<(String, String)> {
    let workspace = Workspace::new();
    for folder in ["common", problem].map(|name| repository().join("problems").join(name)) {
        let entries = WalkDir::new(folder).into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "cases").flatten() {
            if let Ok(contents) = std::fs::read(entry.path()) {
                workspace.write(entry.path().strip_prefix(repository()).unwrap(), contents);
            }
        }
    }
    let folder = workspace.path("problems").join(problem);
    // The alternatives in `rejected` are wrong on small inputs, and also too slow on the largest.
    let kinds = ["wrong_answer", "rejected"].map(|kind| folder.join("alternatives").join(kind));
    let alternatives = kinds.iter().flat_map(|kind| kind.read_dir()).flatten();
    let found = Vec::from_iter(alternatives.map(|entry| {
        let path = entry.unwrap().path();
        let solution = path.to_str().unwrap();
        let flags = ["--solution", solution, "--seed", "1", "--runs", "5000", "--time", "10m"];
        let verdict = if solution.contains("/assumes_") { "RE" } else { "WA" };
        workspace.judge(&[&["stress", problem][..], &flags].concat()).exits(1).prints(verdict);
        workspace.json(&["run", solution]).gives(verdict);
        let input = workspace.read(folder.join("cases/stress.in"));
        std::fs::remove_dir_all(folder.join("cases")).unwrap();
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), input)
    }));
    assert!(found.len() >= 2, "{found:?}");
    found
}

#[track_caller]
fn assert_each(problem: &str, is_small: impl Fn(&[Vec<&str>]) -> bool) {
    for (name, input) in counterexamples(problem) {
        let lines = Vec::from_iter(input.lines().map(|line| Vec::from_iter(line.split(' '))));
        assert!(is_small(&lines), "{name} fails on:\n{input}");
    }
}

fn number(word: &str) -> usize {
    word.parse().unwrap()
}

#[test]
fn each_misreading_of_the_hybrid_knight_shrinks_to_one_set_with_one_query() {
    assert_each("uva-10477", |lines| lines[0][1] == "1" && lines[2..].iter().all(|l| l[0] == "0"));
}

#[test]
#[ignore = "slow; scripts/compat/stress.sh runs it"]
fn each_fault_in_steps_by_knight_shrinks_to_one_query() {
    assert_each("knight-min-steps", |lines| lines.len() == 4 && number(lines[1][0]) <= 8);
}

#[test]
#[ignore = "slow; scripts/compat/stress.sh runs it"]
fn each_fault_in_klotski_shrinks_to_a_few_cells() {
    assert_each("klotski", |lines| number(lines[0][0]) * number(lines[0][1]) <= 6);
}

#[test]
#[ignore = "slow; scripts/compat/stress.sh runs it"]
fn each_fault_in_the_knights_tour_shrinks_to_a_small_board() {
    for (name, input) in counterexamples("knights-tour") {
        // Rotations fail only on long strips.
        let most = if name == "rotations" { 200 } else { 25 };
        let squares: usize = input.split_whitespace().take(2).map(number).product();
        assert!(squares <= most, "{name} fails on:\n{input}");
    }
}

#[test]
#[ignore = "slow; scripts/compat/stress.sh runs it"]
fn each_fault_in_there_is_no_spoon_shrinks_to_a_small_grid() {
    assert_each("tis-no-spoon", |lines| number(lines[0][0]) * number(lines[1][0]) <= 16);
}
