//! `interactor INPUT` plays one case. It prints to the solution, and reads the solution's replies.
//! As an example, it gives `n`, and then a number in each of `n` turns. It wants the sum so far.

use std::io::{self, BufRead};

const WRONG: i32 = 1;

/// The solution is accepted if this returns.
fn play(case: &str) {
    let mut numbers = case.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let n = numbers.next().expect("the case starts with n");
    println!("{n}");
    let mut sum = 0;
    for turn in 1..=n {
        let number = numbers.next().expect("the case has n numbers");
        println!("{number}");
        sum += number;
        let found = reply();
        if found != sum.to_string() {
            reject(&format!("turn {turn}: expected {sum}, found {found:.40}"));
        }
    }
}

fn main() {
    let path = std::env::args_os().nth(1).expect("usage: interactor INPUT");
    play(&std::fs::read_to_string(path).unwrap());
}

fn reply() -> String {
    let mut line = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut line).unwrap() == 0 {
        reject("the solution ended before the game did");
    }
    String::from_utf8_lossy(&line).trim_end_matches([' ', '\r', '\n']).to_owned()
}

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(WRONG)
}
