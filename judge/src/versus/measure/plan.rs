//! What the measures share: the plan of a comparison, and the input of one round.

use std::borrow::Cow;

use base::error::Result;
use engine::evaluate::CaseOnDisk;
use model::{
    GeneratorArgs, Goal, Measure, Notice, Problem, Request, Role, Round, RoundInputs, Source,
};
use runner::Cancel;

use crate::versus::fingerprints::short_hash;
use crate::versus::options::VersusOptions;
use crate::versus::worker::VersusWorker;

pub struct Plan {
    pub measure: Measure,
    /// There is none if the problem does not say which way is better.
    pub goal: Option<Goal>,
    pub inputs: RoundInputs,
    pub helpers: Vec<(Role, Source)>,
    pub notice: Option<Notice>,
}

#[derive(Clone, Copy)]
pub enum RoundInput {
    Seed(GeneratorArgs),
    /// This is the index of one case.
    Case(usize),
    AllCases,
}

impl RoundInput {
    pub fn of_round(number: u64, inputs: &RoundInputs) -> Self {
        match *inputs {
            RoundInputs::Seeds { first, size } => {
                Self::Seed(GeneratorArgs { seed: first.wrapping_add(number - 1), size })
            }
            RoundInputs::EachCase { .. } => Self::Case(number as usize - 1),
            RoundInputs::AllCases { .. } => Self::AllCases,
        }
    }

    /// The cases of `round`, which is told the hash of a generated one.
    pub fn cases<'a>(
        self,
        worker: &mut VersusWorker<'a>,
        round: &mut Round,
        cancel: Cancel<'_>,
    ) -> Result<Cow<'a, [CaseOnDisk]>> {
        let own = &worker.programs.cases;
        Ok(match self {
            Self::Seed(args) => {
                let (case, input) = worker.generate(args, cancel)?;
                round.input = Some(short_hash(input));
                vec![case].into()
            }
            Self::Case(index) => own[index..=index].into(),
            Self::AllCases => own.into(),
        })
    }
}

impl Plan {
    /// A plan on the generator's seeds, if what it prints can be judged, and else on the cases.
    /// `of_cases` is given their number.
    pub fn on_seeds_or_cases(
        request: &Request,
        options: &VersusOptions,
        (measure, goal): (Measure, Option<Goal>),
        of_cases: fn(u64) -> RoundInputs,
    ) -> Result<Self> {
        let problem = &*request.problem;
        let mut helpers = problem.judging_helpers();
        let mut notice = None;
        let generator =
            if options.wants_cases { None } else { problem.helpers.generator.clone()? };
        if let Some(generator) = generator {
            let brute = if needs_answers(problem) { problem.helpers.brute.clone()? } else { None };
            if brute.is_some() || !needs_answers(problem) {
                let validators = problem.helpers.validators.iter().cloned();
                helpers.push((Role::Generator, generator));
                helpers.extend(validators.map(|validator| (Role::Validator, validator)));
                helpers.extend(brute.map(|brute| (Role::Brute, brute)));
                let inputs = RoundInputs::Seeds { first: options.seed, size: options.size };
                return Ok(Self { measure, goal, inputs, helpers, notice });
            }
            if let Err(error) = &request.cases {
                return Err(error
                    .clone()
                    .help("add a case, or a brute to answer generated inputs"));
            }
            notice = Some(Notice::GeneratorLacksBrute);
        }
        let cases = request.cases.as_ref().map_err(Clone::clone)?.cases().len();
        Ok(Self { measure, goal, inputs: of_cases(cases as u64), helpers, notice })
    }
}

/// Whether an output can be judged only against an answer.
fn needs_answers(problem: &Problem) -> bool {
    let checker = problem.helpers.checker.as_ref();
    checker.map_or(!problem.task.is_interactive(), |checker| checker.needs_answer)
}
