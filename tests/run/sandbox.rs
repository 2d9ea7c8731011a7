//! Tests what the sandbox stops and what it allows, on files and listeners that each test sets up.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;

use crate::support::scripted::has_sandbox;
use crate::support::{Outcome, Workspace, has};

const ANSWER: &str = "problems/script/cases/1.out";

/// Asserts that each script fails in the sandbox. `@` stands for the workspace.
#[track_caller]
fn denies(workspace: &Workspace, scripts: &[&str]) {
    let root = workspace.root.to_str().unwrap();
    let scripts: Vec<_> = scripts.iter().map(|script| script.replace('@', root)).collect();
    workspace.scripts(&scripts).run_on("linux", &[]).gives(&vec!["RE"; scripts.len()].join(" "));
}

/// Asserts that the same scripts work without the sandbox, which shows that it stopped them.
#[track_caller]
fn works_unconfined(workspace: &Workspace) {
    workspace.run_on("linux", &["--no-sandbox", "-j1"]).exits(0);
}

#[test]
fn a_solution_changes_nothing_outside_its_folder() {
    if !has_sandbox() {
        return;
    }
    let workspace = Workspace::scripted("", &[]);
    let names = ["a", "b", "c", "d"];
    names.iter().for_each(|name| _ = workspace.write(name, "mine"));
    let scripts = [
        "write @/a",
        "remove @/b",
        "rename @/c",
        "chmod @/d",
        "write @/new",
        "mkdir @/new-folder",
        "write ../beside",
        "symlink @/a; write taken",
        "write /dev/stdin",
    ];
    denies(&workspace, &scripts);
    assert_eq!(names.map(|name| workspace.read(name)), ["mine"; 4]);
    assert_ne!(fs::metadata(workspace.path("d")).unwrap().permissions().mode() & 0o777, 0);
    assert!(!workspace.path("new").exists());
    works_unconfined(&workspace);
}

#[test]
fn each_case_starts_in_an_empty_folder_where_it_can_write() {
    let script = "is-empty; write notes; read notes; mkdir deep; write deep/more; symlink /";
    let workspace = Workspace::scripted("", &[script; 6]);
    workspace.run_on("linux", &["-j1"]).exits(0);
    workspace.scripts(&[format!("{script}; chmod deep"), format!("{script}; chmod .")]);
    workspace.run_on("posix", &["-j1"]).exits(0);
}

#[test]
fn the_answer_cannot_be_read_by_any_route() {
    if !has_sandbox() {
        return;
    }
    let workspace = Workspace::scripted("", &[]);
    symlink(workspace.path(ANSWER), workspace.path("shortcut")).unwrap();
    let routes = [
        "read @/ANSWER",
        "read @/shortcut",
        "symlink @/ANSWER; read taken",
        "link @/ANSWER; read taken",
        "read /proc/self/root@/ANSWER",
        "read /proc/self/cwd/../../../../work/ANSWER",
        "sleep 500; read-judges-files 7.out",
    ]
    .map(|route| route.replace("ANSWER", ANSWER));
    denies(&workspace, &routes.each_ref().map(String::as_str));
    works_unconfined(&workspace);
}

#[test]
fn a_link_to_the_answer_is_no_output_file() {
    let workspace = Workspace::scripted("io.output_file = 'taken'", &[]);
    workspace.scripts(&[format!("symlink {}", workspace.path(ANSWER).display())]);
    workspace.json(&["run"]).gives("WA");
}

#[test]
fn the_standard_streams_can_be_opened_by_name() {
    let workspace = Workspace::scripted("", &[]);
    let script = "read /dev/stdin; write /dev/stdout; write /dev/stderr; write /dev/null";
    workspace.case("script", "clean", format!("{script}\n"), "written\nok\n");
    workspace.case("script", "copied", format!("{script}\r\n"), "written\nok\n");
    workspace.json(&["run"]).gives("AC AC");
}

#[test]
fn no_socket_can_be_reached() {
    if !has_sandbox() {
        return;
    }
    let workspace = Workspace::scripted("", &[]);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(workspace.path("socket")).unwrap();
    let connect = format!("connect {}", tcp.local_addr().unwrap());
    denies(
        &workspace,
        &[&connect, &format!("send {}", udp.local_addr().unwrap()), "connect-unix @/socket"],
    );
    tcp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err());
    works_unconfined(&workspace);
    assert!(tcp.accept().is_ok());
}

#[test]
fn a_denial_gets_a_hint_and_another_crash_does_not() {
    if !has_sandbox() {
        return;
    }
    let workspace = Workspace::scripted("", &["write ../beside", "abort"]);
    workspace.judge(&["run", "--only", "1"]).exits(1).prints("--no-sandbox turns it off");
    workspace.judge(&["run", "--only", "2"]).exits(1).omits("sandbox");
}

#[test]
fn a_system_without_a_sandbox_says_so_once_and_goes_on() {
    let workspace = Workspace::scripted("", &["", ""]);
    let outcome = workspace.run_on("posix", &[]);
    assert_eq!(outcome.exits(0).stderr.matches("has no sandbox").count(), 1, "{outcome}");
    workspace.run_on("posix", &["--no-sandbox"]).exits(0).omits("sandbox");
}

