//! Mistake: uses the width for both sides, as the example allows, and so looks below the last row
//! of a wide board. It misses the lower rows of a tall one.
//!
//! The search adds one link at a time to the first island that lacks any.

type Cell = (usize, usize);
type Pair = [Cell; 2];

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let [side, height] = [(); 2].map(|()| lines.next().unwrap().trim().parse().unwrap());
    let digits = |row: String| row.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    let mut grid: Vec<Vec<u32>> = lines.take(height).map(digits).collect();
    let cells = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
    let islands: Vec<Cell> = cells.filter(|&(x, y)| grid[y][x] > 0).collect();
    let mut links = Vec::new();
    if !search(&islands, &mut grid, &mut links) {
        return println!("-1");
    }
    for [(x1, y1), (x2, y2)] in links {
        println!("{x1} {y1} {x2} {y2} 1");
    }
}

fn search(islands: &[Cell], grid: &mut [Vec<u32>], links: &mut Vec<Pair>) -> bool {
    let Some(first) = islands.iter().position(|&(x, y)| grid[y][x] > 0) else {
        return is_connected(islands, links);
    };
    let (from, later) = (islands[first], &islands[first + 1..]);
    let right = later.iter().find(|to| to.1 == from.1);
    let below = later.iter().find(|to| to.0 == from.0);
    for &to in [right, below].into_iter().flatten() {
        if grid[to.1][to.0] > 0 && fits([from, to], links) {
            links.push([from, to]);
            [from, to].iter().for_each(|&(x, y)| grid[y][x] -= 1);
            if search(islands, grid, links) {
                return true;
            }
            [from, to].iter().for_each(|&(x, y)| grid[y][x] += 1);
            links.pop();
        }
    }
    false
}

fn fits(pair @ [from, to]: Pair, links: &[Pair]) -> bool {
    // An island's links to the right come before its links down, so that no set is tried twice.
    let in_order = to.0 == from.0 || !links.last().is_some_and(|&[a, b]| a == from && b.0 == a.0);
    let crossed = links.iter().any(|&[_, (x, bottom)]| from.0 < x && x < to.0 && from.1 < bottom);
    in_order && !crossed && links.iter().filter(|&&link| link == pair).count() < 2
}

fn is_connected(islands: &[Cell], links: &[Pair]) -> bool {
    let mut lost: Vec<Cell> = islands.iter().copied().skip(1).collect();
    while let Some(link) = links.iter().find(|[a, b]| lost.contains(a) != lost.contains(b)) {
        lost.retain(|island| !link.contains(island));
    }
    lost.is_empty()
}
