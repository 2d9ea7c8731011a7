//! Finds every shortest solution of a small puzzle, since a picture is not given the answer file.

use crate::puzzle::{Cell, Puzzle};
use std::collections::HashSet;

/// Enough for the classic puzzles, and few enough to keep a picture quick.
const MOST_LAYOUTS: usize = 60_000;

type Layout = Vec<Cell>;

pub enum Search {
    Solvable(Shortest),
    Unsolvable,
    TooLarge,
}

pub struct Shortest {
    twins: Twins,
    /// At each index, the layouts that some shortest solution reaches by that many moves.
    layers: Vec<HashSet<Layout>>,
}

impl Shortest {
    pub fn moves(&self) -> usize {
        self.layers.len() - 1
    }

    /// Whether some shortest solution is at `layout` after this many moves.
    pub fn passes(&self, layout: &[Cell], moves: usize) -> bool {
        self.layers.get(moves).is_some_and(|layer| layer.contains(&self.twins.sort(layout.into())))
    }
}

/// Goes breadth first to the goal, then back again to drop the layouts that do not lead there.
pub fn search(puzzle: &Puzzle) -> Search {
    let twins = Twins::of(puzzle);
    let mut layers = Vec::new();
    let mut layer = HashSet::from([twins.sort(puzzle.start.clone())]);
    let mut seen = layer.clone();
    while !layer.iter().any(|layout| puzzle.is_solved(layout)) {
        let next: HashSet<Layout> = neighbours(puzzle, &twins, &layer)
            .filter(|layout| !seen.contains(layout) && seen.insert(layout.clone()))
            .take(MOST_LAYOUTS)
            .collect();
        if seen.len() > MOST_LAYOUTS {
            return Search::TooLarge;
        }
        if next.is_empty() {
            return Search::Unsolvable;
        }
        layers.push(std::mem::replace(&mut layer, next));
    }
    layer.retain(|layout| puzzle.is_solved(layout));
    let mut later = &layer;
    for earlier in layers.iter_mut().rev() {
        *earlier = neighbours(puzzle, &twins, later).filter(|it| earlier.contains(it)).collect();
        later = earlier;
    }
    layers.push(layer);
    Search::Solvable(Shortest { twins, layers })
}

/// The layouts that are one move from any in `layer`.
fn neighbours<'a>(
    puzzle: &'a Puzzle,
    twins: &'a Twins,
    layer: &'a HashSet<Layout>,
) -> impl Iterator<Item = Layout> + 'a {
    let blocks = layer.iter().flat_map(|layout| (0..layout.len()).map(move |it| (layout, it)));
    blocks.flat_map(move |(layout, block)| {
        puzzle.destinations(layout, block).into_iter().map(move |corner| {
            let mut next = layout.clone();
            next[block] = corner;
            twins.sort(next)
        })
    })
}

/// The pairs of blocks that have one shape, the target aside, and so can stand in for each other.
struct Twins(Vec<(usize, usize)>);

impl Twins {
    fn of(puzzle: &Puzzle) -> Self {
        let others = || (0..puzzle.blocks.len()).filter(|&block| block != puzzle.target);
        let pairs = others().flat_map(|a| others().map(move |b| (a, b)));
        let shape = |block: usize| &puzzle.blocks[block].shape;
        Self(pairs.filter(|&(a, b)| a < b && shape(a) == shape(b)).collect())
    }

    /// Puts twins in order, so that layouts which differ only in their names become equal.
    fn sort(&self, mut layout: Layout) -> Layout {
        for &(a, b) in &self.0 {
            if layout[a] > layout[b] {
                layout.swap(a, b);
            }
        }
        layout
    }
}
