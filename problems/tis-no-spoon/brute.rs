//! Tries 0, 1 and 2 links between each pair of neighbours in turn, and deduces nothing.

#[path = "../common/input.rs"]
mod input;
mod puzzle;

use puzzle::{Cell, Puzzle};

/// Two neighbouring islands, the top or left one first.
type Pair = [Cell; 2];

fn main() -> Result<(), String> {
    let puzzle = input::from_text(&read_case(), Puzzle::read)?;
    let mut search = Search::new(&puzzle);
    if search.complete(0) {
        for ([(x1, y1), (x2, y2)], amount) in search.links {
            println!("{x1} {y1} {x2} {y2} {amount}");
        }
    } else {
        println!("-1");
    }
    Ok(())
}

/// The text up to the last row, after which standard input stays open.
fn read_case() -> String {
    let lines = std::io::stdin().lines().map_while(Result::ok);
    let mut lines = lines.filter(|line| !line.trim().is_empty());
    let mut case: Vec<String> = lines.by_ref().take(2).collect();
    let height = case.get(1).and_then(|line| line.trim().parse().ok());
    case.extend(lines.take(height.unwrap_or(0)));
    case.join("\n")
}

struct Search {
    islands: Vec<Cell>,
    pairs: Vec<Pair>,
    /// For each cell, its digit less the links that it has.
    lacking: Vec<Vec<usize>>,
    links: Vec<(Pair, usize)>,
}

impl Search {
    fn new(puzzle: &Puzzle) -> Self {
        let islands: Vec<Cell> = puzzle.islands().collect();
        let mut pairs = Vec::new();
        for (index, &from) in islands.iter().enumerate() {
            let right = islands[index + 1..].iter().find(|to| to.1 == from.1);
            let below = islands[index + 1..].iter().find(|to| to.0 == from.0);
            pairs.extend([right, below].into_iter().flatten().map(|&to| [from, to]));
        }
        Self { islands, pairs, lacking: puzzle.rows.clone(), links: Vec::new() }
    }

    /// Whether the pairs from `next` on can finish the links so far. If so, they have.
    fn complete(&mut self, next: usize) -> bool {
        let Some(&pair) = self.pairs.get(next) else {
            return self.lacking.iter().flatten().all(|&count| count == 0) && self.is_connected();
        };
        let blocked = self.links.iter().any(|&(other, _)| cross(pair, other) || cross(other, pair));
        for amount in 0..=if blocked { 0 } else { 2 } {
            if !pair.iter().all(|&end| self.may_take(end, amount, next)) {
                continue;
            }
            let link_count = self.links.len();
            self.links.extend((amount > 0).then_some((pair, amount)));
            pair.iter().for_each(|&(x, y)| self.lacking[y][x] -= amount);
            if self.complete(next + 1) {
                return true;
            }
            pair.iter().for_each(|&(x, y)| self.lacking[y][x] += amount);
            self.links.truncate(link_count);
        }
        false
    }

    /// Whether `amount` links in pair `index` leave an island no more than its later pairs hold.
    fn may_take(&self, island: Cell, amount: usize, index: usize) -> bool {
        let later = self.pairs[index + 1..].iter().filter(|pair| pair.contains(&island)).count();
        (amount..=amount + 2 * later).contains(&self.lacking[island.1][island.0])
    }

    fn is_connected(&self) -> bool {
        let mut reached: Vec<Cell> = self.islands.iter().copied().take(1).collect();
        while let Some((pair, _)) =
            self.links.iter().find(|([a, b], _)| reached.contains(a) != reached.contains(b))
        {
            reached.push(if reached.contains(&pair[0]) { pair[1] } else { pair[0] });
        }
        reached.len() == self.islands.len()
    }
}

/// Whether the first pair lies along a row, the second along a column, and they cross.
fn cross([left, right]: Pair, [top, bottom]: Pair) -> bool {
    left.0 < top.0 && top.0 < right.0 && top.1 < left.1 && left.1 < bottom.1
}
