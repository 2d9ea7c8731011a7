//! Mistake: backtracks in reading order and deduces nothing, so that a bad choice in the top row
//! may come to light only in the bottom one.
//!
//! Each island in turn splits what it lacks between its neighbours to the right and below.

type Cell = (usize, usize);

struct Sweep {
    islands: Vec<Cell>,
    lacking: Vec<u32>,
    links: Vec<(usize, usize, u32)>,
}

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let height = lines.nth(1).unwrap().trim().parse().unwrap();
    let mut sweep = Sweep { islands: Vec::new(), lacking: Vec::new(), links: Vec::new() };
    for (y, row) in lines.take(height).enumerate() {
        for (x, digit) in row.char_indices().filter_map(|(x, c)| Some((x, c.to_digit(10)?))) {
            sweep.islands.push((x, y));
            sweep.lacking.push(digit);
        }
    }
    if !sweep.finish(0) {
        return println!("-1");
    }
    for (a, b, amount) in sweep.links {
        let ((x1, y1), (x2, y2)) = (sweep.islands[a], sweep.islands[b]);
        println!("{x1} {y1} {x2} {y2} {amount}");
    }
}

impl Sweep {
    fn finish(&mut self, island: usize) -> bool {
        let Some(&(x, y)) = self.islands.get(island) else { return self.is_connected() };
        let later = island + 1..self.islands.len();
        let right = later.clone().find(|&other| self.islands[other].1 == y);
        let right = right.filter(|&other| !self.is_blocked(x, self.islands[other].0, y));
        let below = later.clone().find(|&other| self.islands[other].0 == x);
        let room = |other: Option<usize>| other.map_or(0, |other| self.lacking[other].min(2));
        let (lacking, mark) = (self.lacking[island], self.links.len());
        for across in lacking.saturating_sub(room(below))..=lacking.min(room(right)) {
            for (other, amount) in [(right, across), (below, lacking - across)] {
                if let (Some(other), 1..) = (other, amount) {
                    self.lacking[other] -= amount;
                    self.links.push((island, other, amount));
                }
            }
            if self.finish(island + 1) {
                return true;
            }
            for (_, other, amount) in self.links.drain(mark..) {
                self.lacking[other] += amount;
            }
        }
        false
    }

    /// Whether a link from an earlier row passes between two columns of row `y`.
    fn is_blocked(&self, left: usize, right: usize, y: usize) -> bool {
        let mut far_ends = self.links.iter().map(|link| self.islands[link.1]);
        far_ends.any(|(x, bottom)| left < x && x < right && y < bottom)
    }

    fn is_connected(&self) -> bool {
        let mut reached: Vec<bool> = (0..self.islands.len()).map(|island| island == 0).collect();
        while let Some(&(a, b, _)) = self.links.iter().find(|l| reached[l.0] != reached[l.1]) {
            (reached[a], reached[b]) = (true, true);
        }
        !reached.contains(&false)
    }
}
