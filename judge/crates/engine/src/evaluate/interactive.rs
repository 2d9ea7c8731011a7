//! A solution that talks to an interactor.

use std::time::Duration;

use base::error::{Context, Result};
use model::{Case, CaseResult, Io, Protocol, Transcript, Verdict};
use runner::{Bound, Cancel, Conversation, Dialogue, Ending, Finished, Party};

use super::checker::{self, Role};
use super::staging::written_file;
use super::{Finding, Runnable, Trial, Worker, ending};

/// The file in the interactor's folder that a testlib checker is then given.
const LOG: &str = "log";

impl Worker<'_> {
    /// Adds the exchange to a failure of an interactive problem, by running the case once more.
    /// The verdict stays that of the first run.
    pub fn transcribe(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        result: &mut CaseResult,
        cancel: Cancel<'_>,
    ) {
        let (Some(interactor), Some(evidence)) = (trial.interactor, &mut result.evidence) else {
            return;
        };
        let mut transcript = Transcript::default();
        let Ok(Some((_, rerun))) =
            self.interact(trial, interactor, case, Some(&mut transcript), cancel)
        else {
            return;
        };
        if rerun.verdict != result.verdict {
            let verdict = rerun.verdict;
            transcript.caveat = Some(format!("this is from a second run, which gave {verdict}"));
        }
        evidence.transcript = Some(transcript);
    }

    /// The solution's run and its verdict. `None` if a runner was lost.
    pub(super) fn interact(
        &mut self,
        trial: Trial<'_>,
        interactor: &Runnable,
        case: &Case,
        mut transcript: Option<&mut Transcript>,
        cancel: Cancel<'_>,
    ) -> Result<Option<(Finished, Finding)>> {
        let Trial { problem, solution, .. } = trial;
        let own_wall = solution.command.bounds.wall.unwrap_or_default();
        let mut wall = own_wall;
        let talk = loop {
            transcript.iter_mut().for_each(|transcript| **transcript = Transcript::default());
            let talk =
                self.converse(trial, interactor, case, wall, transcript.as_deref_mut(), cancel)?;
            // Waiting for a busy interactor is not idleness.
            let (waited, busy) = (talk.solution.usage.wall, talk.interactor.usage.cpu);
            let was_kept_waiting = busy > own_wall / 4 && waited < own_wall + busy;
            if !(talk.solution.ending == Ending::Stopped(Bound::Wall) && was_kept_waiting)
                || busy > interactor.limits.time
            {
                break talk;
            }
            wall = own_wall + 4 * busy;
        };
        if [&talk.solution, &talk.interactor].iter().any(|side| side.ending == Ending::Lost) {
            return Ok(None);
        }

        let folder = self.interactors_folder()?.path().to_owned();
        let ruling = checker::ruling(
            Role::Interactor,
            problem.protocol,
            interactor,
            &talk.interactor,
            &folder,
        );
        let mut finding = decide(&talk, ruling, trial);
        if problem.protocol == Protocol::Testlib {
            let log = written_file(&folder.join(LOG));
            self.output.fill(log, &mut self.buffer).doing("read the interactor's log")?;
        }
        if finding.verdict == Verdict::Accepted && trial.checker.is_some() {
            let Some(checked) = self.check(trial, case, cancel)? else { return Ok(None) };
            finding = checked;
        }
        Ok(Some((talk.solution, finding)))
    }

    fn converse(
        &mut self,
        Trial { problem, solution, .. }: Trial<'_>,
        interactor: &Runnable,
        case: &Case,
        wall: Duration,
        transcript: Option<&mut Transcript>,
        cancel: Cancel<'_>,
    ) -> Result<Conversation> {
        self.output.clear();
        self.scratch.make_empty()?;
        let [input, answer] = self.case_files(case, problem.io.raw)?;
        let folder = self.interactors_folder()?;
        folder.make_empty()?;
        let folder = folder.path().to_owned();

        let arguments = &problem.rules.for_input(&case.input).solution_arguments;
        let mut asking = solution.command_with(arguments).into_owned();
        asking.bounds.wall = Some(wall);
        let mut answering = interactor.command.clone();
        answering.arguments.extend(checker::arguments(
            problem,
            case,
            [input, folder.join(LOG), answer],
            &folder,
        ));
        let scratch = self.partner.as_ref().expect("it was made above");
        self.pool.converse(Dialogue {
            solution: Party {
                command: asking,
                scratch: &self.scratch,
                sandbox: solution.sandbox.as_ref(),
            },
            interactor: Party { command: answering, scratch, sandbox: interactor.sandbox.as_ref() },
            approval: problem.protocol.approval(),
            transcript,
            cancel,
        })
    }
}

/// The earlier of the two endings decides.
fn decide(
    talk: &Conversation,
    ruling: Finding,
    Trial { problem, solution, .. }: Trial<'_>,
) -> Finding {
    let is_approved = ruling.verdict == Verdict::Accepted;
    // A package's interactor must cope with any solution. Others may well crash at an early end.
    let is_broken = ruling.verdict == Verdict::JudgeError && problem.protocol == Protocol::Kattis;
    if (talk.interactor_was_first && !is_approved) || is_broken {
        return ruling;
    }
    match ending::failure(&talk.solution, solution, &Io::default()) {
        Some(idle)
            if talk.solution.ending == Ending::Stopped(Bound::Wall)
                && !talk.interactor_was_first =>
        {
            idle.hint(
                "both sides were waiting: flush standard output after each line that you print",
            )
        }
        Some(failure) => failure,
        None if ruling.verdict == Verdict::JudgeError => ruling
            .hint("the solution had already exited; an interactor must expect its input to end"),
        None => ruling,
    }
}
