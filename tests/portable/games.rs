//! Tests that a referee can start its bots, and that each bot answers for its own faults.

use serde_json::Value;

use crate::support::Workspace;

/// The game of the templates, whose referee and bot are in Rust.
fn coins() -> Workspace {
    let workspace = Workspace::new();
    workspace.judge(&["new", "coins", "--with", "referee"]).exits(0);
    workspace
}

#[test]
fn bots_play_and_show_their_standard_error_from_a_cache_with_spaces() {
    let mut workspace = coins();
    workspace.cache.push("my cache");
    workspace.json(&["run", "coins"]).gives("AC AC AC AC AC");
    workspace.write("solutions/coins.rs", r#"fn main() { eprintln!("lost"); println!("UP"); }"#);
    let outcome = workspace.json(&["run", "coins"]);
    assert_eq!(
        outcome.gives("RE RE RE RE RE").case("seed-1")["stderr"].as_str().unwrap().trim(),
        "lost"
    );
}

/// Scores 1 if it is the second player. It takes too much memory on seed 30.
const GREEDY_ONCE: &str = r#"
fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    if line.starts_with("seed=30 ") {
        let _memory = std::hint::black_box(vec![1_u8; 80 << 20]);
        std::thread::sleep(std::time::Duration::from_millis(500));
    }
    println!("{}", u8::from(line.ends_with("-p2")));
}
"#;

/// Tells each bot the seed and its seat, and lets it print its own score.
const TRUSTING_REFEREE: &str = r#"
use std::{io::Write, process::{Command, Stdio}};
fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    for seat in arguments[..4].chunks(2) {
        let words = Vec::from_iter(seat[1].split(' '));
        let mut bot = Command::new(words[0]).args(&words[1..]).stdin(Stdio::piped()).spawn().unwrap();
        writeln!(bot.stdin.as_mut().unwrap(), "{} {}", arguments[5], seat[0]).unwrap();
        bot.wait().unwrap();
    }
}
"#;

#[test]
fn a_limit_that_is_broken_after_many_brief_games_counts_against_the_right_bot() {
    let workspace = Workspace::new();
    workspace.write("problems/g/problem.toml", "limits.memory = '64MiB'\n[game]");
    workspace.write("problems/g/referee.rs", TRUSTING_REFEREE).write("greedy.rs", GREEDY_ONCE);
    workspace.write("modest.rs", GREEDY_ONCE.replace("seed=30", "never"));
    let outcome = workspace.json(&[
        "versus",
        "g",
        "modest.rs",
        "greedy.rs",
        "--runs",
        "32",
        "--seed",
        "1",
        "-j1",
    ]);
    let document = outcome.exits(0).prints("\"MLE\"").document();
    let failures = |contender: usize| &document["solutions"][contender]["failures"];
    assert_eq!((failures(0), failures(1)), (&Value::from(0), &Value::from(2)), "{outcome}");
}
