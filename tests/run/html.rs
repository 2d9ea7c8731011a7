//! Tests the file that `--report` writes, with its pictures and excerpts.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::support::{Outcome, Session, Workspace};

const REPORT: [&str; 3] = ["run", "--report", "report.html"];

fn with_pictures(cases: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::echo(cases);
    workspace.write("problems/echo/picture.rs", include_str!("../fixtures/picture.rs"));
    workspace
}

/// Returns the content of each picture's `svg` element, in the order of the page.
fn pictures(page: &str) -> Vec<String> {
    let body = |rest: &str| {
        let svg = BASE64_STANDARD.decode(rest.split_once('"').unwrap().0).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        svg.split_once('>').unwrap().1.trim_end().trim_end_matches("</svg>").to_owned()
    };
    page.split("data:image/svg+xml;base64,").skip(1).map(body).collect()
}

#[test]
fn a_report_replaces_an_earlier_one_and_no_other_file() {
    let workspace = Workspace::echo(&[("a", "a")]);
    let report = |name| workspace.judge(&["run", "--report", name]);
    report("deep/report.html").exits(0).says("the report is in deep/report.html");
    assert!(workspace.read("deep/report.html").contains("<h1>echo is accepted</h1>"));
    workspace.case("echo", "1", "a", "b");
    report("deep/report.html").exits(1);
    assert!(workspace.read("deep/report.html").contains("<h1>echo failed</h1>"));
    assert_eq!(workspace.path("deep").read_dir().unwrap().count(), 1);

    workspace.write("mine.html", "<!doctype html>mine").write("folder.html/file", "");
    std::os::unix::fs::symlink("mine.html", workspace.path("link.html")).unwrap();
    for (name, fault) in [
        ("mine.html", "not an earlier report"),
        ("link.html", "not an earlier report"),
        ("folder.html", "not a regular file"),
        ("mine.html/report.html", "cannot write mine.html/report.html"),
        ("judge.toml", "must end in .html"),
    ] {
        report(name).exits(2).says(fault).omits("WA");
    }
    assert_eq!(workspace.read("mine.html"), "<!doctype html>mine");
}

