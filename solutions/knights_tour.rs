//! # Knight's Tour (CodeAbbey 107)
//!
//! One square of a board is removed. Lead a knight over every other square exactly once, or print
//! `-1` if that cannot be done.
//!
//! **A tour grows by detours.** Suppose that the tour of a rectangle jumps between `A` and `B`
//! below; we call that jump a gate. Put a block of four more columns beside it. The knight can now
//! go from `A` to `a`, over the whole block to `b`, and back to `B`. If on the way it passes the
//! block's own gate, `C` to `D`, the next block can be added by the very same moves.
//!
//! ```text
//! . . B . | a . D .
//! . . . . | b . . .
//! . . . A | . . . C
//! . . . . | . . . .
//! . . . . | . . . .
//! ```
//!
//! So we cut the board down, four lines at a time, to a small core round the hole. An arm of equal
//! blocks grows from each side of the core, and the blocks of the two long arms grow arms of their
//! own, which fill the corners. Only the core and one block of each arm need a search, which is
//! backtracking with Warnsdorff's rule.
//!
//! ```text
//! ^ ^ ^^^^ ^ ^ ^
//! < < core > > >
//! v v vvvv v v v
//! ```
//!
//! **Four lines are special.** The outer two lead only to the inner two, so the squares fall into
//! two halves: white outer with black inner, and black outer with white inner. Only a jump between
//! inner squares changes halves, and a path can afford hardly any of those, so the search finishes
//! one half before it enters the other. An arm four squares broad takes two detours, one for each
//! half, through gates that mirror each other.
//!
//! **Why it cannot fail.** A search sees only its own piece, never how long the arms are. So there
//! are finitely many searches, and each is needed by some board with sides of at most 24. All of
//! those boards have been tried: the search fails only on a few, of at most 24 squares, that have
//! no tour.
//!
//! **Why it is fast.** Directions do not depend on where the knight stands, so an arm is one text
//! repeated on the way out and another on the way back. Printing is copying, and the board is
//! never stored. Time O(MN), memory O(min(M, N)).

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};
use std::iter;
use std::ops::{Range, RangeInclusive};
use std::process::ExitCode;

const MAX_SQUARES: i32 = 25_000_000;

/// The lines that a block adds to its arm.
const BLOCK: i32 = 4;

/// The lines between the hole and an arm, which is the room that a gate takes.
const MARGIN: i32 = 2;

/// The bytes that are worth one system call.
const BATCH: usize = 1 << 16;

/// The (dx, dy) of each direction. Opposite directions are four apart.
const JUMPS: [[i32; 2]; 8] =
    [[2, 1], [1, 2], [-1, 2], [-2, 1], [-2, -1], [-1, -2], [1, -2], [2, -1]];

