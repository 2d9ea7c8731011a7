//! `Vec`, `VecDeque` and slices.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut table = vec![vec![0; numbers.len()]; 3];
    let mut window = VecDeque::new();
    for (index, &number) in numbers.iter().enumerate() {
        table[index % 3][index] = number;
        window.push_back(number);
        if window.len() > 4 {
            window.pop_front();
        }
        println!("{}", window.iter().sum::<i64>());
    }
    println!("{table:?}");
}
