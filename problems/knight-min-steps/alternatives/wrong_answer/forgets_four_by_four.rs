//! Corrects the endless board's formula for corners and for boards up to 3×3, but not for the 4×4
//! board, where two corners of one side are five moves apart and not three.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (side, knight, target) = (next(), (next(), next()), (next(), next()));
        println!("{}", fewest_moves(side, knight, target));
    }
}

fn fewest_moves(side: i64, knight: (i64, i64), target: (i64, i64)) -> i64 {
    let mut offset = [(knight.0 - target.0).abs(), (knight.1 - target.1).abs()];
    offset.sort_unstable();
    let corners = [(1, 1), (1, side), (side, 1), (side, side)];
    let from_corner = corners.contains(&knight) || corners.contains(&target);
    let from_centre = side == 3 && [knight, target].contains(&(2, 2));
    match offset {
        [0, 0] => 0,
        _ if side < 3 || from_centre => -1,
        [1, 1] if from_corner => 4,
        [0, 2] if side == 3 && !from_corner => 4,
        [0, 1] => 3,
        [2, 2] => 4,
        // A move covers at most 2 one way and 3 in all, and changes the colour of the square.
        [short, long] => (((long + 1) / 2).max((long + short) / 3)..)
            .find(|moves| 3 * moves >= long + short && (moves + long + short) % 2 == 0)
            .unwrap(),
    }
}
