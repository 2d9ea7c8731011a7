//! Finds the fewest steps of one cell, then joins each run of one block's steps into a move.
//! The solution with the fewest steps need not be the one with the fewest moves.

use std::collections::{BTreeMap, HashSet};

/// A block and the cells that it covers before and after, as bits of an 8×8 board with a rim.
type Move = (usize, u64, u64);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let lines: Vec<Vec<&str>> =
        text.lines().map(|line| line.split_whitespace().collect()).collect();
    let [_, grid @ .., target, goal] = &lines[..] else { return };
    let (mut tray, mut blocks) = (0, BTreeMap::new());
    for (row, words) in (1..).zip(grid) {
        for (column, &word) in (1..).zip(words) {
            tray |= 1 << (8 * row + column);
            if word.bytes().any(|byte| byte != b'.') {
                *blocks.entry((word != target[0], word)).or_default() |=
                    1_u64 << (8 * row + column);
            }
        }
    }
    let names: Vec<&str> = blocks.keys().map(|key| key.1).collect();
    let goal = [0, 1].map(|axis| goal[axis].parse().unwrap());
    let Some(steps) = fewest_steps(blocks.into_values().collect(), tray, goal) else {
        return println!("-1");
    };

    let mut moves: Vec<Move> = Vec::new();
    for step in steps {
        match moves.last_mut() {
            Some(last) if last.0 == step.0 => last.2 = step.2,
            _ => moves.push(step),
        }
    }
    println!("{}", moves.len());
    for (block, from, to) in moves {
        let ([a, b], [c, d]) = (corner(from), corner(to));
        println!("{} ({a},{b}) ({c},{d})", names[block]);
    }
}

/// Block 0 is the target.
fn fewest_steps(start: Vec<u64>, tray: u64, goal: [u32; 2]) -> Option<Vec<Move>> {
    let mut seen = HashSet::new();
    let mut queue: Vec<(Vec<u64>, usize, Move)> = vec![(start, 0, (0, 0, 0))];
    let mut head = 0;
    while corner(queue.get(head)?.0[0]) != goal {
        let layout = queue[head].0.clone();
        let empty = tray - layout.iter().sum::<u64>();
        for (block, &from) in layout.iter().enumerate() {
            for to in [from >> 8, from << 8, from >> 1, from << 1] {
                if to & !(empty | from) == 0 {
                    let mut next = layout.clone();
                    next[block] = to;
                    let mut pattern = next.clone();
                    pattern[1..].sort_unstable();
                    if seen.insert(pattern) {
                        queue.push((next, head, (block, from, to)));
                    }
                }
            }
        }
        head += 1;
    }
    let mut steps = Vec::new();
    while head > 0 {
        steps.insert(0, queue[head].2);
        head = queue[head].1;
    }
    Some(steps)
}

fn corner(cells: u64) -> [u32; 2] {
    let left = cells.to_le_bytes().map(u8::trailing_zeros).into_iter().min().unwrap();
    [cells.trailing_zeros() / 8 - 1, left - 1]
}
