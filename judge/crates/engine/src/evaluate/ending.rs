//! The verdicts that follow from how a run ended, whatever it printed.

use model::{Io, Limits, Seconds, Usage, Verdict};
use runner::{Bound, Ending, Finished, MAX_PROCESSES, MAX_THREADS};

use super::judgement::Judgement;
use super::runnable::Runnable;
use super::uncaught;

/// Returns `None` for a clean exit within the limits. A broken limit takes precedence over the
/// signal that it caused.
pub fn failure(finished: &Finished, runnable: &Runnable, io: &Io) -> Option<Judgement> {
    let usage = finished.usage;
    let limits = runnable.limits;
    Some(match finished.ending {
        Ending::Cancelled | Ending::RunnerDied => Judgement::cancelled(),
        Ending::Stopped(Bound::Output) => {
            Judgement::new(Verdict::OutputLimit, format!("wrote more than {}", limits.output))
        }
        Ending::Stopped(Bound::Processes) => {
            let message =
                format!("started more than {MAX_PROCESSES} processes or {MAX_THREADS} threads");
            Judgement::new(Verdict::RuntimeError, message)
        }
        _ if usage.memory > limits.memory => {
            memory_exceeded(&format!("used {}", usage.memory), limits)
                .hint("the stack counts too, so a recursion without end also looks like this")
        }
        _ if usage.cpu > limits.time => time_exceeded(finished, limits),
        // The program outlives a thread that ran out of memory, and may even wait for it.
        _ if uncaught::in_thread(finished, runnable)
            .is_some_and(|log| ran_out_of_memory(log, runnable)) =>
        {
            memory_exceeded("ran out of memory", limits)
        }
        Ending::Stopped(_) => idle(usage, io),
        Ending::Exited(0) => return None,
        _ if ran_out_of_memory(&finished.log, runnable) => {
            memory_exceeded("ran out of memory", limits)
        }
        Ending::Exited(status) => {
            let crash =
                Judgement::new(Verdict::RuntimeError, format!("exited with status {status}"));
            // Rust's own advice would not work, since a solution gets none of the user's variables.
            match memchr::memmem::find(&finished.log, b"RUST_BACKTRACE=1") {
                Some(_) => crash.hint("--debug shows the backtrace"),
                None => crash,
            }
        }
        Ending::Crashed(cause) => {
            let crash = Judgement::new(Verdict::RuntimeError, format!("was killed by {cause}"));
            if finished.log.is_empty() {
                crash.hint("--debug builds with checks that can name the line")
            } else {
                crash
            }
        }
    })
}

/// A program that catches its lack of memory, prints that and exits with 0 has not merely answered
/// wrongly.
pub fn explain_rejection(
    judgement: Judgement,
    finished: &Finished,
    runnable: &Runnable,
) -> Judgement {
    let is_rejected =
        matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::PresentationError);
    if is_rejected && ran_out_of_memory(&finished.log, runnable) {
        memory_exceeded("ran out of memory", runnable.limits)
    } else {
        judgement
    }
}

fn time_exceeded(finished: &Finished, limits: Limits) -> Judgement {
    let cpu = Seconds(finished.usage.cpu);
    let limit = Seconds(limits.time);
    let how = if matches!(finished.ending, Ending::Stopped(_)) { "was stopped at" } else { "took" };
    Judgement::new(Verdict::TimeLimit, format!("{how} {cpu} of CPU time; the limit is {limit}"))
}

fn memory_exceeded(what: &str, limits: Limits) -> Judgement {
    Judgement::new(Verdict::MemoryLimit, format!("{what}; the limit is {}", limits.memory))
}

/// The judgement for a program that was stopped by the wall clock, with CPU time left.
fn idle(usage: Usage, io: &Io) -> Judgement {
    let wall = Seconds(usage.wall);
    let cpu = Seconds(usage.cpu);
    let message = format!("was idle: stopped after {wall}, having used {cpu} of CPU time");
    Judgement::new(Verdict::TimeLimit, message).hint(if io.input_stays_open {
        "on this site standard input stays open, so reading to its end waits for ever; \
         read only the lines that the task describes"
    } else {
        "it slept, or waited for something that never came"
    })
}

/// A runtime that is refused memory stops before it has used any, so only its message shows this.
fn ran_out_of_memory(log: &[u8], runnable: &Runnable) -> bool {
    let says = |sign: &String| memchr::memmem::find(log, sign.as_bytes()).is_some();
    runnable.program.language().out_of_memory.iter().any(says)
}
