//! Mistakes that could pass for AC, and must not go unremarked.

use crate::support::{SUM, Session, Workspace, has};

#[test]
fn an_empty_checker_approves_of_nothing() {
    if has("python3") {
        let workspace = Workspace::sum("py", "print(999)");
        workspace.write("problems/sum/checker.py", "\n");
        workspace.judge(&["run"]).exits(2).says("checker.py: this helper is empty");
    }
}

#[test]
fn files_that_seem_meant_to_count_are_named() {
    let workspace = Workspace::sum("rs", SUM);
    for name in ["cases/1.in~", "cases/1.out~", "cases/2.inp", "cases/2.sol", "checker.go"] {
        workspace.write(format!("problems/sum/{name}"), "");
    }
    let outcome = workspace.judge(&["run"]);
    outcome.exits(0).says("2.sol are not judged").says("checker.go is not used").omits("1.in~");
}

#[test]
fn a_script_that_is_edited_during_its_run_is_not_accepted() {
    if !has("python3") {
        return;
    }
    let waits_for_the_edit = "import time
late = input() == '2'
while late and 'x' * 2 not in open(__file__).read(): time.sleep(0.01)
print(3)";
    let workspace = Workspace::sum("py", waits_for_the_edit);
    workspace.case("sum", "2", "2\n", "3\n").write("judge.toml", "[limits]\ntime = 100");
    let session = Session::start(workspace.command(&["run", "-v", "-j2"]));
    session.until("AC  1");
    workspace.write("solutions/sum.py", "print(3) # xx");
    session.until("it changed while it was being judged");
}

#[test]
fn a_header_that_appears_beside_another_or_is_asked_about_is_noticed() {
    if !has("gcc") {
        return;
    }
    let source = r#"
        #include <stdio.h>
        #include "lib/a.h"
        int main(void) { printf("%d\n", VALUE); }"#;
    let workspace = Workspace::sum("c", source);
    let asks = "#if __has_include(\"extra.h\")\n#define VALUE 5\n#else\n#define VALUE 3\n#endif\n";
    workspace.write("solutions/lib/a.h", "#include \"k.h\"\n");
    for (path, text, verdict) in [
        ("solutions/k.h", "#define VALUE 3\n", "AC"),
        ("solutions/lib/k.h", "#define VALUE 4\n", "WA"),
        ("solutions/lib/k.h", asks, "AC"),
        ("solutions/extra.h", "", "WA"),
    ] {
        workspace.write(path, text).json(&["run"]).gives(verdict);
    }
}

#[test]
fn a_tolerance_too_fine_for_floats_is_refused() {
    Workspace::new().judge(&["run", "--tolerance", "1e-18"]).exits(2).says("from 1e-15");
}
