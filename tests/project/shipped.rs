//! Tests the five problems that come with the judge.

use sha2::{Digest, Sha256};

use crate::support::{Workspace, repository};

/// The problems are named one by one, so that a user's own problems are left out.
const PROBLEMS: [&str; 5] =
    ["klotski", "knight-min-steps", "knights-tour", "tis-no-spoon", "uva-10477"];

#[test]
fn every_solution_is_accepted_on_at_least_fifteen_cases() {
    let arguments = [&["-C", repository().to_str().unwrap(), "run"][..], &PROBLEMS].concat();
    let document = Workspace::empty().json(&arguments).exits(0).document();
    for (index, name) in PROBLEMS.into_iter().enumerate() {
        let problem = &document["problems"][index];
        let cases = problem["solutions"][0]["cases"].as_array().unwrap();
        assert_eq!(problem["name"], name);
        assert!(
            cases.iter().filter(|case| case["verdict"] == "AC").count() >= 15,
            "{name} has too few"
        );
    }
}

#[test]
fn the_example_in_runs_help_that_names_a_problem_works() {
    let workspace = Workspace::empty();
    let help = workspace.judge(&["run", "--help"]).stdout;
    let example = help.lines().find(|line| line.contains("judge run klotski")).unwrap();
    let words = example.split_whitespace().skip(1).map(|word| word.trim_matches('\''));
    let inside = ["-C", repository().to_str().unwrap()];
    workspace.judge(&Vec::from_iter(inside.into_iter().chain(words))).exits(0);
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The digest of the answers is the one on which four independent programs agree.
#[test]
fn the_hybrid_knight_is_right_on_every_pair_of_every_board() {
    let mut input = String::new();
    for side in 4..=20 {
        let squares = side * side;
        input += &format!("{side} {}\n", squares * squares);
        for start in 1..=squares {
            input.extend((1..=squares).map(|end| format!("{start} {end}\n")));
        }
    }
    input += "0 0\n";
    assert_eq!(sha256(&input), "8d71a872a8eb84c5172b7a26598b26bc8ad0bb2dfc45b4a5799a210ee1fc83f2");

    let workspace = Workspace::empty();
    let path = workspace.write("all-pairs.in", input).path("all-pairs.in");
    let [root, path] = [repository(), &path].map(|path| path.to_str().unwrap());
    let outcome = workspace.judge(&["-C", root, "exec", "uva-10477", "--input", path]);
    let answers = &outcome.exits(0).stdout;
    assert_eq!(sha256(answers), "59eee38031b613a507d0222c430802ec5fc7a42836e166f55b96ab1bfce11f9e");
}
