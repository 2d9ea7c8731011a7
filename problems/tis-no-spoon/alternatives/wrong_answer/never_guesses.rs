//! Mistake: expects counting alone to finish every puzzle, and prints `-1` when it stalls.
//!
//! An island gets a link to a neighbour when its other neighbours cannot supply all that it lacks.

use std::collections::BTreeMap;

type Cell = (usize, usize);
type Pair = [Cell; 2];

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let height = lines.nth(1).unwrap().trim().parse().unwrap();
    let mut lacking = BTreeMap::new();
    for (y, row) in lines.take(height).enumerate() {
        lacking.extend(row.char_indices().filter_map(|(x, c)| Some(((x, y), c.to_digit(10)?))));
    }
    let mut room: BTreeMap<Pair, u32> = BTreeMap::new();
    for &from in lacking.keys() {
        let right = lacking.keys().find(|to| to.1 == from.1 && to.0 > from.0);
        let below = lacking.keys().find(|to| to.0 == from.0 && to.1 > from.1);
        room.extend([right, below].into_iter().flatten().map(|&to| ([from, to], 2)));
    }

    let pairs_at = |island| room.keys().copied().filter(|pair| pair.contains(&island)).collect();
    let pairs: BTreeMap<Cell, Vec<Pair>> = lacking.keys().map(|&at| (at, pairs_at(at))).collect();

    let mut links = Vec::new();
    while let Some(pair) = forced_link(&pairs, &lacking, &room) {
        links.push(pair);
        room.retain(|&other, _| !crosses(pair, other) && !crosses(other, pair));
        room.insert(pair, room[&pair] - 1);
        for end in pair {
            lacking.insert(end, lacking[&end] - 1);
        }
    }

    if lacking.values().any(|&count| count > 0) {
        return println!("-1");
    }
    for [(x1, y1), (x2, y2)] in links {
        println!("{x1} {y1} {x2} {y2} 1");
    }
}

fn forced_link(
    pairs: &BTreeMap<Cell, Vec<Pair>>,
    lacking: &BTreeMap<Cell, u32>,
    room: &BTreeMap<Pair, u32>,
) -> Option<Pair> {
    lacking.iter().filter(|(_, &count)| count > 0).find_map(|(island, &count)| {
        let mut offers = pairs[island]
            .iter()
            .filter_map(|pair| room.get_key_value(pair))
            .map(|(&[a, b], &room)| ([a, b], room.min(lacking[&a]).min(lacking[&b])));
        let total: u32 = offers.clone().map(|(_, offer)| offer).sum();
        offers.find(|&(_, offer)| offer > 0 && total - offer < count).map(|(pair, _)| pair)
    })
}

fn crosses([(left, y), (right, _)]: Pair, [(x, top), (_, bottom)]: Pair) -> bool {
    left < x && x < right && top < y && y < bottom
}
