//! `HashMap` and `HashSet`.

use std::collections::{HashMap, HashSet};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut counts = HashMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word).or_insert(0) += 1;
    }
    for word in text.split_whitespace() {
        println!("{word} {}", counts[word]);
    }
    let squares: HashSet<u64> = (0..50_000).map(|n| n * n % 10_007).collect();
    println!("{}", squares.len());
}
