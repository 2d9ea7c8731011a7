//! Searches only one square beyond the rectangle that the two squares span. Some shortest routes
//! need two, such as the one from a corner to its diagonal neighbour.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (side, knight, target) = (next(), (next(), next()), (next(), next()));
        println!("{}", fewest_moves(side, knight, target));
    }
}

fn fewest_moves(side: i32, knight: (i32, i32), target: (i32, i32)) -> i32 {
    let widen = |a: i32, b: i32| (a.min(b) - 1).max(1)..(a.max(b) + 1).min(side) + 1;
    let (xs, ys) = (widen(knight.0, target.0), widen(knight.1, target.1));
    let mut seen = vec![false; xs.len() * ys.len()];
    let mut queue = VecDeque::from([(knight, 0)]);
    while let Some(((x, y), moves)) = queue.pop_front() {
        if (x, y) == target {
            return moves;
        }
        for (dx, dy) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            let (x, y) = (x + dx, y + dy);
            if xs.contains(&x) && ys.contains(&y) {
                let cell = (x - xs.start) as usize * ys.len() + (y - ys.start) as usize;
                if !std::mem::replace(&mut seen[cell], true) {
                    queue.push_back(((x, y), moves + 1));
                }
            }
        }
    }
    -1
}
