//! Takes for granted that the goal can be reached, and so reads past the end of its queue.

use std::collections::HashSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let [_, columns, grid @ .., target, row, column] = &words[..] else { return };
    let columns: usize = columns.parse().unwrap();
    let goal = format!("({row},{column})");

    // A block is a set of bits on an 8×8 board with a rim. The target comes first.
    let (mut names, mut start, mut tray) = (vec![target], vec![0_u64], 0);
    for (index, word) in grid.iter().enumerate() {
        let cell = 1 << (9 + index / columns * 8 + index % columns);
        tray |= cell;
        if let Some(block) = names.iter().position(|&name| name == word) {
            start[block] |= cell;
        } else if word.contains(|letter| letter != '.') {
            names.push(word);
            start.push(cell);
        }
    }

    let mut seen = HashSet::new();
    let mut queue = vec![(start, 0)];
    let mut head = 0;
    while corner(queue[head].0[0]) != goal {
        let layout = queue[head].0.clone();
        let empty = tray - layout.iter().sum::<u64>();
        for (block, &cells) in layout.iter().enumerate() {
            let mut places = Vec::new();
            flood(cells, empty | cells, &mut places);
            for &place in &places[1..] {
                let mut next = layout.clone();
                next[block] = place;
                let mut others = next[1..].to_vec();
                others.sort_unstable();
                if seen.insert((next[0], others)) {
                    queue.push((next, head));
                }
            }
        }
        head += 1;
    }

    let mut lines = Vec::new();
    while head > 0 {
        let (after, parent) = &queue[head];
        let before = &queue[*parent].0;
        let block = (0..names.len()).find(|&block| before[block] != after[block]).unwrap();
        lines.insert(
            0,
            format!("{} {} {}", names[block], corner(before[block]), corner(after[block])),
        );
        head = *parent;
    }
    println!("{}\n{}", lines.len(), lines.join("\n"));
}

fn flood(cells: u64, room: u64, places: &mut Vec<u64>) {
    if cells & !room == 0 && !places.contains(&cells) {
        places.push(cells);
        for next in [cells << 1, cells >> 1, cells << 8, cells >> 8] {
            flood(next, room, places);
        }
    }
}

fn corner(cells: u64) -> String {
    let left = cells.to_le_bytes().map(u8::trailing_zeros).into_iter().min().unwrap();
    format!("({},{})", cells.trailing_zeros() / 8 - 1, left - 1)
}
