//! Reads the links of an output and holds them to the rules, for the checker and the picture.

#![allow(dead_code)] // Each helper uses its own part.

use crate::checking;
use crate::puzzle::{Cell, Puzzle};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

pub struct Fault {
    pub reason: String,
    pub place: Place,
}

pub enum Place {
    /// A line that names no two cells.
    Text,
    Link(Span),
    Crossing(Cell, [Span; 2]),
    Island(Cell),
    /// The islands that the first one cannot reach.
    CutOff(Vec<Cell>),
}

/// Two cells, the top or left one first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(pub Cell, pub Cell);

/// How many links join each pair of islands.
pub type Links = BTreeMap<Span, usize>;

impl Span {
    /// The cells strictly between the ends of a span that follows a row or a column.
    pub fn interior(self) -> impl Iterator<Item = Cell> {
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

pub fn name((x, y): Cell) -> String {
    format!("({x},{y})")
}

pub fn says_impossible(text: &[u8]) -> bool {
    checking::tokens(text).eq([b"-1"])
}

/// Adds each good line to `links` as it is reached, and yields a fault for each bad one.
pub fn read_links<'a>(
    puzzle: &'a Puzzle,
    text: &'a [u8],
    links: &'a mut Links,
) -> impl Iterator<Item = Fault> + 'a {
    let lines = text.split(|&byte| byte == b'\n').zip(1_usize..);
    lines.filter(|(line, _)| checking::tokens(line).next().is_some()).filter_map(
        |(line, number)| {
            let fault = add_line(puzzle, line, links).err()?;
            Some(Fault { reason: format!("line {number}: {}", fault.reason), ..fault })
        },
    )
}

/// The rules that no single line can break.
pub fn check_links(puzzle: &Puzzle, links: &Links) -> Result<(), Fault> {
    check_crossings(links)?;
    check_digits(puzzle, links)?;
    check_connected(puzzle, links)
}

fn add_line(puzzle: &Puzzle, line: &[u8], links: &mut Links) -> Result<(), Fault> {
    let (span, amount) =
        parse_line(puzzle, line).map_err(|reason| Fault { reason, place: Place::Text })?;
    let fault = |reason| Fault { reason, place: Place::Link(span) };
    check_span(puzzle, span).map_err(fault)?;
    let total = links.get(&span).unwrap_or(&0) + amount;
    if total > 2 {
        return Err(fault(format!("{span} now has {total} links, and the most is 2")));
    }
    links.insert(span, total);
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

fn check_crossings(links: &Links) -> Result<(), Fault> {
    let mut span_over = HashMap::new();
    for &span in links.keys() {
        for cell in span.interior() {
            if let Some(other) = span_over.insert(cell, span) {
                let reason = format!("links {other} and {span} cross");
                return Err(Fault { reason, place: Place::Crossing(cell, [other, span]) });
            }
        }
    }
    Ok(())
}

/// The islands whose digit is not met, each with its number of links.
pub fn unmet(puzzle: &Puzzle, links: &Links) -> Vec<(Cell, usize)> {
    let mut counts = vec![vec![0; puzzle.width]; puzzle.height];
    for (&Span(from, to), amount) in links {
        counts[from.1][from.0] += amount;
        counts[to.1][to.0] += amount;
    }
    let counted = puzzle.islands().map(|(x, y)| ((x, y), counts[y][x]));
    counted.filter(|&(island, count)| count != puzzle.digit(island)).collect()
}

fn check_digits(puzzle: &Puzzle, links: &Links) -> Result<(), Fault> {
    let Some(&(island, count)) = unmet(puzzle, links).first() else { return Ok(()) };
    let digit = puzzle.digit(island);
    let reason = format!("the island at {} has {count} link(s), not {digit}", name(island));
    Err(Fault { reason, place: Place::Island(island) })
}

fn check_connected(puzzle: &Puzzle, links: &Links) -> Result<(), Fault> {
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
    let lost: Vec<Cell> = puzzle.islands().filter(|island| !reached.contains(island)).collect();
    let Some(&example) = lost.first() else { return Ok(()) };
    let reason = format!("no path of links joins {} to {}", name(first), name(example));
    Err(Fault { reason, place: Place::CutOff(lost) })
}
