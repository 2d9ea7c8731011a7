use std::io;
use std::str::FromStr;

fn main() {
    let turns: usize = read_line()[0];
    let mut sum = 0;
    for _ in 0..turns {
        let number: i64 = read_line()[0];
        sum += number;
        // The interactor sees a reply only once it is flushed, which `println!` does.
        println!("{sum}");
    }
}

/// The tokens of the next line.
fn read_line<T: FromStr>() -> Vec<T> {
    let line = io::stdin().lines().next().expect("the input ended early").unwrap();
    let parse = |token: &str| token.parse().unwrap_or_else(|_| panic!("unexpected {:?}", token));
    line.split_whitespace().map(parse).collect()
}
