//! The contract between the passes, which make guesses, and the caller, which tests them.

use base::error::Result;
use model::InputSize;

/// The position of a guess within its pass. After a guess is adopted, the pass resumes from that
/// position and not from its start. Each pass gives the three numbers a meaning of its own.
pub type Position = [usize; 3];

/// Inputs to try, in the order of their positions.
pub type Guesses<'a> = Box<dyn Iterator<Item = (Position, Vec<u8>)> + Send + 'a>;

/// How the oracle tells a malformed guess from a valid one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validation {
    /// A validator rejects malformed guesses, so the passes may try anything.
    Validator,
    /// Nothing rejects them. A malformed input makes most solutions fail, so the passes make only
    /// guesses that are likely to keep the format.
    None,
}

/// Holds the input that is being shrunk, and decides which guesses fail as it does.
pub trait Oracle {
    /// The simplest failing input so far.
    fn best(&self) -> &[u8];

    /// Whether shrinking must stop early, for example because its time has run out.
    fn should_stop(&self) -> bool;

    /// Finds the first guess that is [simpler](is_simpler) than the best input and that fails too.
    /// If there is one, it becomes the best input, and its position is returned.
    fn adopt_first(&mut self, guesses: Guesses<'_>) -> Result<Option<Position>>;
}

/// Whether `guess` has fewer tokens than `best`, or else fewer bytes. A tie is broken by comparing
/// the bytes, which prefers lower digits and earlier letters.
pub fn is_simpler(guess: &[u8], best: &[u8]) -> bool {
    (InputSize::of(guess), guess) < (InputSize::of(best), best)
}
