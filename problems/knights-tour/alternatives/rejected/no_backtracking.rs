//! Trusts Warnsdorff's rule: one walk from the square with the fewest exits, and `-1` if it fails.

const JUMPS: [(i32, i32); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [height, width, hole_x, hole_y] = numbers[..] else { return };

    // A square is an index into the board with a margin of two.
    let stride = width + 4;
    let square = |x, y| (y + 2) * stride + x + 2;
    let squares = (0..height).flat_map(|y| (0..width).map(move |x| square(x, y)));
    let squares = squares.filter(|&at| at != square(hole_x, hole_y));
    let mut open = vec![false; (stride * (height + 4)) as usize];
    squares.clone().for_each(|at| open[at as usize] = true);
    let offsets = JUMPS.map(|(dx, dy)| dy * stride + dx);
    let exits =
        |open: &[bool], at: i32| offsets.iter().filter(|&by| open[(at + by) as usize]).count();

    let mut knight = squares.min_by_key(|&at| exits(&open, at)).unwrap();
    let mut line = format!("{} {}", knight % stride - 2, knight / stride - 2);
    for _ in 2..height * width {
        open[knight as usize] = false;
        let moves = ('0'..).zip(offsets.map(|by| knight + by)).filter(|&(_, to)| open[to as usize]);
        let Some((direction, to)) = moves.min_by_key(|&(_, to)| exits(&open, to)) else {
            return println!("-1");
        };
        line.extend([' ', direction]);
        knight = to;
    }
    println!("{line}");
}
