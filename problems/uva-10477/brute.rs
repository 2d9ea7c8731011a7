//! For each opening move, lists where the piece can stand after exactly 0, 1, 2, ... moves.
//!
//! There is no queue and nothing is marked as visited: the number of moves says which one is due.

#[path = "../common/input.rs"]
mod input;
mod sets;

/// A move's shape is the shorter and the longer of the distances that it covers.
type Shape = (usize, usize);

const CYCLE: [Shape; 3] = [(1, 2), (1, 3), (0, 1)];
const DIAGONAL: Shape = (1, 1);

fn main() -> Result<(), String> {
    let sets = input::from_stdin(sets::read)?;
    for (index, set) in sets.iter().enumerate() {
        println!("Set {}:", index + 1);
        for &[begin, end] in &set.queries {
            println!("{}", fewest_moves(set.side, begin, end));
        }
    }
    Ok(())
}

fn fewest_moves(side: usize, begin: usize, end: usize) -> usize {
    let place = |square: usize| ((square - 1) / side, (square - 1) % side);
    let board: Vec<_> = (1..=side * side).map(place).collect();
    let end = place(end);

    let mut by_opening = CYCLE.map(|_| vec![place(begin)]);
    let mut moves = 0;
    while !by_opening.iter().any(|places| places.contains(&end)) {
        if by_opening.iter().flatten().any(|&from| shape(from, end) == DIAGONAL) {
            return moves + 1;
        }
        for (opening, places) in by_opening.iter_mut().enumerate() {
            let due = CYCLE[(opening + moves) % CYCLE.len()];
            let reachable = |&to: &_| places.iter().any(|&from| shape(from, to) == due);
            *places = board.iter().copied().filter(reachable).collect();
        }
        moves += 1;
    }
    moves
}

fn shape(from: (usize, usize), to: (usize, usize)) -> Shape {
    let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    (rows.min(columns), rows.max(columns))
}
