//! Sweeps the whole board, lowering each square's distance to one more than a neighbour's, until a
//! sweep changes nothing. It assumes nothing about where a shortest route runs.

#[path = "../common/input.rs"]
mod input;
mod queries;

use queries::Query;

const MAX_SIDE: usize = 2000;

fn main() -> Result<(), String> {
    for query in input::from_stdin(queries::read)? {
        if query.side > MAX_SIDE {
            return Err(format!("the brute holds boards up to N = {MAX_SIDE}, not {}", query.side));
        }
        println!("{}", fewest_moves(&query).map_or(-1, i64::from));
    }
    Ok(())
}

fn fewest_moves(&Query { side, knight, target }: &Query) -> Option<u32> {
    let near = |at: usize| at.saturating_sub(2).max(1)..=(at + 2).min(side);
    let mut distance = vec![vec![None; side + 1]; side + 1];
    distance[knight[0]][knight[1]] = Some(0);
    let mut rows: Vec<usize> = (1..=side).collect();
    let mut changed = true;
    while changed {
        changed = false;
        for (x, y) in rows.iter().flat_map(|&x| (1..=side).map(move |y| (x, y))) {
            let Some(moves) = distance[x][y] else { continue };
            for (to_x, to_y) in near(x).flat_map(|to_x| near(y).map(move |to_y| (to_x, to_y))) {
                let is_move = x.abs_diff(to_x) * y.abs_diff(to_y) == 2;
                if is_move && moves + 1 < distance[to_x][to_y].unwrap_or(u32::MAX) {
                    distance[to_x][to_y] = Some(moves + 1);
                    changed = true;
                }
            }
        }
        // Any order gives the same distances; going back and forth takes fewer sweeps.
        rows.reverse();
    }
    distance[target[0]][target[1]]
}
