//! Breadth-first search that remembers every layout, and tells every block from every other.

use crate::puzzle::{show, Puzzle};
use std::collections::{HashSet, VecDeque};

/// The output lines of a shortest solution's moves.
pub fn shortest_solution(puzzle: &Puzzle) -> Option<Vec<String>> {
    let mut seen = HashSet::from([puzzle.start.clone()]);
    let mut queue = VecDeque::from([(puzzle.start.clone(), Vec::new())]);
    while let Some((layout, moves)) = queue.pop_front() {
        if puzzle.is_solved(&layout) {
            return Some(moves);
        }
        for (index, block) in puzzle.blocks.iter().enumerate() {
            for corner in puzzle.destinations(&layout, index) {
                let mut next = layout.clone();
                next[index] = corner;
                if seen.insert(next.clone()) {
                    let mut moves = moves.clone();
                    moves.push(format!("{} {} {}", block.name, show(layout[index]), show(corner)));
                    queue.push_back((next, moves));
                }
            }
        }
    }
    None
}
