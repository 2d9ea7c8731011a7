//! The lines round a mismatch, with the answer on the left and the output on the right.

use base::escape;
use model::{Excerpt, Mismatch};
use similar::{Algorithm, DiffOp, DiffTag};

/// Characters shown on each side of the mismatch.
const REACH: usize = 80;

pub struct Diff {
    pub rows: Vec<[Cell; 2]>,
    /// How many lines of the answer and of the output follow the rows.
    pub more_lines: [usize; 2],
}

/// One side of a row. Without a number, that side has no line there.
#[derive(Default)]
pub struct Cell {
    pub number: Option<u64>,
    pub differs: bool,
    pub before: String,
    /// Where the two part. Empty if that is the end of this side's text.
    pub marked: Option<String>,
    pub after: String,
}

impl Diff {
    pub fn new(Mismatch { spacing_only, output, answer, .. }: &Mismatch) -> Self {
        let (sides, spelling) = ([answer, output], Spelling { shows_spaces: *spacing_only });
        let mut rows = Vec::new();
        for back in (1..=answer.above.len().max(output.above.len())).rev() {
            rows.push(sides.map(|side| match side.above.len().checked_sub(back) {
                Some(index) => whole(side.line - back as u64, &side.above[index], spelling),
                None => Cell::default(),
            }));
        }
        rows.push(sides.map(|side| parting(side, spelling)));
        let mut diff = Self { rows, more_lines: sides.map(|side| side.hidden_lines as usize) };
        diff.add_lines_below(sides, spelling);
        diff
    }

    fn add_lines_below(&mut self, sides: [&Excerpt; 2], spelling: Spelling) {
        // At most three lines a side, so the diff needs no deadline.
        let below = sides.map(|side| side.rest.get(1..).unwrap_or_default());
        let mut steps = similar::capture_diff_slices(Algorithm::Myers, below[0], below[1]);
        // Lines that outlast the other side's excerpt may well be in what it hides.
        let overhang = match steps.last().map(DiffOp::as_tag_tuple) {
            Some((DiffTag::Delete, lines, _)) if self.more_lines[1] > 0 => Some((0, lines)),
            Some((DiffTag::Insert, _, lines)) if self.more_lines[0] > 0 => Some((1, lines)),
            _ => None,
        };
        if let Some((side, lines)) = overhang {
            self.more_lines[side] += lines.len();
            steps.pop();
        }
        for (tag, in_answer, in_output) in steps.iter().map(DiffOp::as_tag_tuple) {
            for offset in 0..in_answer.len().max(in_output.len()) {
                self.rows.push([(0, &in_answer), (1, &in_output)].map(|(side, lines)| {
                    let Some(index) = lines.clone().nth(offset) else { return Cell::default() };
                    let number = sides[side].line + 1 + index as u64;
                    let cell = whole(number, &below[side][index], spelling);
                    Cell { differs: tag != DiffTag::Equal, ..cell }
                }));
            }
        }
    }
}

fn whole(number: u64, line: &[u8], spelling: Spelling) -> Cell {
    Cell { number: Some(number), before: spelling.start(line, 2 * REACH), ..Cell::default() }
}

/// The line of the mismatch, with its token marked, or else its white space.
fn parting(side: &Excerpt, spelling: Spelling) -> Cell {
    let rest = side.rest.first().map_or(&[][..], Vec::as_slice);
    let is_marked = |byte: &&u8| byte.is_ascii_whitespace() == spelling.shows_spaces;
    let ahead = rest.iter().take_while(is_marked).count();
    let behind = side.line_prefix.iter().rev().take_while(is_marked).count();
    let (before, start) = side.line_prefix.split_at(side.line_prefix.len() - behind);
    let marked = spelling.end(start, REACH) + &spelling.start(&rest[..ahead], REACH);
    let has_mark = !marked.is_empty() || rest.is_empty();
    Cell {
        number: Some(side.line),
        differs: true,
        before: spelling.end(before, REACH),
        marked: has_mark.then_some(marked),
        after: spelling.start(&rest[ahead..], REACH),
    }
}

#[derive(Clone, Copy)]
struct Spelling {
    shows_spaces: bool,
}

impl Spelling {
    fn start(self, line: &[u8], width: usize) -> String {
        let text = line.strip_suffix(b"\n");
        let ending = if text.is_some() && self.shows_spaces { "↵" } else { "" };
        self.spaced(escape::brief(text.unwrap_or(line), width)) + ending
    }

    fn end(self, text: &[u8], width: usize) -> String {
        self.spaced(escape::ending(text, width))
    }

    fn spaced(self, text: String) -> String {
        if self.shows_spaces { text.replace(' ', "·") } else { text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parted(line_prefix: &str, rest: Option<&str>, shows_spaces: bool) -> String {
        let rest = Vec::from_iter(rest.map(Vec::from));
        let side = Excerpt { line_prefix: line_prefix.into(), rest, ..Excerpt::default() };
        let Cell { before, marked, after, .. } = parting(&side, Spelling { shows_spaces });
        format!("{before}{}{after}", marked.map(|it| format!("[{it}]")).unwrap_or_default())
    }

    #[test]
    fn the_whole_of_the_differing_token_is_marked() {
        assert_eq!(parted("10 2", Some("5 30\n"), false), "10 [25] 30");
        assert_eq!(parted("10 2", Some("\n"), false), "10 [2]");
        assert_eq!(parted("10 ", None, false), "10 []");
    }

    #[test]
    fn white_space_that_differs_is_spelt_out() {
        assert_eq!(parted("1 2 ", Some(" 3\n"), true), "1·2[··]3↵");
        assert_eq!(parted("1", Some("\n"), true), "1[↵]");
    }
}
