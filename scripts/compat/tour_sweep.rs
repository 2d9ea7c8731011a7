//! Runs the knight's tour solution, in process, on many boards, and replays every tour.
//! The one argument, if any, is a table of which boards have a tour.

#[path = "../../problems/knights-tour/board.rs"]
mod board;
#[path = "../../problems/knights-tour/existence.rs"]
mod existence;
#[path = "../../problems/common/input.rs"]
mod input;
#[allow(dead_code)]
#[path = "../../solutions/knights_tour.rs"]
mod solution;

use board::Board;
use std::ops::Range;
use std::time::{Duration, Instant};

fn main() {
    if let Some(path) = std::env::args().nth(1) {
        let table = std::fs::read_to_string(path).expect("the table should be readable");
        sweep("rows of the table", table.lines().skip(1).map(row));
    }

    let short = pairs(1..25, 1..25).filter(|&sides| sides != (1, 1));
    sweep("boards with sides to 24, every hole", holes(short, |side| (0..side).collect()));

    let strips = pairs(3..6, 25..65).flat_map(both_ways);
    sweep("strips to length 64, every hole", holes(strips, |side| (0..side).collect()));

    // Blocks repeat in twos, so every remainder of 8 matters, for the sides and for the hole.
    let strips = pairs(3..6, 99_993..100_001).flat_map(both_ways);
    sweep("strips of length 99,993 to 100,000", holes(strips, |side| landmarks(side, 4)));

    let lengths = (65..100_000).step_by(331);
    let strips =
        lengths.flat_map(|length| (3..6).flat_map(move |lines| both_ways((lines, length))));
    sweep("strips of lengths in between", holes(strips, |side| vec![side / 4, side - 1]));

    sweep("boards with sides 41 to 48", holes(pairs(41..49, 41..49), |side| landmarks(side, 7)));
    sweep(
        "boards with sides 993 to 1000",
        holes(pairs(993..1001, 993..1001), |side| vec![2, side / 2]),
    );

    let largest = [3, 4, 5, 14, 4999, 5000].map(|lines| (lines, 25_000_000 / lines));
    let largest = largest.into_iter().flat_map(both_ways);
    let holed = largest.map(|(height, width)| Board { height, width, hole: (width - 1, 0) });
    sweep("of the largest boards", holed.map(|board| (board, true)));
}

fn row(line: &str) -> (Board, bool) {
    let numbers: Vec<usize> = line.split('\t').flat_map(str::parse).collect();
    let [height, width, x, y] = numbers[..] else { panic!("not a row of the table: {line}") };
    (Board { height, width, hole: (x, y) }, line.ends_with("yes"))
}

fn pairs(firsts: Range<usize>, seconds: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    firsts.flat_map(move |first| seconds.clone().map(move |second| (first, second)))
}

fn both_ways((height, width): (usize, usize)) -> [(usize, usize); 2] {
    [(height, width), (width, height)]
}

/// The lines within `reach` of either end of a side, and as many from its middle on.
fn landmarks(side: usize, reach: usize) -> Vec<usize> {
    let is_near = |line: usize| line < reach || line + reach >= side;
    (0..side)
        .filter(|&line| is_near(line) || (side / 2..side / 2 + reach).contains(&line))
        .collect()
}

/// Each size of board with a hole wherever two of its `lines` cross, and whether it has a tour.
fn holes(
    sizes: impl Iterator<Item = (usize, usize)>,
    lines: fn(usize) -> Vec<usize>,
) -> impl Iterator<Item = (Board, bool)> {
    let boards = sizes.flat_map(move |(height, width)| {
        let row = move |y| lines(width).into_iter().map(move |x| (x, y));
        lines(height).into_iter().flat_map(row).map(move |hole| Board { height, width, hole })
    });
    boards.map(|board| (board, existence::has_tour(board)))
}

fn sweep(what: &str, boards: impl Iterator<Item = (Board, bool)>) {
    let (mut count, mut solving, mut output) = (0, Duration::ZERO, Vec::new());
    for (board, has_tour) in boards {
        let input =
            format!("{} {}\n{} {}\n", board.height, board.width, board.hole.0, board.hole.1);
        output.clear();
        let began = Instant::now();
        let solved = solution::solve(input.as_bytes(), &mut output).is_ok();
        solving += began.elapsed();
        let right = if has_tour { replay(board, &output).is_some() } else { output == b"-1\n" };
        assert!(solved && right, "wrong answer on {board:?}");
        count += 1;
    }
    assert!(count > 0, "there are no {what}");
    println!("{count} {what}: all right, {:.0?} each", solving / count);
}

/// Gives `None` unless `output` is a tour.
fn replay(board: Board, output: &[u8]) -> Option<()> {
    let line = output.strip_suffix(b"\n")?;
    let (start, moves) = line.split_at(line.len().checked_sub(2 * (board.area() - 2))?);
    let (x, y) = std::str::from_utf8(start).ok()?.split_once(' ')?;
    let mut knight = (x.parse().ok()?, y.parse().ok()?);
    (knight.0 < board.width && knight.1 < board.height).then_some(())?;

    let mut open = vec![true; board.area()];
    let mut visit = |square| std::mem::take(&mut open[board.index(square)]).then_some(());
    visit(board.hole)?;
    visit(knight)?;
    for word in moves.chunks(2) {
        let &[b' ', digit @ b'0'..=b'7'] = word else { return None };
        knight = board.jump(knight, usize::from(digit - b'0'))?;
        visit(knight)?;
    }
    Some(())
}
