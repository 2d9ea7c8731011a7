//! Marks squares as visited, not pairs of a square and the move that is due. A square that is
//! reached later, but with a better move to follow, is then never used.

const CYCLE: [(i32, i32); 3] = [(1, 2), (1, 3), (0, 1)];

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

fn search(side: i32, begin: (i32, i32), end: (i32, i32)) -> i32 {
    if begin == end {
        return 0;
    }
    let mut visited = [[false; 20]; 20];
    let mut queue = std::collections::VecDeque::from([0, 1, 2].map(|turn| (begin, turn, 1)));
    while let Some(((x, y), turn, moves)) = queue.pop_front() {
        let (a, b) = CYCLE[turn];
        if [(a, b), (b, a), (1, 1)].contains(&((x - end.0).abs(), (y - end.1).abs())) {
            return moves;
        }
        for (a, b) in [(a, b), (b, a)] {
            for (x, y) in [(x + a, y + b), (x + a, y - b), (x - a, y + b), (x - a, y - b)] {
                if x.min(y) >= 0 && x.max(y) < side && !visited[x as usize][y as usize] {
                    visited[x as usize][y as usize] = true;
                    queue.push_back(((x, y), (turn + 1) % 3, moves + 1));
                }
            }
        }
    }
    -1
}
