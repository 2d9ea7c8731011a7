//! Finds the line, column and token of an offset in a stream, and keeps the text around it.

use std::io::{self, BufRead, BufReader, Read};

use model::Excerpt;

use crate::white_space::is_space;

const LINES_ABOVE: usize = 2;
const LINES_FROM_MISMATCH: usize = 4;
/// How many bytes of a line are kept. This is more than a report shows, so that the report can tell
/// when it cuts a line.
const WIDTH: usize = 512;

/// The excerpt around `offset` in `text`. Line numbers start after `lines_before`.
pub fn around(text: impl Read, offset: u64, lines_before: u64) -> io::Result<Excerpt> {
    let mut text = BufReader::with_capacity(32 << 10, text);
    let mut excerpt = read_preceding((&mut text).take(offset), lines_before)?;
    for _ in 0..LINES_FROM_MISMATCH {
        let mut line = Vec::new();
        if (&mut text).take(WIDTH as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.last() != Some(&b'\n') && text.skip_until(b'\n')? > 0 {
            line.push(b'\n');
        }
        excerpt.rest.push(line);
    }
    excerpt.hidden_lines = count_lines(text)?;

    // The offset may lie inside a UTF-8 character, whose first bytes then move to `rest`.
    if let Some(rest) = excerpt.rest.first_mut()
        && is_continuation(rest[0])
    {
        let last = excerpt.line_prefix.utf8_chunks().last();
        let split = last.map_or(0, |chunk| chunk.invalid().len());
        rest.splice(..0, excerpt.line_prefix.drain(excerpt.line_prefix.len() - split..));
        if split > 0 && excerpt.column > 1 {
            excerpt.column -= 1;
        }
    }
    Ok(excerpt)
}

/// Reads all of `text`, and returns an excerpt with the position of its end and the lines before.
fn read_preceding(mut text: impl BufRead, lines_before: u64) -> io::Result<Excerpt> {
    let mut excerpt = Excerpt { line: lines_before + 1, column: 1, token: 1, ..Excerpt::default() };
    let mut line_start = Vec::new();
    let mut in_token = false;
    while let block @ [_, ..] = text.fill_buf()? {
        for &byte in block {
            if byte == b'\n' {
                excerpt.above.push(std::mem::take(&mut line_start));
                if excerpt.above.len() > LINES_ABOVE {
                    line_start = excerpt.above.remove(0);
                    line_start.clear();
                }
                excerpt.line_prefix.clear();
                excerpt.line += 1;
                excerpt.column = 1;
                excerpt.token = 1;
                in_token = false;
                continue;
            }
            if line_start.len() < WIDTH {
                line_start.push(byte);
            }
            if excerpt.line_prefix.len() == 2 * WIDTH {
                excerpt.line_prefix.drain(..WIDTH);
            }
            excerpt.line_prefix.push(byte);
            excerpt.column += u64::from(!is_continuation(byte));
            excerpt.token += u64::from(in_token && is_space(byte));
            in_token = !is_space(byte);
        }
        let length = block.len();
        text.consume(length);
    }
    Ok(excerpt)
}

fn count_lines(mut text: impl BufRead) -> io::Result<u64> {
    let mut lines = 0;
    let mut ends_mid_line = false;
    while let block @ [.., last] = text.fill_buf()? {
        lines += memchr::memchr_iter(b'\n', block).count() as u64;
        ends_mid_line = *last != b'\n';
        let length = block.len();
        text.consume(length);
    }
    Ok(lines + u64::from(ends_mid_line))
}

/// Whether `byte` is part of a UTF-8 character, but not its first byte.
fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
