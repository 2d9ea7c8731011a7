//! Warnsdorff's rule with Pósa rotations in place of backtracking. At a dead end, the knight jumps
//! to a square of its own path, and the part after that square is reversed to give a new end.
//!
//! Rotations prove nothing, so `-1` means only that many attempts have failed, as on some strips.

const JUMPS: [(i32, i32); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

type Square = (i32, i32);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [height, width, x, y] = numbers[..] else { return };
    let area = height * width;
    let hopeless = (height.min(width) < 3 && area > 2)
        || (area % 2 == 1 && (x + y) % 2 == 1)
        || (height == 4 && y % 3 != 0)
        || (width == 4 && x % 3 != 0);

    let mut seed = 1_u32;
    let mut random = |bound: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % bound
    };
    let starts = (0..area).map(|n| (n % width, n / width)).filter(|s| (s.0 + s.1 + x + y) % 2 == 1);
    let mut starts = starts.cycle().zip(0..if hopeless { 0 } else { 2000 });
    // Later attempts blur the count of exits, or they would all take much the same path.
    match starts
        .find_map(|(start, n)| attempt(height, width, (x, y), start, 1 + n / 100, &mut random))
    {
        Some(path) => {
            let mut line = format!("{} {}", path[0].0, path[0].1);
            for pair in path.windows(2) {
                let jump = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
                let direction = JUMPS.iter().position(|&other| other == jump).unwrap();
                line.extend([' ', char::from(b'0' + direction as u8)]);
            }
            println!("{line}");
        }
        None => println!("-1"),
    }
}

fn attempt(
    height: i32,
    width: i32,
    hole: Square,
    start: Square,
    blur: usize,
    random: &mut impl FnMut(usize) -> usize,
) -> Option<Vec<Square>> {
    let index = |(x, y): Square| (y * width + x) as usize;
    let neighbours = |(x, y): Square| {
        let around = JUMPS.iter().map(move |(dx, dy)| (x + dx, y + dy));
        around
            .filter(|&(x, y)| (0..width).contains(&x) && (0..height).contains(&y) && (x, y) != hole)
    };
    let mut visited = vec![false; (height * width) as usize];
    visited[index(start)] = true;
    let mut path = vec![start];
    let mut rotations = 0..50;
    while path.len() < visited.len() - 1 {
        let end = path[path.len() - 1];
        let open = |square| neighbours(square).filter(|&next| !visited[index(next)]);
        let outward = |(x, y): Square| (2 * x - width).pow(2) + (2 * y - height).pow(2);
        let rank = |&next: &Square| (open(next).count() + random(blur), -outward(next));
        if let Some(next) = open(end).min_by_key(rank) {
            visited[index(next)] = true;
            path.push(next);
        } else {
            rotations.next()?;
            let pivots: Vec<Square> = neighbours(end).collect();
            let pivot = pivots.get(random(pivots.len().max(1)))?;
            let place = path.iter().rposition(|square| square == pivot)?;
            path[place + 1..].reverse();
        }
    }
    Some(path)
}
