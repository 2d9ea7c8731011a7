//! Looks for a duplicate by comparing a layout with every earlier one, which is quadratic.

use std::collections::BTreeMap;

/// Its rows and columns, in reading order.
type Block = Vec<(i8, i8)>;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let [rows, columns, grid @ .., target, row, column] = &words[..] else { return };
    let size: (i8, i8) = (rows.parse().unwrap(), columns.parse().unwrap());
    let mut blocks = BTreeMap::<_, Block>::new();
    for (index, word) in (0..).zip(grid).filter(|(_, word)| word.contains(|c| c != '.')) {
        blocks.entry((word != target, word)).or_default().push((index / size.1, index % size.1));
    }
    let names: Vec<_> = blocks.keys().map(|key| key.1).collect();

    // Each layout has the target first, and comes with the index of the one before, and the move.
    let mut list = vec![(blocks.into_values().collect::<Vec<_>>(), 0, String::new())];
    let mut head = 0;
    while corner(&list[head].0[0]) != format!("({row},{column})") {
        let layout = list[head].0.clone();
        for (index, name) in names.iter().enumerate() {
            for place in places(&layout, index, size) {
                let line = format!("{name} {} {}", corner(&layout[index]), corner(&place));
                let mut next = layout.clone();
                next[index] = place;
                let alike =
                    |old: &[Block]| old[0] == next[0] && old.iter().all(|b| next.contains(b));
                if !list.iter().any(|entry| alike(&entry.0)) {
                    list.push((next, head, line));
                }
            }
        }
        head += 1;
        if head == list.len() {
            return println!("-1");
        }
    }
    let mut lines = Vec::new();
    while head > 0 {
        lines.insert(0, list[head].2.as_str());
        head = list[head].1;
    }
    println!("{}\n{}", lines.len(), lines.join("\n"));
}

fn places(layout: &[Block], index: usize, (rows, columns): (i8, i8)) -> Vec<Block> {
    let is_free = |cell: &(i8, i8)| {
        let inside = (0..rows).contains(&cell.0) && (0..columns).contains(&cell.1);
        inside && (layout[index].contains(cell) || !layout.iter().any(|block| block.contains(cell)))
    };
    let mut places = vec![layout[index].clone()];
    let mut done = 0;
    while done < places.len() {
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let next: Block =
                places[done].iter().map(|cell| (cell.0 + down, cell.1 + right)).collect();
            if next.iter().all(is_free) && !places.contains(&next) {
                places.push(next);
            }
        }
        done += 1;
    }
    places.split_off(1)
}

fn corner(block: &Block) -> String {
    format!("({},{})", block[0].0, block.iter().map(|cell| cell.1).min().unwrap())
}
