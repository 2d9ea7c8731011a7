//! Holds the links of an output to the rules. Only `-1` needs the answer file.

#[cfg(test)]
mod checker_tests;
#[path = "../common/checking.rs"]
mod checking;
#[path = "../common/input.rs"]
mod input;
#[cfg(test)]
mod layout;
mod puzzle;
#[cfg(test)]
#[path = "../common/random.rs"]
mod random;

use checking::Rejection::{self, Undecided, Wrong};
use puzzle::{Cell, Puzzle};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

fn main() -> std::process::ExitCode {
    checking::run(check)
}

fn check(input: &str, output: &[u8], answer: &[u8]) -> Result<(), Rejection> {
    let puzzle = input::from_text(input, Puzzle::read)
        .map_err(|reason| Undecided(format!("invalid input: {reason}")))?;
    match (says_impossible(output), says_impossible(answer)) {
        (true, true) => Ok(()),
        (true, false) => Err(reject_impossible(&puzzle, answer)),
        (false, false) => check_solution(&puzzle, output).map_err(Wrong),
        (false, true) => {
            check_solution(&puzzle, output).map_err(Wrong)?;
            Err(Undecided("the answer file says -1, but the output is a solution".into()))
        }
    }
}

fn says_impossible(text: &[u8]) -> bool {
    checking::tokens(text).eq([b"-1"])
}

/// Only a solution in the answer file proves `-1` wrong.
fn reject_impossible(puzzle: &Puzzle, answer: &[u8]) -> Rejection {
    match check_solution(puzzle, answer) {
        Ok(()) => Wrong("the output says -1, but there is a solution".into()),
        Err(_) if checking::tokens(answer).next().is_none() => Undecided(
            "the output says -1, which takes an answer file to judge: add one to this case".into(),
        ),
        Err(reason) => Undecided(format!("the answer file is wrong: {reason}")),
    }
}

fn check_solution(puzzle: &Puzzle, text: &[u8]) -> Result<(), String> {
    let links = read_links(puzzle, text)?;
    check_crossings(&links)?;
    check_digits(puzzle, &links)?;
    check_connected(puzzle, &links)
}

/// Two cells, the top or left one first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Span(Cell, Cell);

/// How many links join each pair of islands.
type Links = BTreeMap<Span, usize>;

impl Span {
    /// The cells strictly between the ends of a span that follows a row or a column.
    fn interior(self) -> impl Iterator<Item = Cell> {
        let Self(from, to) = self;
        let cells = (from.0..=to.0).flat_map(move |x| (from.1..=to.1).map(move |y| (x, y)));
        cells.filter(move |&cell| cell != from && cell != to)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}", name(self.0), name(self.1))
    }
}

fn name((x, y): Cell) -> String {
    format!("({x},{y})")
}

fn read_links(puzzle: &Puzzle, text: &[u8]) -> Result<Links, String> {
    let mut links = Links::new();
    for (line, number) in text.split(|&byte| byte == b'\n').zip(1_usize..) {
        if checking::tokens(line).next().is_some() {
            add_line(puzzle, line, &mut links)
                .map_err(|reason| format!("line {number}: {reason}"))?;
        }
    }
    Ok(links)
}

fn add_line(puzzle: &Puzzle, line: &[u8], links: &mut Links) -> Result<(), String> {
    let (span, amount) = parse_line(puzzle, line)?;
    check_span(puzzle, span)?;
    let total = links.entry(span).or_default();
    *total += amount;
    if *total > 2 {
        return Err(format!("{span} now has {total} links, and the most is 2"));
    }
    Ok(())
}

fn parse_line(puzzle: &Puzzle, line: &[u8]) -> Result<(Span, usize), String> {
    let words = checking::tokens(line);
    let [x1, y1, x2, y2, amount] = words.clone().take(6).collect::<Vec<_>>()[..] else {
        return Err(format!("`x1 y1 x2 y2 amount` takes 5 words, not {}", words.count()));
    };
    let field = |word, what, low, high| {
        checking::number(word, low..=high).ok_or_else(|| {
            format!("{what} must be from {low} to {high}, not {}", checking::quoted(word))
        })
    };
    let (right, bottom) = (puzzle.width - 1, puzzle.height - 1);
    let a = (field(x1, "x1", 0, right)?, field(y1, "y1", 0, bottom)?);
    let b = (field(x2, "x2", 0, right)?, field(y2, "y2", 0, bottom)?);
    Ok((Span(a.min(b), a.max(b)), field(amount, "amount", 1, 2)?))
}

fn check_span(puzzle: &Puzzle, span: Span) -> Result<(), String> {
    let Span(from, to) = span;
    if let Some(water) = [from, to].into_iter().find(|&end| puzzle.digit(end) == 0) {
        return Err(format!("there is no island at {}", name(water)));
    }
    if from == to {
        return Err(format!("link {span} joins an island to itself"));
    }
    if from.0 != to.0 && from.1 != to.1 {
        return Err(format!("link {span} follows neither a row nor a column"));
    }
    match span.interior().find(|&cell| puzzle.digit(cell) > 0) {
        Some(island) => Err(format!("link {span} passes over the island at {}", name(island))),
        None => Ok(()),
    }
}

fn check_crossings(links: &Links) -> Result<(), String> {
    let mut span_over = HashMap::new();
    for &span in links.keys() {
        if let Some(other) = span.interior().find_map(|cell| span_over.insert(cell, span)) {
            return Err(format!("links {other} and {span} cross"));
        }
    }
    Ok(())
}

fn check_digits(puzzle: &Puzzle, links: &Links) -> Result<(), String> {
    let mut counts = vec![vec![0; puzzle.width]; puzzle.height];
    for (&Span(from, to), amount) in links {
        counts[from.1][from.0] += amount;
        counts[to.1][to.0] += amount;
    }
    for island @ (x, y) in puzzle.islands() {
        let (count, digit) = (counts[y][x], puzzle.digit(island));
        if count != digit {
            return Err(format!("the island at {} has {count} link(s), not {digit}", name(island)));
        }
    }
    Ok(())
}

fn check_connected(puzzle: &Puzzle, links: &Links) -> Result<(), String> {
    let Some(first) = puzzle.islands().next() else { return Ok(()) };
    let mut neighbours: HashMap<Cell, Vec<Cell>> = HashMap::new();
    for &Span(from, to) in links.keys() {
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    let mut reached = HashSet::new();
    let mut frontier = vec![first];
    while let Some(island) = frontier.pop() {
        reached.insert(island);
        frontier.extend(neighbours.remove(&island).unwrap_or_default());
    }
    match puzzle.islands().find(|island| !reached.contains(island)) {
        Some(lost) => Err(format!("no path of links joins {} to {}", name(first), name(lost))),
        None => Ok(()),
    }
}
