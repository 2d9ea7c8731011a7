//! `BTreeMap` and `BinaryHeap`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut heap: BinaryHeap<_> = numbers.map(Reverse).collect();
    let mut tree = BTreeMap::new();
    while let Some(Reverse(number)) = heap.pop() {
        for step in 0..40 {
            tree.insert((number * 31 + step * 17) % 1000, number);
        }
        tree.remove(&number);
    }
    for (key, value) in tree.range(100..200) {
        println!("{key} {value}");
    }
}
