//! Breadth-first search with one set of all patterns. It is simple, but slow and large.

use std::collections::{BTreeMap, HashSet};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let number = |index: usize| words[index].parse::<usize>().unwrap();
    let (columns, area) = (number(1), number(0) * number(1));

    // A block is a set of bits on an 8×8 board, whose rim is wall.
    let mut walls = u64::MAX;
    let mut blocks = BTreeMap::new();
    for (index, &word) in words[2..2 + area].iter().enumerate() {
        let cell = 1 << (8 * (index / columns + 1) + index % columns + 1);
        walls ^= cell;
        if word.contains(|letter| letter != '.') {
            *blocks.entry((word != words[2 + area], word)).or_insert(0) |= cell;
        }
    }
    let (names, start): (Vec<_>, Vec<u64>) =
        blocks.into_iter().map(|(key, cells)| (key.1, cells)).unzip();

    let Some(path) = search(start, walls, (number(3 + area), number(4 + area))) else {
        return println!("-1");
    };
    println!("{}", path.len() - 1);
    for pair in path.windows(2) {
        let block = (0..names.len()).find(|&block| pair[0][block] != pair[1][block]).unwrap();
        let (from, to) = (corner(pair[0][block]), corner(pair[1][block]));
        println!("{} ({},{}) ({},{})", names[block], from.0, from.1, to.0, to.1);
    }
}

/// The layouts from the start to the goal. Block 0 is the target.
fn search(start: Vec<u64>, walls: u64, goal: (usize, usize)) -> Option<Vec<Vec<u64>>> {
    let mut seen = HashSet::from([pattern(&start)]);
    let mut queue = vec![(start, None)];
    let mut head = 0;
    while corner(queue.get(head)?.0[0]) != goal {
        let layout = queue[head].0.clone();
        let taken = layout.iter().fold(walls, |taken, cells| taken | cells);
        for (block, &cells) in layout.iter().enumerate() {
            for place in places(cells, taken ^ cells) {
                let mut next = layout.clone();
                next[block] = place;
                if seen.insert(pattern(&next)) {
                    queue.push((next, Some(head)));
                }
            }
        }
        head += 1;
    }
    let trail: Vec<usize> = std::iter::successors(Some(head), |&index| queue[index].1).collect();
    Some(trail.iter().rev().map(|&index| queue[index].0.clone()).collect())
}

fn pattern(layout: &[u64]) -> Vec<u64> {
    let mut pattern = layout.to_vec();
    pattern[1..].sort_unstable();
    pattern
}

fn places(cells: u64, obstacles: u64) -> Vec<u64> {
    let (mut places, mut done) = (Vec::new(), 0);
    let mut current = Some(cells);
    while let Some(at) = current {
        for next in [at << 1, at >> 1, at << 8, at >> 8] {
            if next & obstacles == 0 && next != cells && !places.contains(&next) {
                places.push(next);
            }
        }
        current = places.get(done).copied();
        done += 1;
    }
    places
}

fn corner(cells: u64) -> (usize, usize) {
    let columns = cells.to_le_bytes().iter().fold(0, |columns, row| columns | row);
    (cells.trailing_zeros() as usize / 8 - 1, columns.trailing_zeros() as usize - 1)
}
