//! A problem, whatever layout it was read from.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base::error::Result;

use crate::case::Rules;
use crate::expectation::CaseSet;
use crate::group::Group;
use crate::limits::Limits;
use crate::role::Role;
use crate::score::Goal;
use crate::source::{Skipped, Solution, Source};

/// What a problem is. Nothing edits it after loading: what a command changes is in its request.
///
/// The parts that not every command needs are `Result`s, so that a fault in one stops only the
/// commands that use it.
#[derive(Debug)]
pub struct Problem {
    pub name: String,
    /// What to type after `judge run` to reach this problem from the current folder.
    pub target: String,
    /// The problem's folder, or the source file that stands in for one.
    pub path: PathBuf,
    /// The root of the problem's workspace.
    pub workspace: PathBuf,
    pub url: Option<String>,
    /// The site whose defaults went into the limits, the rules and the builds.
    pub site: Option<String>,

    pub task: Task,
    /// With more than 1, the helper may ask for the solution to be run again on a new input.
    pub pass_limit: u32,
    /// There is a goal if the problem has scores.
    pub goal: Option<Goal>,
    pub io: Io,
    pub limits: Limits,
    /// If the problem states no time limit, this finds one, and `limits.time` means nothing.
    pub time_inference: Option<TimeInference>,

    /// The root group, which holds at least one case.
    pub cases: Result<Group>,
    /// The rules for an input that is none of the cases, such as a generated one.
    pub default_rules: Arc<Rules>,
    /// Where a new case belongs, or why there is no such place.
    pub case_folder: Result<CaseDestination>,
    /// The files and folders that hold answers, with links resolved. A solution must not read them.
    pub hidden_paths: Vec<PathBuf>,

    pub protocol: Protocol,
    pub helpers: Helpers,
    /// The solutions that come with the problem, each with the verdict that it should get.
    pub alternatives: Result<Vec<Solution>>,
    /// The parts of the problem that the judge cannot run.
    pub skipped: Vec<Skipped>,
    /// Whether an alternative or a validator whose language is not installed is skipped. If not,
    /// that is an error.
    pub skips_missing_languages: bool,
}

impl Problem {
    /// The helpers that judging an output takes: the checker, the interactor, the referee and the
    /// grader, where it has them.
    pub fn judging_helpers(&self) -> Vec<(Role, Source)> {
        let mut helpers = Vec::new();
        if let Some(checker) = &self.helpers.checker {
            helpers.push((Role::Checker, checker.source.clone()));
        }
        match &self.task {
            Task::Batch => {}
            Task::Interactive { interactor } => {
                helpers.push((Role::Interactor, interactor.clone()))
            }
            Task::Game { referee, .. } => helpers.push((Role::Referee, referee.clone())),
        }
        helpers.extend(self.helpers.grader.clone().map(|grader| (Role::Grader, grader)));
        helpers
    }

    /// The rules of the case whose input is the file at `input`, or else the default rules.
    pub fn rules_for(&self, input: &Path) -> &Arc<Rules> {
        let mut cases = self.cases.iter().flat_map(Group::cases);
        let case = cases.find(|case| case.input.path() == Some(input));
        case.map_or(&self.default_rules, |case| &case.rules)
    }
}

/// Where a problem's new cases are saved.
#[derive(Clone, Debug)]
pub enum CaseDestination {
    /// This folder holds no other problem's cases. It may not exist yet.
    Folder(PathBuf),
    /// They go beside this source, and their names start with its stem.
    Beside(PathBuf),
}

/// The kind of task, which decides how a solution is run on a case.
#[derive(Clone, Debug)]
pub enum Task {
    /// The solution reads the whole input, and writes an output.
    Batch,
    /// The solution talks to an interactor, and never sees the input itself.
    Interactive { interactor: Source },
    /// The solution is a bot, which the referee starts and plays against others. An input is a seed.
    Game { referee: Source, players: usize },
}

impl Task {
    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactive { .. })
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Self::Game { .. })
    }
}

/// How the helpers are called, and how they reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    /// The protocol of ICPC and Kattis packages.
    Kattis,
    /// The protocol of the tools of AtCoder's heuristic contests.
    Heuristic,
}

/// The helpers that a problem of any kind may have.
#[derive(Debug)]
pub struct Helpers {
    pub checker: Option<Checker>,
    pub grader: Option<Source>,
    pub validators: Vec<Source>,
    pub generator: Result<Option<Source>>,
    pub brute: Result<Option<Source>>,
    pub picture: Result<Option<Source>>,
}

impl Default for Helpers {
    fn default() -> Self {
        Self {
            checker: None,
            grader: None,
            validators: Vec::new(),
            generator: Ok(None),
            brute: Ok(None),
            picture: Ok(None),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Checker {
    pub source: Source,
    /// Whether a case with no answer file is left unchecked.
    pub needs_answer: bool,
}

/// A time limit that follows from the slowest run of `solutions` on the problem's own cases.
#[derive(Clone, Debug)]
pub struct TimeInference {
    pub solutions: Vec<TimedSolution>,
    pub factor: f64,
    /// The limit is rounded up to a multiple of this.
    pub step: Duration,
}

#[derive(Clone, Debug)]
pub struct TimedSolution {
    pub solution: Solution,
    /// The solution must be in time on these cases, and only its runs on them count.
    pub cases: Vec<CaseSet>,
}

impl TimedSolution {
    pub fn is_timed_on(&self, case: &str) -> bool {
        self.cases.iter().any(|set| set.contains(case))
    }
}

impl TimeInference {
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = slowest.mul_f64(self.factor).div_duration_f64(self.step).ceil() as u32;
        self.step * steps.max(1)
    }
}

/// How a solution gets its input and gives its output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Io {
    /// Case files are passed on byte for byte.
    pub raw: bool,
    /// Standard input never reaches its end.
    pub input_stays_open: bool,
    /// An interactive solution loops for ever, and is stopped once the interactor has ended.
    pub endless: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}
