//! Tests the cases that oj and CPH keep beside a source file, and helpers that include `testlib.h`.

use serde_json::{Value, json};

use crate::support::{SHELL, Workspace, has};

const RUN: [&str; 2] = ["run", "a.sh"];
const SAVED: &str = ".cph/.a.sh_0123456789abcdef0123456789abcdef.prob";

/// Makes a folder with `a.sh`, which prints its input.
fn loose() -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("judge.toml", SHELL).write("a.sh", "cat");
    workspace
}

/// Returns the text of CPH's file, which has one right sample unless `fields` gives others.
fn saved(fields: Value) -> String {
    let tests = json!([{"id": 1, "input": "1", "output": "1"}]);
    let mut file = json!({"name": "A", "timeLimit": 3500, "memoryLimit": 300, "tests": tests});
    file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    file.to_string()
}

#[test]
fn ojs_folder_gives_cases_with_or_without_answers() {
    let workspace = loose();
    workspace.write("test/sample-1.in", "1\n").write("test/sample-1.out", "1\n");
    workspace.write("test/sample-2.in", "2\n").json(&RUN).exits(0).gives("AC UNCHECKED");
}

#[test]
fn cphs_file_gives_samples_and_limits() {
    let tests =
        [("1\r\n", "1"), ("2", "3\n"), ("", "")].map(|(i, o)| json!({"input": i, "output": o}));
    let workspace = loose();
    workspace.write(SAVED, saved(json!({"tests": tests}))).write(".cph/.a.sh_old.sh_01.prob", "{");
    let outcome = workspace.json(&RUN);
    outcome
        .exits(1)
        .gives("AC WA UNCHECKED")
        .has_limit("time_ms", 3500)
        .has_limit("memory_kib", 300 << 10);
    workspace
        .json(&["run", "a.sh", "--only", "cph-1", "--time-limit", "9"])
        .gives("AC")
        .has_limit("time_ms", 9000);
}

#[test]
fn cphs_samples_join_the_cases_in_a_folder() {
    let workspace = loose();
    workspace.write(".cph/a.sh_01.prob", saved(json!({}))).write("tests/notes.txt", "");
    workspace.json(&RUN).gives("AC");
    workspace.write("tests/1.in", "1").write("tests/1.out", "2").json(&RUN).gives("AC WA");
    workspace.json(&["run", "a.sh", "--cases", "tests"]).gives("WA");

    workspace.judge(&RUN).omits("every source");
    workspace.write(".cph/.b.sh_01.prob", saved(json!({})));
    workspace.judge(&RUN).says("the cases in tests count for every source");
    workspace.write("cases/1.in", "").judge(&RUN).says("the cases in tests are not judged");
}

#[test]
fn cphs_named_files_are_used_and_its_false_limit_for_uva_is_not() {
    let file = |name| json!({"type": "file", "fileName": name});
    let url = "https://onlinejudge.org/external/1/100.pdf";
    let fields =
        json!({"input": file("a.in"), "output": file("a.out"), "url": url, "memoryLimit": 32});
    let workspace = loose();
    workspace.write("a.sh", "cat a.in > a.out").write(SAVED, saved(fields));
    workspace.json(&RUN).gives("AC").has_limit("memory_kib", 256 << 10);
}

#[test]
fn cphs_samples_are_compared_with_both_ends_of_each_line_trimmed() {
    let tests = [("a\nb\n", "\n  a \n\tb"), ("a b\n", "a  b"), ("a\nb\n", "a\n\nb")];
    let tests = tests.map(|(input, output)| json!({"input": input, "output": output}));
    let workspace = loose();
    workspace.write(SAVED, saved(json!({"tests": tests})));
    workspace.write("test/1.in", "a").write("test/1.out", " a").json(&RUN).gives("AC PE PE PE");
    workspace.json(&["run", "a.sh", "--site", "uva"]).gives("PE PE PE PE");
}

#[test]
fn the_placeholder_limits_of_a_pdf_give_way_to_the_defaults() {
    let workspace = loose();
    for (page, time, mib) in [("external/1/100.pdf", 3000, 256), ("index.php", 1000, 1024)] {
        let url = format!("https://onlinejudge.org/{page}");
        workspace.write(SAVED, saved(json!({"url": url, "timeLimit": 1000, "memoryLimit": 1024})));
        workspace.json(&RUN).has_limit("time_ms", time).has_limit("memory_kib", mib << 10);
    }
}

#[test]
fn an_answer_under_a_rarer_name_is_read_and_any_other_file_of_its_stem_gets_a_warning() {
    let workspace = loose();
    workspace.write("cases/1.in", "1").write("cases/1.out", "1").write("cases/1.res", "mine");
    workspace.write("cases/2.in", "2").write("cases/2.sol", "3");
    workspace.json(&RUN).gives("AC WA").omits("note:");
    workspace.write("cases/3.in", "3").json(&RUN).gives("AC WA UNCHECKED").omits("note:");
    for other in ["3.txt", "3.answer.gz", "3.in.right"] {
        workspace.write(format!("cases/{other}"), "3");
        workspace.judge(&RUN).says(&format!("cases/3.in has no answer, and cases/{other} is not"));
        std::fs::remove_file(workspace.path(format!("cases/{other}"))).unwrap();
    }
    workspace.write("cases/1.exp", "").judge(&RUN).says("1.exp is not read, since cases/1.out");
    workspace.write("cases/4.exp", "4").judge(&RUN).says("4.exp looks like an answer");
}

#[test]
fn a_case_under_names_of_its_own_or_in_the_wrong_folder_gets_a_warning() {
    for (input, answer) in [
        ("cases/q2.txt", "cases/a2.txt"),
        ("cases/questions/3.txt", "cases/solutions/3.txt"),
        ("cases/in2.txt", "cases/sol2.txt"),
        ("2.in", "2.out"),
    ] {
        let workspace = loose();
        workspace.write("cases/1.in", "1").write("cases/1.out", "1").write("cases/gen1.py", "");
        workspace.write(input, "2").judge(&RUN).omits("note:");
        workspace.write(answer, "3").judge(&RUN).exits(0).says(input);
    }
}

#[test]
fn a_cph_file_that_cannot_be_honoured_is_refused() {
    for (text, fault) in [
        (saved(json!({"interactive": true})), "need an interactor"),
        (saved(json!({"customCheckerPath": "check.py"})), "need a checker"),
        (saved(json!({"timeLimit": -1})), "between 1 ms"),
        (saved(json!({"input": {"type": "file", "fileName": "../a"}})), "not a plain file name"),
        (saved(json!({"tests": []})), "has no cases"),
        ("{\"tests\": [".into(), ".prob: EOF"),
    ] {
        loose().write(SAVED, text).judge(&RUN).exits(2).says(fault);
    }
}

#[test]
fn a_helper_finds_testlib_beside_it_or_on_the_include_path() {
    if !has("g++") {
        return;
    }
    let workspace = loose();
    workspace
        .write("judge.toml", format!("include = ['lib']\n{SHELL}"))
        .write("solutions/a.sh", "cat")
        .case("a", "1", "1", "1")
        .write("problems/a/checker.cpp", "#include \"testlib.h\"\nint main() { return STATUS; }")
        .write("lib/testlib.h", "#define STATUS 0\n");
    workspace.json(&["run"]).gives("AC");
    workspace.write("problems/a/testlib.h", "#define STATUS 7\n");
    workspace.json(&["run"]).gives("WA").prints("partial credit");
}
