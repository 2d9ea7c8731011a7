//! Runs a solution and an interactor at once, each reading what the other writes.
//!
//! The judge keeps a copy of both ends of each pipe. So neither program sees an end of file or a
//! broken pipe until the judge has noted the other's exit, and which of them ended first does not
//! depend on the scheduler. If a program closes its output and lives on, the judge passes that on
//! once both programs are blocked.

use std::fs::File;
use std::io;

use base::error::{Context, Result};
use model::{Speaker, Transcript, TurnLimits};

use crate::bounds::Bound;
use crate::channel::{Channel, Route};
use crate::command::Command;
use crate::ending::{Ending, Finished};
use crate::launch::{Cancel, Input, Launch, Output};
use crate::poller::Poller;
use crate::running::Running;
use crate::sandbox::Sandbox;
use crate::scratch::Scratch;
use crate::system::{self, Launcher, Side};
use crate::turn_clock::{Overrun, SAMPLE_INTERVAL};
use crate::turn_timer::TurnTimer;

/// One of the two programs of a dialogue.
pub struct DialogueProgram<'a> {
    pub command: Command,
    pub scratch: &'a Scratch,
    pub sandbox: Option<&'a Sandbox>,
}

pub struct Dialogue<'a> {
    pub solution: DialogueProgram<'a>,
    /// The interactor counts as idle only once the solution has ended.
    pub interactor: DialogueProgram<'a>,
    /// If the interactor exits with one of these, the solution may run on. Otherwise it is killed.
    pub accepting_statuses: &'static [i32],
    /// The solution is killed as soon as the interactor has ended, whatever its status.
    pub is_endless: bool,
    /// To time turns or to record the exchange, the judge must relay it, which more than doubles
    /// its cost.
    pub turn_limits: TurnLimits,
    pub transcript: Option<&'a mut Transcript>,
    pub cancel: Cancel<'a>,
}

/// The result of a dialogue.
pub struct DialogueResult {
    pub solution: Finished,
    pub interactor: Finished,
    /// The interactor ended before it could learn of the solution's end, so it judged only what the
    /// solution had done.
    pub interactor_ended_first: bool,
    /// If the solution was too slow in a turn, both programs were killed.
    pub overrun: Option<Overrun>,
}

impl Dialogue<'_> {
    pub(crate) fn run(
        self,
        solution_launcher: &Launcher,
        interactor_launcher: &Launcher,
        core: Option<usize>,
    ) -> Result<DialogueResult> {
        let Self {
            mut solution,
            mut interactor,
            accepting_statuses,
            is_endless,
            turn_limits,
            transcript,
            cancel,
        } = self;
        solution.command.bounds.core = core;
        interactor.command.bounds.core = core;

        let timer = turn_limits.is_set().then(|| TurnTimer::new(turn_limits));
        let route =
            if transcript.is_some() || timer.is_some() { Route::Relayed } else { Route::Direct };
        let channel = |sender| Channel::new(sender, route).doing("create a pipe");
        let (queries, query_ends) = channel(Speaker::Solution)?;
        let (replies, reply_ends) = channel(Speaker::Interactor)?;
        let interactor_launch =
            interactor.launch(query_ends.receiver_input, reply_ends.sender_output, cancel);
        let solution_launch =
            solution.launch(reply_ends.receiver_input, query_ends.sender_output, cancel);

        let mut dialogue = RunningDialogue {
            interactor: Running::start(
                interactor_launcher,
                interactor_launch,
                Some(Side::Interactor),
            )?,
            solution: Running::start(solution_launcher, solution_launch, Some(Side::Solution))?,
            queries,
            replies,
            transcript,
            timer,
            accepting_statuses: if is_endless { &[] } else { accepting_statuses },
            solution_output_bound: solution.command.bounds.output,
            poller: Poller::default(),
            interactor_ended_first: false,
            solution_exceeded_output: false,
        };
        dialogue.wait_for_both().doing("run the interactor")?;
        let mut solution = dialogue.solution.finish()?;
        if dialogue.solution_exceeded_output {
            solution.ending = Ending::Stopped(Bound::Output);
        }
        let clock = dialogue.timer.map(|timer| timer.clock).unwrap_or_default();
        solution.usage.slowest_turn = clock.slowest;
        Ok(DialogueResult {
            solution,
            overrun: clock.overrun,
            interactor: dialogue.interactor.finish()?,
            interactor_ended_first: dialogue.interactor_ended_first,
        })
    }
}

