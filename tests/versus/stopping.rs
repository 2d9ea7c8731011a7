//! Tests when a comparison stops, and what it then says.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{scored, versus};
use crate::support::terminal;

#[test]
fn it_stops_at_the_same_round_on_any_number_of_cores() {
    let workspace = scored("max");
    workspace.write("noisy.sh", "read n; echo $((n * (n * n % 7 + 1) / 2))");
    let on = |jobs| versus(&workspace, &format!("p once.sh noisy.sh --format json -j {jobs}"));
    let document = on(1).document();
    assert_eq!(document["ending"], "decided");
    assert_eq!(document["best"], "noisy.sh");
    assert!(document["rounds"].as_u64().unwrap() < 200);
    assert_eq!(on(5).document(), document);
}

#[test]
fn equal_contenders_show_no_difference_when_the_time_is_up() {
    let report = versus(&scored("max"), "p once.sh once.sh --time 300ms");
    report.exits(0).prints("until the time ran out").prints("No difference shown");
}

#[test]
fn several_contenders_are_ranked_and_equal_ones_share_a_rank() {
    let workspace = scored("max");
    workspace.write("same.sh", "read n; echo $((n))");
    let document = versus(&workspace, "p once.sh twice.sh same.sh --format json").document();
    let ranks = document["solutions"].as_array().unwrap().iter().map(|it| &it["rank"]);
    assert_eq!(Vec::from_iter(ranks), [2, 1, 2]);
    assert_eq!(document["best"], "twice.sh");
    let of_two = versus(&workspace, "p once.sh twice.sh --format json").document();
    assert!(document["rounds"].as_u64() > of_two["rounds"].as_u64());
}

#[test]
fn a_terminal_shows_the_lead_while_the_rounds_are_played() {
    let workspace = scored("max");
    let (screen, terminal) = terminal();
    let mut child = workspace
        .command(&["versus", "p", "once.sh", "twice.sh", "--runs", "1000000", "--time", "2m"])
        .env("TERM", "xterm")
        .stdout(Stdio::null())
        .stderr(terminal)
        .spawn()
        .unwrap();
    let lead = "twice.sh against once.sh: +50.0%";
    let mut lines = BufReader::new(screen).split(b'\r').map_while(Result::ok);
    let is_shown = lines.any(|line| String::from_utf8_lossy(&line).contains(lead));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    lines.for_each(drop);
    assert!(is_shown);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn ctrl_c_keeps_the_result_so_far() {
    let workspace = scored("max");
    let mark = workspace.path("mark");
    let generator = format!("[ $1 = 9 ] && : > {mark:?} && sleep 9; echo $1");
    workspace.write("problems/p/generator.sh", generator);
    let mut command = workspace.command(&["versus", "p", "once.sh", "twice.sh", "--no-sandbox"]);
    command.args(["--format", "json", "-j", "1"]).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !mark.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let document: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(document["ending"], "interrupted");
    let once = &document["solutions"][0];
    assert!((1..9).contains(&document["rounds"].as_u64().unwrap()), "{document}");
    assert_eq!((&once["losses"], &once["failures"]), (&document["rounds"], &0.into()));
}
