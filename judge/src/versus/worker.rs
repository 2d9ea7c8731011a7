//! One thread's part of a comparison: makes an input, and judges a contender on it.

use std::sync::{Arc, PoisonError, RwLock};

use base::error::{Error, Result};
use base::paths::display_path;
use base::text;
use engine::evaluate::{
    self, BuiltHelpers, Captured, CaseOnDisk, JudgingSetup, Runnable, Validation, Worker,
};
use model::{CaseResult, GeneratorArgs, Problem, Role, Rules, Verdict};
use runner::{Cancel, Pool, ScratchRoot};

use crate::scratch_file::ScratchFile;

/// What all the workers share.
pub struct Programs<'a> {
    pub problem: &'a Problem,
    /// A generated input is run and judged by these.
    pub rules: &'a Arc<Rules>,
    pub contenders: Vec<Runnable>,
    pub helpers: BuiltHelpers,
    /// There are none if the rounds come from seeds.
    pub cases: Vec<CaseOnDisk>,
    /// Each run of a contender shares this, so that one can have the machine to itself.
    pub machine: RwLock<()>,
    /// The contenders' standard error is shown only when a single round is played.
    pub shows_stderr: bool,
}

/// A cancelled run gives an error like any other, which the caller then ignores.
pub struct VersusWorker<'a> {
    pub programs: &'a Programs<'a>,
    pub worker: Worker<'a>,
    input: ScratchFile,
    answer: ScratchFile,
}

impl<'a> VersusWorker<'a> {
    pub fn new(programs: &'a Programs<'a>, pool: &'a Pool, root: &'a ScratchRoot) -> Result<Self> {
        let (input, answer) = (ScratchFile::new(root)?, ScratchFile::new(root)?);
        Ok(Self { programs, worker: Worker::new(pool, root)?, input, answer })
    }

    pub fn generate_input(&mut self, args: GeneratorArgs, cancel: Cancel<'_>) -> Result<Vec<u8>> {
        let Programs { problem, helpers, .. } = self.programs;
        let generator = helpers.get(Role::Generator).expect("these seeds are for a generator");
        let printed =
            evaluate::generate(&mut self.worker, generator, problem.protocol, args, cancel)?;
        self.as_case_file(generator, printed)
    }

    /// A valid case from the generator, and its input. A brute, if one was built, gives the answer.
    pub fn generate(
        &mut self,
        args: GeneratorArgs,
        cancel: Cancel<'_>,
    ) -> Result<(CaseOnDisk, Vec<u8>)> {
        let Programs { problem, helpers, rules, .. } = self.programs;
        let input = self.generate_input(args, cancel)?;
        self.input.write(&input)?;
        let mut case = CaseOnDisk::unnamed(self.input.path.clone(), rules);
        match evaluate::validate(&mut self.worker, problem, helpers, &case, cancel)? {
            Validation::Valid => {}
            Validation::Invalid { reason } => {
                return Err(Error::new(format!(
                    "the validator refuses the generated input: {reason}"
                )));
            }
            Validation::Undecided { validator, fault } => {
                return Err(Error::at(&validator, format!("the validator {fault}")));
            }
        }
        if let Some(brute) = helpers.get(Role::Brute) {
            let setup = JudgingSetup::new(problem, brute, helpers);
            let printed = evaluate::solve(&mut self.worker, setup, &case, cancel)?;
            let answer = self.as_case_file(brute, printed).map_err(|error| {
                error.help("a smaller --size may help, and --only '*' takes the cases instead")
            })?;
            self.answer.write(&answer)?;
            case.answer = Some(self.answer.path.clone());
        }
        Ok((case, input))
    }

    /// The contender's own result on `case`. A fault of the judge or of a helper is an error.
    pub fn judge(
        &mut self,
        contender: usize,
        case: &CaseOnDisk,
        cancel: Cancel<'_>,
    ) -> Result<CaseResult> {
        let Programs { problem, contenders, helpers, machine, .. } = self.programs;
        let setup = JudgingSetup::new(problem, &contenders[contender], helpers);
        let shared = machine.read().unwrap_or_else(PoisonError::into_inner);
        let mut judged = evaluate::judge(&mut self.worker, setup, case, cancel);
        drop(shared);
        if judged.is_borderline_tle {
            let _alone = machine.write().unwrap_or_else(PoisonError::into_inner);
            judged = evaluate::judge(&mut self.worker, setup, case, cancel);
        }
        let result = judged.result;
        match result.verdict {
            Verdict::Unchecked => {
                Err(Error::at(&case.input, "it has no answer, so a wrong output could win")
                    .help("give it an answer, or choose other cases with --only"))
            }
            Verdict::JudgeError | Verdict::Skipped => {
                Err(Error { help: result.hint, ..Error::new(format!("JE: {}", result.message)) })
            }
            _ => Ok(result),
        }
    }

    /// The result in each seat, where `seating` names the contenders. A fault of the judge or of
    /// the referee is an error.
    pub fn play_game(
        &mut self,
        seating: &[usize],
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Vec<CaseResult>> {
        let Programs { contenders, helpers, shows_stderr, .. } = self.programs;
        let bots = Vec::from_iter(seating.iter().map(|&contender| &contenders[contender]));
        evaluate::play_game(&mut self.worker, helpers, &bots, seed, *shows_stderr, cancel)
            .map_err(|error| Error { message: format!("JE: {}", error.message), ..error })
    }

    fn as_case_file(&self, helper: &Runnable, printed: Captured) -> Result<Vec<u8>> {
        match printed {
            Captured::Output(text) if self.programs.problem.io.raw => Ok(text),
            Captured::Output(text) => Ok(text::decode(&text)),
            Captured::Failed(failure) => {
                let source = display_path(helper.program.source());
                Err(Error::new(format!("the {} {source} {}", helper.role, failure.message)))
            }
        }
    }
}
