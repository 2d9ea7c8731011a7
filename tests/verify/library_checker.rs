//! Tests the problems of Library Checker, whose cases are all generated.

use sha2::{Digest, Sha256};

use crate::support::{Workspace, has};

const INFO: &str = r#"
timelimit = 5.0
tests = [{ name = "example.in", number = 1 }, { name = "large.cpp", number = 2 }]
solutions = [
    { name = "wrong.cpp", expect = "WA" },
    { name = "unmarked.cpp" },
    { name = "allowed.cpp", allow_wa = true },
]
params = { LARGEST = 90 }
"#;

fn program(body: &str) -> String {
    format!("#include \"testlib.h\"\nint main(int, char **argv) {{ int n = 0, m = 0; {body} }}\n")
}

fn printing(expression: &str) -> String {
    program(&format!(r#"scanf("%d", &n); printf("%d\n", {expression});"#))
}

fn state_hashes(workspace: &Workspace, answer: &str) {
    let hash = |text| String::from_iter(Sha256::digest(text).iter().map(|it| format!("{it:02x}")));
    let hashes = serde_json::json!({ "large_01.in": hash("89\n"), "large_01.out": hash(answer) });
    workspace.write("math/double/hash.json", hashes.to_string());
}

#[test]
fn cases_are_generated_with_the_parameters_and_checked_against_the_hashes() {
    if !has("g++") {
        return;
    }
    let workspace = Workspace::empty();
    workspace.write("common/testlib.h", "#include <stdio.h>\n#include <stdlib.h>\n");
    let generator = program(r#"printf("%lld\n", LARGEST - atoi(argv[1]));"#);
    let checker =
        r#"fscanf(fopen(argv[2], "r"), "%d", &n); fscanf(fopen(argv[3], "r"), "%d", &m);"#;
    for (name, text) in [
        ("info.toml", INFO.to_owned()),
        ("gen/example_00.in", "2\n".to_owned()),
        ("gen/large.cpp", format!("#include \"../params.h\"\n{generator}")),
        ("checker.cpp", program(&format!("{checker} return n != m;"))),
        ("verifier.cpp", program("")),
        ("sol/correct.cpp", printing("n + n")),
        ("sol/wrong.cpp", printing("n * n")),
        ("sol/unmarked.cpp", printing("n + 2")),
        ("sol/allowed.cpp", printing("n + 2")),
    ] {
        workspace.write(format!("math/double/{name}"), text);
    }
    state_hashes(&workspace, "178\n");
    workspace.json(&["verify", "math/double"]).exits(1).submissions(&[
        "math/double/sol/correct.cpp AC",
        "math/double/sol/wrong.cpp WA",
        "math/double/sol/unmarked.cpp WA!",
        "math/double/sol/allowed.cpp WA",
    ]);
    assert_eq!(workspace.path("math/double").read_dir().unwrap().count(), 6);
    let run = ["run", "math/double/sol/wrong.cpp"];
    workspace.json(&run).gives("AC WA WA");

    state_hashes(&workspace, "179\n");
    workspace.judge(&run).exits(2).says("on case large_01").says("SHA-256");
}

#[test]
fn a_problem_with_too_many_sources_is_refused() {
    let workspace = Workspace::empty();
    workspace.write("double/info.toml", INFO).write("double/sol/correct.cpp", "");
    for number in 0..1000 {
        workspace.write(format!("double/gen/{number}.h"), "");
    }
    workspace.judge(&["verify", "double"]).exits(2).says("more than 1000 C++ files");
}
