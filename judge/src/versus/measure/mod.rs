//! The ways to play a round, with a file for each measure.

mod game;
mod plan;
mod score;
mod time;

use base::error::Result;
use model::{CasePoints, Group, Problem, Request, Round, Task};
use runner::Cancel;

use super::options::VersusOptions;
use super::worker::VersusWorker;
pub use plan::{Plan, RoundInput};

#[derive(Clone, Copy)]
pub enum Method {
    Game { players: usize },
    Score,
    Time,
}

impl Method {
    pub fn of(problem: &Problem) -> Self {
        // In a group that passes or fails as a whole, a case has no score of its own to compare.
        let mut cases = problem.cases.iter().flat_map(Group::cases);
        let scores_each_case = cases.all(|case| case.rules.points != CasePoints::Unscored);
        match problem.task {
            Task::Game { players, .. } => Self::Game { players },
            _ if problem.goal.is_some() && scores_each_case => Self::Score,
            _ => Self::Time,
        }
    }

    /// Says what is measured, on which inputs, and with which helpers.
    pub fn plan(self, request: &Request, options: &VersusOptions) -> Result<Plan> {
        match self {
            Self::Game { .. } => game::plan(request, options),
            Self::Score => score::plan(request, options),
            Self::Time => time::plan(request, options),
        }
    }

    /// Gives `round` its matches. A contender's failure is an entry, and any other is an error.
    pub fn play(
        self,
        worker: &mut VersusWorker<'_>,
        input: RoundInput,
        round: &mut Round,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        match self {
            Self::Game { players } => game::play(worker, players, input, round, cancel),
            Self::Score => score::play(worker, input, round, cancel),
            Self::Time => time::play(worker, input, round, cancel),
        }
    }
}
