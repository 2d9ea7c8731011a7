//! Holds the commands of version 1 that keep running, and so do not fit in a transcript.

use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::release::Release;
use crate::support::companion::{HEADERS, Listening, post, status};
use crate::support::{Session, Workspace};

/// Makes a copy of version 1's files, in which commands start in `folder`.
fn version_1(folder: &str) -> Workspace {
    let mut workspace = Release::version(1).workspace();
    workspace.root.push(folder);
    workspace
}

/// Returns what the browser sent to the release for `written/problems/a-two-sum`.
fn two_sum(workspace: &Workspace) -> Value {
    serde_json::from_str(&workspace.read("../inputs/companion.json")).unwrap()
}

#[test]
fn listen_adds_new_samples_to_a_problem_that_the_release_received() {
    let workspace = version_1("written");
    let settings = workspace.read("problems/a-two-sum/problem.toml");
    let mut task = two_sum(&workspace);
    task["tests"].as_array_mut().unwrap().push(json!({"input": "1\n9\n", "output": "9\n"}));
    Listening::start(&workspace).send(&task);
    assert_eq!(workspace.read("problems/a-two-sum/cases/sample-2.in"), "1\n9\n");
    assert_eq!(workspace.read("problems/a-two-sum/problem.toml"), settings);
}

#[test]
fn listen_tells_problems_at_one_url_apart_by_their_stored_titles() {
    let workspace = version_1("written");
    let mut task = two_sum(&workspace);
    task["name"] = json!("Another");
    Listening::start(&workspace).send(&task);
    assert!(workspace.path("problems/another/problem.toml").exists());
}

#[test]
fn listen_keeps_its_paths_and_follows_a_sites_hosts_and_memory_key() {
    let workspace = version_1("workspace");
    let mut task = two_sum(&workspace);
    task["url"] = json!("https://www.school.example/two-sum");
    Listening::start(&workspace).send(&task);
    assert_eq!(workspace.read("problems/a-two-sum/cases/sample-1.out"), "3\n");
    assert!(workspace.path("solutions/a_two_sum.sh").exists());
    // The time is the one that was sent, and the memory is the site's.
    let outcome = workspace.json(&["run", "a-two-sum"]);
    outcome.has_limit("time_ms", 4500).has_limit("memory_kib", 300 << 10);
}

#[test]
fn listen_refuses_with_the_same_http_statuses() {
    let workspace = version_1("workspace");
    let listening = Listening::start(&workspace);
    let from_a_page = "Content-Type: application/json\r\nOrigin: https://page.example\r\n";
    for (request, expected) in [
        (post(HEADERS, "{}"), 400),
        (post(from_a_page, ""), 403),
        ("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".to_owned(), 405),
        (format!("POST / HTTP/1.1\r\nHost: localhost\r\n{HEADERS}\r\n"), 411),
        (post("Content-Type: text/plain\r\n", ""), 415),
    ] {
        assert_eq!(status(listening.connect(), &request), expected, "{request}");
    }
}

#[test]
fn watch_judges_again_after_a_save() {
    let workspace = version_1("workspace");
    let session = Session::start(workspace.command(&["run", "sum", "--watch"]));
    session.until("AC");
    workspace.write("solutions/sum.sh", "echo 0\n");
    session.until("WA");
}

#[test]
fn stress_exits_with_130_if_interrupted_before_it_finds_anything() {
    let workspace = version_1("workspace");
    let started = workspace.path("started");
    workspace.write("announce.sh", format!("touch {started:?}; echo 1 2\n"));
    let arguments =
        ["stress", "sum", "--generator", "announce.sh", "--no-sandbox", "--time", "120"];
    let mut session = Session::start(workspace.command(&arguments));
    let deadline = Instant::now() + Duration::from_secs(60);
    while !started.exists() {
        assert!(Instant::now() < deadline, "the generator never ran");
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&session.child), Signal::INT).unwrap();
    assert_eq!(session.child.wait().unwrap().code(), Some(130));
}
