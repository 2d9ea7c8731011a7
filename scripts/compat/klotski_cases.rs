//! Usage: klotski_cases FOLDER TRAYS
//!
//! Writes cases on random trays of up to 6×6, with odd shapes. The answers come from a
//! search that tells all blocks apart, and knows nothing of mirrors or layers.

#[path = "../../problems/common/random.rs"]
mod random;

use random::Random;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::error::Error;
use std::{env, fs};

/// A search that stops here still knows the distance to each goal that it has met.
const MAX_LAYOUTS: usize = 3000;

/// Bits of an 8×8 board, on which the tray starts at row 1 and column 1.
type Cells = u64;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, trays] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: klotski_cases FOLDER TRAYS".into());
    };
    fs::create_dir_all(folder)?;
    for seed in 0..trays.parse()? {
        let mut random = Random::new(seed);
        let tray = Tray::random(&mut random);
        let mut goals: Vec<(Cells, i32)> = tray.distances().into_iter().collect();
        // The farthest goals, and any one of the others.
        random.shuffle(&mut goals);
        goals[1..].sort_by_key(|&(_, moves)| -moves);
        for (index, &(goal, moves)) in goals.iter().take(3).enumerate() {
            fs::write(format!("{folder}/{seed}-{index}.in"), tray.input(goal))?;
            fs::write(format!("{folder}/{seed}-{index}.out"), format!("{moves}\n"))?;
        }
    }
    Ok(())
}

struct Tray {
    rows: usize,
    columns: usize,
    walls: Cells,
    /// The target comes first.
    blocks: Vec<Cells>,
}

impl Tray {
    fn random(random: &mut Random) -> Self {
        let varied = random.one_in(3);
        let [rows, columns] = [(); 2].map(|()| if varied { 6 } else { random.within(2..=6) });
        let walls =
            (0..rows * columns).fold(!0, |walls, at| walls ^ bit(at / columns, at % columns));
        let mut tray = Self { rows, columns, walls, blocks: Vec::new() };

        let mut shapes = vec![1];
        let reflection = random.below(5);
        for _ in 0..if varied { 12 } else { random.within(1..=3) } {
            let [height, width] = [(); 2].map(|()| if varied { 3 } else { random.within(1..=3) });
            let cells: Vec<_> = (0..if varied { 2 } else { random.within(2..=6) })
                .map(|_| (random.below(height), random.below(width)))
                .collect();
            // Shapes come with their images, so that many trays have a symmetry.
            let images = cells.iter().map(|&(r, c)| {
                [(r, 2 - c), (2 - r, c), (c, r), (2 - c, 2 - r), (r, c)][reflection]
            });
            shapes.extend([shape(images), shape(cells.iter().copied())]);
        }

        let empty = random.within(1..=rows + columns) as u32;
        while tray.blocks.is_empty() || tray.free().count_ones() > empty {
            let shape = shapes[random.below(shapes.len())];
            let room: Vec<Cells> = places(shape, tray.free()).collect();
            if varied && shape != 1 {
                shapes.retain(|&other| other != shape);
            }
            if !room.is_empty() {
                tray.blocks.push(room[random.below(room.len())]);
            }
        }
        tray
    }

    fn free(&self) -> Cells {
        !self.blocks.iter().fold(self.walls, |taken, cells| taken | cells)
    }

    /// The fewest moves that bring the target to each place, or -1, as far as these are known.
    fn distances(&self) -> BTreeMap<Cells, i32> {
        let mut distances = BTreeMap::new();
        let mut seen = HashSet::from([self.blocks.clone()]);
        let mut queue = VecDeque::from([(self.blocks.clone(), 0)]);
        while let Some((layout, moves)) = queue.pop_front() {
            distances.entry(layout[0]).or_insert(moves);
            if seen.len() > MAX_LAYOUTS {
                continue;
            }
            let taken = layout.iter().fold(self.walls, |taken, cells| taken | cells);
            for (block, &cells) in layout.iter().enumerate() {
                for place in slides(cells, taken ^ cells) {
                    let mut next = layout.clone();
                    next[block] = place;
                    if seen.insert(next.clone()) {
                        queue.push_back((next, moves + 1));
                    }
                }
            }
        }
        if seen.len() <= MAX_LAYOUTS {
            for place in places(self.blocks[0], !self.walls) {
                distances.entry(place).or_insert(-1);
            }
        }
        distances
    }

    fn input(&self, goal: Cells) -> String {
        let mut text = format!("{} {}\n", self.rows, self.columns);
        for row in 0..self.rows {
            let name = |column| match self.blocks.iter().position(|at| at & bit(row, column) != 0) {
                Some(block) => format!("b{block}"),
                None => ".".into(),
            };
            text += &((0..self.columns).map(name).collect::<Vec<_>>().join(" ") + "\n");
        }
        let left = goal.to_le_bytes().iter().fold(0, |columns, row| columns | row).trailing_zeros();
        text + &format!("b0\n{} {}\n", goal.trailing_zeros() / 8 - 1, left - 1)
    }
}

fn bit(row: usize, column: usize) -> Cells {
    1 << (8 * (row + 1) + column + 1)
}

fn shape(cells: impl Iterator<Item = (usize, usize)>) -> Cells {
    let shape = cells.fold(0, |shape, (row, column)| shape | bit(row, column));
    shape >> shape.trailing_zeros()
}

/// Every position of a shape within `free`. No block is wide enough to straddle the rim.
fn places(shape: Cells, free: Cells) -> impl Iterator<Item = Cells> {
    let shape = shape >> shape.trailing_zeros();
    (0..=shape.leading_zeros()).map(move |by| shape << by).filter(move |place| place & !free == 0)
}

fn slides(cells: Cells, obstacles: Cells) -> Vec<Cells> {
    let mut reached = vec![cells];
    let mut done = 0;
    while let Some(&at) = reached.get(done) {
        done += 1;
        for next in [at << 1, at >> 1, at << 8, at >> 8] {
            if next & obstacles == 0 && !reached.contains(&next) {
                reached.push(next);
            }
        }
    }
    reached.split_off(1)
}
