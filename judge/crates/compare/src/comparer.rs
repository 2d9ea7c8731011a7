//! The two steps of a comparison: a fast check for equal bytes, and then the comparison's rules.

use std::io::{self, Read};

use base::text::{BLOCK_SIZE, CrlfToLf, Spool};
use model::{Comparison, Mismatch};

use crate::shared_prefix::{LineStart, SharedPrefix};
use crate::white_space::{Position, is_space};
use crate::{describe, difference, heading};

/// A function that opens the answer at its start. It may be called more than once.
pub type OpenAnswer<'a> = &'a dyn Fn() -> io::Result<Box<dyn Read + 'a>>;

/// The finding that an output differs from its answer in at least one byte.
pub struct Divergence {
    /// The output and the answer are equal up to here.
    from: LineStart,
    /// Whether the bytes that were found equal hold any token.
    shares_token: bool,
    /// Without this, the bytes that were found equal hold no heading.
    may_share_letter: bool,
}

/// Makes one comparison at a time, and reuses its buffers for the next.
pub struct Comparer {
    output_block: Vec<u8>,
    answer_block: Vec<u8>,
    /// The answer from [`Divergence::from`] on.
    answer_tail: Spool,
}

impl Comparer {
    pub fn new(answer_tail: Spool) -> Self {
        Self { output_block: vec![0; BLOCK_SIZE], answer_block: vec![0; BLOCK_SIZE], answer_tail }
    }

    /// Reads all of `output`, and returns `None` if it equals the answer byte for byte. Otherwise
    /// the whole output is stored in `kept`, which must be empty.
    pub fn find_divergence(
        &mut self,
        mut output: impl Read,
        open_answer: OpenAnswer<'_>,
        kept: &mut Spool,
    ) -> io::Result<Option<Divergence>> {
        let mut answer = open_answer()?;
        let mut shared = SharedPrefix::default();
        let mut shares_token = false;
        let mut may_share_letter = false;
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
            let block = &self.output_block[..length];
            shared.extend(block);
            shares_token = shares_token || !block.iter().all(|&byte| is_space(byte));
            may_share_letter = may_share_letter || heading::may_have_letter(block);
        };

        // The shared prefix was not stored, so it is read again from the answer.
        let buffer = &mut vec![0; BLOCK_SIZE.min(shared.length as usize + 1)];
        kept.fill(open_answer()?.take(shared.length), buffer)?;
        if kept.len() != shared.length {
            return Err(io::Error::other("the answer changed while it was being read"));
        }
        self.answer_tail.clear();
        self.answer_tail.fill(kept.read_from(shared.context_start.offset)?, buffer)?;
        self.answer_tail.push(&self.answer_block[..answer_length])?;
        kept.push(&self.output_block[..output_length])?;
        kept.fill(output, &mut self.output_block)?;
        self.answer_tail.fill(answer, &mut self.answer_block)?;
        Ok(Some(Divergence { from: shared.context_start, shares_token, may_share_letter }))
    }

    /// Returns the first difference that matters under `comparison`, if there is one. The
    /// divergence and `output` must come from the latest call of [`Self::find_divergence`].
    pub fn find_mismatch(
        &self,
        Divergence { from, shares_token, may_share_letter }: Divergence,
        output: &Spool,
        comparison: Comparison,
    ) -> io::Result<Option<Mismatch>> {
        let shared_start = || output.read_from(0).map(|text| text.take(from.offset));
        let output = || {
            let text = output.read_from(from.offset)?;
            io::Result::Ok(if comparison.strict_line_ends {
                text
            } else {
                Box::new(CrlfToLf::new(text))
            })
        };
        let answer = || self.answer_tail.read_from(0).map(CrlfToLf::new);
        let position = Position {
            is_before_first_token: !shares_token,
            is_in_indentation: true,
            follows_line_break: from.offset > 0,
        };
        let Some(difference) = difference::first(output()?, answer()?, position, comparison)?
        else {
            return Ok(None);
        };
        let mismatch = describe::mismatch(&difference, output()?, answer()?, from.lines_before)?;
        let line = mismatch.answer.line;
        let heading = if may_share_letter {
            heading::nearest(shared_start()?.chain(answer()?), 0, line)?
        } else {
            heading::nearest(answer()?, from.lines_before, line)?
        };
        Ok(Some(Mismatch { heading, ..mismatch }))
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
