//! Tests packages that stray from the format, as those of real contests do.

use crate::support::Workspace;
use crate::support::package::{LEGACY, MODERN};

const VERIFY: [&str; 2] = ["verify", "echo"];

#[test]
fn an_unknown_key_is_a_warning_unless_a_verdict_could_depend_on_it() {
    let workspace = Workspace::package(&format!("{MODERN}difficulty: 3\ncolor: red"));
    workspace.write("echo/data/testdata.yaml", "note: by Ann");
    let outcome = workspace.judge(&VERIFY);
    outcome.exits(0).says("problem.yaml:4: the unknown key `difficulty` is ignored").says("`note`");
    for key in ["memorylimit", "float_tolerance", "limts", "tpye", "checker", "validaton"] {
        let outcome = Workspace::package(&format!("{MODERN}{key}: 1")).judge(&VERIFY);
        outcome.exits(2).says(&format!("unknown key `{key}`"));
    }
}

#[test]
fn a_time_limit_at_the_top_is_the_time_limit() {
    Workspace::package("timelimit: 2.5").json(&VERIFY).exits(0).has_limit("time_ms", 2500);
}

#[test]
fn a_stray_file_beside_the_validator_is_not_a_second_one() {
    let workspace = Workspace::package(&format!("{LEGACY}validation: custom"));
    workspace.write("echo/output_validators/check/check.sh", "exit 43");
    workspace.write("echo/output_validators/README.md", "").write("echo/output_validators/a.h", "");
    workspace.json(&VERIFY).gives("WA");
}

#[test]
fn data_without_metadata_loads_with_the_defaults_and_a_note() {
    let workspace = Workspace::package("");
    std::fs::remove_file(workspace.path("echo/problem.yaml")).unwrap();
    workspace.package_case("secret/1", "hello\n", "HELLO\n");
    workspace.json(&VERIFY).exits(0).gives("AC").says("has no problem.yaml");
}

#[cfg(unix)]
#[test]
fn a_script_in_a_folder_may_be_a_link() {
    let workspace = Workspace::package(MODERN);
    let folder = workspace.path("echo/submissions/accepted/linked");
    std::fs::create_dir(&folder).unwrap();
    std::os::unix::fs::symlink("../cat.sh", folder.join("main.sh")).unwrap();
    workspace.json(&VERIFY).submissions(&["accepted/cat.sh AC", "accepted/linked AC"]);
}
