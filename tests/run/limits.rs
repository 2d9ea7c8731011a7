//! Tests crashes and the limits on time, memory and output, on both platforms.

use crate::support::scripted::PLATFORMS;
use crate::support::{Outcome, Workspace, has};

const SHORT: &str = "limits.time = '200ms'";
const HIGH_LIMITS: &str = "limits.time = '30s'";

fn figure(outcome: &Outcome, case: &str, field: &str) -> f64 {
    outcome.case(case)[field].as_f64().unwrap()
}

#[test]
fn a_crash_is_re_even_after_the_right_answer() {
    let workspace =
        Workspace::scripted("", &["", "say ok; exit 3", "say ok; abort", "segfault", "say no"]);
    for platform in PLATFORMS {
        let outcome = workspace.run_on(platform, &[]);
        outcome
            .exits(1)
            .gives("AC RE RE RE WA")
            .prints("status 3")
            .prints("SIGABRT")
            .prints("SIGSEGV");
    }
}

#[test]
fn tle_is_judged_by_the_time_that_is_shown_and_children_count() {
    let workspace =
        Workspace::scripted(SHORT, &["compute 50", "compute 230", "spin", "spin-in-child; hang"]);
    for platform in PLATFORMS {
        let outcome = workspace.run_on(platform, &["-j1"]);
        outcome.gives("AC TLE TLE TLE");
        assert!((50.0..=200.0).contains(&figure(&outcome, "1", "cpu_ms")), "{outcome}");
        assert!(figure(&outcome, "2", "cpu_ms") > 200.0, "{outcome}");
        if platform == "linux" {
            outcome.omits("idle");
            assert!(figure(&outcome, "3", "cpu_ms") > 300.0, "{outcome}");
        }
    }
}

#[test]
fn a_sleeper_is_idle_after_twice_the_limit_and_a_second() {
    let workspace = Workspace::scripted(SHORT, &["say ok; hang"]);
    for platform in PLATFORMS {
        let outcome = workspace.run_on(platform, &[]);
        outcome.gives("TLE").prints("was idle");
        assert!(figure(&outcome, "1", "wall_ms") >= 1400.0, "{outcome}");
    }
}

#[test]
fn on_codingame_the_input_never_ends_and_a_hint_says_so() {
    let workspace = Workspace::scripted(&format!("site = 'codingame'\n{SHORT}"), &["drain"]);
    workspace.judge(&["run"]).exits(1).prints("TLE").prints("standard input stays open");
    workspace.scripts(&[format!("\n{}", "unread\n".repeat(100_000))]).json(&["run"]).gives("AC");
}

#[test]
fn a_case_that_timed_out_in_company_is_rerun_alone() {
    let workspace = Workspace::scripted(SHORT, &[]);
    let marker = workspace.path("has-run");
    workspace.scripts(&[format!("hang-once {}", marker.display()).as_str(), ""]);
    workspace.run_on("linux", &["-j2", "--no-sandbox"]).gives("AC AC");
    std::fs::remove_dir(marker).unwrap();
    workspace.run_on("linux", &["-j1", "--no-sandbox"]).gives("TLE AC");
}

#[test]
fn streams_larger_than_a_pipe_never_deadlock() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["log 2"]);
    let lines = "line\n".repeat(200_000);
    for (name, script) in
        [("2", "lines 200000"), ("3", "lines 200000; drain"), ("4", "drain; lines 200000")]
    {
        workspace.case("script", name, format!("{script}\n{lines}"), format!("{lines}ok\n"));
    }
    workspace.case("script", "5", "say no; lines 200000\n", "ok\n");
    for platform in PLATFORMS {
        workspace.run_on(platform, &[]).gives("AC AC AC AC WA");
    }
}

#[test]
fn endless_output_is_ole_on_standard_output_and_in_a_file() {
    let settings = format!("{HIGH_LIMITS}\nlimits.output = '1MiB'");
    let workspace = Workspace::scripted(&settings, &["flood", "say ok; flood", "fill big"]);
    for platform in PLATFORMS {
        workspace.run_on(platform, &[]).gives("OLE OLE OLE");
    }
}

#[test]
fn the_judge_stays_small_under_a_flood_of_standard_error() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["log 64; child; hang"]);
    let mut judge = workspace.command(&["run"]).spawn().unwrap();
    workspace.await_process("leftover");
    let status = std::fs::read_to_string(format!("/proc/{}/status", judge.id())).unwrap();
    judge.kill().and_then(|()| judge.wait()).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<u32>().unwrap() < 48 << 10, "{peak} KiB");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["array", "recurse 1000000"]);
    for platform in PLATFORMS {
        workspace.run_on(platform, &[]).gives("AC AC");
    }
}

#[test]
fn only_memory_that_is_touched_is_charged() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["touch 400", "reserve 1024", "touch 40"]);
    for platform in PLATFORMS {
        let outcome = workspace.run_on(platform, &[]);
        outcome.gives("MLE AC AC");
        assert!(
            (40.0..56.0).contains(&(figure(&outcome, "3", "memory_kib") / 1024.0)),
            "{outcome}"
        );
    }
}

#[test]
fn endless_allocation_is_stopped_on_its_way() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["grow", "recurse 1000000000"]);
    for platform in PLATFORMS {
        workspace.run_on(platform, &["--memory-limit", "32"]).gives("MLE MLE");
    }
    let outcome = workspace
        .scripts(&["grow", "grow-without-main"])
        .run_on("linux", &["--memory-limit", "32"]);
    outcome.gives("MLE MLE");
    for case in ["1", "2"] {
        assert!(figure(&outcome, case, "memory_kib") < 512.0 * 1024.0, "{outcome}");
    }
}

#[test]
fn memory_that_processes_share_is_charged_once() {
    let workspace =
        Workspace::scripted(HIGH_LIMITS, &["touch 40; forks 3; sleep 200", "touch 40; vfork"]);
    workspace.run_on("linux", &["--memory-limit", "64"]).gives("AC AC");
}

#[test]
fn a_large_judge_adds_nothing_to_a_solutions_memory() {
    // The judge holds a source in memory.
    let workspace = Workspace::scripted("", &[""]);
    workspace.write("solutions/script.steps", "a long source\n".repeat(1 << 20));
    let outcome = workspace.run_on("linux", &[]);
    assert!(figure(outcome.gives("AC"), "1", "memory_kib") < 8192.0, "{outcome}");
}

#[test]
fn a_fork_bomb_is_stopped() {
    let workspace = Workspace::scripted(HIGH_LIMITS, &["forks 200; hang"]);
    for platform in PLATFORMS {
        workspace
            .run_on(platform, &["--memory-limit", "2GiB"])
            .gives("RE")
            .prints("more than 128 processes");
    }
    workspace
        .scripts(&["threads 2100; hang"])
        .run_on("linux", &[])
        .gives("RE")
        .prints("2048 threads");
}

#[test]
fn a_build_with_address_sanitizer_starts() {
    if !has("gcc") {
        return;
    }
    let source =
        "#include <stdio.h>\nint main(void) { puts(__SANITIZE_ADDRESS__ ? \"3\" : \"\"); }";
    Workspace::sum("c", source).json(&["run", "--debug"]).gives("AC");
}

#[test]
fn a_tight_memory_limit_is_not_charged_for_the_runner_however_long_the_series() {
    let workspace = Workspace::sum("rs", crate::support::SUM);
    for number in 2..=600 {
        workspace.case("sum", &number.to_string(), "1\n", "1\n");
    }
    workspace.judge(&["run", "-j1", "--memory-limit", "6"]).exits(0).prints("600 cases");
}
