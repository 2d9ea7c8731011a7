//! Tests that every run leaves no process and no scratch file, and the user's files intact.

use std::collections::BTreeMap;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::support::scripted::{PLATFORMS, eventually};
use crate::support::{Outcome, Workspace, skip};

const HIGH_LIMITS: &str = "limits.time = '60s'";

fn files(workspace: &Workspace) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = walkdir::WalkDir::new(&workspace.root).into_iter().map(|e| e.unwrap().into_path());
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

/// Starts the judge in a process group of its own, as a shell would.
fn start(workspace: &Workspace, platform: &str, flags: &[&str]) -> Child {
    let mut judge = workspace.command_on(platform, flags);
    judge.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A shell makes its background jobs ignore SIGINT, and the judge would inherit that.
fn is_not_ignored(signal: &Signal) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let ignored = status.split("SigIgn:").nth(1).unwrap().split_whitespace().next().unwrap();
    u64::from_str_radix(ignored, 16).unwrap() >> (signal.as_raw() - 1) & 1 == 0
}

fn finish(judge: Child) -> Outcome {
    judge.wait_with_output().unwrap().into()
}

#[test]
fn a_child_that_holds_the_output_open_neither_delays_the_verdict_nor_survives() {
    let workspace = Workspace::scripted("", &["child", "child; exit 1", "write stray; mkdir more"]);
    let before = files(&workspace);
    for platform in PLATFORMS {
        workspace.run_on(platform, &[]).gives("AC RE AC");
    }
    assert_eq!(files(&workspace), before);
    workspace
        .scripts(&["daemon", "daemon; abort", "hop; hang"])
        .run_on("linux", &[])
        .gives("AC RE RE");
}

#[test]
fn a_broken_limit_ends_the_whole_family() {
    let settings = "limits = { time = '200ms', output = '1KiB' }";
    let workspace = Workspace::scripted(settings, &["child; daemon; hang", "daemon; flood"]);
    for platform in PLATFORMS {
        workspace.run_on(platform, &["-j1"]).gives("TLE OLE");
    }
}

#[test]
fn a_signal_to_the_judge_leaves_no_process_and_the_next_run_clears_its_scratch_files() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["write stray; daemon; hang", ""]);
    let before = files(&workspace);
    for platform in PLATFORMS {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL].into_iter().filter(is_not_ignored) {
            let mut judge = start(&workspace, platform, &[]);
            workspace.await_process("leftover");
            kill_process_group(Pid::from_child(&judge), signal).unwrap();
            assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
            workspace.has_no_process_left();
            workspace.run_on(platform, &["--only", "2"]).exits(0);
        }
    }
    assert_eq!(files(&workspace), before);
}

#[test]
fn a_closed_output_pipe_ends_the_run_quietly() {
    let workspace =
        Workspace::scripted(HIGH_LIMITS, &["sleep 100", "daemon; hang", "daemon; hang"]);
    let before = files(&workspace);
    for platform in PLATFORMS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut judge = workspace.command(&["run", "-v", "-j3"]);
        Outcome::of(judge.env("JUDGE_PLATFORM", platform).stdout(writer)).exits(2).omits("error");
        workspace.is_left_clean();
    }
    assert_eq!(files(&workspace), before);
}

#[test]
fn a_full_disk_is_the_judges_trouble_and_no_verdict() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["child; lines 4000000"]);
    let before = files(&workspace);
    std::fs::create_dir(&workspace.cache).unwrap();
    let on_a_small_disk = |script: &str, platform: &str| {
        let judge = workspace.command_on(platform, &[]);
        let script = format!("mount -t tmpfs -o size=4m tmpfs \"$JUDGE_CACHE_DIR\" && {script}");
        let mut shell = Command::new("unshare");
        shell
            .args(["-Urm", "sh", "-c", &script, "sh"])
            .arg(judge.get_program())
            .args(judge.get_args());
        shell.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.current_dir(&workspace.root).output().map(Outcome::from)
    };
    if !on_a_small_disk("true", "linux").is_ok_and(|probe| probe.status == Some(0)) {
        skip("a tmpfs cannot be mounted in a user namespace");
        return;
    }
    for platform in PLATFORMS {
        let script = r#"{ "$@"; echo "status $?, left: [$(ls "$JUDGE_CACHE_DIR/scratch")]" >&2; }"#;
        let outcome = on_a_small_disk(script, platform).unwrap();
        outcome.gives("JE").prints("No space left").says("status 2, left: []");
        workspace.has_no_process_left();
    }
    assert_eq!(files(&workspace), before);
}

#[test]
fn a_case_whose_runner_is_killed_is_run_again() {
    for platform in PLATFORMS {
        let workspace = Workspace::scripted(HIGH_LIMITS, &[]);
        let marker = workspace.path("has-run");
        workspace.scripts(&[format!("child; hang-once {}", marker.display()).as_str(), "", ""]);
        let judge = start(&workspace, platform, &["-j1", "--no-sandbox"]);
        eventually(|| marker.exists().then_some(())).unwrap();
        kill_process(workspace.await_process("judge-runner"), Signal::KILL).unwrap();
        finish(judge).exits(0).gives("AC AC AC");
        workspace.is_left_clean();
    }
}

#[test]
fn a_program_that_always_kills_its_runner_is_je_and_the_other_cases_go_on() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["daemon; kill-parent; hang", "", ""]);
    for platform in PLATFORMS {
        workspace.run_on(platform, &["--no-sandbox"]).exits(2).gives("JE AC AC").prints("twice");
    }
}
