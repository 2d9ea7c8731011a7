//! Plain data that every other layer speaks.

mod comparison;
mod event;
mod language;
mod outcome;
mod problem;
mod stress;
mod transcript;
mod units;
mod verdict;

pub use comparison::{Comparison, Excerpt, Mismatch, Mode, Tolerance};
pub use event::{Event, Reporter};
pub use language::{Language, Precompile, Profile, Source};
pub use outcome::{
    CaseResult, Evidence, InvalidInput, ProblemResult, Sample, SolutionResult, Status, Usage,
};
pub use problem::{Case, Checker, Io, Limits, Problem, Protocol, Solution};
pub use stress::{
    Counterexample, Draw, Effort, Extent, Saved, Shrinking, StressOutcome, StressProgress,
    StressResult,
};
pub use transcript::{Line, Speaker, Transcript};
pub use units::{Bytes, Seconds};
pub use verdict::{Expectation, Verdict};
