//! The lines around a mismatch, with the answer on the left and the output on the right.

use base::escape;
use base::text::counted;
use model::{Excerpt, Mismatch};
use similar::{Algorithm, DiffOp, DiffTag};

/// This many characters of a line are shown, and as many on each side of the mismatch. So the rows
/// of a grid of this width keep their columns.
const LINE_WIDTH: usize = 200;
/// A longer token has only its first differing character marked.
const LONGEST_MARKED_TOKEN: usize = 4;

pub struct Diff {
    pub rows: Vec<[Cell; 2]>,
    /// How many lines of the answer and of the output follow the rows.
    pub more_lines: [usize; 2],
}

/// One side of a row. It has no number if that side has no line there.
#[derive(Default)]
pub struct Cell {
    pub number: Option<u64>,
    pub differs: bool,
    pub before: String,
    /// The text at which the two sides differ. It is empty if this side's text ends there.
    pub marked: Option<String>,
    pub after: String,
}

impl Diff {
    pub fn new(mismatch: &Mismatch) -> Self {
        let Mismatch { spacing_only, output, answer, .. } = mismatch;
        let sides = [answer, output];
        let white_space = if *spacing_only { WhiteSpace::Visible } else { WhiteSpace::Plain };
        let mut rows = Vec::new();
        if let Some(heading) = mismatch.heading_above_excerpt() {
            rows.push(sides.map(|_| whole_line(heading.line, &heading.text, WhiteSpace::Plain)));
        }
        for back in (1..=answer.above.len().max(output.above.len())).rev() {
            rows.push(sides.map(|side| match side.above.len().checked_sub(back) {
                Some(index) => whole_line(side.line - back as u64, &side.above[index], white_space),
                None => Cell::default(),
            }));
        }
        rows.push(mismatch_row(sides, white_space));
        let mut diff = Self { rows, more_lines: sides.map(|side| side.hidden_lines as usize) };
        diff.add_lines_below(sides, white_space);
        diff
    }

    pub fn lines_left_out(&self) -> [String; 2] {
        self.more_lines.map(|count| counted(count, "more line"))
    }

    fn add_lines_below(&mut self, sides: [&Excerpt; 2], white_space: WhiteSpace) {
        // At most three lines a side, so the diff needs no deadline.
        let below = sides.map(|side| side.rest.get(1..).unwrap_or_default());
        let mut steps = similar::capture_diff_slices(Algorithm::Myers, below[0], below[1]);
        // Lines that go beyond the other side's excerpt may well match lines that it leaves out.
        let unmatched_tail = match steps.last().map(DiffOp::as_tag_tuple) {
            Some((DiffTag::Delete, lines, _)) if self.more_lines[1] > 0 => Some((0, lines)),
            Some((DiffTag::Insert, _, lines)) if self.more_lines[0] > 0 => Some((1, lines)),
            _ => None,
        };
        if let Some((side, lines)) = unmatched_tail {
            self.more_lines[side] += lines.len();
            steps.pop();
        }
        for (tag, in_answer, in_output) in steps.iter().map(DiffOp::as_tag_tuple) {
            for offset in 0..in_answer.len().max(in_output.len()) {
                self.rows.push([(0, &in_answer), (1, &in_output)].map(|(side, lines)| {
                    let Some(index) = lines.clone().nth(offset) else { return Cell::default() };
                    let number = sides[side].line + 1 + index as u64;
                    let cell = whole_line(number, &below[side][index], white_space);
                    Cell { differs: tag != DiffTag::Equal, ..cell }
                }));
            }
        }
    }
}

fn whole_line(number: u64, line: &[u8], white_space: WhiteSpace) -> Cell {
    Cell { number: Some(number), before: white_space.start(line, LINE_WIDTH), ..Cell::default() }
}

