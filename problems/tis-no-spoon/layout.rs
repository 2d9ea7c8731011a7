//! Random links, and the puzzle that they answer: for the generator and the checker's tests.

use crate::random::Random;

/// A column and a row, from the top left.
pub type Cell = (usize, usize);

#[derive(Clone, Copy)]
pub struct Link {
    pub from: Cell,
    pub to: Cell,
    pub amount: usize,
}

/// What to grow. With one root and no crossings, the links are a solution.
pub struct Plan {
    pub width: usize,
    pub height: usize,
    /// The most islands. Fewer may fit.
    pub islands: usize,
    /// The islands to grow from, whose groups may never meet.
    pub roots: usize,
    pub crossings: bool,
}

pub struct Layout {
    pub links: Vec<Link>,
    /// Each island's digit, and 0 for water.
    pub digits: Vec<Vec<usize>>,
    islands: Vec<Cell>,
    under_link: Vec<Vec<bool>>,
}

impl Layout {
    fn empty(plan: &Plan) -> Self {
        Self {
            links: Vec::new(),
            digits: vec![vec![0; plan.width]; plan.height],
            islands: Vec::new(),
            under_link: vec![vec![false; plan.width]; plan.height],
        }
    }

    /// Makes every cell an island, and joins them into a random tree by Kruskal's algorithm. Of a
    /// thousand other pairs, `cycles` are linked too; of a thousand links, `doubles` are double.
    #[allow(dead_code)] // The checker's tests do not use it.
    pub fn dense(plan: &Plan, cycles: usize, doubles: usize, random: &mut Random) -> Self {
        let mut layout = Self::empty(plan);
        let cells = (0..plan.height).flat_map(|y| (0..plan.width).map(move |x| (x, y)));
        let pairs = cells.flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
        let mut pairs =
            Vec::from_iter(pairs.filter(|&[_, (x, y)]| x < plan.width && y < plan.height));
        random.shuffle(&mut pairs);
        let mut groups = Vec::from_iter(0..plan.width * plan.height);
        for [from, to] in pairs {
            let [old, new] = [from, to].map(|(x, y)| groups[y * plan.width + x]);
            if old != new || random.below(1000) < cycles {
                groups.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
                let amount = 1 + usize::from(random.below(1000) < doubles);
                layout.add(Link { from, to, amount }, &[]);
            }
        }
        layout
    }

    /// Sends links out from the islands so far, to new islands or, closing a cycle, to old ones.
    pub fn grow(plan: &Plan, random: &mut Random) -> Self {
        let mut layout = Self::empty(plan);
        for _ in 0..plan.roots {
            layout.islands.push((random.below(plan.width), random.below(plan.height)));
        }
        let longest = random.within(2..=2 + plan.width.max(plan.height) / 4);
        let (double_odds, cycle_odds) = (random.within(2..=5), random.within(1..=12));
        for _ in 0..20 * plan.islands {
            let from = layout.islands[random.below(layout.islands.len())];
            let step = [(1, 0), (0, 1), (-1, 0), (0, -1)][random.below(4)];
            let Some(path) = layout.walk(from, step, random.within(1..=longest)) else { continue };
            let to = path[path.len() - 1];
            let end_fits = if layout.islands.contains(&to) {
                !layout.joins(from, to) && random.one_in(cycle_odds)
            } else {
                layout.islands.len() < plan.islands && !layout.under_link[to.1][to.0]
            };
            if end_fits && (plan.crossings || path.iter().all(|&(x, y)| !layout.under_link[y][x])) {
                let amount = if random.one_in(double_odds) { 2 } else { 1 };
                layout.add(Link { from, to, amount }, &path[..path.len() - 1]);
            }
        }
        layout
    }

    /// The cells after `from`, to the first island or for `length` steps. `None` off the board.
    fn walk(&self, from: Cell, (dx, dy): (isize, isize), length: usize) -> Option<Vec<Cell>> {
        let (mut x, mut y) = from;
        let mut path = Vec::new();
        for _ in 0..length {
            x = x.checked_add_signed(dx).filter(|&x| x < self.digits[0].len())?;
            y = y.checked_add_signed(dy).filter(|&y| y < self.digits.len())?;
            path.push((x, y));
            if self.islands.contains(&(x, y)) {
                break;
            }
        }
        Some(path)
    }

    fn joins(&self, a: Cell, b: Cell) -> bool {
        self.links.iter().any(|link| [(a, b), (b, a)].contains(&(link.from, link.to)))
    }

    fn add(&mut self, link: Link, between: &[Cell]) {
        if !self.islands.contains(&link.to) {
            self.islands.push(link.to);
        }
        for (x, y) in [link.from, link.to] {
            self.digits[y][x] += link.amount;
        }
        for &(x, y) in between {
            self.under_link[y][x] = true;
        }
        self.links.push(link);
    }

    /// The puzzle, in the input format.
    pub fn input(&self) -> String {
        let mut text = format!("{}\n{}\n", self.digits[0].len(), self.digits.len());
        for row in &self.digits {
            text.extend(row.iter().map(|&digit| char::from(b".12345678"[digit])));
            text.push('\n');
        }
        text
    }
}