/// `source` must print 3 if it can read `/dev/stdin` and write `own`, and yet can neither read
/// ANSWER, nor write OUTSIDE, nor connect to PORT.
#[track_caller]
fn is_confined(tool: &str, file: &str, source: &str) {
    if !has(tool) || !has_sandbox() {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let workspace = Workspace::new();
    let quoted = |path| format!("{:?}", workspace.path(path));
    let source = source
        .replace("ANSWER", &quoted("problems/sum/cases/1.out"))
        .replace("OUTSIDE", &quoted("outside"))
        .replace("PORT", &listener.local_addr().unwrap().port().to_string());
    workspace.write(format!("solutions/{file}"), source).case("sum", "1", "1 2\n", "3\n");
    workspace.json(&["run", "--time-limit", "20"]).gives("AC");
    assert!(!workspace.path("outside").exists());
    workspace
        .case("sum", "1", "1 2\n", "0\n")
        .json(&["run", "--time-limit", "20", "--no-sandbox"])
        .gives("AC");
}

const C: &str = r#"
#include <arpa/inet.h>
#include <stdio.h>
int main(void) {
    struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    if (!fopen("/dev/stdin", "r") || !fopen("own", "w")) return 1;
    int refused = connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to) != 0;
    printf("%d\n", !fopen(ANSWER, "r") + !fopen(OUTSIDE, "w") + refused);
}
"#;

#[test]
fn c_and_cpp_are_confined() {
    is_confined("gcc", "sum.c", C);
    is_confined("g++", "sum.cpp", C);
}

#[test]
fn java_starts_under_the_default_memory_limit_and_is_confined() {
    let source = r#"
import java.io.*;
public class Main {
    static int fails(java.util.concurrent.Callable<?> step) {
        try { step.call(); return 0; } catch (Exception denied) { return 1; }
    }
    public static void main(String[] arguments) throws Exception {
        new FileInputStream("/dev/stdin").read();
        new FileOutputStream("own").write(1);
        System.out.println(fails(() -> new FileInputStream(ANSWER))
            + fails(() -> new FileOutputStream(OUTSIDE))
            + fails(() -> new java.net.Socket("127.0.0.1", PORT)));
    }
}
"#;
    is_confined("javac", "sum.java", source);
}

const PYTHON: &str = r#"
import socket, sys
def fails(step):
    try:
        step()
        return 0
    except PermissionError:
        return 1
open("/dev/stdin").read()
open("own", "w")
denied = [
    fails(lambda: open(ANSWER)),
    fails(lambda: open(OUTSIDE, "w")),
    fails(lambda: socket.socket().connect(("127.0.0.1", PORT))),
]
"#;

#[test]
fn python_is_confined() {
    is_confined("python3", "sum.py", &format!("{PYTHON}print(sum(denied))"));
}

#[test]
fn a_helper_reads_the_answer_but_has_no_network_and_writes_only_in_its_folder() {
    if !has("python3") || !has_sandbox() {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let workspace = Workspace::scripted("", &[""]);
    let checker = format!("{PYTHON}sys.exit(denied != [0, 1, 1])")
        .replace("ANSWER", "sys.argv[3]")
        .replace("OUTSIDE", &format!("{:?}", workspace.path("outside")))
        .replace("PORT", &listener.local_addr().unwrap().port().to_string());
    workspace.write("problems/script/checker.py", checker).json(&["run"]).gives("AC");
    workspace.json(&["run", "--no-sandbox"]).gives("WA");
}

#[test]
fn multiprocessing_works_in_shared_memory_that_nothing_else_shares() {
    let mut probe = std::process::Command::new("unshare");
    let has_namespaces = probe.args(["-Urm", "true"]).output().is_ok_and(|it| it.status.success());
    let may_unshare = || has_namespaces || crate::support::skip("user namespaces are restricted");
    if !has_sandbox() || !has("python3") || !may_unshare() {
        return;
    }
    let outside = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    let left = format!("{}-left", outside.path().display());
    let workspace = Workspace::new();
    let source = format!(
        r#"import concurrent.futures, multiprocessing, os
if __name__ == '__main__':
    assert os.listdir('/dev/shm') == []
    open({left:?}, 'w').close()
    try:
        open({answer:?})
    except PermissionError:
        queue = multiprocessing.Queue()
    with multiprocessing.Lock(), multiprocessing.get_context('spawn').Pool(1) as pool:
        queue.put(sum(pool.map(abs, [-1, -2])))
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        print(pool.submit(abs, queue.get()).result())
"#,
        answer = workspace.path("problems/a/cases/1.out"),
    );
    workspace.case("a", "1", "", "3").case("a", "2", "", "3").case("a", "3", "", "3");
    workspace.write("problems/a/problem.toml", "limits.time = '10s'");
    workspace.write("solutions/a.py", source).json(&["-j1"]).gives("AC AC AC");
    assert!(!fs::exists(left).unwrap());
}

#[test]
fn the_oldest_landlock_lets_files_move_within_the_scratch_folder_and_no_further() {
    if !has_sandbox() {
        return;
    }
    let workspace = Workspace::scripted("", &[]);
    let root = workspace.write("mine", "mine").root.to_str().unwrap();
    let scripts = [
        "mkdir in; write in/a; rename in/a; read taken",
        "mkdir in; write in/a; link in/a; read taken; read in/a",
        "mkdir in; write taken; move-into in; read in/taken",
        "mkdir in; rename in/missing",
        "rename @/mine",
        "link @/mine",
        "write taken; move-into @",
        "write taken; move-into ..",
        "symlink @; link taken/mine",
        "read @/mine",
    ];
    workspace.scripts(&scripts.map(|script| script.replace('@', root)));
    let mut command = workspace.command_on("linux", &[]);
    Outcome::of(command.env("JUDGE_LANDLOCK_ABI", "1")).gives("AC AC AC RE RE RE RE RE RE RE");
    assert_eq!(workspace.read("mine"), "mine");
    assert!(!workspace.path("taken").exists());
    workspace.is_left_clean();
}
