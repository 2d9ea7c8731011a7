//! A problem, whatever layout it was read from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use base::error::{Error, Result};

use super::{Bytes, Expectation, Rulebook, Source};

/// The parts that not every command needs are `Result`s, so that a fault in one stops only the
/// commands that use it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// What to type after `judge run` to reach this problem from the current folder.
    pub target: String,
    /// The problem's folder, or the source file that stands in for one.
    pub path: PathBuf,
    /// The root of its workspace.
    pub workspace: PathBuf,
    pub url: Option<String>,
    /// The site whose ways the settings below follow.
    pub site: Option<String>,
    pub limits: Limits,
    /// How to find the time limit, if that in `limits` is only a placeholder.
    pub inference: Option<Inference>,
    pub rules: Rulebook,
    pub io: Io,
    pub protocol: Protocol,
    pub checker: Option<Checker>,
    pub interactor: Option<Source>,
    pub validators: Vec<Source>,
    pub generator: Result<Option<Source>>,
    pub brute: Result<Option<Source>>,
    pub picture: Result<Option<Source>>,
    pub solution: Result<Source>,
    /// The user has no solution, so `solution` is one of the alternatives.
    pub solution_is_borrowed: bool,
    pub alternatives: Result<Vec<Solution>>,
    /// What the user should know about files that seem meant to count, and do not.
    pub warnings: Vec<String>,
    /// What `verify` cannot check.
    pub skipped: Vec<Skipped>,
    /// An alternative or a validator whose language is not installed is skipped, and is no error.
    pub skips_missing_languages: bool,
    /// In order, and never empty.
    pub cases: Result<Vec<Case>>,
    /// The texts of those case files that are not on disk, by the paths that `cases` gives them.
    pub embedded: BTreeMap<PathBuf, String>,
    /// Where a new case belongs, or why there is no such place. It may not exist yet.
    pub case_folder: Result<PathBuf>,
    /// The real places of its answers, which a solution must not read.
    pub secrets: Vec<PathBuf>,
}

impl Problem {
    /// For a command that must not take a borrowed solution for the user's.
    pub fn own_solution(&self) -> Result<Source> {
        if self.solution_is_borrowed {
            let error = Error::new(format!("you have no solution to {}", self.name));
            return Err(error.help(format!("write one as solutions/{}.*", self.name)));
        }
        self.solution.clone()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub source: Source,
    pub expectation: Expectation,
}

/// A part of a problem that is not run.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: String,
    /// What it should get, if it is a solution.
    pub expectation: Option<Expectation>,
}

impl Skipped {
    /// For a part that is no solution.
    pub fn part(path: PathBuf, reason: &str) -> Self {
        Self { path, reason: reason.to_owned(), expectation: None }
    }
}

/// A time limit that follows from the slowest run of `solutions` on `cases`.
#[derive(Clone, Debug)]
pub struct Inference {
    pub solutions: Vec<Solution>,
    /// All of the problem's own, whichever are being judged.
    pub cases: Vec<Case>,
    pub factor: f64,
    /// The limit is a multiple of this.
    pub step: Duration,
}

impl Inference {
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        self.step * (slowest.mul_f64(self.factor).div_duration_f64(self.step).ceil() as u32).max(1)
    }
}

/// How the checker, the interactor and the validator are called, and how they reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    /// That of ICPC and Kattis packages.
    Kattis,
}

impl Protocol {
    /// The exit status that means yes.
    pub fn approval(self) -> i32 {
        match self {
            Self::Testlib => 0,
            Self::Kattis => 42,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Checker {
    pub source: Source,
    pub needs_answer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, user and system.
    pub time: Duration,
    /// Peak resident memory, and the size of the stack.
    pub memory: Bytes,
    pub output: Bytes,
    pub helper_time: Duration,
    pub helper_memory: Bytes,
    pub build_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: Bytes::mib(256),
            output: Bytes::mib(64),
            helper_time: Duration::from_secs(30),
            helper_memory: Bytes::mib(2048),
            build_time: Duration::from_secs(60),
        }
    }
}

impl Limits {
    /// The limits as a helper meets them.
    pub fn for_helper(self) -> Self {
        Self { time: self.helper_time, memory: self.helper_memory, ..self }
    }

    /// With room for the checks of a debug build.
    pub fn for_debug(self) -> Self {
        Self { time: self.time * 5, memory: Bytes(self.memory.0 * 4), ..self }
    }
}

/// How a solution gets its input and gives its output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Io {
    /// Case files are passed on byte for byte.
    pub raw: bool,
    /// Standard input never reaches its end.
    pub input_stays_open: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}
