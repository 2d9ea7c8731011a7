//! Completes a shrunk failure, and saves it as a case.

use base::error::Result;
use layouts::cases::{CaseStore, Contents};
use model::{Counterexample, GeneratorArgs, InputSize, SaveOutcome, ShrinkOutcome};

use super::session::StressTest;
use super::shrinking::Shrunk;
use super::worker::Failure;

/// `before` is the size of the first input that failed.
pub fn save(
    test: &StressTest<'_, '_>,
    Shrunk { mut failure, ending, is_edited }: Shrunk,
    origin: Option<GeneratorArgs>,
    before: InputSize,
) -> Counterexample {
    if ending != ShrinkOutcome::Interrupted {
        test.workers.run_alone(|worker, cancel| worker.add_answer(&mut failure, cancel));
        test.workers.run_alone(|worker, cancel| worker.add_transcript(&mut failure, cancel));
    }
    let is_unvalidated = is_edited && !test.programs.has_validator();
    let saved = add_case(test, &failure, if is_unvalidated { "unvalidated" } else { "stress" });
    if let Ok(outcome) = &saved {
        failure.result.name.clone_from(&outcome.case().name);
    }
    Counterexample {
        after: InputSize::of(&failure.input),
        result: failure.result,
        origin,
        before,
        shrinking: ending,
        is_unvalidated,
        saved,
    }
}

fn add_case(test: &StressTest<'_, '_>, failure: &Failure, name: &str) -> Result<SaveOutcome> {
    let input = Contents::Bytes(&failure.input);
    let answer = failure.answer.as_deref().map(Contents::Bytes);
    Ok(match CaseStore::for_problem(test.programs.problem)?.add(name, input, answer)? {
        SaveOutcome::Conflict(case)
            if test.workers.run_alone(|worker, _| worker.has_equivalent_answer(failure, &case)) =>
        {
            SaveOutcome::Duplicate(case)
        }
        outcome => outcome,
    })
}
