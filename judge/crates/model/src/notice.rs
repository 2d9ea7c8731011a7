//! What the user should know about a run, other than its results. The reports choose the words.

use std::path::PathBuf;
use std::time::Duration;

use base::error::Error;
use serde::Serialize;

use crate::case::CaseSearch;
use crate::verdict::Verdict;

#[derive(Clone, Debug, Serialize)]
pub enum Notice {
    /// The programs get run-time checks and raised limits.
    DebugBuild,
    SandboxIncomplete(SandboxGap),
    /// This file under `problems/` looks like part of a problem, and belongs to none.
    StrayFile(PathBuf),
    CasesFound(CaseSearch),
    /// This stands for many [`Self::CasesFound`], and counts the sources by how they were matched.
    CasesFoundForMany {
        by_name: usize,
        by_number: usize,
    },
    /// These sources lie in a folder that was named, and are not judged.
    SourcesWithoutCases(Vec<PathBuf>),
    /// The command line sets the comparison, and a checker takes its place.
    ComparisonUnused,
    /// The user has no solution, so this one of the problem's own is judged.
    JudgingAlternative(PathBuf),
    TimeLimitInferred {
        problem: String,
        limit: Duration,
        factor: f64,
        slowest: Duration,
    },
    /// This accepted solution failed while it was timed, so the measurement is not kept.
    TimedSolutionFailed {
        solution: PathBuf,
        verdict: Verdict,
    },
    /// The compiler printed this while it made a debug build of `source`.
    CompilerWarnings {
        source: PathBuf,
        output: String,
    },
    FlagReplaced(ReplacedFlag),
    /// Cargo is about to download and build these crates, and those that they use.
    BuildingCrates(Vec<String>),
    /// The picture program of a problem could not be built.
    NoPictures {
        problem: String,
        error: Error,
    },
    /// The results are out, and the judge stays to precompile this header.
    Precompiling(String),

    /// A stress test takes its answers from the very solution that it tests.
    TestedAgainstItself,
    GeneratorNeverVaries,
    /// The generator's input changes with the size at most.
    GeneratorIgnoresSeed,
    /// The generator printed different inputs for the same arguments.
    GeneratorIsUnrepeatable,
    /// A comparison takes the cases, since nothing could give the answer to a generated input.
    GeneratorLacksBrute,
    /// A comparison by score was asked for more rounds than it has cases, which are this many.
    FewerCasesThanRuns(u64),
    /// The search goes on with sizes up to `new_max_size`. If that is `None`, it skips one input.
    BruteTimedOut {
        size: u32,
        new_max_size: Option<u32>,
    },
    ShrinkingStarted {
        run: u64,
        verdict: Verdict,
    },

    /// The case that failed in the last round of a watch has been judged again.
    LastFailureJudged {
        problem: String,
        case: String,
        verdict: Verdict,
    },
    /// A round of a watch is over.
    WaitingForChanges,
}

/// A flag of a site that the user's compiler does not take.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ReplacedFlag {
    pub site: String,
    pub language: String,
    pub flag: String,
    /// If there is none, the flag is left out.
    pub replacement: Option<String>,
}

/// What the sandbox cannot guard on this system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum SandboxGap {
    Network,
    Files,
    Everything,
}
