//! Mistake: takes the first links that match the digits, though they may form separate groups.
//!
//! Draws links on the grid one at a time, always from the island with the least room to spare.

type Cell = (usize, usize);

#[derive(Clone)]
struct Board {
    /// For each island, the links that it lacks. `None` is water.
    lacking: Vec<Vec<Option<usize>>>,
    links: Vec<[Cell; 2]>,
    /// The pairs that get no more links.
    closed: Vec<[Cell; 2]>,
    bridged: Vec<Vec<bool>>,
}

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let [width, height] = [(); 2].map(|()| lines.next().unwrap().trim().parse().unwrap());
    let digits = |row: String| row.chars().map(|cell| Some(cell.to_digit(10)? as usize)).collect();
    let lacking = lines.take(height).map(digits).collect();
    let bridged = vec![vec![false; width]; height];
    let Some(links) = (Board { lacking, links: Vec::new(), closed: Vec::new(), bridged }).solve()
    else {
        return println!("-1");
    };
    for [(x1, y1), (x2, y2)] in links {
        println!("{x1} {y1} {x2} {y2} 1");
    }
}

impl Board {
    fn solve(mut self) -> Option<Vec<[Cell; 2]>> {
        loop {
            let Some((slack, island)) = self.tightest() else { return Some(self.links) };
            let slack = usize::try_from(slack).ok()?;
            let (room, pair) = self.offers(island).max()?;
            if room > slack {
                self.draw(pair);
                continue;
            }
            let mut guess = self.clone();
            guess.draw(pair);
            match guess.solve() {
                Some(links) => return Some(links),
                None => self.closed.push(pair),
            }
        }
    }

    fn tightest(&self) -> Option<(isize, Cell)> {
        let cells =
            (0..self.bridged.len()).flat_map(|y| (0..self.bridged[y].len()).map(move |x| (x, y)));
        let slack = |(x, y): Cell| {
            let lacking = self.lacking[y][x].filter(|&count| count > 0)?;
            let room: usize = self.offers((x, y)).map(|offer| offer.0).sum();
            Some((room as isize - lacking as isize, (x, y)))
        };
        cells.filter_map(slack).min()
    }

    /// How many more links each neighbour can take from an island.
    fn offers(&self, from: Cell) -> impl Iterator<Item = (usize, [Cell; 2])> + '_ {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().filter_map(move |(dx, dy)| {
            let ((mut x, mut y), mut bridged) = (from, false);
            let wanted = loop {
                (x, y) = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
                match *self.lacking.get(y)?.get(x)? {
                    Some(count) => break count.min(self.lacking[from.1][from.0]?),
                    None => bridged |= self.bridged[y][x],
                }
            };
            let pair = [from.min((x, y)), from.max((x, y))];
            let drawn = self.links.iter().filter(|&&link| link == pair).count();
            let open = (drawn > 0 || !bridged) && !self.closed.contains(&pair);
            open.then_some((wanted.min(2 - drawn), pair))
        })
    }

    fn draw(&mut self, pair @ [(x1, y1), (x2, y2)]: [Cell; 2]) {
        self.links.push(pair);
        self.bridged[y1..=y2].iter_mut().for_each(|row| row[x1..=x2].fill(true));
        for (x, y) in pair {
            self.lacking[y][x] = self.lacking[y][x].map(|count| count - 1);
        }
    }
}
