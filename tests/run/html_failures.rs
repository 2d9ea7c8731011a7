//! Tests the way from a long list of failures to one of them, on the page that `--report` writes.

use serde_json::json;

use crate::support::{Browser, ECHO, Workspace, has};

const NAMES: &str = ".case .name";

fn long_input() -> String {
    "é\t<&\"> \u{1}\n".repeat(1000)
}

fn grid(differing: char) -> String {
    let row = ".".repeat(150);
    format!("{}{row}\n{row}{differing}{row}\n", "\n".repeat(123_456))
}

/// Of 200 cases, 127 pass. The failures are spread among them, and many have 198 in their reason.
fn workspace() -> Workspace {
    let case = |number: usize| match number {
        1..=195 if number.is_multiple_of(3) => ("198", "0"),
        1 | 2 | 4 | 5 => ("exit 3", ""),
        _ => ("same", "same"),
    };
    let workspace = Workspace::echo(&Vec::from_iter((1..=196).map(case)));
    let remarks = String::from_iter((1..=40).map(|number| format!("remark {number}\n")));
    let noisy = format!("eprint!({remarks:?}); panic!");
    workspace
        .write("solutions/echo.rs", ECHO.replace("panic!", &noisy))
        .case("echo", "198", "a", "b")
        .case("echo", "two  spaces", long_input(), "other")
        .case("echo", "grid", grid('#'), grid('o'))
        .case("echo", "noisy", "panic\n", "");
    workspace
}

#[test]
fn a_reader_finds_a_failure_and_copies_what_repeats_it() {
    if !has("chromium") {
        return;
    }
    let workspace = workspace();
    workspace.judge(&["run", "--report", "run.html"]).exits(1).prints("127 AC");
    let mut browser = Browser::start();
    for step in [
        the_strip_shows_each_verdicts_share,
        one_filter_shows_all_failures,
        an_exact_name_comes_first_and_is_scrolled_to,
        the_arrow_keys_move_between_cases_and_open_them,
        the_keyboard_copies_the_whole_input_its_path_and_the_command,
        copying_works_where_the_page_is_refused_the_clipboard,
        standard_error_shows_its_end,
        a_grid_keeps_its_rows_and_shows_the_differing_character,
    ] {
        browser.open(&workspace.path("run.html"));
        step(&mut browser);
        assert_eq!(browser.errors_and_requests(), [&json!(null); 0]);
    }
}

/// Returns one side, or the width or the height, of each element that `selector` matches.
fn measure(browser: &mut Browser, selector: &str, side: &str) -> Vec<f64> {
    let all = format!("[...document.querySelectorAll({})]", json!(selector));
    let sides = format!(
        "{all}.filter(it => it.checkVisibility()).map(it => it.getBoundingClientRect().{side})"
    );
    serde_json::from_value(browser.evaluate(&sides)).unwrap()
}

fn the_strip_shows_each_verdicts_share(browser: &mut Browser) {
    let good: f64 = measure(browser, ".strip .good", "width").iter().sum();
    let bad: f64 = measure(browser, ".strip .bad", "width").iter().sum();
    assert!((good / (good + bad) - 127.0 / 200.0).abs() < 0.01, "{good} {bad}");
}

fn one_filter_shows_all_failures(browser: &mut Browser) {
    browser.click("label:has(#failures)");
    assert_eq!(browser.visible("#matches"), ["73 cases match"]);
    assert_eq!(browser.visible(".case .verdict")[..4], ["RE", "RE", "WA", "RE"]);
}

fn an_exact_name_comes_first_and_is_scrolled_to(browser: &mut Browser) {
    browser.evaluate("scrollTo(0, document.body.scrollHeight)");
    browser.press("/198");
    assert_eq!(browser.visible(NAMES)[..3], ["198", "3", "6"]);
    let top = measure(browser, ".case", "top")[0];
    assert!((measure(browser, "search", "bottom")[0]..400.0).contains(&top), "{top}");
    browser.click("h1");
    browser.press("/ ");
    assert_eq!(browser.visible(NAMES)[..3], ["1", "2", "3"]);
}

fn the_arrow_keys_move_between_cases_and_open_them(browser: &mut Browser) {
    browser.press("/↓↓←↓↓↓↑→");
    assert_eq!(browser.visible(":focus .name"), ["3"]);
    assert_eq!(browser.visible(".case[open] .name"), ["3"]);
    browser.press("/198↓↓↓");
    assert_eq!(browser.visible(":focus .name"), ["6"]);
}

/// Presses the button of the filter's best match that has this label, by the keyboard alone.
fn copy(browser: &mut Browser, case: &str, label: &str) -> String {
    browser.press(&format!("/{case}\r"));
    let is_reached = (0..10).any(|_| {
        browser.press("\t");
        browser.evaluate("document.activeElement.ariaLabel") == label
    });
    assert!(is_reached, "{label}");
    browser.evaluate(
        "void (copied = new Promise(done =>
            new MutationObserver(() => done()).observe(document.activeElement, {childList: true})))",
    );
    browser.press("\r");
    browser.evaluate("copied");
    assert_eq!(browser.visible(":focus"), ["Copied"]);
    browser.paste()
}

fn the_keyboard_copies_the_whole_input_its_path_and_the_command(browser: &mut Browser) {
    let command = "judge run echo --only 'two  spaces'";
    assert_eq!(copy(browser, "spaces", "Copy the whole input"), long_input());
    let path = copy(browser, "spaces", "Copy the input's path");
    assert_eq!(path, "problems/echo/cases/two  spaces.in");
    assert_eq!(copy(browser, "spaces", "Copy the command"), command);
    let shown = "document.querySelector('.case[open] dd:last-child code').innerText";
    assert_eq!(browser.evaluate(shown), command);
}

fn copying_works_where_the_page_is_refused_the_clipboard(browser: &mut Browser) {
    browser.evaluate("void (navigator.clipboard.writeText = () => Promise.reject())");
    assert_eq!(copy(browser, "198", "Copy the command"), "judge run echo --only 198");
}

fn standard_error_shows_its_end(browser: &mut Browser) {
    browser.press("/noisy\r");
    let shown = browser.visible(".panel:first-child samp").concat();
    assert!(shown.contains("as asked") && !shown.contains("remark 1\n"), "{shown}");
    browser.press("\t\r");
    assert!(browser.visible(".stderr samp")[0].starts_with("remark 1\n"));
}

fn a_grid_keeps_its_rows_and_shows_the_differing_character(browser: &mut Browser) {
    browser.press("/grid\r");
    browser.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done))))");
    assert_eq!(browser.visible("mark"), ["o", "#"]);
    assert_eq!(browser.visible(".lines .bad th"), ["123458"]);
    assert!(measure(browser, ".lines tr", "height").iter().all(|&height| height < 30.0));
    let [left, right] = ["left", "right"].map(|side| measure(browser, ".lines", side));
    for (side, mark) in measure(browser, "mark", "left").into_iter().enumerate() {
        assert!((left[side]..right[side]).contains(&mark), "{mark}");
    }
}

#[test]
fn a_part_of_an_input_is_never_offered_for_copying() {
    let workspace = Workspace::echo(&[(&"1\n".repeat(600_000), "2")]);
    workspace.judge(&["run", "--report", "run.html"]).exits(1);
    let page = workspace.read("run.html");
    assert!(page.contains("<code>problems/echo/cases/1.in</code>"));
    assert!(!page.contains("Copy the whole input"));
}