fn main() -> ExitCode {
    match solve(io::stdin().lock(), BufWriter::with_capacity(BATCH, io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

pub fn solve(input: impl BufRead, mut output: impl Write) -> Result<(), Box<dyn Error>> {
    match Board::parse(&io::read_to_string(input)?)?.tour() {
        Some(([x, y], route)) => {
            write!(output, "{x} {y}")?;
            print(&route, &mut output)?;
            writeln!(output)?;
        }
        None => writeln!(output, "-1")?,
    }
    Ok(output.flush()?)
}

/// A column and a row. Here, as in every such pair, axis 0 is x and axis 1 is y.
type Square = [i32; 2];

/// A range of columns and a range of rows.
type Rectangle = [Range<i32>; 2];

/// A jump that a path must make, in either direction, so that a detour can take its place.
type Gate = [Square; 2];

struct Board {
    size: [i32; 2],
    hole: Square,
}

impl Board {
    fn parse(text: &str) -> Result<Self, String> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let mut number = |name: &str, range: RangeInclusive<i32>| {
            let word = words.next().ok_or_else(|| format!("the input ends before {name}"))?;
            word.parse()
                .ok()
                .filter(|value| range.contains(value))
                .ok_or_else(|| format!("{name} must be from {} to {}", range.start(), range.end()))
        };
        let height = number("the height", 1..=MAX_SQUARES)?;
        let narrowest = if height == 1 { 2 } else { 1 };
        let width = number("the width", narrowest..=MAX_SQUARES / height)?;
        let x = number("the hole's column", 0..=width - 1)?;
        let y = number("the hole's row", 0..=height - 1)?;
        match words.next() {
            None => Ok(Self { size: [width, height], hole: [x, y] }),
            Some(_) => Err("text after the end of the input".into()),
        }
    }

    /// The first square and the moves. A few tiny boards are refuted only by the search.
    fn tour(&self) -> Option<(Square, Vec<Step>)> {
        if self.is_hopeless() {
            return None;
        }
        let core = [self.core(0), self.core(1)];
        let long = usize::from(self.size[1] > self.size[0]);
        let (long_arms, short_arms) = (self.arms(&core, long), self.arms(&core, 1 - long));
        let mut detours = Vec::new();
        for arm in &long_arms {
            detours.extend(arm.detours(&core, &short_arms)?);
        }
        for arm in &short_arms {
            detours.extend(arm.detours(&core, &[])?);
        }

        // Colours alternate, so one end differs from the hole, and on an even board both do.
        let is_first = |square| colour(square) != colour(self.hole);
        let is_last = |square| is_first(square) == (self.area() % 2 == 0);
        let gates = detours.iter().map(|detour| detour.gate);
        let graph = Graph::new(&core, |square| square != self.hole, gates);
        let path = graph.path(is_first, is_last)?;
        Some((path[0], route(&path, &detours)))
    }

    /// Whether a counting argument forbids a tour.
    fn is_hopeless(&self) -> bool {
        // With two lines or fewer, no jump leads from an odd to an even place along them.
        let too_thin = self.size.iter().any(|&lines| lines <= 2) && self.area() > 2;
        // Colours alternate along a tour, so neither can outnumber the other by two.
        let unbalanced = self.area() % 2 == 1 && colour(self.hole) == 1;
        // If the outer two of four lines hold more squares, a tour can never change halves.
        let inner_hole = |axis: usize| self.size[axis] == 4 && is_inner(self.hole[axis]);
        too_thin || unbalanced || inner_hole(0) || inner_hole(1)
    }

    /// The lines along `axis` that are left when no further block can be cut off. The core must
    /// stay long enough to have a tour of its own, wherever its hole is.
    fn core(&self, axis: usize) -> Range<i32> {
        let shortest = if self.size[1 - axis] == 3 { 9 } else { 6 };
        let (size, hole) = (self.size[axis], self.hole[axis]);
        let whole_blocks = |lines: i32| lines.max(0) / BLOCK * BLOCK;
        let before = whole_blocks((hole - MARGIN).min(size - shortest));
        let after = whole_blocks((size - 1 - hole - MARGIN).min(size - before - shortest));
        before..size - after
    }

    /// The arms that lead from the core to the edges of the board, along `axis`.
    fn arms(&self, core: &Rectangle, axis: usize) -> Vec<Arm> {
        [(-1, core[axis].start), (1, self.size[axis] - core[axis].end)]
            .into_iter()
            .filter(|&(_, lines)| lines > 0)
            .map(|(heading, lines)| Arm { axis, heading, blocks: (lines / BLOCK) as usize })
            .collect()
    }

    fn area(&self) -> i32 {
        self.size[0] * self.size[1]
    }
}

fn colour([x, y]: Square) -> i32 {
    (x + y) & 1
}

/// Whether a line is one of the middle two of four.
fn is_inner(line: i32) -> bool {
    line == 1 || line == 2
}

/// Which half a square is in, of a rectangle that has four lines along `axis`.
fn half(rectangle: &Rectangle, axis: usize, square: Square) -> bool {
    is_inner(square[axis] - rectangle[axis].start) == (colour(square) == 1)
}

/// A row of equal blocks that grows from one side of a rectangle, and is as broad as that side.
struct Arm {
    axis: usize,
    /// 1 or -1.
    heading: i32,
    blocks: usize,
}

/// The moves from a gate's first square to its second, by way of an arm.
struct Detour {
    gate: Gate,
    route: Vec<Step>,
}

impl Arm {
    /// The detours that cover this arm of `base`, and the `branches` of each of its blocks.
    fn detours(&self, base: &Rectangle, branches: &[Arm]) -> Option<Vec<Detour>> {
        let (along, across) = (&base[self.axis], &base[1 - self.axis]);
        let near = if self.heading > 0 { along.end } else { along.start - 1 };
        let far = near + self.heading * (BLOCK - 1);
        let mut block = base.clone();
        block[self.axis] = near.min(far)..near.max(far) + 1;
        let mut side_trips = Vec::new();
        for branch in branches {
            side_trips.extend(branch.detours(&block, &[])?);
        }

        let halved = across.len() == 4;
        let half = |square| half(&block, 1 - self.axis, square);
        let detour = |mirrored: bool| {
            // Turns the picture at the top of the file, where `a` is (0, 0), to face this way.
            let at = |ahead: i32, aside: i32| {
                let mut square = [near + self.heading * ahead; 2];
                square[1 - self.axis] =
                    if mirrored { across.end - 1 - aside } else { across.start + aside };
                square
            };
            let (gate, next_gate) = ([at(-1, 2), at(-2, 0)], [at(3, 2), at(2, 0)]);
            let (first, last) = (at(0, 0), at(0, 1));
            let covers = |square| !halved || half(square) == half(first);
            let gates = side_trips.iter().map(|trip| trip.gate).chain([next_gate]);
            let inside = Graph::new(&block, covers, gates).path(|s| s == first, |s| s == last)?;
            let path = [&gate[..1], &inside, &gate[1..]].concat();
            Some(Detour { gate, route: self.repeat(&path, next_gate, &side_trips)? })
        };
        iter::once(false).chain(halved.then_some(true)).map(detour).collect()
    }

    /// The moves over the whole arm, given the path over its first block.
    fn repeat(&self, path: &[Square], next_gate: Gate, side_trips: &[Detour]) -> Option<Vec<Step>> {
        let cut = path.windows(2).position(|jump| jump.iter().all(|s| next_gate.contains(s)))?;
        let (out, back) = (route(&path[..=cut], side_trips), route(&path[cut + 1..], side_trips));
        // A path that takes its gate backwards runs the next block backwards, so blocks go in twos.
        let (second_out, second_back) = if path[cut] == next_gate[0] {
            (out.clone(), back.clone())
        } else {
            (reversed(&back), reversed(&out))
        };
        // Past the twos lies one more block, or else the last gate is an ordinary jump.
        let tip = if self.blocks % 2 == 1 { path } else { &next_gate };
        Some(vec![
            Step::Repeat([out, second_out].concat(), self.blocks / 2),
            Step::Repeat(route(tip, side_trips), 1),
            Step::Repeat([second_back, back].concat(), self.blocks / 2),
        ])
    }
}

/// Part of a route. A longer arm takes more repeats, and no more steps.
#[derive(Clone)]
enum Step {
    Jump(u8),
    Repeat(Vec<Step>, usize),
}

/// The moves along a path, with each detour in place of its gate.
fn route(path: &[Square], detours: &[Detour]) -> Vec<Step> {
    let mut steps = Vec::new();
    for (&from, &to) in path.iter().zip(&path[1..]) {
        match detours.iter().find(|detour| [[from, to], [to, from]].contains(&detour.gate)) {
            Some(detour) if detour.gate[0] == from => steps.extend_from_slice(&detour.route),
            Some(detour) => steps.extend(reversed(&detour.route)),
            None => steps.extend(direction(from, to).map(Step::Jump)),
        }
    }
    steps
}

fn direction(from: Square, to: Square) -> Option<u8> {
    (0..8).find(|&direction| JUMPS[usize::from(direction)] == [to[0] - from[0], to[1] - from[1]])
}

fn reversed(route: &[Step]) -> Vec<Step> {
    let undo = |step: &Step| match step {
        Step::Jump(direction) => Step::Jump((direction + 4) % 8),
        Step::Repeat(steps, times) => Step::Repeat(reversed(steps), *times),
    };
    route.iter().rev().map(undo).collect()
}

/// Spells out each repeated part once, and then copies its text in batches.
fn print(route: &[Step], output: &mut impl Write) -> io::Result<()> {
    for step in route {
        match *step {
            Step::Jump(direction) => output.write_all(&[b' ', b'0' + direction])?,
            Step::Repeat(ref steps, times) => {
                let mut text = Vec::new();
                print(steps, &mut text)?;
                let copies = (BATCH / text.len() + 1).min(times);
                let batch = text.repeat(copies);
                for done in (0..times).step_by(copies.max(1)) {
                    output.write_all(&batch[..text.len() * copies.min(times - done)])?;
                }
            }
        }
    }
    Ok(())
}

/// A set of nodes, one bit each. The largest core has 11×11 squares and 4 gates.
type Nodes = u128;

fn members(mut nodes: Nodes) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let node = (nodes != 0).then_some(nodes.trailing_zeros() as usize);
        nodes &= nodes.wrapping_sub(1);
        node
    })
}

