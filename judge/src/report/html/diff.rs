//! The lines round a mismatch, with the answer on the left and the output on the right.

use similar::{Algorithm, DiffTag};

use crate::model::{Excerpt, Mismatch};
use crate::text::escape;

/// Characters shown on each side of the mismatch.
const REACH: usize = 80;

/// One side of a row. Without a number, that side has no line there.
#[derive(Debug, Default, PartialEq)]
pub struct Cell {
    pub number: Option<u64>,
    pub differs: bool,
    pub before: String,
    /// Where the two part. Empty if that is the end of this side's text.
    pub marked: Option<String>,
    pub after: String,
}

pub fn rows(Mismatch { spacing_only, output, answer, .. }: &Mismatch) -> Vec<[Cell; 2]> {
    let (sides, spelling) = ([answer, output], Spelling { shows_spaces: *spacing_only });
    let whole = |number, line: &[u8], differs| Cell {
        number: Some(number),
        differs,
        before: spelling.start(line, 2 * REACH),
        ..Cell::default()
    };
    let mut rows = Vec::new();
    for back in (1..=answer.above.len().max(output.above.len())).rev() {
        rows.push(sides.map(|side| match side.above.len().checked_sub(back) {
            Some(index) => whole(side.line - back as u64, &side.above[index], false),
            None => Cell::default(),
        }));
    }
    rows.push(sides.map(|side| parting(side, spelling)));

    // At most three lines a side, so the diff needs no deadline.
    let [expected, got] = sides.map(|side| side.rest.get(1..).unwrap_or_default());
    for step in similar::capture_diff_slices(Algorithm::Myers, expected, got) {
        let (tag, in_answer, in_output) = step.as_tag_tuple();
        for offset in 0..in_answer.len().max(in_output.len()) {
            rows.push([(answer, &in_answer), (output, &in_output)].map(|(side, range)| {
                range.clone().nth(offset).map_or_else(Cell::default, |index| {
                    whole(
                        side.line + 1 + index as u64,
                        &side.rest[index + 1],
                        tag != DiffTag::Equal,
                    )
                })
            }));
        }
    }
    rows
}

/// The line of the mismatch, with its token marked, or else its white space.
fn parting(side: &Excerpt, spelling: Spelling) -> Cell {
    let rest = side.rest.first().map_or(&[][..], Vec::as_slice);
    let is_marked = |byte: &&u8| byte.is_ascii_whitespace() == spelling.shows_spaces;
    let ahead = rest.iter().take_while(is_marked).count();
    let behind = side.lead.iter().rev().take_while(is_marked).count();
    let (before, start) = side.lead.split_at(side.lead.len() - behind);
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

    fn parted(lead: &str, rest: Option<&str>, shows_spaces: bool) -> String {
        let rest = Vec::from_iter(rest.map(Vec::from));
        let side = Excerpt { lead: lead.into(), rest, ..Excerpt::default() };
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
