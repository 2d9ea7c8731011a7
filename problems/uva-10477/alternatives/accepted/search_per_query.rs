//! A fresh search for each query, stopped at the target. Fast enough for 20 sets of 1,000 queries.

use std::collections::VecDeque;

/// The sum of the squares of the distances that each move of the cycle covers.
const CYCLE: [i32; 3] = [5, 10, 1];

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut next = || numbers.next().unwrap_or(0);
    let nearby = || (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y)));
    let jumps = CYCLE.map(|length| nearby().filter(|(x, y)| x * x + y * y == length).collect());
    for set in 1.. {
        let side = next();
        if side == 0 {
            break;
        }
        println!("Set {set}:");
        for _ in 0..next() {
            let [begin, end] = [next() - 1, next() - 1].map(|at| (at / side, at % side));
            println!("{}", search(side, &jumps, begin, end));
        }
    }
}

fn search(side: i32, jumps: &[Vec<(i32, i32)>; 3], begin: (i32, i32), end: (i32, i32)) -> u32 {
    if begin == end {
        return 0;
    }
    let mut seen = [[[false; 3]; 20]; 20];
    let mut queue: VecDeque<_> = (0..3).map(|turn| (begin, turn, 0)).collect();
    loop {
        let ((x, y), turn, moves) = queue.pop_front().expect("every square is reachable");
        let diagonal = x.abs_diff(end.0) == 1 && y.abs_diff(end.1) == 1;
        if diagonal || jumps[turn].contains(&(end.0 - x, end.1 - y)) {
            return moves + 1;
        }
        for (x, y) in jumps[turn].iter().map(|(dx, dy)| (x + dx, y + dy)) {
            let on_board = (0..side).contains(&x) && (0..side).contains(&y);
            if on_board && !std::mem::replace(&mut seen[x as usize][y as usize][turn], true) {
                queue.push_back(((x, y), (turn + 1) % 3, moves + 1));
            }
        }
    }
}
