//! What a command wants done with a problem.

use std::path::PathBuf;
use std::sync::Arc;

use base::error::{Error, Result};

use crate::case::{Case, CaseSearch, Rules};
use crate::group::Group;
use crate::limits::Limits;
use crate::problem::Problem;
use crate::source::Source;

/// A problem, and what to do with it. The command line's overrides are already applied here.
#[derive(Clone, Debug)]
pub struct Request {
    pub problem: Arc<Problem>,
    /// The user's solution. It is `None` if there is none and the problem's own can stand in.
    pub solution: Result<Option<Source>>,
    pub solutions: SolutionScope,
    /// Whether the problem's validators check each input.
    pub validates_inputs: bool,
    /// The cases to judge, with the rules to judge them by.
    pub cases: Result<Group>,
    /// The rules for an input that is none of the cases.
    pub default_rules: Arc<Rules>,
    /// Whether those cases were picked by name from among more.
    pub is_partial: bool,
    /// Which of the cases were picked out of a folder of many problems'.
    pub case_search: Option<CaseSearch>,
    /// The case of this name is judged before the others.
    pub first_case: Option<String>,
    /// The problem's hidden paths, and those of any cases that replace its own.
    pub hidden_paths: Vec<PathBuf>,
    pub limits: Limits,
    pub time_limit: TimeLimitSource,
    /// Each warning tells of files that look like part of the problem, and are not used.
    pub warnings: Vec<String>,
}

/// Which solutions a request judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionScope {
    /// The user's solution, or else the first accepted alternative.
    One,
    /// The user's solution and every alternative.
    All,
}

/// Where the time limit of a request comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeLimitSource {
    /// It is the one in the request's `limits`.
    Given,
    /// It is inferred from the problem's solutions. An earlier measurement will do.
    Inferred,
    /// It is inferred from a new measurement.
    Remeasured,
}

impl Request {
    /// This request, widened to check the whole problem as `judge verify` does.
    #[must_use]
    pub fn verifying(self) -> Self {
        let time_limit = match self.time_limit {
            TimeLimitSource::Given => TimeLimitSource::Given,
            TimeLimitSource::Inferred | TimeLimitSource::Remeasured => TimeLimitSource::Remeasured,
        };
        Self { solutions: SolutionScope::All, validates_inputs: true, time_limit, ..self }
    }

    /// The case that `--only` has picked, for a command that takes just one.
    pub fn single_case(&self) -> Result<&Case> {
        let cases = self.cases.as_ref().map_err(Error::clone)?.cases();
        match cases[..] {
            [case] => Ok(case),
            _ => Err(Error::new(format!("--only must pick one case, and picks {}", cases.len()))
                .help(format!("name one of them, such as `{}`", cases[0].name))),
        }
    }

    /// The user's solution, for a command in which no other may stand in for it.
    pub fn own_solution(&self) -> Result<Source> {
        let name = &self.problem.name;
        self.solution.clone()?.ok_or_else(|| {
            Error::new(format!("you have no solution to {name}"))
                .help(format!("write one as solutions/{name}.*"))
        })
    }
}

/// A target that could not be found or read. It is reported, and stops no other target.
#[derive(Clone, Debug)]
pub struct LoadFailure {
    pub name: String,
    pub error: Error,
}

pub type Loaded = Result<Request, LoadFailure>;
