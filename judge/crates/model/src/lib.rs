//! The plain data that the other crates pass to each other.
//!
//! A [`Problem`] says what a problem is, and a [`Request`] says what to do with it. While the
//! engine carries out a request it emits [`Event`]s, and it ends with a [`ProblemResult`].

mod case;
mod comparison;
mod compile_failure;
mod crates;
mod event;
mod evidence;
mod expectation;
mod flags;
mod grading;
mod group;
mod language;
mod limits;
mod notice;
mod priority;
mod problem;
mod request;
mod results;
mod role;
mod rust_version;
mod scaffold;
mod score;
mod shrink;
mod source;
mod source_size;
mod stress;
mod submission;
mod transcript;
mod turn;
mod verdict;
mod versus;

pub use base::units::{Bytes, Seconds};

pub use crate::case::{Case, CaseData, CaseFiles, CaseSearch, Generation, MatchedBy, Rules};
pub use crate::comparison::{Comparison, Excerpt, HeadingLine, Mismatch, Mode, Tolerance};
pub use crate::compile_failure::CompileFailure;
pub use crate::crates::{Crates, Dependency, Library, ThirdParty};
pub use crate::event::{Event, Reporter, Stage};
pub use crate::evidence::{Evidence, Preview};
pub use crate::expectation::{CaseSet, Demand, Expectation};
pub use crate::flags::{option_in, set_option};
pub use crate::grading::{FailureScore, Grade, Grading, ScoreRule, VerdictRule};
pub use crate::group::{Group, GroupResult, Member};
pub use crate::language::{Language, OnSite, Precompile, Profile, RuntimeChoice, is_header};
pub use crate::limits::Limits;
pub use crate::notice::{Notice, ReplacedFlag, SandboxGap};
pub use crate::priority::cases_by_priority;
pub use crate::problem::{
    CaseDestination, Checker, Helpers, Io, Problem, Protocol, Task, TimeInference, TimedSolution,
};
pub use crate::request::{LoadFailure, Loaded, Request, SolutionScope, TimeLimitSource};
pub use crate::results::{
    CaseId, CaseResult, InvalidInput, ProblemResult, SolutionResult, Status, Usage,
};
pub use crate::role::Role;
pub use crate::rust_version::{RustEdition, RustVersion};
pub use crate::scaffold::{AddOutcome, SaveOutcome, ScaffoldStep};
pub use crate::score::{Award, CasePoints, Goal};
pub use crate::shrink::{AbortingTest, FailingTest, Finding, NotLocated, Passage, ShrinkResult};
pub use crate::source::{Assembly, Folder, Part, Skipped, Solution, Source};
pub use crate::source_size::SourceSize;
pub use crate::stress::{
    Counterexample, GeneratorArgs, InputCount, InputSize, SearchProgress, Seeding, ShrinkOutcome,
    StressOutcome, StressProgress, StressResult,
};
pub use crate::submission::{
    KeptLibrary, NewerCall, Oversize, RustCheck, RustTooNew, SiteCheck, SubmissionForm,
    SubmitEvent, SubmitWarning,
};
pub use crate::transcript::{Line, Speaker, Transcript, TranscriptEnds};
pub use crate::turn::{Turn, TurnLimits};
pub use crate::verdict::{Verdict, VerdictSet};
pub use crate::versus::{
    Difference, Entry, EntryFailure, Estimate, Measure, NotableRound, Partition, Round,
    RoundInputs, Standing, VersusEnding, VersusProgress, VersusResult, VersusSetup,
};
