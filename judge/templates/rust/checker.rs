//! `checker INPUT OUTPUT ANSWER` judges one output. As an example, it wants the answer's number.

/// Set this to true once `check` fits your problem.
const FINISHED: bool = false;

const WRONG: i32 = 1;
const CHECKER_FAILED: i32 = 3;

/// The output is accepted if this returns.
fn check(_input: &str, output: &str, answer: &str) {
    let expected: i64 = answer.trim().parse().expect("the answer is one number");
    let found = output.trim_matches(|letter: char| letter.is_ascii_whitespace());
    if found != expected.to_string() {
        quit(WRONG, &format!("expected {expected}, found {found:.40}"));
    }
}

fn main() {
    if !FINISHED {
        quit(CHECKER_FAILED, "the checker is still a template: write it, and set FINISHED");
    }
    let file = |index| {
        let path = std::env::args_os().nth(index).expect("usage: checker INPUT OUTPUT ANSWER");
        String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
    };
    check(&file(1), &file(2), &file(3));
}

fn quit(status: i32, reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(status)
}
