//! Right, by another method: keeps a range of amounts for each pair of neighbours, narrows the
//! ranges until nothing changes, and then guesses on a copy.

type Cell = (usize, usize);

struct Board {
    islands: Vec<(Cell, i32)>,
    pairs: Vec<[usize; 2]>,
    pairs_at: Vec<Vec<usize>>,
    crossings: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: i32,
    high: i32,
}

fn main() {
    let board = Board::read();
    let Some(ranges) = board.solve(vec![Range { low: 0, high: 2 }; board.pairs.len()]) else {
        return println!("-1");
    };
    for (pair, range) in board.pairs.iter().zip(ranges).filter(|(_, range)| range.low > 0) {
        let [(x1, y1), (x2, y2)] = pair.map(|island| board.islands[island].0);
        println!("{x1} {y1} {x2} {y2} {}", range.low);
    }
}

impl Board {
    fn read() -> Self {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        let height = lines.nth(1).unwrap().trim().parse().unwrap();
        let mut islands = Vec::new();
        for (y, row) in lines.take(height).enumerate() {
            let cells = row.chars().enumerate();
            islands.extend(cells.filter_map(|(x, cell)| Some(((x, y), cell.to_digit(10)? as i32))));
        }
        let mut pairs = Vec::new();
        for (a, &((x, y), _)) in islands.iter().enumerate() {
            pairs.extend((a + 1..islands.len()).find(|&b| islands[b].0 .1 == y).map(|b| [a, b]));
            pairs.extend((a + 1..islands.len()).find(|&b| islands[b].0 .0 == x).map(|b| [a, b]));
        }
        let mut pairs_at = vec![Vec::new(); islands.len()];
        let mut crossings = Vec::new();
        for (first, pair) in pairs.iter().enumerate() {
            pair.iter().for_each(|&island| pairs_at[island].push(first));
            let [(left, y), (right, _)] = pair.map(|island| islands[island].0);
            for (second, other) in pairs.iter().enumerate() {
                let [(x, top), (_, bottom)] = other.map(|island| islands[island].0);
                if left < x && x < right && top < y && y < bottom {
                    crossings.extend([(first, second), (second, first)]);
                }
            }
        }
        Self { islands, pairs, pairs_at, crossings }
    }

    fn solve(&self, mut ranges: Vec<Range>) -> Option<Vec<Range>> {
        let mut before = None;
        while before.as_ref() != Some(&ranges) {
            before = Some(ranges.clone());
            self.narrow(&mut ranges)?;
        }
        if !self.may_connect(&ranges) {
            return None;
        }
        let Some(open) = ranges.iter().position(|range| range.low < range.high) else {
            return Some(ranges);
        };
        (ranges[open].low..=ranges[open].high).rev().find_map(|amount| {
            let mut guess = ranges.clone();
            guess[open] = Range { low: amount, high: amount };
            self.solve(guess)
        })
    }

    /// One pass over the rules. `None` if one of them cannot be met.
    fn narrow(&self, ranges: &mut [Range]) -> Option<()> {
        for &(pair, other) in &self.crossings {
            if ranges[pair].low > 0 {
                ranges[other].high = 0;
            }
        }
        for (&(_, digit), pairs) in self.islands.iter().zip(&self.pairs_at) {
            let least: i32 = pairs.iter().map(|&pair| ranges[pair].low).sum();
            let most: i32 = pairs.iter().map(|&pair| ranges[pair].high).sum();
            if digit < least || most < digit {
                return None;
            }
            for &pair in pairs {
                let Range { low, high } = ranges[pair];
                ranges[pair].low = low.max(digit - (most - high));
                ranges[pair].high = high.min(digit - (least - low));
            }
        }
        ranges.iter().all(|range| range.low <= range.high).then_some(())
    }

    fn may_connect(&self, ranges: &[Range]) -> bool {
        let mut seen = vec![false; self.islands.len()];
        let mut stack = vec![0];
        while let Some(island) = stack.pop() {
            if seen.get(island) == Some(&false) {
                seen[island] = true;
                let usable = self.pairs_at[island].iter().filter(|&&pair| ranges[pair].high > 0);
                stack.extend(usable.flat_map(|&pair| self.pairs[pair]));
            }
        }
        !seen.contains(&false)
    }
}