#[test]
fn a_problem_that_cannot_be_judged_has_its_reason_on_the_page() {
    let workspace = Workspace::sum("rs", "fn main() { missing }");
    workspace.write("problems/broken/problem.toml", "titel = 1");
    workspace.judge(&REPORT).exits(2);
    let page = workspace.read("report.html");
    for text in ["1 of 2 problems failed, and 1 could not be judged", "cannot find value", "titel"]
    {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn a_message_keeps_the_columns_of_what_it_quotes() {
    let workspace = Workspace::echo(&[("a", "a")]);
    let checker = r#"fn main() { eprintln!("a <fault>\n  ^"); std::process::exit(3) }"#;
    workspace.write("problems/echo/checker.rs", checker);
    workspace.judge(&REPORT).exits(2);
    let page = workspace.read("report.html");
    assert!(page.contains(":\n<code>a &#60;fault&#62;\n  ^</code>"));
    assert!(page.contains(r#"<b class="verdict odd">JE</b>"#), "it is not the solution's fault");
    assert!(!page.contains("The picture is left out"));
}

#[test]
fn the_last_line_of_an_excerpt_is_not_called_missing_if_it_may_follow() {
    let (short, long) = ("1\n3\n4\n5\n6\n7\n8\n", "1\n2\n3\n4\n5\n6\n7\n8\n");
    for (output, answer) in [(long, short), (short, long)] {
        let workspace = Workspace::echo(&[(output, answer)]);
        workspace.judge(&REPORT).exits(1);
        let page = workspace.read("report.html");
        assert_eq!(page.matches("<td><samp>5</samp>").count(), 2);
        assert!(!page.contains("<samp>6</samp>"));
        assert_eq!(page.matches("<small>3 more lines").count(), 2);
    }
}

#[test]
fn a_picture_program_that_fails_changes_no_result() {
    let inputs = ["log aside\nfine", "crash", "words", "flood", "write"];
    let workspace =
        with_pictures(&inputs.map(|input| (input, input.trim_start_matches("log aside\n"))));
    let outcome = workspace.json(&REPORT);
    outcome.exits(0).gives("AC AC AC AC AC");
    assert_eq!(outcome.case("1")["stderr"], "");
    let page = workspace.read("report.html");
    assert_eq!(pictures(&page)[0], "fine");
    for text in ["<samp>aside", "cannot draw", "printed no SVG", "wrote more than 1 MiB"] {
        assert!(page.contains(text), "{text}");
    }
    if !outcome.stderr.contains("this system has no") {
        assert_eq!(pictures(&page)[1], "written: false");
    }

    workspace.write("problems/echo/picture.rs", "fn main() { missing }");
    workspace.judge(&["run"]).exits(0).omits("picture");
    workspace.judge(&REPORT).exits(0).says("echo gets no pictures").says("cannot find value");
    workspace.write("problems/echo/picture.py", "");
    workspace.judge(&REPORT).exits(0).says("picture.py");
    assert!(workspace.read("report.html").contains("echo gets no pictures"));
}

#[test]
fn a_picture_program_that_hangs_is_not_asked_again() {
    let workspace = with_pictures(&[("hang", "hang"); 5]);
    workspace.write("problems/echo/problem.toml", "[limits]\nhelper_time = 0.1");
    Outcome::of(workspace.command(&REPORT).arg("-j1")).exits(0);
    assert_eq!(
        workspace.read("report.html").matches("No picture: the picture program was").count(),
        1
    );
}

#[test]
fn pictures_are_capped_in_number_and_size_and_go_to_failures_first() {
    let mut cases = vec![("right", "right"); 250];
    cases.push(("wrong", "right"));
    let workspace = with_pictures(&cases);
    workspace.judge(&REPORT).exits(1);
    let page = workspace.read("report.html");
    let drawn = pictures(&page);
    assert_eq!((drawn.len(), &*drawn[0], &*drawn[1]), (120, "wrong", "right"));
    assert!(page.contains("The details of 50 cases are left out"));
    assert_eq!(page.matches("The picture is left out").count(), 201 - 120);

    for number in 1..=20 {
        workspace.case("echo", &number.to_string(), "large", "large");
    }
    workspace.judge(&REPORT).exits(1);
    let page = workspace.read("report.html");
    assert_eq!(pictures(&page)[0], "wrong");
    assert!(page.len() < 10_000_000, "{}", page.len());
}

#[test]
fn a_case_beyond_the_cap_on_transcripts_says_so() {
    let workspace = Workspace::new();
    workspace
        .write("solutions/guess.rs", include_str!("../fixtures/guess_solution.rs"))
        .write("problems/guess/interactor.rs", include_str!("../fixtures/guess_interactor.rs"));
    for secret in 1..=26 {
        workspace.write(format!("problems/guess/cases/{secret}.in"), format!("{secret} plain"));
    }
    workspace.judge(&REPORT).exits(0);
    let page = workspace.read("report.html");
    let count = |text| page.matches(text).count();
    assert_eq!((count(r#"<table class="talk">"#), count("The transcript is left out")), (24, 2));
}

#[test]
fn excerpts_stop_before_the_page_reaches_ten_megabytes() {
    // Each `<` takes five bytes on the page, so these would need some 16 MB.
    let input = format!("log {0}{0}{0}{0}\n{0}", "<".repeat(4000));
    let workspace = Workspace::echo(&vec![(input.as_str(), "other"); 180]);
    workspace.judge(&REPORT).exits(1);
    let size = fs::metadata(workspace.path("report.html")).unwrap().len();
    assert!((9_000_000..10_000_000).contains(&size), "{size}");
    assert_eq!(workspace.read("report.html").matches(r#"<span class="name">"#).count(), 180);
}

#[test]
fn a_watch_draws_again_when_the_picture_program_is_saved() {
    let workspace = with_pictures(&[("first", "first")]);
    let session = Session::start(workspace.command(&["run", "--watch", "--report", "report.html"]));
    session.until("watching for changes");
    assert_eq!(pictures(&workspace.read("report.html")), ["first"]);
    workspace.write(".draft", r#"fn main() { print!("<svg>second</svg>") }"#);
    fs::rename(workspace.path(".draft"), workspace.path("problems/echo/picture.rs")).unwrap();
    session.until("watching for changes");
    assert_eq!(pictures(&workspace.read("report.html")), ["second"]);
}
