//! Plain data that every other layer speaks.

mod comparison;
mod event;
mod interest;
mod language;
mod outcome;
mod problem;
mod rules;
mod scaffold;
mod stress;
mod transcript;
mod verdict;

pub use base::units::{Bytes, Seconds};
pub use comparison::{Comparison, Excerpt, Mismatch, Mode, Tolerance};
pub use event::{Audience, Event, Reporter};
pub use interest::{Place, by_interest};
pub use language::{Folder, Language, Precompile, Profile, Source, is_header};
pub use outcome::{
    CaseResult, Evidence, InvalidInput, ProblemResult, Sample, SolutionResult, Status, Usage,
};
pub use problem::{Case, Checker, Inference, Io, Limits, Problem, Protocol, Skipped, Solution};
pub use rules::{Rulebook, Rules};
pub use scaffold::{AddOutcome, SaveOutcome, Step};
pub use stress::{
    Counterexample, Effort, Extent, GeneratorArgs, Shrinking, StressOutcome, StressProgress,
    StressResult,
};
pub use transcript::{Line, Speaker, Transcript};
pub use verdict::{Expectation, Verdict};
