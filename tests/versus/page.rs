//! Tests the page of a comparison, as Chromium shows it.

use super::{scored, versus};
use crate::support::{Browser, has};

#[test]
fn the_page_plots_each_round_on_its_side_of_zero_and_keeps_names_as_text() {
    if !has("chromium") {
        return;
    }
    let workspace = scored("max");
    let name = "<img>&\"'.sh";
    workspace.write(name, "read n; case $n in 2) exit 1;; 3) echo 1;; *) echo $((3 * n));; esac");
    versus(&workspace, &format!("p once.sh {name} --runs 60 --report page.html")).exits(0);

    let mut browser = Browser::start();
    browser.open(&workspace.path("page.html"));
    assert_eq!(browser.visible("h1"), [format!("{name} is better")]);
    let zero = "document.querySelector('.zero').getBBox().y";
    let dots = "[...document.querySelectorAll('circle, .cross')]";
    let below = format!("{dots}.filter(it => it.getBBox().y > {zero}).map(it => it.textContent)");
    assert_eq!(browser.evaluate(&below), serde_json::json!(["seed 2: -100.0%", "seed 3: -66.7%"]));
    assert_eq!(browser.evaluate(&format!("{dots}.length")), 60);
    assert_eq!(browser.evaluate("document.images.length"), 0);
    assert!(browser.errors_and_requests().is_empty());
}
