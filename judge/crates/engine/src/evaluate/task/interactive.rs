//! An interactive task: the solution talks to an interactor, which has the input.

use std::path::PathBuf;

use base::error::Result;
use model::{CaseResult, Io, Protocol, Role, Seconds, Transcript, Turn, Verdict};
use runner::{
    Bound, Cancel, Dialogue, DialogueProgram, DialogueResult, Ending, Overrun, OverrunKind,
};

use crate::evaluate::capture::{Captured, ProgramFailure};
use crate::evaluate::case::CaseOnDisk;
use crate::evaluate::judgement::{JudgedRun, Judgement};
use crate::evaluate::protocol::{HelperFiles, spec_of};
use crate::evaluate::runnable::Runnable;
use crate::evaluate::setup::JudgingSetup;
use crate::evaluate::staging::written_file;
use crate::evaluate::worker::Worker;
use crate::evaluate::{checker, ending, helper};

/// The file in the interactor's folder that a checker is then given as the output.
const LOG: &str = "log";

const FLUSH_HINT: &str =
    "both sides were waiting: flush standard output after each line that you print";

pub fn run(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<JudgedRun>> {
    Interaction::new(setup, case, cancel).run_and_check(worker, None)
}

/// The answer is the log of the interactor that the solution talks to.
pub fn solve(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Captured> {
    let interaction = Interaction::new(setup, case, cancel);
    let run = worker.retry_if_runner_died(|worker| interaction.run(worker, None))?;
    let Judgement { verdict, message, .. } = run.judgement;
    if verdict != Verdict::Accepted {
        let message = format!("got {verdict}: {message}");
        return Ok(Captured::Failed(ProgramFailure { verdict, message }));
    }
    worker.output_bytes(u64::MAX).map(Captured::Output)
}

/// Runs the case once more to record the exchange. The verdict stays that of the first run.
pub fn transcribe(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    result: &mut CaseResult,
    cancel: Cancel<'_>,
) {
    let Some(evidence) = &mut result.evidence else { return };
    let mut transcript =
        Transcript::new(setup.problem.io.endless || setup.solution.limits.turns.is_set());
    let interaction = Interaction::new(setup, case, cancel);
    let Ok(Some(rerun)) = interaction.run_and_check(worker, Some(&mut transcript)) else { return };
    let verdict = rerun.judgement.verdict;
    if verdict != result.verdict {
        transcript.caveat = Some(format!("this is from a second run, which gave {verdict}"));
    }
    evidence.transcript = Some(transcript);
}

/// One solution and the interactor, on one case. Its runs give `None` if a runner died.
struct Interaction<'a> {
    setup: JudgingSetup<'a>,
    interactor: &'a Runnable,
    case: &'a CaseOnDisk,
    cancel: Cancel<'a>,
}

impl<'a> Interaction<'a> {
    fn new(setup: JudgingSetup<'a>, case: &'a CaseOnDisk, cancel: Cancel<'a>) -> Self {
        Self { setup, interactor: setup.helper(Role::Interactor), case, cancel }
    }

    /// Runs the dialogue. If the interactor accepts and there is a checker, that gives the verdict.
    fn run_and_check(
        &self,
        worker: &mut Worker<'_>,
        transcript: Option<&mut Transcript>,
    ) -> Result<Option<JudgedRun>> {
        let Some(run) = self.run(worker, transcript)? else { return Ok(None) };
        let has_checker = self.setup.problem.helpers.checker.is_some();
        if run.judgement.verdict != Verdict::Accepted || !has_checker {
            return Ok(Some(run));
        }
        let checked = checker::check(worker, self.setup, self.case, self.cancel)?;
        Ok(checked.map(|mut judgement| {
            judgement.award = judgement.award.or(run.judgement.award);
            JudgedRun { judgement, ..run }
        }))
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        transcript: Option<&mut Transcript>,
    ) -> Result<Option<JudgedRun>> {
        let (mut dialogue, folder) = self.run_dialogue(worker, transcript)?;
        if dialogue.solution.ending == Ending::RunnerDied
            || dialogue.interactor.ending == Ending::RunnerDied
        {
            return Ok(None);
        }

        let problem = self.setup.problem;
        let reply = helper::judgement_of(
            problem,
            self.case,
            self.interactor,
            &dialogue.interactor,
            &folder,
        );
        // An endless solution's part is over with its last reply. The judge stops it, unless it has
        // just ended by itself, and which of the two came first must make no difference.
        if problem.io.endless
            && dialogue.interactor_ended_first
            && !matches!(dialogue.solution.ending, Ending::Stopped(_))
        {
            dialogue.solution.ending = Ending::Exited(0);
        }
        let judgement = self.decide(&dialogue, reply);
        if spec_of(problem.protocol).interactor_writes_output {
            worker.store_output(written_file(&folder.join(LOG)))?;
        }
        Ok(Some(JudgedRun { finished: dialogue.solution, judgement }))
    }

    /// Runs both programs once. Also gives the folder in which the interactor ran.
    fn run_dialogue(
        &self,
        worker: &mut Worker<'_>,
        transcript: Option<&mut Transcript>,
    ) -> Result<(DialogueResult, PathBuf)> {
        let JudgingSetup { problem, solution, .. } = self.setup;
        let spec = spec_of(problem.protocol);
        worker.output.clear();
        worker.prepare_folder_for(solution)?;
        let folder = worker.prepare_helper_folder(self.setup.is_later_pass)?;
        let files = HelperFiles {
            input: worker.staging.input_path(self.case, problem.io.raw)?,
            answer: worker.staging.answer_path(self.case, problem.io.raw)?,
            output: folder.join(LOG),
            folder: folder.clone(),
        };

        let dialogue = worker.pool.run_dialogue(Dialogue {
            solution: DialogueProgram {
                command: solution.command(&self.case.rules, Vec::new()),
                scratch: &worker.scratch,
                sandbox: solution.sandbox.as_ref(),
            },
            interactor: DialogueProgram {
                command: self.interactor.command(&self.case.rules, (spec.arguments)(files)),
                scratch: worker.helper_scratch(),
                sandbox: self.interactor.sandbox.as_ref(),
            },
            accepting_statuses: spec.possibly_accepting,
            is_endless: problem.io.endless,
            turn_limits: solution.limits.turns,
            transcript,
            cancel: self.cancel,
        })?;
        Ok((dialogue, folder))
    }

    /// Whichever failed first decides: the solution, or the interactor with its `reply`.
    fn decide(&self, dialogue: &DialogueResult, reply: Judgement) -> Judgement {
        let JudgingSetup { problem, solution, .. } = self.setup;
        if let Some(overrun) = dialogue.overrun {
            return too_slow(overrun);
        }
        let has_rejected_first =
            dialogue.interactor_ended_first && reply.verdict != Verdict::Accepted;
        let has_failed = reply.verdict == Verdict::JudgeError;
        if has_rejected_first
            || (has_failed && spec_of(problem.protocol).interactor_failure_takes_precedence)
        {
            return reply;
        }
        let is_deadlock = dialogue.solution.ending == Ending::Stopped(Bound::Wall)
            && !dialogue.interactor_ended_first;
        match ending::failure(&dialogue.solution, solution, &Io::default()) {
            Some(idle) if is_deadlock => idle.hint(FLUSH_HINT),
            Some(failure) if !problem.io.endless && has_outlived_acceptance(dialogue, &failure) => {
                failure.hint(if problem.protocol == Protocol::Kattis {
                    "the interactor had already accepted, and the solution must then exit with 0"
                } else {
                    "the interactor had already accepted; if the solution is meant to loop for \
                     ever, set `io.endless = true` in problem.toml"
                })
            }
            Some(failure) => failure,
            None if has_failed => reply.hint(
                "the solution had already exited; an interactor must expect its input to end",
            ),
            None => reply,
        }
    }
}

/// Whether a solution's `failure` lies in how it ended, given that the interactor did not reject.
fn has_outlived_acceptance(dialogue: &DialogueResult, failure: &Judgement) -> bool {
    dialogue.interactor_ended_first
        && dialogue.solution.ending != Ending::Exited(0)
        && !matches!(failure.verdict, Verdict::MemoryLimit | Verdict::Skipped)
}

fn too_slow(Overrun { turn: Turn { number, time }, limit, kind }: Overrun) -> Judgement {
    let time = Seconds(time);
    let fault = match kind {
        OverrunKind::LateReply => format!("took {time} in turn {number}"),
        OverrunKind::StillComputing => format!("was stopped at {time} in turn {number}"),
        OverrunKind::Deadlock => format!("kept the interactor waiting for {time} in turn {number}"),
    };
    let failure =
        Judgement::new(Verdict::TimeLimit, format!("{fault}; the limit is {}", Seconds(limit)));
    match kind {
        OverrunKind::Deadlock => failure.hint(FLUSH_HINT),
        _ if number == 1 => failure.hint(
            "the first turn includes the program's start, and `limits.first_turn` is its limit",
        ),
        _ => failure,
    }
}
