//! Tests `judge exec`.

use std::fs::File;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::package::MODERN;
use crate::support::scripted::PLATFORMS;
use crate::support::{Outcome, Workspace};

#[test]
fn exec_uses_the_users_streams_and_passes_on_the_status() {
    let workspace = Workspace::echo(&[]);
    workspace.write("input", "log aside\nhello\n").write("exit", "exit 42");
    let mut command = workspace.command(&["exec", "solutions/echo.rs"]);
    let outcome = Outcome::of(command.stdin(File::open(workspace.path("input")).unwrap()));
    assert_eq!(outcome.exits(0).says("aside").stdout, "hello\n");
    workspace.judge(&["exec", "solutions/echo.rs", "--input", "exit"]).exits(42);
    workspace.judge(&["exec", "solutions/echo.rs", "--input", "nowhere"]).exits(2).says("nowhere");
}

#[test]
fn exec_has_no_time_limit_and_names_a_signal() {
    let source = "fn main() {
        std::thread::sleep(std::time::Duration::from_millis(1200));
        std::process::abort()
    }";
    let workspace = Workspace::sum("rs", source);
    workspace.write("judge.toml", "limits.time = '1ms'");
    workspace.judge(&["exec", "sum"]).exits(134).says("SIGABRT");
    workspace.write("solutions/sum.rs", "fn").judge(&["exec", "sum"]).exits(1).says("not compile");
}

#[test]
fn suspending_exec_suspends_every_process_of_the_program_until_it_is_resumed() {
    for platform in PLATFORMS {
        let workspace = Workspace::scripted("", &[""]);
        let go = workspace.path("go");
        workspace.write("input", format!("child; await {}\n", go.display()));
        let mut command =
            workspace.command(&["exec", "script", "--input", "input", "--no-sandbox"]);
        let judge = command.env("JUDGE_PLATFORM", platform).stdout(Stdio::piped()).spawn().unwrap();
        workspace.await_process("leftover");
        // Ctrl-Z's own signal is discarded where the tests run with no shell above them.
        for (signal, is_suspended) in [(Signal::STOP, true), (Signal::CONT, false)].repeat(2) {
            kill_process(Pid::from_child(&judge), signal).unwrap();
            workspace.await_suspension("leftover", is_suspended);
        }
        workspace.write(go, "");
        assert_eq!(Outcome::from(judge.wait_with_output().unwrap()).exits(0).stdout, "ok\n");
    }
}

#[test]
fn a_packages_solution_gets_the_arguments_of_the_named_case_or_else_of_the_secret_ones() {
    let workspace = Workspace::package(MODERN);
    workspace
        .write("echo/data/secret/test_group.yaml", "args: [usual]")
        .write("echo/data/sample/test_group.yaml", "args: [own]")
        .package_case("sample/1", "", "own\n")
        .write("other.in", "")
        .write("a.sh", "echo \"$@\"");
    for (input, printed) in [("other.in", "usual\n"), ("echo/data/sample/1.in", "own\n")] {
        let outcome = workspace.judge(&["exec", "echo", "--solution", "a.sh", "--input", input]);
        assert_eq!(outcome.exits(0).stdout, printed);
    }
    assert_eq!(workspace.judge(&["exec", "echo", "--solution", "a.sh"]).stdout, "usual\n");
}

#[test]
fn exec_takes_the_input_of_one_case_and_builds_as_a_site_does() {
    let source = r#"fn main() {
        print!("{} {}", cfg!(atcoder), std::io::read_to_string(std::io::stdin()).unwrap())
    }"#;
    let workspace = Workspace::sum("rs", source);
    workspace.case("sum", "big", "7 8\r\n", "15\n");
    assert_eq!(workspace.judge(&["exec", "sum", "--only", "big"]).exits(0).stdout, "false 7 8\n");
    let on_site = workspace.judge(&["exec", "sum", "--only", "1", "--site", "atcoder"]);
    assert_eq!(on_site.exits(0).stdout, "true 1 2\n");
    workspace.judge(&["exec", "sum", "--only", "*"]).exits(2).says("picks 2");
    workspace.judge(&["exec", "sum", "--only", "bug"]).exits(2).says("did you mean `big`");
}
