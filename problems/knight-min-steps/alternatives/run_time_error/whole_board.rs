//! Keeps a flag for every square of the board, and cannot allocate them when N is near 10⁹.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (side, knight, target) = (next(), (next(), next()), (next(), next()));
        println!("{}", fewest_moves(side, knight, target));
    }
}

fn fewest_moves(side: usize, knight: (usize, usize), target: (usize, usize)) -> i32 {
    let mut seen = vec![false; side * side];
    let mut layer = vec![knight];
    let mut moves = 0;
    while !layer.contains(&target) {
        if layer.is_empty() {
            return -1;
        }
        for (x, y) in std::mem::take(&mut layer) {
            for (a, b) in [(1, 2), (2, 1)] {
                let (left, up) = (x.saturating_sub(a), y.saturating_sub(b));
                for (x, y) in [(left, up), (left, y + b), (x + a, up), (x + a, y + b)] {
                    let on_board = (1..=side).contains(&x) && (1..=side).contains(&y);
                    if on_board && !std::mem::replace(&mut seen[(x - 1) * side + y - 1], true) {
                        layer.push((x, y));
                    }
                }
            }
        }
        moves += 1;
    }
    moves
}
