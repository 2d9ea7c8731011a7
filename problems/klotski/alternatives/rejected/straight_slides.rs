//! Slides a block along one row or column only, so that turning a corner costs a second move.

use std::collections::{HashMap, VecDeque};

/// A block's cells are bits of an 8×8 board whose rim is wall. The target comes first.
type Layout = Vec<u64>;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let [_, columns, grid @ .., target, row, column] = &words[..] else { return };
    let columns: usize = columns.parse().unwrap();
    let cells_where = |test: &dyn Fn(&str) -> bool| -> u64 {
        let chosen = (0..grid.len()).filter(|&index| test(grid[index]));
        chosen.map(|index| 1 << (9 + index / columns * 8 + index % columns)).sum()
    };
    let mut names = vec![*target];
    for word in grid {
        if !word.trim_matches('.').is_empty() && !names.contains(word) {
            names.push(word);
        }
    }
    let start = names.iter().map(|&name| cells_where(&|word| word == name)).collect();

    match search(start, !cells_where(&|_| true), &format!("({row},{column})")) {
        Some(moves) => {
            println!("{}", moves.len());
            for &(block, from, to) in moves.iter().rev() {
                println!("{} {} {}", names[block], corner(from), corner(to));
            }
        }
        None => println!("-1"),
    }
}

/// The moves, last first.
fn search(start: Layout, walls: u64, goal: &str) -> Option<Vec<(usize, u64, u64)>> {
    let mut last_move = HashMap::from([(pattern(&start), None)]);
    let mut queue = VecDeque::from([start]);
    let mut layout = queue.pop_front()?;
    while corner(layout[0]) != goal {
        let taken = walls + layout.iter().sum::<u64>();
        for (block, &from) in layout.iter().enumerate() {
            for step in [1, 8, 64 - 1, 64 - 8] {
                let mut to = from.rotate_left(step);
                while to & (taken - from) == 0 {
                    let mut next = layout.clone();
                    next[block] = to;
                    last_move.entry(pattern(&next)).or_insert_with(|| {
                        queue.push_back(next);
                        Some((block, from, to))
                    });
                    to = to.rotate_left(step);
                }
            }
        }
        layout = queue.pop_front()?;
    }
    let mut moves = Vec::new();
    while let Some((block, from, to)) = last_move[&pattern(&layout)] {
        moves.push((block, from, to));
        layout[block] = from;
    }
    Some(moves)
}

fn pattern(layout: &Layout) -> Layout {
    let mut pattern = layout.clone();
    pattern[1..].sort_unstable();
    pattern
}

fn corner(cells: u64) -> String {
    let column = (0..8).find(|column| (cells >> column) & 0x0101_0101_0101_0101 != 0).unwrap();
    format!("({},{})", cells.trailing_zeros() / 8 - 1, column - 1)
}