/// The jumps within one piece of the board. The first nodes are its squares. Each gate is one more
/// node, set in the middle of its jump, so that a path over all the nodes has to pass every gate.
struct Graph {
    squares: Vec<Square>,
    neighbours: Vec<Nodes>,
    /// The nodes that a path must visit.
    wanted: Nodes,
    /// One of the two halves, if the piece has four lines along one axis only. Otherwise empty.
    half: Nodes,
}

impl Graph {
    fn new(
        piece: &Rectangle,
        is_wanted: impl Fn(Square) -> bool,
        gates: impl Iterator<Item = Gate>,
    ) -> Self {
        let [columns, rows] = piece;
        let node = |[x, y]: Square| -> Nodes {
            if columns.contains(&x) && rows.contains(&y) && is_wanted([x, y]) {
                1 << ((y - rows.start) * (columns.end - columns.start) + x - columns.start)
            } else {
                0
            }
        };
        let squares: Vec<Square> =
            rows.clone().flat_map(|y| columns.clone().map(move |x| [x, y])).collect();
        let around = |&[x, y]: &Square| JUMPS.iter().map(|[dx, dy]| node([x + dx, y + dy])).sum();
        let mut neighbours: Vec<Nodes> = squares.iter().map(around).collect();
        let mut wanted = select(&squares, &is_wanted);
        let mut half = match (columns.len(), rows.len()) {
            (4, 4) => 0,
            (4, _) => select(&squares, |square| half(piece, 0, square)),
            (_, 4) => select(&squares, |square| half(piece, 1, square)),
            _ => 0,
        };
        for posts in gates.map(|[a, b]| node(a) | node(b)) {
            let middle = 1 << neighbours.len();
            neighbours.push(posts);
            for post in members(posts) {
                neighbours[post] = neighbours[post] & !posts | middle;
            }
            wanted |= middle;
            if posts & half != 0 {
                half |= middle;
            }
        }
        Self { squares, neighbours, wanted, half }
    }

