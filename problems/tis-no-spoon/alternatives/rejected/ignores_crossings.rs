//! Mistake: treats the board as a graph of neighbours, and so lets links cross.
//!
//! Settles one pair at a time, always the pair with the fewest amounts left to try.

use std::ops::RangeInclusive;

struct Graph {
    digits: Vec<i32>,
    edges: Vec<[usize; 2]>,
    amounts: Vec<Option<i32>>,
}

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let height = lines.nth(1).unwrap().trim().parse().unwrap();
    let (mut places, mut digits, mut edges) = (Vec::<[usize; 2]>::new(), Vec::new(), Vec::new());
    for (y, row) in lines.take(height).enumerate() {
        for (x, cell) in row.bytes().enumerate().filter(|(_, cell)| cell.is_ascii_digit()) {
            let above = places.iter().rposition(|place| place[0] == x);
            let left = places.iter().rposition(|place| place[1] == y);
            edges.extend([above, left].into_iter().flatten().map(|other| [other, places.len()]));
            places.push([x, y]);
            digits.push(i32::from(cell - b'0'));
        }
    }
    let mut graph = Graph { digits, amounts: vec![None; edges.len()], edges };
    if !graph.solve() {
        return println!("-1");
    }
    for (edge, amount) in graph.edges.iter().zip(graph.amounts) {
        if let (Some(amount @ 1..), [[x1, y1], [x2, y2]]) = (amount, edge.map(|end| places[end])) {
            println!("{x1} {y1} {x2} {y2} {amount}");
        }
    }
}

impl Graph {
    fn solve(&mut self) -> bool {
        let Some((edge, choices)) = self.tightest() else {
            return self.digits.iter().all(|&digit| digit == 0) && self.may_connect();
        };
        if choices.start() < choices.end() && !self.may_connect() {
            return false;
        }
        for amount in choices.rev() {
            self.amounts[edge] = Some(amount);
            self.edges[edge].iter().for_each(|&end| self.digits[end] -= amount);
            if self.solve() {
                return true;
            }
            self.edges[edge].iter().for_each(|&end| self.digits[end] += amount);
        }
        self.amounts[edge] = None;
        false
    }

    fn tightest(&self) -> Option<(usize, RangeInclusive<i32>)> {
        let open = (0..self.edges.len()).filter(|&edge| self.amounts[edge].is_none());
        let most = |[a, b]: [usize; 2]| self.digits[a].min(self.digits[b]).min(2);
        let mut shortfall = self.digits.clone();
        for ends in open.clone().map(|edge| self.edges[edge]) {
            ends.iter().for_each(|&end| shortfall[end] -= most(ends));
        }
        let choices = |ends @ [a, b]: [usize; 2]| {
            (most(ends) + shortfall[a].max(shortfall[b])).max(0)..=most(ends)
        };
        open.map(|edge| (edge, choices(self.edges[edge])))
            .min_by_key(|(_, choices)| choices.end() - choices.start())
    }

    fn may_connect(&self) -> bool {
        let mut group: Vec<usize> = (0..self.digits.len()).collect();
        for (ends, _) in self.edges.iter().zip(&self.amounts).filter(|edge| *edge.1 != Some(0)) {
            let [kept, merged] = ends.map(|end| group[end]);
            group.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
        }
        group.windows(2).all(|pair| pair[0] == pair[1])
    }
}
