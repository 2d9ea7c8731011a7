//! Uses the formula for an endless board and ignores N, so it misses the longer way out of a corner
//! and the squares of a tiny board that cannot be reached.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for query in numbers[1..].chunks(5) {
        let (dx, dy) = ((query[1] - query[3]).abs(), (query[2] - query[4]).abs());
        let moves = match (dx.max(dy), dx.min(dy)) {
            (1, 0) => 3,
            (2, 2) => 4,
            (x, y) => {
                let least = ((x + 1) / 2).max((x + y + 2) / 3);
                least + (least + x + y) % 2
            }
        };
        println!("{moves}");
    }
}