    /// A path over all the wanted nodes. An early mistake may show too late for backtracking to
    /// reach it, so each start gets an allowance of moves, which grows from round to round.
    fn path(
        &self,
        is_first: impl Fn(Square) -> bool,
        is_last: impl Fn(Square) -> bool,
    ) -> Option<Vec<Square>> {
        let ends = select(&self.squares, is_last);
        let starts = select(&self.squares, is_first) & self.wanted;
        // The hole can leave a node with one neighbour. It is the first or the last.
        let dead_ends: Vec<_> =
            members(self.wanted).filter(|&node| self.neighbours[node].count_ones() < 2).collect();
        let mut allowance = 2 * self.neighbours.len();
        loop {
            let mut all_refuted = true;
            for start in members(starts) {
                let (open, mut moves_left) = (self.wanted ^ 1 << start, allowance);
                let others = dead_ends.iter().filter(|&&node| node != start);
                let ends = others.fold(ends, |ends, node| ends & 1 << node);
                if let Some(path) = self.finish(start, open, ends, &mut moves_left) {
                    let squares = path.iter().rev().filter_map(|&node| self.squares.get(node));
                    return Some(squares.copied().collect());
                }
                all_refuted &= moves_left > 0;
            }
            if all_refuted {
                return None;
            }
            allowance *= 8;
        }
    }

