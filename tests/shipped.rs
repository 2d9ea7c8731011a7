//! The five problems that come with the judge. They are named, so that a user's own do not count.

use crate::support::{Workspace, repository};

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
        assert!(cases.iter().filter(|case| case["verdict"] == "AC").count() >= 15, "{name}");
    }
}
