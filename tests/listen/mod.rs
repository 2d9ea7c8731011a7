//! Tests `judge listen`, by sending it what Competitive Companion would.

use std::io::Write;
use std::net::{Ipv6Addr, TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::support::companion::{HEADERS, Listening, post, status};
use crate::support::{Workspace, has};

/// Returns a problem that the solution templates solve, with `changes` in place of its own fields.
fn task(changes: Value) -> Value {
    let mut task = json!({
        "name": "A. Sum", "group": "Codeforces - Round 9", "url": "https://codeforces.com/contest/9/problem/A",
        "interactive": false, "memoryLimit": 512, "timeLimit": 1500, "testType": "single",
        "tests": [{"input": "2\n1 2\n", "output": "3\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "1", "size": 1},
    });
    task.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    task
}

fn settings(workspace: &Workspace, name: &str) -> Value {
    toml::from_str(&workspace.read(format!("problems/{name}/problem.toml"))).unwrap()
}

#[test]
fn a_problem_arrives_in_an_empty_folder_ready_to_judge() {
    let workspace = Workspace::empty();
    let printed = Listening::start(&workspace).send(&task(json!({})));
    assert!(printed.contains("Received A. Sum, with 1 sample: judge run a-sum"), "{printed}");
    let expected = json!({"title": "A. Sum", "url": "https://codeforces.com/contest/9/problem/A",
        "site": "codeforces", "limits": {"time": "1.5s", "memory": "512MiB"}});
    assert_eq!(settings(&workspace, "a-sum"), expected);
    workspace.json(&["run", "a-sum"]).exits(0).gives("AC");
}

#[test]
fn a_contest_gets_a_folder_even_if_its_problems_share_one_url() {
    let workspace = Workspace::new();
    let judge = Listening::start(&workspace);
    for (name, size) in [("A", 2), ("B", 2), ("C", 1)] {
        judge.send(&task(json!({"name": name, "batch": {"id": "2", "size": size}})));
        let name = format!("codeforces-round-9/{}", name.to_lowercase());
        assert_eq!(workspace.read(format!("problems/{name}/cases/sample-1.out")), "3\n");
        assert!(workspace.path(format!("solutions/{name}.rs")).is_file());
    }
}

#[test]
fn receiving_a_problem_again_adds_its_new_samples_and_changes_nothing_else() {
    let workspace = Workspace::new();
    let judge = Listening::start(&workspace);
    judge.send(&task(json!({})));
    std::fs::rename(workspace.path("problems/a-sum"), workspace.path("problems/moved")).unwrap();
    workspace
        .write("solutions/moved.py", "mine")
        .write("problems/moved/cases/sample-1.out", "mended");
    let before = settings(&workspace, "moved");

    let tests =
        json!([{"input": "1\n5\n", "output": "5\n"}, {"input": "2\r\n1 2", "output": "3\n"}]);
    let printed = judge.send(&task(json!({"tests": tests, "timeLimit": 9000})));
    assert!(printed.contains("again, with 1 new sample"), "{printed}");
    assert_eq!(printed.matches("created").count(), 2, "{printed}");
    assert_eq!(workspace.read("problems/moved/cases/sample-2.in"), "1\n5\n");
    assert_eq!(workspace.read("problems/moved/cases/sample-1.out"), "mended");
    assert_eq!(workspace.read("solutions/moved.py"), "mine");
    assert_eq!(settings(&workspace, "moved"), before);
}

#[test]
fn any_title_gives_a_safe_name_of_its_own_and_stays_text() {
    let workspace = Workspace::new();
    let judge = Listening::start(&workspace);
    let titles = [
        ("../../up", "up"),
        ("/up/", "up-2"),
        ("?!", "problem"),
        ("", "problem-2"),
        ("Cases", "cases-2"),
        ("\"\nsolution = \"x\\\u{7f}\u{1b}[2J", "solution-x-2j"),
    ];
    for (title, name) in titles {
        assert!(!judge.send(&task(json!({"name": title}))).contains('\u{1b}'));
        assert_eq!(settings(&workspace, name)["title"], title);
    }
    judge.send(&task(json!({"name": "?!", "url": "https://example.test/other"})));
    assert_eq!(settings(&workspace, "problem-3")["title"], "?!");
}

#[test]
fn the_host_decides_the_site_and_a_limit_that_is_not_real_is_left_out() {
    let workspace = Workspace::new();
    workspace.write("judge.toml", "sites.club.hosts = ['club.kattis.com']");
    let judge = Listening::start(&workspace);
    for (name, url, site) in [
        ("a", "https://open.kattis.com/problems/a", json!("kattis")),
        ("b", "https://CLUB.kattis.com:8/b", json!("club")),
        ("c", "https://notkattis.com/?from=.cses.fi", json!(null)),
        ("d", "https://onlinejudge.org/index.php?problem=1", json!("uva")),
    ] {
        judge.send(&task(json!({"name": name, "url": url, "memoryLimit": 32})));
        assert_eq!(settings(&workspace, name)["site"], site);
    }
    assert_eq!(settings(&workspace, "d")["limits"], json!({"time": "1.5s"}));
    let pdf = "https://onlinejudge.org/external/1/100.pdf";
    judge.send(&task(json!({"name": "e", "url": pdf, "timeLimit": 1000, "memoryLimit": 1024})));
    assert_eq!(settings(&workspace, "e")["limits"], json!(null));
    assert!(
        judge
            .send(&task(json!({"timeLimit": 0, "memoryLimit": null})))
            .contains("time limit of 0s")
    );
    assert_eq!(settings(&workspace, "a-sum")["limits"], json!(null));
}

#[test]
fn what_needs_the_users_eye_gets_a_word() {
    let workspace = Workspace::new();
    let judge = Listening::start(&workspace);
    for (changes, words) in [
        (
            json!({"name": "a", "tests": [{"input": "1", "output": "a &lt; b"}]}),
            "sample-1.out seems to hold HTML",
        ),
        (
            json!({"name": "no-break", "tests": [{"input": "1\u{a0}2", "output": "3"}]}),
            "sample-1.in seems to hold HTML (`&nbsp;`)",
        ),
        (json!({"name": "b", "tests": []}), "no samples"),
        (json!({"name": "c", "interactive": true}), "their answers are left out"),
        (json!({"name": "d", "input": {"type": "file", "fileName": "../\");"}}), "cannot be used"),
    ] {
        let printed = judge.send(&task(changes));
        assert!(printed.contains(words), "{printed}");
    }
    assert_eq!(workspace.read("solutions/d.rs"), workspace.read("solutions/a.rs"));
}

#[test]
fn each_template_reads_and_writes_the_files_that_a_problem_names() {
    let workspace = Workspace::new();
    let judge = Listening::start(&workspace);
    let languages = [
        ("rust", None),
        ("c", Some("gcc")),
        ("cpp", Some("g++")),
        ("java", Some("javac")),
        ("python", Some("python3")),
    ];
    for (name, _) in languages.into_iter().filter(|(_, tool)| tool.is_none_or(has)) {
        workspace.write("judge.toml", format!("language = '{name}'"));
        judge.send(&task(json!({"name": name, "timeLimit": 20000,
            "input": {"type": "file", "fileName": "a.in"}, "output": {"type": "file", "fileName": "a.out"}})));
        assert_eq!(
            settings(&workspace, name)["io"],
            json!({"input_file": "a.in", "output_file": "a.out"})
        );
        workspace.json(&["run", name]).exits(0).gives("AC");
    }
}

#[test]
fn bad_requests_are_refused_and_a_stalled_one_delays_nobody() {
    let workspace = Workspace::empty();
    let judge = Listening::start(&workspace);
    let (body, json) = (task(json!({})).to_string(), "Content-Type: application/json\r\n");
    let mut stalled = judge.connect();
    stalled.write_all(&post(HEADERS, &body).as_bytes()[..200]).unwrap();
    for (request, expected) in [
        (post(&format!("{json}Origin: https://example.test\r\n"), &body), 403),
        (post(&format!("{json}origin: null\r\nCookie: secret\r\n"), &body), 403),
        (post("Content-Type: text/plain\r\nCookie: secret\r\n", &body), 415),
        (post("", &body), 415),
        (post(json, &" ".repeat(17 << 20)), 413),
        (post(&format!("{json}Cookie: {}\r\n", "secret".repeat(50_000)), &body), 431),
        (post(json, &body[..50]), 400),
        (post(json, &"[".repeat(100_000)), 400),
        (post(json, "{}"), 400),
        (format!("POST / HTTP/1.1\r\n{json}\r\n"), 411),
        ("GET / HTTP/1.1\r\n\r\n".into(), 405),
        ("\u{16}\u{3}\u{1}\r\n\r\n".into(), 400),
    ] {
        assert_eq!(status(judge.connect(), &request), expected, "{request:.200}");
        assert!(!judge.session.until("refused a request").contains("secret"));
    }
    assert_eq!(workspace.root.read_dir().unwrap().count(), 0);
    let firefox =
        "content-type: Application/JSON; charset=utf-8\r\norigin: moz-extension://abc\r\n";
    assert_eq!(status(judge.connect(), &post(firefox, &body)), 200);
    judge.session.until("Received");
}

#[test]
fn a_problem_that_cannot_be_written_does_not_end_the_listening() {
    let workspace = Workspace::new();
    let judge = Listening::start(&workspace);
    workspace.write("judge.toml", "language = ");
    assert_eq!(status(judge.connect(), &post(HEADERS, &task(json!({})).to_string())), 200);
    judge.session.until("cannot import `A. Sum`");
    workspace.write("judge.toml", "");
    judge.send(&task(json!({})));
}

#[test]
fn both_loopback_addresses_are_served_and_a_second_judge_is_told_so() {
    let workspace = Workspace::new();
    let judge = Listening::start(&workspace);
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        let stream = TcpStream::connect((Ipv6Addr::LOCALHOST, judge.port)).unwrap();
        assert_eq!(status(stream, &post(HEADERS, &task(json!({})).to_string())), 200);
    }
    workspace.judge(&["listen", "--port", &judge.port.to_string()]).exits(2).says("is in use");
}
