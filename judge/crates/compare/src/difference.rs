//! The rules of the three modes: finds the first difference that counts.

use std::io::{self, Read};

use model::{Comparison, Mode};

use super::{is_space, number};

/// A longer token is a word, whatever it is made of.
const LONGEST_NUMBER: usize = 64 << 10;

pub struct Difference {
    /// Where it is in the output and in the answer.
    pub offsets: [u64; 2],
    pub kind: Kind,
}

pub enum Kind {
    /// All tokens agree.
    Spacing,
    Token,
    Number(number::Error),
    OutputEnds,
    AnswerEnds,
}

/// The first differing token; failing that, the first white space that the mode does not forgive.
pub fn first(
    output: impl Read,
    answer: impl Read,
    comparison: Comparison,
) -> io::Result<Option<Difference>> {
    let (mut output, mut answer) = (Cursor::new(output), Cursor::new(answer));
    let mut spacing = None;
    // The part of the current token that both sides have passed. Empty between tokens.
    let mut lead = Vec::new();
    let mut tokens = [Vec::new(), Vec::new()];
    loop {
        let (ours, theirs) = skip_shared(&mut output, &mut answer, &mut lead)?;
        let offsets = [output.offset(), answer.offset()];
        let found = |kind| Ok(Some(Difference { offsets, kind }));
        let in_gap = [ours.is_none_or(is_space), theirs.is_none_or(is_space)];

        if ours.is_none() && theirs.is_none() {
            return Ok(spacing);
        } else if in_gap == [true; 2] || (lead.is_empty() && in_gap != [false; 2]) {
            lead.clear();
            let blank = |byte| is_space(byte) && byte != b'\n';
            let at_line_ends = [output.skip(blank)?, answer.skip(blank)?] == [Some(b'\n'); 2];
            if comparison.mode == Mode::Lines && at_line_ends {
                continue;
            }
            let forgiven = match (output.skip(is_space)?, answer.skip(is_space)?) {
                (None, Some(_)) => {
                    let offsets = [offsets[0], answer.offset()];
                    return Ok(Some(Difference { offsets, kind: Kind::OutputEnds }));
                }
                (Some(_), None) => {
                    let offsets = [output.offset(), offsets[1]];
                    return Ok(Some(Difference { offsets, kind: Kind::AnswerEnds }));
                }
                (None, None) => comparison.mode != Mode::Exact,
                (Some(_), Some(_)) => comparison.mode == Mode::Tokens,
            };
            if !forgiven && spacing.is_none() {
                spacing = Some(Difference { offsets, kind: Kind::Spacing });
            }
        } else if let (Some(ours), Some(theirs)) = (ours, theirs)
            && comparison.ignore_case
            && ours.eq_ignore_ascii_case(&theirs)
        {
            extend(&mut lead, &[theirs]);
            output.at += 1;
            answer.at += 1;
        } else if let Some(tolerance) = comparison.tolerance {
            output.finish_token(&lead, &mut tokens[0])?;
            answer.finish_token(&lead, &mut tokens[1])?;
            lead.clear();
            let fit = tokens.iter().all(|token| token.len() <= LONGEST_NUMBER);
            match fit.then(|| number::compare(&tokens[0], &tokens[1], tolerance)).flatten() {
                Some(Ok(())) => {}
                Some(Err(error)) => return found(Kind::Number(error)),
                None => return found(Kind::Token),
            }
        } else {
            return found(Kind::Token);
        }
    }
}

/// Moves both cursors past the bytes that they share, and returns the two that come next.
#[inline]
fn skip_shared(
    output: &mut Cursor<impl Read>,
    answer: &mut Cursor<impl Read>,
    lead: &mut Vec<u8>,
) -> io::Result<(Option<u8>, Option<u8>)> {
    loop {
        let (ours, theirs) = (output.block()?, answer.block()?);
        let shared = shared_length(ours, theirs);
        if shared == 0 {
            return Ok((ours.first().copied(), theirs.first().copied()));
        }
        let token_start = ours[..shared].iter().rposition(|&byte| is_space(byte));
        if token_start.is_some() {
            lead.clear();
        }
        extend(lead, &ours[token_start.map_or(0, |space| space + 1)..shared]);
        output.at += shared;
        answer.at += shared;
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

/// Appends to a token, up to the length that shows it to be no number.
#[inline]
fn extend(token: &mut Vec<u8>, bytes: &[u8]) {
    token.extend_from_slice(&bytes[..bytes.len().min(LONGEST_NUMBER + 1 - token.len())]);
}

struct Cursor<R> {
    source: R,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    /// How many bytes came before the buffer's.
    passed: u64,
}

impl<R: Read> Cursor<R> {
    /// Tests use a size that their short texts cross.
    const SIZE: usize = if cfg!(test) { 19 } else { 32 << 10 };

    fn new(source: R) -> Self {
        Self { source, buffer: vec![0; Self::SIZE], at: 0, end: 0, passed: 0 }
    }

    fn offset(&self) -> u64 {
        self.passed + self.at as u64
    }

    /// Some bytes from here on; none only at the end.
    #[inline(always)]
    fn block(&mut self) -> io::Result<&[u8]> {
        if self.at == self.end {
            self.passed += self.end as u64;
            (self.at, self.end) = (0, self.source.read(&mut self.buffer)?);
        }
        Ok(&self.buffer[self.at..self.end])
    }

    /// Moves to the first byte that is not `skipped`, and returns it.
    #[inline]
    fn skip(&mut self, mut skipped: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.block()?.first() {
                Some(&byte) if skipped(byte) => self.at += 1,
                next => return Ok(next.copied()),
            }
        }
    }

    /// Makes `token` the whole of the token that began with `lead`.
    fn finish_token(&mut self, lead: &[u8], token: &mut Vec<u8>) -> io::Result<()> {
        lead.clone_into(token);
        self.skip(|byte| {
            let belongs = !is_space(byte) && token.len() <= LONGEST_NUMBER;
            token.extend(belongs.then_some(byte));
            belongs
        })?;
        Ok(())
    }
}
