//! Tests each way in which a program can end, and that none is left running.

use std::fs::File;
use std::time::{Duration, Instant};

use crate::support::{Session, Workspace};

fn obeying(settings: &str, inputs: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("solutions/obey.rs", include_str!("../fixtures/portable.rs"));
    workspace.write("problems/obey/problem.toml", settings);
    for (number, input) in (1..).zip(inputs) {
        workspace.case("obey", &format!("{number}"), format!("{input}\n"), "ok\n");
    }
    workspace
}

#[test]
fn each_verdict_comes_from_a_real_program() {
    let inputs = [
        "right",
        "wrong",
        "exit -1",
        "abort",
        "fault",
        "allocate",
        "flood",
        "fill",
        "recurse 20000",
    ];
    let workspace = obeying("[limits]\ntime = '10s'\nmemory = '128MiB'\noutput = '1MiB'", &inputs);
    let outcome = workspace.json(&["run"]);
    outcome.exits(1).gives("AC WA RE RE RE MLE OLE OLE AC");
    let message = |case| outcome.case(case)["message"].as_str().unwrap().to_owned();
    assert!(message("3").starts_with("exited with status"), "{outcome}");
    assert!(message("4").contains("abort"), "{outcome}");
    if cfg!(windows) {
        assert!(message("5").contains("an access violation (0xC0000005)"), "{outcome}");
    }

    workspace.write("solutions/obey.rs", "fn main() { missing }");
    workspace.judge(&["run"]).exits(1).prints("CE").prints("cannot find value `missing`");
}

/// The program exits with an overflow's status, since Wine gives a real overflow none.
#[cfg(windows)]
#[test]
fn the_status_of_a_stack_overflow_is_named() {
    let exit = format!("exit {}", 0xC000_00FD_u32 as i32);
    obeying("", &[&exit]).json(&["run"]).gives("RE").prints("a stack overflow (0xC00000FD)");
}

#[test]
fn a_program_that_spins_or_sleeps_is_stopped() {
    obeying("[limits]\ntime = '100ms'", &["spin", "sleep"]).json(&["run"]).gives("TLE TLE");
}

#[test]
fn a_solutions_child_does_not_outlive_a_killed_judge() {
    let workspace = obeying("[limits]\ntime = '100s'", &[]);
    let path = workspace.write("held", "").path("held");
    workspace.case("obey", "1", format!("parent {}\n", path.display()), "ok\n");
    let becomes = |is_held: bool| {
        let deadline = Instant::now() + Duration::from_secs(120);
        while File::open(&path).unwrap().try_lock().is_err() != is_held {
            assert!(Instant::now() < deadline, "the lock was never held: {is_held}");
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    let judge = Session::start(workspace.command(&["run", "--no-sandbox"]));
    becomes(true);
    drop(judge);
    becomes(false);
}

/// Sends the number of its case, and accepts twice that number.
const INTERACTOR: &str = r#"
fn main() {
    let number = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let number: i32 = number.trim().parse().unwrap();
    for _ in 0..10 {
        println!("{number}");
        let reply = std::io::stdin().lines().next().map(|line| line.unwrap());
        if reply != Some((2 * number).to_string()) {
            std::process::exit(1);
        }
    }
}
"#;

const DOUBLER: &str = r#"
fn main() {
    for line in std::io::stdin().lines() {
        match line.unwrap().parse().unwrap() {
            2 => println!("5"),
            3 => std::process::exit(9),
            4 => {}
            number => println!("{}", 2 * number as i32),
        }
    }
}
"#;

#[test]
fn a_dialogue_is_judged_directly_and_when_it_is_relayed_for_a_report() {
    let workspace = Workspace::new();
    workspace
        .write("solutions/double.rs", DOUBLER)
        .write("problems/double/interactor.rs", INTERACTOR);
    workspace.write("problems/double/problem.toml", "[limits]\ntime = '1s'");
    for number in 1..=4 {
        workspace.write(format!("problems/double/cases/{number}.in"), format!("{number}\n"));
    }
    workspace.json(&["run"]).gives("AC WA RE TLE");
    workspace.json(&["run", "--report", "run.html"]).gives("AC WA RE TLE");
    assert!(workspace.read("run.html").contains("</html>"));
}