/// The line of the mismatch, with its token marked, or else its white space.
fn mismatch_row(sides: [&Excerpt; 2], white_space: WhiteSpace) -> [Cell; 2] {
    let is_long = |side: &&Excerpt| {
        let (behind, ahead) = white_space.run_at_mismatch(side);
        behind + ahead > LONGEST_MARKED_TOKEN
    };
    let marks_one_character = white_space == WhiteSpace::Plain && sides.iter().any(is_long);
    sides.map(|side| {
        let rest = rest_of_line(side);
        let (mut behind, mut ahead) = white_space.run_at_mismatch(side);
        let is_in_token = behind + ahead > 0;
        if marks_one_character {
            (behind, ahead) = (0, first_character_length(&rest[..ahead]));
        }
        let (before, start) = side.line_prefix.split_at(side.line_prefix.len() - behind);
        let marked =
            white_space.end(start, LINE_WIDTH) + &white_space.start(&rest[..ahead], LINE_WIDTH);
        Cell {
            number: Some(side.line),
            differs: true,
            before: white_space.end(before, LINE_WIDTH),
            marked: if is_in_token || rest.is_empty() { Some(marked) } else { None },
            after: white_space.start(&rest[ahead..], LINE_WIDTH),
        }
    })
}

fn rest_of_line(side: &Excerpt) -> &[u8] {
    side.rest.first().map_or(&[], Vec::as_slice)
}

/// A byte that is not UTF-8 counts as a character.
fn first_character_length(text: &[u8]) -> usize {
    let Some(chunk) = text.utf8_chunks().next() else { return 0 };
    chunk.valid().chars().next().map_or(1, char::len_utf8)
}

/// How spaces and line feeds are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WhiteSpace {
    Plain,
    /// They are drawn as signs, since the difference lies in them.
    Visible,
}

impl WhiteSpace {
    /// How many bytes of the token, or of the visible white space, precede and follow the mismatch.
    fn run_at_mismatch(self, side: &Excerpt) -> (usize, usize) {
        let belongs = |byte: &&u8| byte.is_ascii_whitespace() == (self == Self::Visible);
        let behind = side.line_prefix.iter().rev().take_while(belongs).count();
        (behind, rest_of_line(side).iter().take_while(belongs).count())
    }

    fn start(self, line: &[u8], width: usize) -> String {
        let text = line.strip_suffix(b"\n");
        let ending = if text.is_some() && self == Self::Visible { "↵" } else { "" };
        self.spaced(escape::brief(text.unwrap_or(line), width)) + ending
    }

    fn end(self, text: &[u8], width: usize) -> String {
        self.spaced(escape::ending(text, width))
    }

    fn spaced(self, text: String) -> String {
        match self {
            Self::Plain => text,
            Self::Visible => text.replace(' ', "·"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked_line(line_prefix: &str, rest: Option<&str>, white_space: WhiteSpace) -> String {
        let rest = Vec::from_iter(rest.map(Vec::from));
        let side = Excerpt { line_prefix: line_prefix.into(), rest, ..Excerpt::default() };
        let [Cell { before, marked, after, .. }, _] = mismatch_row([&side; 2], white_space);
        format!("{before}{}{after}", marked.map(|it| format!("[{it}]")).unwrap_or_default())
    }

    #[test]
    fn the_whole_of_a_short_token_is_marked() {
        assert_eq!(marked_line("10 2", Some("5 30\n"), WhiteSpace::Plain), "10 [25] 30");
        assert_eq!(marked_line("10 2", Some("\n"), WhiteSpace::Plain), "10 [2]");
        assert_eq!(marked_line("10 ", None, WhiteSpace::Plain), "10 []");
    }

    #[test]
    fn only_the_differing_character_of_a_long_token_is_marked() {
        assert_eq!(marked_line("1 ..#", Some("é#.. 2\n"), WhiteSpace::Plain), "1 ..#[é]#.. 2");
        assert_eq!(marked_line("100000", Some("\n"), WhiteSpace::Plain), "100000[]");
    }

    #[test]
    fn white_space_that_differs_is_spelt_out() {
        assert_eq!(marked_line("1 2 ", Some(" 3\n"), WhiteSpace::Visible), "1·2[··]3↵");
        assert_eq!(marked_line("1", Some("\n"), WhiteSpace::Visible), "1[↵]");
    }
}
