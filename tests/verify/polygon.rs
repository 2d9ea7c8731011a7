//! Tests Polygon's packages. Their programs are shell scripts, so nothing has to be compiled.

use serde_json::json;

use crate::support::{SHELL, Workspace, has};

const VERIFY: [&str; 2] = ["verify", "echo"];
const TESTS: &str =
    r#"<tests><test method="manual"/><test cmd="gen 7"/><test cmd="gen 12"/></tests>"#;
/// It fails on any number of two digits.
const SMALL_ONLY: &str = "cut -c1";

/// Makes the package `echo`. Its first input is 3, and it holds no other data.
fn package(tests: &str, solutions: &[(&str, &str)], other_assets: &str) -> Workspace {
    let workspace = Workspace::empty();
    let mut listed = String::new();
    for (index, (tag, text)) in [("main", "cat")].iter().chain(solutions).enumerate() {
        workspace.write(format!("echo/solutions/{index}.sh"), text);
        listed +=
            &format!(r#"<solution tag="{tag}"><source path="solutions/{index}.sh"/></solution>"#);
    }
    let xml = format!(
        r#"<problem><judging input-file="" output-file=""><testset name="tests">
        <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>{tests}</testset></judging>
        <files><executables><executable><source path="files/gen.sh"/></executable></executables></files>
        <assets><checker><source path="files/check.sh"/></checker>{other_assets}
        <solutions>{listed}</solutions></assets></problem>"#
    );
    workspace.write("judge.toml", SHELL).write("echo/problem.xml", xml);
    workspace.write("echo/files/gen.sh", "echo $1").write("echo/tests/01", "3\r\n");
    workspace.write("echo/files/check.sh", "cmp -s $2 $3");
    workspace
}

fn edit_xml(workspace: &Workspace, old: &str, new: &str) {
    workspace.write("echo/problem.xml", workspace.read("echo/problem.xml").replace(old, new));
}

#[test]
fn missing_tests_and_answers_are_generated_outside_the_package_and_tags_are_held() {
    let solutions = [("wrong-answer", SMALL_ONLY), ("rejected", "exit 1"), ("accepted", "echo 3")];
    let workspace = package(TESTS, &solutions, "");
    let outcome = workspace.json(&VERIFY);
    outcome.exits(1).has_limit("time_ms", 5000).submissions(&[
        "echo/solutions/0.sh AC",
        "echo/solutions/1.sh WA",
        "echo/solutions/2.sh RE",
        "echo/solutions/3.sh WA!",
    ]);
    assert_eq!(workspace.path("echo/tests").read_dir().unwrap().count(), 1);
}

#[test]
fn generated_data_follows_its_generator_and_the_main_solution() {
    let workspace = package(TESTS, &[], "");
    workspace.write("mine.sh", SMALL_ONLY);
    let run = ["run", "echo", "--solution", "mine.sh"];
    workspace.json(&run).gives("AC AC WA");
    workspace.write("echo/files/gen.sh", "echo 1$1").json(&run).gives("AC WA WA");
    workspace.write("echo/solutions/0.sh", SMALL_ONLY).json(&run).gives("AC AC AC");
    workspace
        .write("echo/tests/01", "45\n")
        .write("mine.sh", "echo 3")
        .json(&run)
        .gives("WA WA WA");
    workspace.write("echo/tests/01.a", "3\n").json(&run).gives("AC WA WA");

    workspace.write("mine.sh", "cat");
    workspace.judge(&["exec", "echo", "--solution", "mine.sh", "--only", "03"]).prints("112");
}

#[test]
fn a_generator_or_a_main_solution_that_fails_is_an_error_that_names_the_case() {
    for program in ["files/gen.sh", "solutions/0.sh"] {
        let workspace = package(TESTS, &[], "");
        workspace.write(format!("echo/{program}"), "exit 9").write("mine.sh", "true");
        let outcome = workspace.judge(&["run", "echo", "--solution", "mine.sh", "--only", "02"]);
        outcome.exits(2).says(program).says("on case 02");
    }
}

#[test]
fn a_group_scores_only_if_those_that_it_depends_on_pass() {
    let tests = r#"<tests><test group="a" points="10"/><test cmd="gen 12" group="b" points="15"/>
        <test cmd="gen 4" group="b" points="15"/><test cmd="gen 5" group="c" points="60"/></tests>
        <groups><group name="a" points-policy="complete-group"/>
        <group name="b" points-policy="each-test"/><group name="c" points-policy="complete-group">
        <dependencies><dependency group="b"/></dependencies></group></groups>"#;
    let workspace = package(tests, &[("wrong-answer", SMALL_ONLY)], "");
    let solutions = workspace.json(&VERIFY).exits(0).document()["problems"][0]["solutions"].take();
    assert_eq!([&solutions[0]["score"], &solutions[1]["score"]], [&json!(100.0), &json!(25.0)]);
}

#[test]
fn a_whole_group_earns_the_least_percentage_of_its_tests() {
    let tests = r#"<tests><test group="a"/><test cmd="gen 50" group="a"/></tests>
        <groups><group name="a" points="200" points-policy="complete-group"/></groups>"#;
    let workspace = package(tests, &[], "");
    edit_xml(&workspace, "<judging", r#"<judging treat-points-from-checker-as-percent="true""#);
    workspace.write("echo/files/check.sh", "echo points $(cat $2) >&2; exit 7");
    assert_eq!(workspace.json(&VERIFY).solution()["score"], 6.0);
}

#[test]
fn no_points_where_some_could_be_earned_is_a_wrong_answer() {
    let tests = r#"<tests><test cmd="gen 0" points="0"/><test cmd="gen 0" points="5"/>
        <test cmd="gen 2" points="5"/></tests>"#;
    let workspace = package(tests, &[], "");
    std::fs::remove_file(workspace.path("echo/tests/01")).unwrap();
    workspace.write("echo/files/check.sh", "echo points $(cat $2) >&2; exit 7");
    let run = ["run", "echo", "--solution", "echo/solutions/0.sh"];
    assert_eq!(workspace.json(&run).gives("AC WA AC").solution()["score"], 2.0);

    edit_xml(&workspace, "<judging", r#"<judging treat-points-from-checker-as-percent="true""#);
    workspace.json(&run).gives("WA WA AC");
}

#[test]
fn points_that_a_package_cannot_count_bring_no_advice_to_edit_it() {
    let workspace = package(TESTS, &[], "");
    workspace.write("echo/files/check.sh", "echo points 1 >&2; exit 7");
    let outcome = workspace.judge(&["run", "echo", "--solution", "echo/solutions/0.sh"]);
    assert!(!outcome.exits(1).prints("partial credit").stdout.contains("problem.toml"));
}

#[test]
fn a_test_set_that_is_not_judged_is_named() {
    let workspace = package(TESTS, &[], "");
    let other = r#"<testset name="extra"><tests><test cmd="gen 1"/></tests></testset></judging>"#;
    edit_xml(&workspace, "</judging>", other);
    let run = ["run", "echo", "--solution", "echo/solutions/0.sh"];
    workspace.judge(&run).exits(0).says("the test set `extra` is not judged");

    edit_xml(&workspace, r#"name="tests""#, r#"name="first""#);
    workspace.judge(&run).exits(2).says("several test sets");
}

#[test]
fn a_cpp_solution_is_linked_with_the_grader_and_another_is_refused() {
    if !has("g++") {
        return;
    }
    let workspace = package("<tests><test/></tests>", &[], "");
    let resource = |name| {
        format!(
            r#"<file path="files/{name}" for-types="cpp.*"><assets><asset name="solution"/></assets></file>"#
        )
    };
    let resources =
        format!("<files><resources>{}{}</resources>", resource("grader.cpp"), resource("task.h"));
    edit_xml(&workspace, "<files>", &resources);
    workspace
        .write("echo/tests/01.a", "3\n")
        .write("echo/files/task.h", "#include <stdio.h>\nint answer();");
    workspace.write(
        "echo/files/grader.cpp",
        "#include \"task.h\"\nint main() { printf(\"%d\\n\", answer()); }",
    );
    workspace
        .write("mine.cpp", "#include \"task.h\"\nint answer() { return 3; }")
        .write("mine.sh", "cat");
    workspace.json(&["run", "echo", "--solution", "mine.cpp"]).gives("AC");
    workspace.judge(&["run", "echo", "--solution", "mine.sh"]).exits(2).says("only for C++");
}

#[test]
fn the_validator_and_the_interactor_apply() {
    let assets = r#"<interactor><source path="files/interactor.sh"/></interactor>
        <validators><validator><source path="files/val.sh"/></validator></validators>"#;
    let workspace = package(TESTS, &[("wrong-answer", "read n; echo 3")], assets);
    workspace.write("echo/files/interactor.sh", "cat $1; read reply; echo $reply > $2");
    workspace.write("echo/solutions/0.sh", "read n; echo $n").write("echo/files/val.sh", "true");
    let expected = ["echo/solutions/0.sh AC", "echo/solutions/1.sh WA"];
    workspace.json(&VERIFY).exits(0).submissions(&expected);

    workspace.write("echo/files/val.sh", "read n; [ $n -lt 10 ]");
    workspace.judge(&VERIFY).exits(1).prints("03.in");
}

#[test]
fn a_package_that_cannot_be_followed_is_refused_with_the_line() {
    for (old, new, fault) in [
        ("</problem>", "", "problem.xml"),
        ("5000", "soon", "problem.xml:2"),
        ("files/check.sh", "../check.sh", "leads outside the package"),
        ("gen 7", "other 7", "no generator is called `other`"),
        ("gen 7", "gen 7 | sort", "needs a shell"),
        (r#"cmd="gen 7""#, "", "tests/02 is missing"),
        ("<tests>", "<test-count>4</test-count><tests>", "not that of the 3 tests listed"),
        ("<judging", r#"<judging run-count="2""#, "more than once"),
    ] {
        let workspace = package(TESTS, &[], "");
        edit_xml(&workspace, old, new);
        workspace.judge(&VERIFY).exits(2).says(fault);
    }
}
