//! Holds an output against an answer, in bounded memory.
//!
//! Most outputs equal their answers byte for byte, so [`Comparer::follow`] only checks for that as
//! the output streams past, and stores nothing. The rules of the mode come into play at the first
//! differing byte, from where [`Comparer::judge`] takes over.

mod describe;
mod difference;
mod number;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

use base::text::{BLOCK, LineFeeds, Spool};
use model::{Comparison, Mismatch};

/// Opens the answer at its start.
pub type OpenAnswer<'a> = &'a dyn Fn() -> io::Result<Box<dyn Read + 'a>>;

/// The start of a line that both sides share, as do all lines before it.
#[derive(Clone, Copy, Default)]
struct Landmark {
    offset: u64,
    lines_before: u64,
}

/// An output that is not its answer byte for byte.
pub struct Divergence {
    from: Landmark,
}

/// The buffers of one comparison at a time.
pub struct Comparer {
    output_block: Vec<u8>,
    answer_block: Vec<u8>,
    /// The answer from the landmark on, after a divergence.
    answer_tail: Spool,
}

impl Comparer {
    pub fn new(answer_tail: Spool) -> Self {
        Self { output_block: vec![0; BLOCK], answer_block: vec![0; BLOCK], answer_tail }
    }

    /// Reads all of `output`. If that is not the answer itself, `kept` receives the whole of it.
    pub fn follow(
        &mut self,
        mut output: impl Read,
        open_answer: OpenAnswer<'_>,
        kept: &mut Spool,
    ) -> io::Result<Option<Divergence>> {
        let mut answer = open_answer()?;
        let mut trail = Trail::default();
        let (output_length, answer_length) = loop {
            let length = output.read(&mut self.output_block)?;
            // At the output's end, one more byte tells whether the answer ends too.
            let answer_length = read_fully(&mut answer, &mut self.answer_block[..length.max(1)])?;
            if self.output_block[..length] != self.answer_block[..answer_length] {
                break (length, answer_length);
            }
            if length == 0 {
                return Ok(None);
            }
            trail.pass(&self.output_block[..length]);
        };

        let buffer = &mut vec![0; BLOCK.min(trail.offset as usize + 1)];
        kept.fill(open_answer()?.take(trail.offset), buffer)?;
        if kept.len() != trail.offset {
            return Err(io::Error::other("the answer changed while it was being read"));
        }
        self.answer_tail.clear();
        self.answer_tail.fill(kept.read_from(trail.older.offset)?, buffer)?;
        self.answer_tail.push(&self.answer_block[..answer_length])?;
        kept.push(&self.output_block[..output_length])?;
        kept.fill(output, &mut self.output_block)?;
        self.answer_tail.fill(answer, &mut self.answer_block)?;
        Ok(Some(Divergence { from: trail.older }))
    }

    /// The first difference that counts under `comparison`, if there is one.
    pub fn judge(
        &self,
        Divergence { from }: Divergence,
        output: &Spool,
        comparison: Comparison,
    ) -> io::Result<Option<Mismatch>> {
        let output = || {
            let text = output.read_from(from.offset)?;
            io::Result::Ok(if comparison.strict_line_ends {
                text
            } else {
                Box::new(LineFeeds::new(text))
            })
        };
        let answer = || self.answer_tail.read_from(0).map(LineFeeds::new);
        let Some(difference) = difference::first(output()?, answer()?, comparison)? else {
            return Ok(None);
        };
        describe::mismatch(&difference, output()?, answer()?, from.lines_before).map(Some)
    }
}

/// Follows the shared text, and keeps a landmark a little way behind, to give a diff its context.
#[derive(Default)]
struct Trail {
    offset: u64,
    lines: u64,
    older: Landmark,
    newer: Landmark,
}

impl Trail {
    const CONTEXT: u64 = if cfg!(test) { 4 } else { 4096 };

    fn pass(&mut self, block: &[u8]) {
        if let Some(last) = memchr::memrchr(b'\n', block) {
            self.lines += memchr::memchr_iter(b'\n', block).count() as u64;
            let offset = self.offset + last as u64 + 1;
            if offset - self.newer.offset > Self::CONTEXT {
                self.older = self.newer;
                self.newer = Landmark { offset, lines_before: self.lines };
            }
        }
        self.offset += block.len() as u64;
    }
}

/// Fills `buffer`, unless `source` ends first.
fn read_fully(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match source.read(&mut buffer[filled..])? {
            0 => break,
            length => filled += length,
        }
    }
    Ok(filled)
}

/// White space as C's `isspace` has it.
#[inline(always)]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
