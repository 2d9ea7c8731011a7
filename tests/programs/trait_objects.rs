//! Closures, trait objects, a table of functions and a jump table.

use std::fmt::Display;

static STEPS: [fn(i64) -> i64; 3] = [|n| n + 1, |n| n * 2, i64::abs];

struct Loud(i64);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("dropped {}", self.0);
    }
}

fn describe(number: i64) -> Box<dyn Fn() -> Box<dyn Display>> {
    match number.rem_euclid(5) {
        0 => Box::new(|| Box::new("none")),
        1 => Box::new(move || Box::new(number)),
        2 => Box::new(move || Box::new(number > 9)),
        3 => Box::new(|| Box::new('x')),
        _ => {
            let loud = Loud(number);
            Box::new(move || Box::new(std::hint::black_box(&loud).0 - 1))
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    for (word, step) in text.split_whitespace().zip(STEPS.iter().cycle()) {
        println!("{}", describe(step(word.parse().unwrap()))());
    }
}
