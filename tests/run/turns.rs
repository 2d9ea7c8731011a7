//! Tests turn-based problems: endless solutions, the limits on a turn, and turns in a transcript.

use serde_json::json;

use crate::support::Workspace;
use crate::support::scripted::PLATFORMS;

const TURNS: &str = "[limits]\nturn = '100ms'\nfirst_turn = '1s'\n[io]\nendless = true\n";

/// An interactor that accepts after three turns. The first has the solution's script as its input.
#[cfg(target_os = "linux")]
const THREE_TURNS: &str = "hear; say b; hear; say c; hear; exit 0";

fn played(settings: &str, dialogues: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::scripted(settings, &[]);
    workspace.dialogues(dialogues);
    workspace
}

#[test]
fn an_endless_solution_is_judged_by_what_it_did_before_the_interactor_ended() {
    let dialogues = [
        ("say a; hang", "hear; exit 0"),
        ("say a; spin", "hear; exit 0"),
        ("say a; drain; exit 3", "hear; exit 0"),
        ("say a; abort", "hear; exit 0"),
        ("say a; hang", "hear; exit 1"),
        ("abort", "hear; exit 0"),
        ("touch 100; say a; hang", "hear; exit 0"),
        ("say a; hang", "hear; abort"),
    ];
    for settings in ["io.endless = true", "site = 'codingame'"] {
        let workspace = played(&format!("{settings}\nlimits.memory = 64"), &dialogues);
        for platform in PLATFORMS {
            workspace.run_on(platform, &[]).gives("AC AC AC AC WA RE MLE JE");
        }
    }
}

#[test]
fn elsewhere_a_failure_after_acceptance_gets_a_hint() {
    let dialogues = [("say a; drain; exit 3", "hear; exit 0"), ("exit 3", "hear; exit 1")];
    for settings in ["", "site = 'codingame'\nio.endless = false"] {
        let outcome = played(settings, &dialogues).json(&["run"]);
        let hint = outcome.gives("RE RE").case("1")["hint"].to_string();
        assert!(hint.contains("already accepted") && hint.contains("io.endless"), "{hint}");
        assert_eq!(outcome.case("2")["hint"], json!(null));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_turn_is_a_time_out_that_names_it() {
    let scripts = [
        ("compute 1200; say a; hang", "in turn 1; the limit is 1 s"),
        ("say a; hear; compute 130; say b; hear; say c; hang", "in turn 2; the limit is 100 ms"),
        ("say a; hear; say b; hear; sleep 600; say c; hang", "in turn 3; the limit is 100 ms"),
        ("say a; hear; spin", "in turn 2; the limit is 100 ms"),
        ("say a; hear; spin-in-child; hang", "in turn 2; the limit is 100 ms"),
        ("say a; hear; hear", "in turn 2; the limit is 100 ms"),
    ];
    let workspace = played(TURNS, &scripts.map(|(script, _)| (script, THREE_TURNS)));
    let outcome = workspace.run_on("linux", &["-j6"]);
    outcome.gives("TLE TLE TLE TLE TLE TLE");
    for (case, (_, words)) in (1..).zip(scripts) {
        let message = outcome.case(&case.to_string())["message"].to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(outcome.case("6")["hint"].to_string().contains("flush"));
}

#[test]
fn without_a_cpu_clock_a_turn_is_timed_on_the_wall_clock() {
    let scripts = ["say a; hear; compute 400; say b; hang", "say a; hear; sleep 400; say b; hang"];
    let workspace = played(TURNS, &scripts.map(|script| (script, "hear; say b; hear; exit 0")));
    workspace.run_on("posix", &[]).gives("TLE TLE");
}

#[test]
fn a_turn_lasts_until_the_last_line_of_its_reply() {
    let script = "say a; hear; say b; compute 300; say b; hang";
    let workspace = played(TURNS, &[(script, "hear; say b; hear; hear; exit 0")]);
    workspace.json(&["run"]).gives("TLE").prints("in turn 2");
}

#[test]
fn the_interactors_time_is_not_charged() {
    let script = "say a; hear; hear; say b; hang";
    let workspace = played(
        TURNS,
        &[
            (script, "hear; compute 300; say b; compute 300; say b; hear; compute 300; exit 0"),
            (script, "hear; sleep 300; say b; sleep 300; say b; hear; sleep 300; exit 0"),
        ],
    );
    workspace.json(&["run"]).gives("AC AC");
}

#[cfg(target_os = "linux")]
#[test]
fn a_wait_for_a_core_is_not_charged() {
    let script = "say a; hear; compute 50; say b; hear; compute 100; say c; hang";
    let interactor = format!("{}{THREE_TURNS}", "spin-in-child; ".repeat(6));
    played(TURNS, &[(script, &interactor)]).json(&["run"]).gives("AC");
}

#[cfg(target_os = "linux")]
#[test]
fn a_passing_run_shows_the_turn_that_came_nearest_to_its_limit() {
    let script = "compute 150; say a; hear; say b; hear; compute 210; say c; hang";
    let workspace = played(TURNS, &[(script, THREE_TURNS)]);
    workspace.judge(&["run"]).exits(0).prints("/ 100 ms, in turn 3 of case 1");
    let outcome = workspace.json(&["run"]);
    let turn = &outcome.case("1")["slowest_turn"];
    assert_eq!(turn["number"], 3);
    assert!((45.0..100.0).contains(&turn["time_ms"].as_f64().unwrap()), "{turn}");
    let limits = &outcome.document()["problems"][0]["limits"];
    assert_eq!(
        ["turn_ms", "first_turn_ms", "time_ms"].map(|key| &limits[key]),
        [100, 1000, 30_000]
    );
}

#[test]
fn an_endless_solution_keeps_the_interactors_points() {
    let interactor = "hear; complain points 12; exit 7";
    let dialogues = [("say a; hang", interactor), ("compute 1200; say a; hang", interactor)];
    let outcome = played(&format!("{TURNS}[score]\ngoal = 'min'"), &dialogues).json(&["run"]);
    outcome.gives("AC TLE");
    assert_eq!(["1", "2"].map(|case| outcome.case(case)["score"].as_f64()), [Some(12.0), None]);
}

#[test]
fn a_transcript_shows_standard_error_in_its_turn() {
    let script = "complain <one>; say a; hear; complain two; say b; hang";
    let workspace = played(TURNS, &[(script, "hear; say next; hear; exit 1")]);
    let outcome = workspace.judge(&["run", "--report", "report.html"]);
    let words = Vec::from_iter(outcome.exits(1).stdout.split_whitespace()).join(" ");
    assert!(words.contains("! <one> > a turn 2 < next ! two > b"), "{outcome}");
    let page = workspace.read("report.html");
    let (first, second) = page.split_once("Turn 2").unwrap();
    assert!(first.contains("<small>stderr</small> <samp>&#60;one&#62;</samp>"), "{first}");
    assert!(second.contains("<small>stderr</small> <samp>two</samp>"), "{second}");
}

#[test]
fn turns_without_an_interactor_are_refused() {
    for settings in ["limits.turn = 1", "limits.first_turn = 1", "io.endless = true"] {
        Workspace::scripted(settings, &[""]).judge(&["run"]).exits(2).says("has no interactor");
    }
}
