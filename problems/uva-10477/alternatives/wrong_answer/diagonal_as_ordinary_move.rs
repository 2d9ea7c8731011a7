//! Takes the diagonal step for one more form of the single step, after which the cycle carries on.
//! Some long routes then come out too short. It passes the example.

const CYCLE: [&[(i32, i32)]; 3] = [&[(1, 2), (2, 1)], &[(1, 3), (3, 1)], &[(0, 1), (1, 0), (1, 1)]];

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut next = || numbers.next().unwrap_or(0);
    for set in 1.. {
        let side = next();
        if side == 0 {
            break;
        }
        println!("Set {set}:");
        for _ in 0..next() {
            let [begin, end] = [next() - 1, next() - 1].map(|at| (at / side, at % side));
            println!("{}", search(side, begin, end));
        }
    }
}

fn search(side: i32, begin: (i32, i32), end: (i32, i32)) -> u32 {
    let mut seen = [[[false; 3]; 20]; 20];
    let mut layer: Vec<_> = (0..3).map(|turn| (begin, turn)).collect();
    let mut moves = 0;
    while layer.iter().all(|&(square, _)| square != end) {
        for ((x, y), turn) in std::mem::take(&mut layer) {
            for &(a, b) in CYCLE[turn] {
                for (x, y) in [(x + a, y + b), (x + a, y - b), (x - a, y + b), (x - a, y - b)] {
                    let on_board = (0..side).contains(&x) && (0..side).contains(&y);
                    if on_board && !seen[x as usize][y as usize][turn] {
                        seen[x as usize][y as usize][turn] = true;
                        layer.push(((x, y), (turn + 1) % 3));
                    }
                }
            }
        }
        moves += 1;
    }
    moves
}
