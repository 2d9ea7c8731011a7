//! Tests the settings and their order of precedence, the sites, and `[io]`.

use serde_json::{Value, json};

use crate::support::{Workspace, printing};

const PROBLEM: &str = "problems/echo/problem.toml";

fn limits(workspace: &Workspace, flags: &[&str]) -> Value {
    workspace.json(flags).exits(0).document()["problems"][0]["limits"].take()
}

fn time_and_memory(time_ms: u64, memory_kib: u64) -> Value {
    json!({"time_ms": time_ms, "memory_kib": memory_kib, "turn_ms": null, "first_turn_ms": null})
}

#[test]
fn each_source_of_settings_beats_those_below_it_key_by_key() {
    let workspace = Workspace::echo(&[("", "")]);
    assert_eq!(limits(&workspace, &[]), time_and_memory(2000, 262_144));
    workspace.write(workspace.config.join("judge/judge.toml"), "[limits]\ntime = 3\nmemory = 100");
    assert_eq!(limits(&workspace, &[])["time_ms"], 3000);
    workspace.write("judge.toml", "limits.time = 4\nsites.mine.limits.time = 5");
    assert_eq!(limits(&workspace, &[])["time_ms"], 4000);
    assert_eq!(limits(workspace.write(PROBLEM, "site = 'mine'"), &[])["time_ms"], 5000);
    workspace.write(PROBLEM, "site = 'mine'\nlimits.time = 6");
    assert_eq!(limits(&workspace, &[]), time_and_memory(6000, 102_400));
    let flagged = limits(&workspace, &["--time-limit", "7s", "--memory-limit", "1GiB"]);
    assert_eq!(flagged, time_and_memory(7000, 1_048_576));
}

#[test]
fn limits_are_read_as_people_type_and_save_them() {
    let workspace = Workspace::echo(&[("", "")]);
    for (time, memory, time_ms, mib) in [
        ("2", "256", 2000, 256),
        ("2.5", "'256MB'", 2500, 256),
        ("'1500 ms'", "'1 GiB'", 1500, 1024),
    ] {
        let text = format!("\u{feff}[limits]\r\ntime = {time}\r\nmemory = {memory}");
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [text.into_bytes(), utf16] {
            let expected = time_and_memory(time_ms, mib * 1024);
            assert_eq!(limits(workspace.write(PROBLEM, saved), &[]), expected);
        }
    }
}

#[test]
fn a_site_sets_the_comparison_unless_the_problem_or_a_flag_does() {
    let workspace = Workspace::echo(&[("1 ", "1"), ("1\n2", "1 2"), ("yes", "YES")]);
    for (settings, verdicts) in [
        ("site = 'UVa'", "PE PE WA"),
        ("site = 'codeforces'", "AC AC WA"),
        ("site = 'uva'\ncompare.mode = 'lines'", "AC PE WA"),
        ("compare.ignore_case = true", "AC PE AC"),
        ("site = 'kattis'", "AC AC AC"),
    ] {
        workspace.write(PROBLEM, settings).json(&[]).gives(verdicts);
    }
    workspace.json(&["--compare", "exact"]).gives("PE PE WA");
}

#[test]
fn raw_cases_are_passed_on_byte_for_byte() {
    let workspace = Workspace::echo(&[("\u{feff}1\n", "1\n"), (&printing("1"), "1")]);
    workspace.json(&["--compare", "exact"]).gives("AC PE");
    workspace.write(PROBLEM, "io.raw = true").json(&["--compare", "exact"]).gives("WA AC");
}

#[test]
fn named_files_take_the_place_of_the_standard_streams() {
    let workspace = Workspace::echo(&[("1", "1"), ("2", "3")]);
    workspace.write(PROBLEM, "[io]\noutput_file = 'a.out'");
    workspace.json(&[]).gives("WA WA").prints("takes its output from the file `a.out`");
    let source = r#"fn main() {
        println!("not judged");
        std::fs::write("a.out", std::fs::read("a.in").unwrap()).unwrap();
    }"#;
    workspace.write(PROBLEM, "[io]\ninput_file = 'a.in'\noutput_file = 'a.out'");
    workspace.write("solutions/echo.rs", source).json(&[]).gives("AC WA");
    workspace.judge(&["exec", "echo", "--input", "problems/echo/cases/2.in"]).prints("2\n");
}

#[test]
fn named_files_are_suggested_only_to_a_silent_solution_that_ended_by_itself() {
    let workspace = Workspace::echo(&[("1", "1")]);
    for (body, verdict, is_hinted) in [
        (r#"_ = std::fs::File::open("a.in");"#, "WA", true),
        (r#"_ = std::fs::File::open("a.in"); loop {}"#, "TLE", false),
        ("let open = |_| (); open(1);", "WA", false),
    ] {
        workspace.write("solutions/echo.rs", format!("fn main() {{ {body} }}"));
        let outcome = workspace.json(&["--time-limit", "200ms"]);
        assert_eq!(outcome.gives(verdict).stdout.contains("[io]"), is_hinted, "{outcome}");
    }
}
