//! Finds the heading of the answer, such as `Case #51:`, under which a mismatch lies.

use std::io::{self, BufRead, BufReader, Read};

use base::heading::{Heading, Headings};
use model::HeadingLine;

/// Only this many bytes of a line are looked at.
const WIDTH: usize = 256;

/// The nearest heading on or above the line `line` of `answer`, which lacks its first
/// `lines_before` lines.
pub fn nearest(answer: impl Read, lines_before: u64, line: u64) -> io::Result<Option<HeadingLine>> {
    let mut answer = BufReader::with_capacity(32 << 10, answer);
    let mut headings = Headings::default();
    headings.skip(lines_before);
    while headings.lines() < line {
        let wanted = usize::try_from(line - headings.lines()).unwrap_or(usize::MAX);
        let block = answer.fill_buf()?;
        let Some(last_line_feed) = memchr::memrchr(b'\n', block) else {
            let mut start = Vec::new();
            (&mut answer).take(WIDTH as u64).read_until(b'\n', &mut start)?;
            if start.last() != Some(&b'\n') {
                answer.skip_until(b'\n')?;
            }
            push(&mut headings, &start);
            continue;
        };
        let whole_lines = &block[..=last_line_feed];
        let line_feeds = memchr::memchr_iter(b'\n', whole_lines);
        if may_have_letter(whole_lines) {
            let mut start = 0;
            for end in line_feeds.take(wanted) {
                push(&mut headings, &whole_lines[start..end.min(start + WIDTH)]);
                start = end + 1;
            }
        } else {
            headings.skip(line_feeds.count() as u64);
        }
        answer.consume(last_line_feed + 1);
    }
    // The label that has counted furthest is the surest, since any line may hold a 1 by chance.
    let surest = headings.latest().filter(is_convincing).max_by_key(|it| (it.number, it.line));
    Ok(surest.map(|Heading { line, text, .. }| HeadingLine { line, text }))
}

fn push(headings: &mut Headings, line: &[u8]) {
    // A heading starts with a word, so lines of numbers need no closer look.
    if line.trim_ascii_start().first().is_some_and(|byte| !byte.is_ascii_digit()) {
        headings.push(line.trim_ascii_end());
    } else {
        headings.skip(1);
    }
}

/// Every letter has a bit that no digit, sign or space has. Eight bytes are tested at once, since
/// an answer may have millions of lines.
pub fn may_have_letter(text: &[u8]) -> bool {
    let (mut words, rest) = text.as_chunks::<8>();
    let mut bits = 0;
    // A pattern stays quick in the dev build, where an iterator's methods are not inlined.
    while let [word, later @ ..] = words {
        bits |= u64::from_ne_bytes(*word);
        words = later;
    }
    bits.to_ne_bytes().iter().chain(rest).any(|byte| byte & 0x40 != 0)
}

fn is_convincing(Heading { label, number, text, .. }: &Heading) -> bool {
    let is_marked = label.ends_with(b"#") || text.windows(2).any(|pair| pair == b"1:");
    label.iter().any(u8::is_ascii_alphabetic) && (*number > 1 || is_marked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_found_across_blocks_of_numbers_and_long_lines() {
        let body = "-12 3.5\n".repeat(20_000) + &"7 ".repeat(50_000) + "\n";
        let answer = format!("Case 1:\n{body}Case 2:\r\n{body}Case 3:");
        let heading_at = |line| nearest(answer.as_bytes(), 0, line).unwrap().unwrap();
        for (line, heading_line, text) in [
            (20_002, 1, "Case 1:"),
            (20_003, 20_003, "Case 2:"),
            (30_000, 20_003, "Case 2:"),
            (40_004, 20_003, "Case 2:"),
            (40_006, 40_005, "Case 3:"),
        ] {
            let found = heading_at(line);
            assert_eq!((found.line, &found.text[..]), (heading_line, text.as_bytes()), "{line}");
        }
    }
}
