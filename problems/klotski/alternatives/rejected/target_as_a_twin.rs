//! Treats all blocks of one shape as interchangeable, the target too. A layout in which the target
//! has changed places with its twin then passes for a duplicate, and is lost.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

/// A layout, as each block's bits on an 8×8 board with a rim, and the layout before it.
struct Node(Vec<u64>, Option<Rc<Node>>);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let [_, columns, grid @ .., target, row, column] = &words[..] else { return };
    let columns: usize = columns.parse().unwrap();
    let bit = |index: usize| 1_u64 << (9 + index / columns * 8 + index % columns);
    let names: BTreeSet<_> = grid.iter().filter(|word| word.contains(|c| c != '.')).collect();
    let cells = |name| (0..grid.len()).filter(|&index| &grid[index] == name).map(bit).sum();
    let start: Vec<u64> = names.iter().copied().map(cells).collect();
    let tray = (0..grid.len()).map(bit).sum();
    let target = names.iter().position(|&name| name == target).unwrap();
    let goal = format!("({row},{column})");

    let mut seen = HashSet::from([sorted(&start)]);
    let mut layer = vec![Rc::new(Node(start, None))];
    for count in 0.. {
        if layer.is_empty() {
            return println!("-1");
        }
        if let Some(node) = layer.iter().find(|node| corner(node.0[target]) == goal) {
            println!("{count}");
            return print_moves(node, &Vec::from_iter(names));
        }
        for node in std::mem::take(&mut layer) {
            for next in successors(&node.0, tray) {
                if seen.insert(sorted(&next)) {
                    layer.push(Rc::new(Node(next, Some(node.clone()))));
                }
            }
        }
    }
}

fn sorted(layout: &[u64]) -> Vec<u64> {
    let mut blocks = layout.to_vec();
    blocks.sort_unstable();
    blocks
}

fn successors(layout: &[u64], tray: u64) -> Vec<Vec<u64>> {
    let empty = tray - layout.iter().sum::<u64>();
    let mut found = Vec::new();
    for (block, &from) in layout.iter().enumerate() {
        let (first, mut stack) = (found.len(), vec![from]);
        while let Some(at) = stack.pop() {
            for to in [at << 1, at << 8, at >> 1, at >> 8] {
                let is_new = |next: &Vec<u64>| next[block] != to;
                if to & !(empty | from) == 0 && to != from && found[first..].iter().all(is_new) {
                    found.push([&layout[..block], &[to], &layout[block + 1..]].concat());
                    stack.push(to);
                }
            }
        }
    }
    found
}

fn print_moves(Node(layout, before): &Node, names: &[&&str]) {
    let Some(before) = before else { return };
    print_moves(before, names);
    let block = (0..names.len()).find(|&block| layout[block] != before.0[block]).unwrap();
    println!("{} {} {}", names[block], corner(before.0[block]), corner(layout[block]));
}

fn corner(cells: u64) -> String {
    let columns = cells.to_le_bytes().iter().fold(0, |columns, row| columns | row);
    format!("({},{})", cells.trailing_zeros() / 8 - 1, columns.trailing_zeros() - 1)
}
