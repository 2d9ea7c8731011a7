//! Tests which files are cases, how they are read, and the limits on reading them.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::Workspace;

#[test]
fn a_case_is_the_same_however_it_was_saved_and_stays_untouched() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let ways: [Vec<u8>; 5] = [
        "é 1\r\n2\r\n".into(),
        "é 1\n2".into(),
        "\u{feff}é 1\r\n2".into(),
        utf16("\u{feff}é 1\r\n2\r\n", u16::to_le_bytes),
        utf16("\u{feff}é 1\n2\n", u16::to_be_bytes),
    ];
    let workspace = Workspace::echo(&[]);
    for (index, saved) in ways.iter().enumerate() {
        workspace.case("echo", &format!("input-{index}"), saved, "é 1\n2\n");
        workspace.case("echo", &format!("answer-{index}"), "é 1\n2\n", saved);
    }
    workspace.json(&["--compare", "exact"]).exits(0).gives(&["AC"; 10].join(" "));
    assert_eq!(fs::read(workspace.path("problems/echo/cases/input-3.in")).unwrap(), ways[3]);
    workspace
        .judge(&["exec", "echo", "--input", "problems/echo/cases/input-3.in"])
        .prints("é 1\n2\n");
}

#[test]
fn empty_files_make_a_real_case() {
    Workspace::echo(&[("", ""), ("", "1"), ("1", "")]).json(&[]).exits(1).gives("AC WA WA");
}

#[test]
fn cases_come_in_natural_order_and_clutter_is_ignored() {
    let workspace = Workspace::echo(&[("", ""), ("", "")]);
    workspace.case("echo", "10", "", "").case("echo", "deep/1", "", "");
    workspace.write("problems/echo/cases/3.in.txt", "").write("problems/echo/cases/3.ANS", "");
    for name in
        ["1.in~", "1.out.bak", ".1.in.swp", "#1.in#", ".DS_Store", "._1.in", "__MACOSX/1.in"]
    {
        workspace.write(format!("problems/echo/cases/{name}"), "x");
    }
    symlink("..", workspace.path("problems/echo/cases/deep/loop")).unwrap();
    symlink("itself", workspace.path("problems/echo/cases/itself")).unwrap();
    symlink("someone@somewhere", workspace.path("problems/echo/cases/.#1.in")).unwrap();
    let cases = workspace.json(&[]).exits(0).solution()["cases"].take();
    let names = Vec::from_iter(cases.as_array().unwrap().iter().map(|case| &case["name"]));
    assert_eq!(names, ["1", "2", "3", "10", "deep/1"]);
}

#[test]
fn a_file_that_fits_no_case_is_named() {
    for (file, message) in [
        ("2.out", "problems/echo/cases/2.out: an answer with no input"),
        ("1.ans", "problems/echo/cases/1.ans and problems/echo/cases/1.out are both answers"),
    ] {
        let workspace = Workspace::echo(&[("", "")]);
        workspace
            .write(format!("problems/echo/cases/{file}"), "")
            .judge(&[])
            .exits(2)
            .says(message);
    }
}

#[test]
fn a_dead_link_or_a_pipe_named_like_a_case_is_refused() {
    let workspace = Workspace::echo(&[("", "")]);
    let path = workspace.path("problems/echo/cases/2.in");
    symlink("nowhere", &path).unwrap();
    workspace.judge(&[]).exits(2).says("cannot read problems/echo/cases/2.in");
    fs::remove_file(&path).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    workspace.judge(&[]).exits(2).says("2.in: a case must be a regular file");
}

#[test]
fn folders_may_be_32_levels_deep_and_no_more() {
    let workspace = Workspace::echo(&[]);
    workspace.case("echo", &format!("{}1", "d/".repeat(31)), "", "").json(&[]).gives("AC");
    workspace.case("echo", &format!("{}1", "d/".repeat(32)), "", "");
    workspace.judge(&[]).exits(2).says("over the limit of 32 levels");
    workspace.write(format!("problems/{}x", "d/".repeat(40)), "");
    workspace.judge(&[]).exits(2).says("problems: over the limit of 32 levels");
}

#[test]
fn more_than_100000_cases_are_refused() {
    // Links to one folder are quicker to make than that many files.
    let workspace = Workspace::echo(&[("", "")]);
    for number in 0..400 {
        workspace.write(format!("many/{number}.in"), "");
    }
    for number in 0..250 {
        let link = workspace.path(format!("problems/echo/cases/group-{number}"));
        symlink(workspace.path("many"), link).unwrap();
    }
    workspace.judge(&[]).exits(2).says("over the limit of 100000 cases");
}

#[test]
fn oversized_settings_and_sources_are_refused() {
    for (file, limit) in
        [("judge.toml", 1), ("problems/echo/problem.toml", 1), ("solutions/echo.rs", 16)]
    {
        let workspace = Workspace::echo(&[("", "")]);
        fs::File::create(workspace.path(file)).unwrap().set_len((limit + 1) << 20).unwrap();
        workspace.judge(&[]).exits(2).says(file).says(&format!("over the {limit} MiB limit"));
    }
}
