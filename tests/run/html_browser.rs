//! Tests the page that `--report` writes, as Chromium shows it.

use serde_json::json;

use crate::support::{Browser, Workspace, has};

const NAMES: &str = ".case .name";
const MARKUP: &str =
    r#"</samp><script>window.ran=1</script><img src="x.png" onerror="window.ran=1">"#;
const ACTIVE_SVG: &str = r#"<script>top.ran=1;console.log(1)</script><image href="x.png"/>"#;

/// `echo` has 60 right cases and some wrong ones, `guess` is interactive, and `able` passes.
fn workspace() -> Workspace {
    let workspace = Workspace::echo(&[("same", "same"); 60]);
    workspace
        .write("problems/echo/picture.rs", include_str!("../fixtures/picture.rs"))
        .case("echo", "differs", "log a remark\none\n10 25 30\n", "one\n10 20 30\n")
        .case("echo", "exits", "exit 3", "")
        .case("echo", "markup <b>&", format!("log {MARKUP}\n{MARKUP}"), "plain")
        .case("echo", "svg", ACTIVE_SVG, "plain")
        .write("solutions/able.rs", crate::support::ECHO)
        .case("able", "only", "a", "a")
        .write("solutions/guess.rs", include_str!("../fixtures/guess_solution.rs"))
        .write("problems/guess/interactor.rs", include_str!("../fixtures/guess_interactor.rs"))
        .write("problems/guess/cases/found.in", "250 plain");
    workspace
}

/// One browser and one page serve every step, since starting them is what takes the time.
#[test]
fn the_page_works_in_a_browser_without_an_error_or_a_request() {
    if !has("chromium") {
        return;
    }
    let workspace = workspace();
    workspace.judge(&["run", "--report", "run.html"]).exits(1);
    let mut browser = Browser::start();
    for step in [
        failures_come_first_and_the_first_is_open,
        the_filter_takes_words_and_verdicts,
        the_keyboard_reaches_a_transcript,
        a_solution_is_one_row_that_opens_to_its_cases,
        markup_stays_text_and_a_picture_stays_an_image,
        a_picture_that_cannot_be_shown_says_why,
        a_phone_needs_no_scrolling_sideways_until_a_picture_is_enlarged,
    ] {
        browser.open(&workspace.path("run.html"));
        step(&mut browser);
        assert_eq!(browser.errors_and_requests(), [&json!(null); 0]);
    }

    workspace.write("problems/able/alternatives/wrong_answer/right.rs", crate::support::ECHO);
    workspace.judge(&["verify", "able", "--report", "verify.html"]).exits(1);
    browser.open(&workspace.path("verify.html"));
    let rows = browser.visible("h3 > *");
    assert_eq!(rows, ["wrong_answer/right.rs", "should get WA or PE", "solutions/able.rs"]);
    assert_eq!(browser.visible(".solution > summary .gauge").len(), 4);
    browser.click(".solution + .solution > summary");
    assert_eq!(browser.visible(NAMES), ["only", "only"]);
    assert!(browser.visible(".facts span")[0].starts_with("2 runs in"));

    show_more_hands_the_keyboard_to_the_first_new_row(&mut browser);

    browser
        .evaluate("new Promise(done => Object.assign(new Image, {onerror: done, src: 'x.png'}))");
    assert!(
        !browser.errors_and_requests().is_empty(),
        "a request should be refused, and noticed here"
    );
}

fn show_more_hands_the_keyboard_to_the_first_new_row(browser: &mut Browser) {
    let workspace = Workspace::echo(&[("same", "same"); 201]);
    workspace.judge(&["run", "--report", "run.html"]).exits(0);
    browser.open(&workspace.path("run.html"));
    // The last is a bare row, since only 200 accepted cases have details.
    for name in ["51", "201"] {
        browser.click(".more");
        assert_eq!(browser.visible(":focus .name"), [name]);
    }
}

