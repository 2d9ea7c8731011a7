//! Tests the packages that cargo-compete makes.

use crate::support::Workspace;

const MANIFEST: &str = r#"
[package]
name = "abc1"
edition = "2021"

[package.metadata.cargo-compete.bin]
abc1-a = { alias = "first", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }

[[bin]]
name = "abc1-a"
path = "src/bin/a.rs"
"#;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn package(suite: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("abc1/Cargo.toml", MANIFEST).write("abc1/src/bin/a.rs", ECHO);
    workspace.write("abc1/testcases/first.yml", suite);
    workspace
}

#[test]
fn a_suite_gives_its_limit_its_cases_and_those_of_its_folder() {
    let workspace = package(
        "---\ntype: Batch\ntimelimit: 1s 500ms\nmatch: Lines\ncases:\n  - name: sample1\n    \
         in: |\n      007\n    out: |\n      007\n  - in: x\n    out: ~\nextend:\n  - type: Text\n    \
         path: ./a\n    in: /in/*.txt\n    out: /out/*.txt\n",
    );
    workspace
        .write("abc1/testcases/a/in/big.txt", "1\n")
        .write("abc1/testcases/a/out/big.txt", "2\n");
    workspace.write("abc1/src/bin/b.rs", ECHO);
    let outcome = workspace.json(&["run", "."]);
    outcome.exits(1).gives("AC UNCHECKED WA").says("1 source (abc1/src/bin/b.rs)");
    assert_eq!(outcome.document()["problems"][0]["limits"]["time_ms"], 1500);
    let printed = workspace.judge(&["exec", "abc1/src/bin/a.rs", "--only", "sample1"]);
    assert_eq!(printed.stdout, "007\n");
}

#[test]
fn each_match_compares_as_cargo_compete_does() {
    let workspace = package(
        r#"
type: Batch
match: {Float: {absolute_error: 0.1, relative_error: ~}}
cases:
  - {in: "100.05", out: "100"}
  - {in: "101", out: "100"}
  - {in: "1 \n", out: "1\n", match: Lines}
  - {in: "1\n2", out: "1 2", match: SplitWhitespace}
  - {in: "1.0", out: "1", match: SplitWhitespace}
  - {in: "1\n\n", out: "1\n", match: Exact}
"#,
    );
    workspace.json(&["run", "abc1"]).gives("AC WA PE AC WA PE");
}

#[test]
fn the_place_of_the_suites_is_the_one_in_compete_toml() {
    let workspace = package("type: Unsubmittable");
    workspace
        .write("compete.toml", "test-suite = './s/{{ contest }}/{{ bin_name | kebabcase }}.yml'");
    workspace.write("s/abc1/abc1-a.yml", "type: Batch\ncases: [{in: a, out: a}]");
    workspace.json(&["run", "abc1"]).exits(0).gives("AC");
}

#[test]
fn what_a_verdict_would_depend_on_is_refused_by_name() {
    for (suite, fault) in [
        ("type: Interactive", "first.yml:1: this problem needs an interactor"),
        ("type: Batch\nmatch: {Checker: {cmd: x, shell: Bash}}", "needs a checker"),
        ("type: Batch\nmatch: Line", "did you mean `Lines`"),
        ("type: Batch\ncases: [{in: a, output: b}]", "unknown key `output`"),
        ("type: Batch\ncases: [{in: a, out: a, timelimit: 1s}]", "only some cases"),
        ("type: Batch\ncases: []", "has no cases"),
    ] {
        package(suite).judge(&["run", "abc1/src/bin/a.rs"]).exits(2).says(fault);
    }
}
