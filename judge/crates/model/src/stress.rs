//! What a stress test found.

use std::path::PathBuf;
use std::time::Duration;

use base::error::Result;
use serde::Serialize;

use crate::compile_failure::CompileFailure;
use crate::results::CaseResult;
use crate::scaffold::SaveOutcome;

#[derive(Clone, Debug)]
pub struct StressResult {
    pub name: String,
    /// What to type after `judge run` to reach this problem.
    pub target: String,
    pub solution: PathBuf,
    /// The program that gave the answers, or else the checker.
    pub reference: PathBuf,
    pub search: SearchProgress,
    /// The inputs on which the solution passed.
    pub inputs: InputCount,
    pub seeding: Seeding,
    pub outcome: StressOutcome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputCount {
    pub different: u64,
    /// There were too many to count them all.
    pub is_lower_bound: bool,
}

/// How the generator's input depends on its seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seeding {
    /// Nothing was found wrong.
    #[default]
    Sound,
    /// Every seed that was tried gave the same input at one size.
    Ignored,
    /// The same seed and size gave different inputs.
    Unrepeatable,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct SearchProgress {
    /// The number of generated inputs on which the solution was judged.
    pub runs: u64,
    pub largest_size: u32,
    pub elapsed: Duration,
}

#[derive(Clone, Debug)]
pub enum StressOutcome {
    NothingFound,
    /// The user stopped the search before it found anything.
    Interrupted,
    /// The solution has these errors.
    DoesNotCompile(CompileFailure),
    Found(Box<Counterexample>),
}

/// An input on which the solution fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub result: CaseResult,
    /// The generator's arguments for the first input that failed, if a generator made it.
    pub origin: Option<GeneratorArgs>,
    /// The size of the first input that failed.
    pub before: InputSize,
    pub after: InputSize,
    pub shrinking: ShrinkOutcome,
    /// The shrinker edited the input, and no validator has seen it.
    pub is_unvalidated: bool,
    pub saved: Result<SaveOutcome>,
}

/// What the generator is given to make one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeneratorArgs {
    pub seed: u64,
    pub size: u32,
}

/// How large an input is. Sizes are ordered by their tokens first, and then by their bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct InputSize {
    pub tokens: usize,
    pub bytes: usize,
}

impl InputSize {
    pub fn of(text: &[u8]) -> Self {
        let tokens = text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        Self { tokens: tokens.count(), bytes: text.len() }
    }
}

/// Why shrinking went no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrinkOutcome {
    Complete,
    /// Only generated inputs could be tried.
    NoValidator,
    OutOfTime,
    Interrupted,
    /// The same input did not always fail.
    Flaky,
}

/// Where a stress test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum StressProgress {
    Searching(SearchProgress),
    Shrinking(InputSize),
}
