//! Tests each outcome of a checker in testlib's protocol.

use crate::support::{Workspace, has, printing};

/// This checker does what the solution's output says.
const CHECKER: &str = r#"
fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    eprintln!("told {}", output.trim());
    match output.trim() {
        "abort" => std::process::abort(),
        "hang" => std::thread::sleep(std::time::Duration::from_secs(600)),
        "thread" => drop(std::thread::spawn(|| panic!()).join()),
        status => std::process::exit(status.parse().unwrap()),
    }
}"#;

fn checked(outputs: &[&str], file: &str, checker: &str) -> Workspace {
    let workspace = Workspace::echo(&Vec::from_iter(outputs.iter().map(|output| (*output, "-"))));
    workspace.write(format!("problems/echo/{file}"), checker);
    workspace
}

#[test]
fn the_checkers_status_is_the_verdict_and_its_words_the_reason() {
    let workspace = checked(&["0", "1", "2", "4", "8", "7"], "checker.rs", CHECKER);
    let outcome = workspace.json(&[]);
    outcome.exits(1).gives("AC WA PE PE PE WA");
    assert_eq!(outcome.case("2")["message"], "told 1");
    assert_eq!(outcome.case("6")["message"], "partial credit: told 7");
    workspace.judge(&["--only", "1", "--compare", "exact"]).exits(0).says("has a checker");
}

/// This checker exits with the first word of the output, and says the rest.
const SAYING: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let (status, words) = output.split_once(' ').unwrap();
    eprint!("{words}");
    std::process::exit(status.parse().unwrap())
}"#;

#[test]
fn testlibs_partial_credit_is_wa_with_its_points_whatever_status_it_takes() {
    let endings = [
        "0 partially correct (0) none",
        "1 partially correct (1) some",
        "2 partially correct (2) some",
        "3 partially correct (3) some",
        "40 partially correct (40) some",
        "0 partially correct (256) wraps round",
        "50 partially correct (0) for TESTSYS",
        "0 debugging\npartially correct (0) after a line",
        "0 n=5partially correct (0) within a line",
        "7 points 0.5 half",
    ];
    let outcome = checked(&endings, "checker.rs", SAYING).json(&[]);
    outcome.exits(1).gives("WA WA WA WA WA WA WA WA WA WA");
    assert_eq!(outcome.case("5")["message"], "partial credit: partially correct (40) some");
    assert_eq!(outcome.case("10")["message"], "partial credit: points 0.5 half");
}

#[test]
fn a_message_that_only_quotes_partial_credit_keeps_its_verdict() {
    let endings = [
        "0 ok found partially correct (0)",
        "2 wrong output format partially correct (2)",
        "3 FAIL partially correct (3)",
        "0 not partially correct (at all)",
    ];
    checked(&endings, "checker.rs", SAYING).json(&[]).gives("AC PE JE AC");
}

#[test]
fn the_statuses_of_testlibs_other_builds_count_only_with_its_words() {
    let endings = [
        "5 wrong answer x",
        "6 FAIL x",
        "172 ok x",
        "171 wrong answer x",
        "170 wrong output format x",
        "172 x",
        "5 x",
    ];
    checked(&endings, "checker.rs", SAYING).json(&[]).gives("WA JE AC WA PE JE JE");
}

#[test]
fn a_checker_that_fails_crashes_or_hangs_is_je_with_its_message() {
    let outputs = ["3", "42", "nonsense", "abort", "thread", "hang"];
    let workspace = checked(&outputs, "checker.rs", CHECKER);
    let outcome =
        workspace.write("problems/echo/problem.toml", "limits.helper_time = 0.2").json(&[]);
    outcome.exits(2).gives("JE JE JE JE JE JE").prints("the checker problems/echo/checker.rs");
    for output in outputs {
        outcome.prints(&format!("told {output}"));
    }
}

#[test]
fn a_checker_gets_the_three_files_clean_and_an_empty_answer_if_it_needs_none() {
    let checker = r#"fn main() {
        let files = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap());
        eprint!("{:?}", files.collect::<Vec<_>>());
    }"#;
    let workspace = checked(&[], "checker.rs", checker);
    workspace.case("echo", "1", format!("\u{feff}{}\r\n", printing("a\r\n")), "\u{feff}b\r\nc");
    let outcome = workspace.write("problems/echo/cases/2.in", "d").json(&[]);
    let files = r#"["hex 610d0a\n", "a\n", "b\nc\n"]"#;
    assert_eq!(outcome.gives("AC UNCHECKED").case("1")["message"], files);
    workspace.write("problems/echo/problem.toml", "checker.needs_answer = false");
    assert_eq!(workspace.json(&[]).gives("AC AC").case("2")["message"], r#"["d\n", "d\n", ""]"#);
}

#[test]
fn a_checker_that_does_not_compile_is_the_judges_trouble() {
    let outcome = checked(&["-"], "checker.rs", "fn").judge(&[]);
    outcome.exits(2).says("problems/echo/checker.rs: it does not compile");
}

#[test]
fn an_uncaught_python_exception_is_je_in_any_thread() {
    if !has("python3") {
        return;
    }
    let checker = "import sys, threading\nexec(open(sys.argv[2]).read())";
    let outputs =
        ["pass", "sys.exit('no')", "1 / 0", "threading.Thread(target=lambda: 1 / 0).start()"];
    checked(&outputs, "checker.py", checker).json(&[]).exits(2).gives("AC WA JE JE");
}

#[test]
fn an_uncaught_java_exception_is_je_and_a_reason_that_says_error_is_not() {
    if !has("javac") {
        return;
    }
    let checker = r#"import java.nio.file.*;
    public class Checker {
        public static void main(String[] files) throws Exception {
            String output = Files.readAllLines(Paths.get(files[1])).get(0);
            System.err.println("Error: 0.001");
            if (output.equals("thread")) new Thread(() -> Integer.parseInt(output)).start();
            else System.exit(Integer.parseInt(output));
        }
    }"#;
    checked(&["0", "1", "x", "thread"], "Checker.java", checker).json(&[]).gives("AC WA JE JE");
}
