//! Finds the heading of the answer, such as `Case #51:`, under which a mismatch lies.

use std::io::{self, BufRead, BufReader, Read};

use base::heading::{Heading, Headings};
use model::HeadingLine;

/// Only this many bytes of a line are looked at.
const WIDTH: u64 = 256;

/// The nearest heading on or above the line `line` of `answer`.
pub fn nearest(answer: impl Read, line: u64) -> io::Result<Option<HeadingLine>> {
    let mut answer = BufReader::with_capacity(32 << 10, answer);
    let mut headings = Headings::default();
    let mut start = Vec::new();
    for _ in 0..line {
        start.clear();
        (&mut answer).take(WIDTH).read_until(b'\n', &mut start)?;
        if start.last() != Some(&b'\n') {
            answer.skip_until(b'\n')?;
        }
        // A heading starts with a word, so lines of numbers need no closer look.
        let has_word = start.trim_ascii_start().first().is_some_and(|byte| !byte.is_ascii_digit());
        headings.push(if has_word { start.trim_ascii_end() } else { b"" });
    }
    // The label that has counted furthest is the surest, since any line may hold a 1 by chance.
    let surest = headings.latest().filter(is_convincing).max_by_key(|it| (it.number, it.line));
    Ok(surest.map(|Heading { line, text, .. }| HeadingLine { line, text }))
}

fn is_convincing(Heading { label, number, text, .. }: &Heading) -> bool {
    let is_marked = label.ends_with(b"#") || text.windows(2).any(|pair| pair == b"1:");
    label.iter().any(u8::is_ascii_alphabetic) && (*number > 1 || is_marked)
}