    /// A path from `knight` over all of `open` to one of `ends`, last node first.
    fn finish(
        &self,
        knight: usize,
        open: Nodes,
        ends: Nodes,
        moves_left: &mut usize,
    ) -> Option<Vec<usize>> {
        if open == 0 {
            return Some(vec![knight]);
        }
        let own_half = if self.half >> knight & 1 == 1 { self.half } else { !self.half };
        let targets = if open & own_half == 0 { open } else { open & own_half };
        // Warnsdorff's rule: nodes with the fewest exits come first, while they can be reached.
        let exits = |node: usize| (self.neighbours[node] & open).count_ones();
        let mut moves: Vec<_> =
            members(self.neighbours[knight] & targets).map(|next| (exits(next), next)).collect();
        moves.sort_unstable();
        for &(_, next) in &moves {
            // A node that is passed by with only one exit left has to be the last.
            let stranded = moves.iter().filter(|&&(exits, node)| exits < 2 && node != next);
            let ends = stranded.fold(ends & open, |ends, &(_, node)| ends & 1 << node);
            if ends != 0 {
                *moves_left = moves_left.checked_sub(1)?;
                if let Some(mut path) = self.finish(next, open ^ 1 << next, ends, moves_left) {
                    path.push(knight);
                    return Some(path);
                }
            }
        }
        None
    }
}

/// The nodes of the squares that pass a test.
fn select(squares: &[Square], test: impl Fn(Square) -> bool) -> Nodes {
    squares.iter().rev().fold(0, |nodes, &square| nodes << 1 | Nodes::from(test(square)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    fn answer(input: &str) -> Result<String, Box<dyn Error>> {
        let mut output = Vec::new();
        solve(input.as_bytes(), &mut output)?;
        Ok(String::from_utf8(output)?)
    }

    /// Whether the answer is a tour. Panics if it is neither that nor `-1`.
    fn is_toured(height: i32, width: i32, hole: Square) -> bool {
        let input = format!("{height} {width} {} {}", hole[0], hole[1]);
        let output = answer(&input).unwrap();
        let numbers: Vec<i32> = output.split_whitespace().flat_map(str::parse).collect();
        let [mut x, mut y, ref directions @ ..] = numbers[..] else {
            assert_eq!(output, "-1\n");
            return false;
        };
        let mut visited = vec![hole, [x, y]];
        for [dx, dy] in directions.iter().map(|&direction| JUMPS[direction as usize]) {
            (x, y) = (x + dx, y + dy);
            visited.push([x, y]);
        }
        visited.sort_unstable();
        let board = (0..width).flat_map(|x| (0..height).map(move |y| [x, y]));
        assert!(visited.into_iter().eq(board), "{input}");
        true
    }

    #[test]
    fn every_hole_of_an_even_board_leaves_a_tour() {
        for (height, width) in [(1, 2), (3, 20), (20, 3), (5, 18), (8, 8), (14, 15), (18, 13)] {
            for square in 0..height * width {
                assert!(is_toured(height, width, [square % width, square / width]));
            }
        }
    }

    #[test]
    fn long_arms_are_toured_whether_their_blocks_are_odd_or_even_in_number() {
        for (height, width) in [(3, 9001), (4, 9002), (9003, 4), (9004, 5), (201, 207), (206, 202)]
        {
            assert!(is_toured(height, width, [0, 0]));
            assert!(is_toured(height, width, [width - 1, height - 1]));
        }
    }

    #[test]
    fn long_sides_give_no_core_that_short_sides_do_not() {
        let cores = |longest: i32| {
            let mut cores = HashSet::new();
            for (length, breadth) in (3..=longest).flat_map(|length| [(length, 3), (length, 4)]) {
                for hole in 0..length {
                    let core = Board { size: [length, breadth], hole: [hole, 0] }.core(0);
                    let arms = [core.start > 0, core.end < length];
                    cores.insert((breadth, core.len(), hole - core.start, arms));
                }
            }
            cores
        };
        assert_eq!(cores(20), cores(100));
    }

    #[test]
    fn a_board_without_a_tour_gives_minus_one() {
        for input in ["2 900 0 0", "99 99 0 1", "4 900 5 2", "3 8 2 1", "\u{feff}4 4\r\n\r\n1 0"] {
            assert_eq!(answer(input).unwrap(), "-1\n", "{input}");
        }
    }

    #[test]
    fn malformed_input_is_an_error() {
        for input in ["", "3 4 3", "1 1 0 0", "3 4 4 0", "3 -4 0 0", "5001 5000 0 0", "3 4 0 0 0"] {
            assert!(answer(input).is_err(), "{input}");
        }
    }
}
