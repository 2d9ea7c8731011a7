//! Tests `judge shrink`, and what a failing run says about the test that failed.

use crate::support::Workspace;

/// Prints the sum of each pair under a heading, but loses the sign of -4.
const SUMS: &str = r#"read t
i=0
while [ $i -lt $t ] && read a && read b; do
    i=$((i + 1)); s=$((a + b))
    [ $s = -4 ] && s=4
    printf 'Case #%s:\npair\nsum\nis\n%s\n' $i $s
done
"#;

const PAIRS: [(i32, i32); 5] = [(1, 2), (30, 4), (5, 6), (-1, -3), (7, 8)];

fn sums(solution: &str) -> Workspace {
    let workspace = Workspace::for_stress("");
    let input = PAIRS.map(|(a, b)| format!("{a}\r\n{b}\r\n")).concat();
    let answer =
        (1..).zip(PAIRS).map(|(at, (a, b))| format!("Case #{at}:\npair\nsum\nis\n{}\n", a + b));
    workspace.write("problems/sums/problem.toml", "").write("solutions/sums.sh", solution);
    workspace.write("problems/sums/cases/big.in", format!("\u{feff}5\r\n{input}"));
    workspace.write("problems/sums/cases/big.out", Vec::from_iter(answer).concat());
    workspace
}

fn right_sums() -> String {
    SUMS.replace("s=4", "true")
}

#[test]
fn a_failing_run_shows_the_heading_and_the_command_that_finds_the_test() {
    let workspace = sums(SUMS);
    let run = workspace.judge(&["run", "sums", "--compare", "tokens"]);
    run.exits(1).prints("16 │ Case #4:").prints("shrink sums --compare tokens --only big");

    let shrink = workspace.judge(&["shrink", "sums", "--compare", "tokens", "--only", "big"]);
    shrink.exits(1).prints("fails on test 4 of big").prints("lines 8 to 9 of the input");
    shrink.prints("8 │ -1").prints("20 │ -4").prints("20 │ 4").omits("Case #3");
    assert_eq!(workspace.path("problems/sums/cases").read_dir().unwrap().count(), 2);

    let file = shrink.stdout.split("--input ").last().unwrap().trim();
    assert_eq!(workspace.read(file), "1\n-1\n-3\n");
}

#[test]
fn any_file_can_be_the_input_and_its_answer_lies_beside_it() {
    let workspace = sums(SUMS);
    workspace.write("mine.txt", "2\n-2\n-2\n1\n1\n");
    let shrink = || workspace.judge(&["shrink", "sums", "--input", "mine.txt"]);
    shrink().exits(2).says("the input has no answer");
    workspace.write("mine.ans", "Case #1:\npair\nsum\nis\n-4\nCase #2:\npair\nsum\nis\n2\n");
    shrink().exits(1).prints("fails on test 1 of mine.txt");
    workspace.judge(&["shrink", "sums", "--input", "absent"]).exits(2).says("no such file");
    workspace.judge(&["shrink", "sums"]).exits(2).says("--only");
}

#[test]
fn a_case_that_passes_has_nothing_to_shrink() {
    let shrink = sums(&right_sums()).judge(&["shrink", "sums", "--only", "big"]);
    shrink.exits(0).prints("nothing to shrink");
}

#[test]
fn tests_that_depend_on_each_other_are_not_told_apart() {
    let workspace = sums(&SUMS.replace("s=$((a + b))", "s=$((s + a + b))"));
    let shrink = workspace.judge(&["shrink", "sums", "--only", "big"]);
    shrink.exits(1).prints("cannot tell which test fails").omits("fails on test");
}

#[test]
fn with_a_brute_the_input_is_shrunk_and_saved_with_its_answer() {
    let workspace = sums(&SUMS.replace("$s = -4", "$s -gt 19"));
    workspace.write("right.sh", right_sums());
    let flags = ["--only", "big", "--against", "right.sh", "--shrink-unvalidated", "--time", "10m"];
    workspace.judge(&[&["shrink", "sums"], &flags[..]].concat()).exits(1).prints("unvalidated");
    assert_eq!(workspace.read("problems/sums/cases/unvalidated.in"), "1\n16\n4\n");
    assert!(workspace.read("problems/sums/cases/unvalidated.out").ends_with("is\n20\n"));
}

#[test]
fn a_crash_is_shrunk_with_no_brute_and_gets_no_answer() {
    let workspace = Workspace::for_stress("[ $n -lt 40 ] || exit 3");
    std::fs::remove_file(workspace.path("problems/same/brute.sh")).unwrap();
    workspace.write("big.in", "900\n");
    let shrink = || workspace.judge(&["shrink", "same", "--input", "big.in", "--time", "10m"]);
    shrink().exits(1).prints("use --shrink-unvalidated");
    workspace.helper("validator", "read n && [ $n -ge 0 ]");
    shrink().exits(1).prints("RE");
    assert_eq!(workspace.saved_files(), ["stress.in"]);
    assert_eq!(workspace.read("problems/same/cases/stress.in"), "40\n");
}

#[test]
fn a_crash_among_counted_tests_is_traced_to_its_test_with_no_validator() {
    let workspace = sums(&SUMS.replace("s=4", "exit 3"));
    let shrink = workspace.judge(&["shrink", "sums", "--only", "big", "--site", "uva"]);
    shrink.exits(1).prints("fails on test 4 of big").prints("starts on line 8").prints("8 │ -1");
    shrink.prints("debug sums --site uva --input");
    let file = shrink.stdout.split("--input ").last().unwrap().trim();
    assert_eq!(workspace.read(file), "1\n-1\n-3\n7\n8\n");
}

#[test]
fn a_crash_that_needs_the_earlier_tests_is_blamed_on_none() {
    let workspace = sums(&SUMS.replace("[ $s = -4 ] && s=4", "[ $s$i = -44 ] && exit 3"));
    let shrink = workspace.judge(&["shrink", "sums", "--only", "big"]);
    shrink.exits(1).prints("use --shrink-unvalidated").omits("fails on test");
}

#[test]
fn a_line_that_lacks_a_word_is_blamed_although_the_next_lines_supply_it() {
    let workspace = Workspace::for_stress("echo $n; cat");
    workspace.write("big.in", "1\n2\n3\n3\n4\n").write("big.out", "1\n2 3\n3\n3\n4\n");
    let shrink = workspace.judge(&["shrink", "same", "--input", "big.in"]);
    shrink.exits(1).prints("line 2 of the input");
}
