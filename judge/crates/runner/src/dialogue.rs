//! Two programs at once, with their standard streams crossed.
//!
//! The judge keeps a copy of both ends of each pipe. So neither program gets an end of file or a
//! `SIGPIPE` from the other's exit until the judge has noted that exit, and what came first does
//! not depend on the scheduler.

use std::io;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use base::error::{Context, Result};
use model::{Speaker, Transcript};

use super::channel::Channel;
use super::running::poll;
use super::{
    Bound, Bounds, Cancel, Command, Ending, Finished, Input, Launch, Output, Pool, Running,
    Sandbox, Scratch,
};

pub struct Party<'a> {
    pub command: Command,
    pub scratch: &'a Scratch,
    pub sandbox: Option<&'a Sandbox>,
}

pub struct Dialogue<'a> {
    pub solution: Party<'a>,
    /// Its wall bound runs from the solution's end.
    pub interactor: Party<'a>,
    /// The exit status with which the interactor lets the solution run on to its end.
    pub approval: i32,
    /// To record the exchange, the judge must relay it, which more than doubles its cost.
    pub transcript: Option<&'a mut Transcript>,
    pub cancel: Cancel<'a>,
}

pub struct Conversation {
    pub solution: Finished,
    pub interactor: Finished,
    /// The interactor ended on what the solution said, without having seen it end.
    pub interactor_was_first: bool,
}

impl Pool {
    pub fn converse(&self, dialogue: Dialogue<'_>) -> Result<Conversation> {
        let Dialogue { mut solution, mut interactor, approval, transcript, cancel } = dialogue;
        // Waking a program on another core costs several times more, and is charged to the waker.
        let seat = self.core_slots().take();
        let bounds = solution.command.bounds;
        let patience = interactor.command.bounds.wall.unwrap_or(Duration::MAX);
        solution.command.bounds.core = seat.core;
        interactor.command.bounds =
            Bounds { core: seat.core, wall: None, ..interactor.command.bounds };

        let channel = |speaker| Channel::new(speaker, transcript.is_some()).doing("create a pipe");
        let (questions, from_solution, to_interactor) = channel(Speaker::Solution)?;
        let (replies, from_interactor, to_solution) = channel(Speaker::Interactor)?;
        let mut table = Table {
            interactor: self.partners()?.start(interactor.launch(
                to_interactor,
                from_interactor,
                cancel,
            ))?,
            solution: self.start(solution.launch(to_solution, from_solution, cancel))?,
            questions,
            replies,
            transcript,
            overrun: [None; 2],
        };
        let interactor_was_first =
            table.run(approval, bounds, patience).doing("run the interactor")?;
        let finish = |running: Running<'_>, overrun: Option<Bound>| {
            let finished = running.finish()?;
            Ok(Finished { ending: overrun.map_or(finished.ending, Ending::Stopped), ..finished })
        };
        let solution = finish(table.solution, table.overrun[0])?;
        let interactor = finish(table.interactor, table.overrun[1])?;
        Ok(Conversation { solution, interactor, interactor_was_first })
    }
}

impl Party<'_> {
    fn launch<'a>(&'a self, input: OwnedFd, output: OwnedFd, cancel: Cancel<'a>) -> Launch<'a, 'a> {
        let Self { command, scratch, sandbox } = self;
        let (input, output) = (Input::File(input.into()), Output::Into(output));
        Launch { command, scratch, folder: None, sandbox: *sandbox, input, output, cancel }
    }
}

struct Table<'a, 't> {
    solution: Running<'a>,
    interactor: Running<'a>,
    questions: Channel,
    replies: Channel,
    transcript: Option<&'t mut Transcript>,
    /// The bound for which the judge, and no runner, stopped the solution and the interactor.
    overrun: [Option<Bound>; 2],
}

impl Table<'_, '_> {
    /// Serves both until both have ended. Says whether the interactor was first.
    fn run(&mut self, approval: i32, bounds: Bounds, patience: Duration) -> io::Result<bool> {
        let mut solution_ended = None;
        let mut interactor_was_first = false;
        while self.solution.exit().is_none() || self.interactor.exit().is_none() {
            self.serve()?;
            if let Some(interactor) = self.interactor.exit() {
                interactor_was_first |= self.questions.is_open();
                self.questions.has_listener = false;
                match interactor == Ending::Exited(approval) {
                    true => self.replies.close_if_delivered(),
                    false => self.solution.kill(),
                }
                if bounds.output.is_some_and(|bound| self.questions.unheard > bound) {
                    self.overrun[0] = Some(Bound::Output);
                    self.solution.kill();
                }
            } else if let Some(solution) = self.solution.exit() {
                self.replies.has_listener = false;
                // What a failed solution said before it failed may be wrong, and then that came
                // first. So the interactor hears it out, and only then learns of the end.
                let is_clean = solution == Ending::Exited(0);
                if is_clean || (self.questions.is_delivered() && self.interactor.is_at_rest()) {
                    self.questions.close_if_delivered();
                }
                if solution_ended.get_or_insert_with(Instant::now).elapsed() > patience {
                    self.overrun[1] = Some(Bound::Wall);
                    self.interactor.kill();
                }
            }
        }
        for channel in [&mut self.questions, &mut self.replies] {
            channel.has_listener = false;
            while self.transcript.is_some() && channel.has_unread() {
                channel.serve(self.transcript.as_deref_mut())?;
            }
        }
        Ok(interactor_was_first)
    }

    fn serve(&mut self) -> io::Result<()> {
        let ([a, b, c, d], [e, f, g, h]) = (self.solution.interests(), self.interactor.interests());
        let ready =
            poll([a, b, c, d, e, f, g, h, self.questions.interest(), self.replies.interest()])?;
        let part =
            |from: usize| ready.map(|ready| std::array::from_fn(|index| ready[from + index]));
        self.solution.serve(part(0))?;
        self.interactor.serve(part(4))?;
        for (channel, index) in [(&mut self.questions, 8), (&mut self.replies, 9)] {
            if ready.is_some_and(|ready| ready[index]) {
                channel.serve(self.transcript.as_deref_mut())?;
            }
        }
        Ok(())
    }
}
