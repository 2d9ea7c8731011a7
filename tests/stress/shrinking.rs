//! Tests how a failing input is made smaller, and when it is not.

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Session, Workspace};

const TWO_HUNDRED_NUMBERS: &str = r#"
fn main() {
    let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let (highest, mut state) = (900 - (seed % 11 * 100) as i64, seed);
    let numbers = (0..200).map(|_| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (highest - (state >> 33) as i64 % 500).to_string()
    });
    println!("200\n{}", numbers.collect::<Vec<_>>().join(" "));
}
"#;

const COUNTED_ARRAY: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (count, numbers) = text.strip_suffix('\n').unwrap().split_once('\n').unwrap();
    let numbers: Vec<i64> = numbers.split(' ').map(|word| word.parse().unwrap()).collect();
    assert!(count.parse() == Ok(numbers.len()) && numbers.iter().all(|number| number.abs() <= 1000));
}
"#;

fn maximum_subarray(at_least: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let (mut best, mut ending) = ({at_least}, 0);
            for word in text.split_whitespace().skip(1) {{
                ending = word.parse::<i64>().unwrap() + ending.max(0);
                best = ending.max(best);
            }}
            println!(\"{{best}}\");
        }}"
    )
}

#[test]
fn a_maximum_subarray_that_is_wrong_for_negative_numbers_shrinks_to_one_number() {
    let workspace = Workspace::new();
    workspace.write("solutions/best.rs", maximum_subarray("0"));
    workspace.write("problems/best/brute.rs", maximum_subarray("i64::MIN"));
    workspace.write("problems/best/generator.rs", TWO_HUNDRED_NUMBERS);
    workspace.write("problems/best/problem.toml", "");
    let stress = |flags: &[&str]| {
        workspace.judge(&[&["stress", "best", "--seed", "0", "--time", "10m"], flags].concat())
    };
    let case = |file: &str| workspace.read(format!("problems/best/cases/{file}"));

    let outcome = stress(&[]);
    outcome.exits(1).prints("there is no validator").omits("may not allow");
    assert_eq!(case("stress.in").split_whitespace().count(), 201);

    stress(&["--shrink-unvalidated"]).exits(1).prints("unvalidated: the problem may not allow");
    assert_eq!(case("unvalidated.in"), "1\n-1\n");

    std::fs::remove_dir_all(workspace.path("problems/best/cases")).unwrap();
    workspace.write("problems/best/validator.rs", COUNTED_ARRAY);
    stress(&[]).exits(1).prints("201 tokens").prints("shrunk to 2 tokens").omits("validat");
    assert_eq!([case("stress.in"), case("stress.out")], ["1\n-1\n", "-1\n"]);
}

#[test]
fn without_a_validator_a_smaller_size_is_looked_for() {
    // The search comes to this seed at a large size.
    let workspace = Workspace::for_stress("case $n in 3*) ;; *) echo $n;; esac");
    workspace.helper("generator", "printf '%s%0*d\\n' $1 $2 0");
    workspace.stress("--seed 1 --runs 3").exits(1).prints("found seed 3, size 100");
    assert_eq!(workspace.read("problems/same/cases/stress.in"), "30\n");
}

#[test]
fn shrinking_keeps_the_verdict_and_keeps_to_what_is_valid() {
    let workspace = Workspace::for_stress("[ $n -lt 50 ] && exit 1; echo 0");
    workspace.helper("generator", "echo 900").helper("validator", "read n && [ $n -ge 0 ]");
    workspace.stress("--time 10m").exits(1).prints("WA  same").prints("input 50\n");
    workspace.helper("validator", "read n && [ $n -ge 77 ]");
    workspace.stress("--time 10m").exits(1).prints("input 77\n");
}

#[test]
fn a_guess_that_breaks_the_brute_is_only_passed_over() {
    let workspace = Workspace::for_stress("echo no");
    workspace.helper("generator", "echo 9").helper("validator", "read n");
    workspace.helper("brute", "read n; [ $n -ge 4 ] && echo $n");
    workspace.stress("--time 10m").exits(1).prints("input 4\n");
}

/// Makes a problem whose validator hangs on any input but the generator's.
fn with_an_endless_shrink() -> Workspace {
    let workspace = Workspace::for_stress("echo 0");
    workspace.write("problems/same/problem.toml", "limits.helper_time = '10m'");
    workspace
        .helper("generator", "echo 900")
        .helper("validator", r#"read n; [ "$n" = 900 ] || sleep 600"#);
    workspace
}

#[test]
fn shrinking_stops_when_its_time_is_up() {
    let workspace = with_an_endless_shrink();
    workspace.stress("--time 200ms").exits(1).prints("time ran out").prints("input 900\n");
    assert_eq!(workspace.saved_files(), ["stress.in", "stress.out"]);
}

#[test]
fn ctrl_c_keeps_the_best_so_far() {
    let workspace = with_an_endless_shrink();
    let mut session = Session::start(workspace.command(&["stress", "same", "--time", "10m"]));
    session.until("shrinking");
    kill_process(Pid::from_child(&session.child), Signal::INT).unwrap();
    session.until("interrupted, so this is the best so far");
    assert_eq!(session.child.wait().unwrap().code(), Some(1));
    assert_eq!(workspace.read("problems/same/cases/stress.out"), "900\n");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_during_the_search_is_no_pass() {
    let workspace = Workspace::for_stress("echo $n");
    let mark = workspace.path("started");
    workspace.helper("generator", &format!("echo > {}; echo $2", mark.display()));
    let command = workspace.command(&["stress", "same", "--time", "10m", "--no-sandbox"]);
    let mut session = Session::start(command);
    crate::support::scripted::eventually(|| mark.exists().then_some(())).unwrap();
    kill_process(Pid::from_child(&session.child), Signal::INT).unwrap();
    session.until("stopped same");
    assert_eq!(session.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_failure_that_does_not_come_again_is_labelled() {
    let workspace = Workspace::for_stress("");
    let mark = workspace.path("once").display().to_string();
    workspace.write("solutions/same.sh", format!("read n; mkdir {mark} || echo $n"));
    workspace.stress("--runs 1 --no-sandbox").exits(1).prints("does not always fail");
}
