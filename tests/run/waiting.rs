//! Tests that only a solution's own waiting makes it idle, and never a wait for the judge.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::scripted::PLATFORMS;
use crate::support::{Outcome, Workspace};

/// The wall limit is then 1.6 s.
const SHORT: &str = "limits.time = '300ms'";

fn run_with_a_pause(workspace: &Workspace, platform: &str) -> Outcome {
    pause(workspace, workspace.command_on(platform, &[]))
}

/// Judges with one job, so that no case is run again. The judge is suspended for longer than the
/// wall limit once a script has made a `child`, and meanwhile the file `go` appears.
fn pause(workspace: &Workspace, mut command: Command) -> Outcome {
    command.args(["-j1", "--no-sandbox"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let judge = command.spawn().unwrap();
    workspace.await_process("leftover");
    kill_process(Pid::from_child(&judge), Signal::STOP).unwrap();
    workspace.write("go", "");
    std::thread::sleep(Duration::from_millis(2500));
    kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
    Outcome::from(judge.wait_with_output().unwrap())
}

fn after_the_pause(workspace: &Workspace, steps: &str) -> String {
    format!("child; await {}; {steps}", workspace.path("go").display())
}

#[test]
fn a_solution_is_not_idle_while_a_suspended_judge_leaves_its_output_unread() {
    for platform in PLATFORMS {
        let workspace = Workspace::scripted(SHORT, &[]);
        let script = after_the_pause(&workspace, "lines 200000\n");
        workspace.case("script", "1", script, "line\n".repeat(200_000) + "ok\n");
        run_with_a_pause(&workspace, platform).gives("AC");
    }
}

#[test]
fn a_solution_is_not_idle_while_it_waits_for_the_judge_to_feed_it_or_to_take_its_errors() {
    for steps in ["log 1".to_owned(), format!("take 500000\n{}", "input\n".repeat(100_000))] {
        let workspace = Workspace::scripted(&format!("site = 'codingame'\n{SHORT}"), &[]);
        workspace.scripts(&[after_the_pause(&workspace, &steps)]);
        run_with_a_pause(&workspace, "linux").gives("AC");
    }
}

#[test]
fn neither_side_of_a_dialogue_is_idle_while_it_waits_for_the_judge_to_end_its_input() {
    for (solution, interactor) in [("drain", "exit 0"), ("exit 0", "drain; exit 0")] {
        let workspace = Workspace::scripted(&format!("{SHORT}\nlimits.helper_time = 0.3"), &[]);
        let interactor = after_the_pause(&workspace, &format!("say go; {interactor}"));
        workspace.dialogues(&[(&format!("hear; {solution}"), &interactor)]);
        run_with_a_pause(&workspace, "linux").gives("AC");
    }
}

#[test]
fn a_solution_is_not_idle_while_a_suspended_judge_fails_to_relay_a_transcript() {
    let workspace = Workspace::scripted(SHORT, &[]);
    // Only the second run, which records the transcript, waits for the pause.
    let interactor = after_the_pause(&workspace, "say go; hear; exit 1");
    let first_run = format!("reject-once {}", workspace.path("has-run").display());
    workspace.dialogues(&[("hear", &format!("{first_run}; {interactor}"))]);
    pause(&workspace, workspace.command(&["run"])).exits(1).prints("< go").omits("second run");
}

#[test]
fn a_solution_that_keeps_waking_is_still_idle() {
    let workspace = Workspace::scripted(SHORT, &["doze", "trickle", "threads 3; child; hang"]);
    let outcome = workspace.run_on("linux", &["-j3"]);
    for case in ["1", "2", "3"] {
        assert!(outcome.case(case)["message"].to_string().contains("was idle"), "{outcome}");
    }
}

#[test]
fn an_interactor_that_hangs_after_the_solution_has_ended_is_stopped() {
    let workspace = Workspace::scripted("limits.helper_time = 0.1", &[]);
    workspace.dialogues(&[("", "hang")]).json(&["run"]).gives("JE").prints("was idle");
}