fn failures_come_first_and_the_first_is_open(browser: &mut Browser) {
    assert_eq!(browser.visible("h2"), ["echo", "able", "guess"]);
    let names = browser.visible(NAMES);
    assert_eq!(names[..6], ["differs", "exits", "markup <b>&", "svg", "1", "2"]);
    assert_eq!(names.len(), 50);
    assert_eq!(browser.visible(".diff samp"), ["one", "10 20 30", "one", "10 25 30"]);
    assert_eq!(browser.visible("mark"), ["20", "25"]);
    assert_eq!(browser.visible("pre samp"), ["log a remark\none\n10 25 30", "a remark"]);

    browser.click(".more");
    assert_eq!(browser.visible(NAMES).len(), 64);
    browser.click(".case:nth-child(2) summary");
    assert_eq!(browser.visible(".message")[1], "exited with status 3");
}

fn the_filter_takes_words_and_verdicts(browser: &mut Browser) {
    browser.click("label:has([value=WA])");
    assert_eq!(browser.visible(NAMES), ["differs", "markup <b>&", "svg"]);
    assert_eq!(browser.visible("h2, #matches"), ["3 cases match", "echo"]);
    browser.press("/PLAIN sv");
    assert_eq!(browser.visible(NAMES), ["svg"]);
    browser.click("label:has([value=''])");
    browser.press("/echo 60");
    assert_eq!(browser.visible(NAMES), ["60"]);
    browser.click("h1");
    browser.press("/ ");
    assert_eq!(browser.visible(NAMES).len(), 50);
}

fn the_keyboard_reaches_a_transcript(browser: &mut Browser) {
    // Tab moves from the filter to the verdicts, the solution, and its case.
    browser.press("/guess\t\t\t\r");
    assert_eq!(browser.visible(".talk samp"), ["plain", "500", "lower", "250", "correct"]);
    assert_eq!(browser.visible(".talk td:first-child samp"), ["500", "250"]);
}

fn a_solution_is_one_row_that_opens_to_its_cases(browser: &mut Browser) {
    let tallies = browser.visible(".tally small").join("; ").replace('\u{a0}', " ");
    assert_eq!(tallies, "60 AC, 3 WA, 1 RE; 1 AC; 1 AC");
    let titles = "[...document.querySelectorAll('.strip i')].map(it => it.title)";
    assert_eq!(browser.evaluate(titles), json!(["60 AC", "3 WA", "1 RE", "AC only", "AC found"]));
    // Tab moves from the filter past the verdicts. The keys then close `echo`'s solution and open
    // `able`'s.
    browser.press("/\t\t\r\t\r");
    assert_eq!(browser.visible(NAMES), ["only"]);
}

fn markup_stays_text_and_a_picture_stays_an_image(browser: &mut Browser) {
    browser.click(".case:nth-child(3) summary");
    let texts = browser.visible(".case:nth-child(3) samp");
    assert_eq!(texts, ["plain", MARKUP, &format!("log {MARKUP}\n{MARKUP}"), MARKUP]);
    browser.click(".case:nth-child(4) summary");
    let image = "document.querySelector('.case:nth-child(4) img')";
    assert_eq!(browser.evaluate(&format!("{image}.decode().then(() => {image}.naturalWidth)")), 40);
    let state = "[window.ran, document.scripts.length, document.querySelector('svg, [onerror]')]";
    assert_eq!(browser.evaluate(state), json!([null, 1, null]));
}

fn a_picture_that_cannot_be_shown_says_why(browser: &mut Browser) {
    // The picture program puts this case's output into its SVG unescaped.
    browser.click(".case:nth-child(3) summary");
    browser.evaluate("document.querySelector('.case:nth-child(3)').scrollIntoView()");
    let image = "document.querySelector('.case:nth-child(3) img')";
    let failure = format!("new Promise(done => {image}.addEventListener('error', done))");
    browser.evaluate(&format!("{image} && {failure}.then(() => {{}})"));
    assert!(browser.visible(".case .callout")[0].contains("not well formed"));
}

fn a_phone_needs_no_scrolling_sideways_until_a_picture_is_enlarged(browser: &mut Browser) {
    let phone = json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    let parts = "[...document.querySelectorAll('h1, label, .gauge, .panel, figure')]";
    let edge = format!("Math.max(...{parts}.map(it => it.getBoundingClientRect().right))");
    assert!(browser.evaluate(&edge).as_f64().unwrap() <= 360.0);

    browser.click("figure button");
    assert_eq!(browser.evaluate("document.querySelector('figure img').width"), 800);
    assert!(browser.evaluate(&edge).as_f64().unwrap() <= 360.0);
}
