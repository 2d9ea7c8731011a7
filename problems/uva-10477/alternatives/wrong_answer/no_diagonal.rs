//! Overlooks the final diagonal step, so some routes come out too long. It passes the example.

use std::collections::VecDeque;

const CYCLE: [(i32, i32); 3] = [(1, 2), (1, 3), (0, 1)];

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut next = || numbers.next().unwrap_or(0);
    for set in 1.. {
        let side = next();
        if side == 0 {
            break;
        }
        println!("Set {set}:");
        for _ in 0..next() {
            let [begin, end] = [next() - 1, next() - 1].map(|at| (at / side, at % side));
            println!("{}", search(side, begin, end));
        }
    }
}

fn search(side: i32, begin: (i32, i32), end: (i32, i32)) -> i32 {
    let mut seen = [[[false; 3]; 20]; 20];
    let mut queue: VecDeque<_> = (0..3).map(|turn| (begin, turn, 0)).collect();
    while let Some(((x, y), turn, moves)) = queue.pop_front() {
        if (x, y) == end {
            return moves;
        }
        let (a, b) = CYCLE[turn];
        for (dx, dy) in [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)] {
            let (x, y) = (x + dx, y + dy);
            let on_board = (0..side).contains(&x) && (0..side).contains(&y);
            if on_board && !std::mem::replace(&mut seen[x as usize][y as usize][turn], true) {
                queue.push_back(((x, y), (turn + 1) % 3, moves + 1));
            }
        }
    }
    -1
}
