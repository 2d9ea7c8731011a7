//! One breadth-first search over (square, move that is due) for each start, kept for later queries.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

/// The sum of the squares of the distances that each move of the cycle covers.
const CYCLE: [i32; 3] = [5, 10, 1];
const DIAGONAL: i32 = 2;

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap_or(0);
    let mut output = BufWriter::new(io::stdout().lock());
    for set in 1.. {
        let side = next();
        if side == 0 {
            break;
        }
        writeln!(output, "Set {set}:").unwrap();
        let cycle = CYCLE.map(|length| landings(side as i32, length));
        let diagonal = landings(side as i32, DIAGONAL);
        let mut searches = vec![None; side * side];
        for _ in 0..next() {
            let (start, end) = (next() - 1, next() - 1);
            let distances = searches[start].get_or_insert_with(|| search(start, &cycle, &diagonal));
            writeln!(output, "{}", distances[end]).unwrap();
        }
    }
}

/// For each square, where a move of this squared length can land.
fn landings(side: i32, length: i32) -> Vec<Vec<usize>> {
    let near = |at: i32| (at - 3).max(0)..(at + 4).min(side);
    let from = |x: i32, y: i32| {
        let squares = near(x).flat_map(|a| near(y).map(move |b| (a, b)));
        let landings = squares.filter(|(a, b)| (a - x).pow(2) + (b - y).pow(2) == length);
        landings.map(|(a, b)| (a * side + b) as usize).collect()
    };
    (0..side * side).map(|square| from(square / side, square % side)).collect()
}

fn search(start: usize, cycle: &[Vec<Vec<usize>>; 3], diagonal: &[Vec<usize>]) -> Vec<u8> {
    let mut distances = vec![u8::MAX; diagonal.len()];
    let mut seen = vec![[false; 3]; diagonal.len()];
    let mut queue: VecDeque<_> = (0..3).map(|due| (start, due, 0)).collect();
    while let Some((square, due, moves)) = queue.pop_front() {
        distances[square] = distances[square].min(moves);
        for &finish in &diagonal[square] {
            distances[finish] = distances[finish].min(moves + 1);
        }
        let next = (due + 1) % 3;
        for &landing in &cycle[due][square] {
            if !std::mem::replace(&mut seen[landing][next], true) {
                queue.push_back((landing, next, moves + 1));
            }
        }
    }
    distances
}
