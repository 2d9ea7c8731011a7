//! Starts in the first corner that is not the hole, although it may be of the wrong colour, and
//! gives up when backtracking from there has not helped.

const JUMPS: [(i32, i32); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [height, width, hole_x, hole_y] = numbers[..] else { return };
    let (mut x, mut y) = if (hole_x, hole_y) == (0, 0) { (width - 1, height - 1) } else { (0, 0) };
    let mut line = format!("{x} {y}");

    let index = |x: i32, y: i32| ((y + 2) * (width + 4) + x + 2) as usize;
    let mut open = vec![false; index(width + 2, height + 1)];
    (0..height).for_each(|y| open[index(0, y)..index(width, y)].fill(true));
    open[index(hole_x, hole_y)] = false;

    // Each move made, with its place in Warnsdorff's order.
    let mut path: Vec<(usize, usize)> = Vec::new();
    let (mut choice, mut retreats) = (0, 0..100_000);
    while path.len() + 2 < (height * width) as usize {
        open[index(x, y)] = false;
        let mut moves = [0, 1, 2, 3, 4, 5, 6, 7].map(|direction| {
            let (x, y) = (x + JUMPS[direction].0, y + JUMPS[direction].1);
            let exits = || JUMPS.iter().filter(|(dx, dy)| open[index(x + dx, y + dy)]).count();
            (if open[index(x, y)] { exits() } else { usize::MAX }, direction)
        });
        moves.sort_unstable();
        if let Some(&(0..=8, direction)) = moves.get(choice) {
            path.push((direction, choice));
            (x, y, choice) = (x + JUMPS[direction].0, y + JUMPS[direction].1, 0);
        } else if let Some((direction, taken)) = retreats.next().and(path.pop()) {
            open[index(x, y)] = true;
            (x, y, choice) = (x - JUMPS[direction].0, y - JUMPS[direction].1, taken + 1);
        } else {
            return println!("-1");
        }
    }
    line.extend(path.iter().flat_map(|step| [' ', char::from(b'0' + step.0 as u8)]));
    println!("{line}");
}
