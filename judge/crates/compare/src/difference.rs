//! Finds the first difference that matters under the rules of a comparison.

use std::io::{self, Read};

use model::{Comparison, Mode};

use crate::cursor::Cursor;
use crate::number::{self, Closeness, Deviation};
use crate::white_space::{self, Gap, Position, is_space};

/// A longer token is compared as text even if it is all digits, which keeps memory bounded.
const MAX_NUMBER_LENGTH: usize = 64 << 10;

pub struct Difference {
    /// The difference's offset in the output, and its offset in the answer.
    pub offsets: [u64; 2],
    pub kind: Kind,
}

pub enum Kind {
    /// All tokens agree, but the white space between them does not.
    Spacing,
    Token,
    Number(Deviation),
    OutputEnds,
    AnswerEnds,
}

/// Finds the first token that differs. If all tokens agree, it finds the first difference in white
/// space that the mode does not allow. Both texts are given from `position` on.
pub fn first(
    output: impl Read,
    answer: impl Read,
    mut position: Position,
    comparison: Comparison,
) -> io::Result<Option<Difference>> {
    let (mut output, mut answer) = (Cursor::new(output), Cursor::new(answer));
    let mut spacing = None;
    // This holds what both cursors have consumed of the current token. It is empty between tokens.
    let mut token_prefix = Vec::new();
    let mut tokens = [Vec::new(), Vec::new()];
    loop {
        let (got, expected) =
            skip_shared(&mut output, &mut answer, &mut token_prefix, &mut position)?;
        let offsets = [output.offset(), answer.offset()];
        let found = |kind| Ok(Some(Difference { offsets, kind }));
        let in_gap = [got.is_none_or(is_space), expected.is_none_or(is_space)];

        if got.is_none() && expected.is_none() {
            return Ok(spacing);
        } else if in_gap == [true; 2] || (token_prefix.is_empty() && in_gap != [false; 2]) {
            // Both sides are between tokens, so they differ in their white space.
            token_prefix.clear();
            let is_blank = |byte| is_space(byte) && byte != b'\n';
            let at_line_ends =
                [output.skip_while(is_blank)?, answer.skip_while(is_blank)?] == [Some(b'\n'); 2];
            if comparison.mode == Mode::Lines && at_line_ends {
                continue;
            }
            let (output_gap, after_output) = skip_gap(&mut output, offsets[0])?;
            let (answer_gap, after_answer) = skip_gap(&mut answer, offsets[1])?;
            let gaps = [output_gap, answer_gap];
            let is_allowed = match (after_output, after_answer) {
                (None, Some(_)) => {
                    let offsets = [offsets[0], answer.offset()];
                    return Ok(Some(Difference { offsets, kind: Kind::OutputEnds }));
                }
                (Some(_), None) => {
                    let offsets = [output.offset(), offsets[1]];
                    return Ok(Some(Difference { offsets, kind: Kind::AnswerEnds }));
                }
                (None, None) => white_space::allows_at_end(comparison, position, gaps),
                (Some(_), Some(_)) => {
                    white_space::allows_between_tokens(comparison.mode, position, gaps)
                }
            };
            if !is_allowed && spacing.is_none() {
                spacing = Some(Difference { offsets, kind: Kind::Spacing });
            }
        } else if let (Some(got), Some(expected)) = (got, expected)
            && comparison.ignore_case
            && got.eq_ignore_ascii_case(&expected)
        {
            extend_token(&mut token_prefix, &[expected]);
            position.advance(&[expected]);
            output.advance(1);
            answer.advance(1);
        } else if let Some(tolerance) = comparison.tolerance {
            finish_token(&mut output, &token_prefix, &mut tokens[0])?;
            finish_token(&mut answer, &token_prefix, &mut tokens[1])?;
            token_prefix.clear();
            if tokens.iter().any(|token| token.len() > MAX_NUMBER_LENGTH) {
                return found(Kind::Token);
            }
            match number::compare(&tokens[0], &tokens[1], tolerance) {
                Some(Closeness::Within) => {}
                Some(Closeness::Outside(deviation)) => return found(Kind::Number(deviation)),
                None => return found(Kind::Token),
            }
        } else {
            return found(Kind::Token);
        }
    }
}

/// Moves past the rest of the white space that began at the offset `start`, and returns it with the
/// byte that comes next.
#[inline]
fn skip_gap(cursor: &mut Cursor<impl Read>, start: u64) -> io::Result<(Gap, Option<u8>)> {
    let mut line_breaks = 0;
    let next = cursor.skip_while(|byte| {
        line_breaks += u64::from(byte == b'\n');
        is_space(byte)
    })?;
    Ok((Gap { length: cursor.offset() - start, line_breaks }, next))
}

/// Moves both cursors past the bytes that they share, and returns the two that come next.
#[inline]
fn skip_shared(
    output: &mut Cursor<impl Read>,
    answer: &mut Cursor<impl Read>,
    token_prefix: &mut Vec<u8>,
    position: &mut Position,
) -> io::Result<(Option<u8>, Option<u8>)> {
    loop {
        let (got, expected) = (output.peek()?, answer.peek()?);
        let shared = shared_length(got, expected);
        if shared == 0 {
            return Ok((got.first().copied(), expected.first().copied()));
        }
        let last_space = got[..shared].iter().rposition(|&byte| is_space(byte));
        if last_space.is_some() {
            token_prefix.clear();
        }
        extend_token(token_prefix, &got[last_space.map_or(0, |space| space + 1)..shared]);
        position.advance(&got[..shared]);
        output.advance(shared);
        answer.advance(shared);
    }
}

#[inline]
fn shared_length(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    while let (Some(a), Some(b)) = (a[length..].first_chunk(), b[length..].first_chunk()) {
        match u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b) {
            0 => length += 16,
            bits => return length + bits.trailing_zeros() as usize / 8,
        }
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(a, b)| a == b).count()
}

/// Appends `bytes` to `token`, but stops as soon as the token is too long to be a number.
#[inline]
fn extend_token(token: &mut Vec<u8>, bytes: &[u8]) {
    token.extend_from_slice(&bytes[..bytes.len().min(MAX_NUMBER_LENGTH + 1 - token.len())]);
}

/// Reads the rest of the token that began with `prefix`, and leaves the whole of it in `token`.
fn finish_token(
    cursor: &mut Cursor<impl Read>,
    prefix: &[u8],
    token: &mut Vec<u8>,
) -> io::Result<()> {
    prefix.clone_into(token);
    cursor.skip_while(|byte| {
        let belongs = !is_space(byte) && token.len() <= MAX_NUMBER_LENGTH;
        if belongs {
            token.push(byte);
        }
        belongs
    })?;
    Ok(())
}
