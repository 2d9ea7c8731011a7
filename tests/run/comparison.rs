//! Tests how an output is compared with its answer.

use crate::support::{Workspace, printing};

/// Makes a case for each pair of an output and an answer.
fn outputs(pairs: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::echo(&[]);
    for (number, (output, answer)) in (1..).zip(pairs) {
        workspace.case("echo", &format!("{number}"), printing(output), answer);
    }
    workspace
}

#[test]
fn each_mode_forgives_what_it_says_and_no_more() {
    let workspace = outputs(&[
        ("1\r\n2\r\n", "1\n2\n"),
        ("1\n2\n", "1\r\n2\r\n"),
        ("1 \n2\n", "1\n2\n"),
        ("1\n2", "1\n2\n"),
        ("1\n2\n\n", "1\n2\n"),
        ("1 2\n", "1\n2\n"),
        ("\n1\n", "1\n"),
        ("12\n", "1 2\n"),
        ("yes\n", "YES\n"),
        ("1.0\n", "1\n"),
    ]);
    let lines = "AC AC AC AC AC PE PE WA WA WA";
    workspace.json(&[]).gives(lines);
    workspace.json(&["--compare", "lines"]).gives(lines);
    workspace.json(&["--compare", "exact"]).gives("AC AC PE PE PE PE PE WA WA WA");
    workspace.json(&["--compare", "tokens"]).gives("AC AC AC AC AC AC AC WA WA WA");
    workspace.json(&["--tolerance", "0"]).gives("AC AC AC AC AC AC AC WA WA AC");
}

#[test]
fn a_difference_in_white_space_is_named_and_made_visible() {
    let outcome = outputs(&[("1 \n", "1\n")]).judge(&["--compare", "exact"]);
    outcome.exits(1).prints("only white space differs").prints("+ 1 │ 1·↵");
}

#[test]
fn numbers_are_right_up_to_the_edge_of_the_tolerance() {
    let workspace = outputs(&[
        ("0.300001", "0.3"),
        ("0.3000011", "0.3"),
        ("1000001000000", "1e12"),
        ("-0.0", "0"),
        ("nan", "1"),
        ("inf", "1e308"),
        ("1e999", "1"),
        ("1", "1 1"),
    ]);
    let outcome = workspace.json(&["--tolerance", "1e-6"]);
    outcome.gives("AC WA AC AC WA WA WA WA").prints("the error is 1.100e-6");
}

#[test]
fn stray_bytes_are_compared_as_bytes_and_shown_escaped() {
    let workspace = Workspace::echo(&[]);
    workspace.case("echo", "1", printing(b"a\xff\n"), b"a\xff\n");
    workspace.case("echo", "2", printing(b"a\xff\x1b[2J\n"), b"a\xfe\x1b[2J\n");
    workspace.json(&[]).gives("AC WA");
    workspace.judge(&[]).prints(r"expected `a\xfe\x1b[2J`, got `a\xff\x1b[2J`").omits("\x1b");
}

#[test]
fn a_huge_difference_is_told_briefly() {
    let (wrong, right) = ("0\n".repeat(10_000), format!("0\n{}", "1\n".repeat(9_999)));
    let line = "123456789 ".repeat(1_000_000);
    let workspace =
        Workspace::echo(&[(&wrong, &right), (&format!("{line}1"), &format!("{line}2"))]);
    let (many, long) = (workspace.judge(&["--only", "1"]), workspace.judge(&["--only", "2"]));
    many.prints("line 2, column 1, token 1").prints("9995 more lines of the answer");
    long.prints("line 1, column 10000001, token 1000001: expected `2`, got `1`");
    assert!(many.stdout.len() < 2000 && long.stdout.len() < 2000, "{many}{long}");
}