impl DialogueProgram<'_> {
    fn launch<'a>(&'a self, input: File, output: File, cancel: Cancel<'a>) -> Launch<'a, 'a> {
        Launch {
            command: &self.command,
            scratch: self.scratch,
            folder: None,
            sandbox: self.sandbox,
            input: Input::File(input),
            output: Output::File(output),
            cancel,
        }
    }
}

struct RunningDialogue<'a, 't> {
    solution: Running<'a>,
    interactor: Running<'a>,
    /// Queries go from the solution to the interactor, and replies go back.
    queries: Channel,
    replies: Channel,
    transcript: Option<&'t mut Transcript>,
    timer: Option<TurnTimer>,

    accepting_statuses: &'static [i32],
    /// The dialogue enforces this bound itself, since it applies only after the interactor's end.
    solution_output_bound: Option<u64>,

    poller: Poller,
    interactor_ended_first: bool,
    solution_exceeded_output: bool,
}

impl RunningDialogue<'_, '_> {
    fn wait_for_both(&mut self) -> io::Result<()> {
        self.record_stderr();
        while self.solution.ending().is_none() || self.interactor.ending().is_none() {
            self.wait_for_events()?;
            self.solution.follow_partner(&self.interactor);
            self.interactor.follow_partner(&self.solution);
            if let Some(ending) = self.interactor.ending() {
                self.after_interactor_ended(ending);
            } else if let Some(ending) = self.solution.ending() {
                self.after_solution_ended(ending);
            } else {
                self.pass_on_closed_outputs();
            }
        }
        if let Some(transcript) = &mut self.transcript {
            self.queries.record_remainder(transcript)?;
            self.replies.record_remainder(transcript)?;
        }
        Ok(())
    }

    fn wait_for_events(&mut self) -> io::Result<()> {
        let mut interests = Vec::new();
        self.solution.add_interests(&mut interests);
        self.interactor.add_interests(&mut interests);
        let is_timing = self.timer.as_ref().is_some_and(TurnTimer::is_measuring);
        // No turn may pass before the solution can be measured.
        if self.timer.is_none() || is_timing || self.solution.ending().is_some() {
            interests.extend(self.queries.interest());
            interests.extend(self.replies.interest());
        }
        let ready = if is_timing {
            system::poll(&interests, SAMPLE_INTERVAL)?
        } else {
            self.poller.wait(&interests)?
        };

        self.solution.handle_events(&ready)?;
        self.interactor.handle_events(&ready)?;
        self.record_stderr();
        if let Some(timer) = &mut self.timer {
            timer.follow(&self.solution, &self.interactor);
            timer.sample(&self.queries, &self.replies);
            if self.replies.is_ready(&ready) {
                timer.expect_input();
            }
        }
        let queried = self.queries.handle_events(&ready, self.transcript.as_deref_mut())?;
        let replied = self.replies.handle_events(&ready, self.transcript.as_deref_mut())?;
        // The solution's turns are over once the interactor has ended.
        if let Some(timer) = &mut self.timer
            && self.interactor.ending().is_none()
        {
            timer.note_traffic(queried, replied);
            if timer.clock.overrun.is_some() {
                self.solution.kill();
                self.interactor.kill();
            }
        }
        Ok(())
    }

    fn record_stderr(&mut self) {
        if let Some(transcript) = &mut self.transcript {
            transcript.push_stderr(&self.solution.take_stderr());
        }
    }

    fn pass_on_closed_outputs(&mut self) {
        if self.solution.has_seen_output_close(Side::Solution) {
            self.queries.pass_on_closing();
        }
        if self.solution.has_seen_output_close(Side::Interactor) {
            self.replies.pass_on_closing();
        }
    }

    fn after_interactor_ended(&mut self, ending: Ending) {
        self.interactor_ended_first |= self.queries.is_open() || self.solution.ending().is_none();
        self.queries.mark_receiver_ended();
        if self.accepting_statuses.iter().any(|&status| ending == Ending::Exited(status)) {
            self.replies.close_if_delivered();
        } else {
            self.solution.kill();
        }
        if self.solution_output_bound.is_some_and(|bound| self.queries.discarded_bytes() > bound) {
            self.solution_exceeded_output = true;
            self.solution.kill();
        }
    }

    fn after_solution_ended(&mut self, ending: Ending) {
        self.replies.mark_receiver_ended();
        // A solution may write a wrong query and fail afterwards, and then the wrong query decides
        // the verdict. So the interactor's input ends only once it has read all and waits for more.
        let has_succeeded = ending == Ending::Exited(0);
        if has_succeeded || (self.queries.is_delivered() && self.interactor.has_blocked()) {
            self.queries.close_if_delivered();
        }
    }
}
