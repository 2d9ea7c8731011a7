//! The programs that come with the judge: five problems, and the templates of helpers.

use sha2::{Digest, Sha256};

use crate::support::{Workspace, has, repository};

/// Named, so that a user's own do not count.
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

/// For each installed language, a problem `echo` whose `helper` is that language's template, switched
/// on. Its solution prints its input, and its cases are `inputs`, byte for byte, with the answer 3.
fn with_each_template(helper: &str, inputs: &[&str], test: impl Fn(&Workspace)) {
    const ECHO: &str =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let workspace = Workspace::new();
    workspace.write("solutions/echo.rs", ECHO);
    workspace.write("problems/echo/problem.toml", "[io]\nraw = true\n");
    for (number, input) in inputs.iter().enumerate() {
        workspace.case("echo", &number.to_string(), input, "3\n");
    }
    for (folder, extension, tool, [off, on]) in [
        ("c", "c", "gcc", ["FINISHED = 0", "FINISHED = 1"]),
        ("cpp", "cpp", "g++", ["FINISHED = false", "FINISHED = true"]),
        ("java", "java", "javac", ["FINISHED = false", "FINISHED = true"]),
        ("python", "py", "python3", ["FINISHED = False", "FINISHED = True"]),
        ("rust", "rs", "rustc", ["bool = false", "bool = true"]),
    ] {
        if has(tool) {
            let template =
                repository().join(format!("judge/templates/{folder}/{helper}.{extension}"));
            let path = workspace.path(format!("problems/echo/{helper}.{extension}"));
            workspace.write(&path, std::fs::read_to_string(template).unwrap().replace(off, on));
            println!("trying {}", path.display());
            test(&workspace);
            std::fs::remove_file(path).unwrap();
        }
    }
}

#[test]
fn a_checker_template_accepts_a_number_only_as_it_is_plainly_written() {
    let outputs =
        [" 3 \r\n", "+3", "03", "\u{663}", "3\u{a0}", "3\x1c", "3\0", "9223372036854775811"];
    with_each_template("checker", &outputs, |workspace| {
        workspace.json(&["run"]).gives("AC WA WA WA WA WA WA WA");
    });
}

#[test]
fn a_validator_template_wants_a_line_feed_after_each_line() {
    with_each_template("validator", &["1\n4\n", "1\n4", "1\r4\n", "1\r\n4\r\n"], |workspace| {
        let outcome = workspace.json(&["verify"]);
        let invalid = outcome.document()["problems"][0]["invalid_inputs"].take();
        let names = invalid.as_array().unwrap().iter().map(|input| &input["name"]);
        assert_eq!(Vec::from_iter(names), ["1", "2", "3"], "{outcome}");
    });
}
