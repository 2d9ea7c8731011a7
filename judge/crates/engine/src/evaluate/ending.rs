//! The verdicts that follow from how a run ended, whatever it printed.

use model::{Io, Seconds, Verdict};
use runner::{Bound, Ending, Finished, MAX_PROCESSES, MAX_THREADS};

use super::finding::Finding;
use super::runnable::Runnable;

/// `None` for a clean exit within the limits. A broken limit comes before the signal that it caused.
pub fn failure(finished: &Finished, runnable: &Runnable, io: &Io) -> Option<Finding> {
    let (usage, limits) = (finished.usage, runnable.limits);
    let too_slow = || {
        let (cpu, limit) = (Seconds(usage.cpu), Seconds(limits.time));
        let how =
            if matches!(finished.ending, Ending::Stopped(_)) { "was stopped at" } else { "took" };
        Finding::new(Verdict::TimeLimit, format!("{how} {cpu} of CPU time; the limit is {limit}"))
    };
    let too_large = |what: String| {
        Finding::new(Verdict::MemoryLimit, format!("{what}; the limit is {}", limits.memory))
    };
    let crashed = |how: String| Finding::new(Verdict::RuntimeError, how);
    Some(match finished.ending {
        Ending::Cancelled | Ending::Lost => Finding::cancelled(),
        Ending::Stopped(Bound::Output) => {
            Finding::new(Verdict::OutputLimit, format!("wrote more than {}", limits.output))
        }
        Ending::Stopped(Bound::Processes) => {
            crashed(format!("started more than {MAX_PROCESSES} processes or {MAX_THREADS} threads"))
        }
        _ if usage.memory > limits.memory => too_large(format!("used {}", usage.memory))
            .hint("the stack counts too, so a recursion without end also looks like this"),
        _ if usage.cpu > limits.time => too_slow(),
        Ending::Stopped(_) => {
            let (wall, cpu) = (Seconds(usage.wall), Seconds(usage.cpu));
            let message = format!("was idle: stopped after {wall}, having used {cpu} of CPU time");
            Finding::new(Verdict::TimeLimit, message).hint(if io.input_stays_open {
                "on this site standard input stays open, so reading to its end waits for ever; \
                 read only the lines that the task describes"
            } else {
                "it slept, or waited for something that never came"
            })
        }
        Ending::Exited(0) => return None,
        _ if ran_out_of_memory(finished, runnable) => too_large("ran out of memory".into()),
        Ending::Exited(status) => {
            let crash = crashed(format!("exited with status {status}"));
            // Rust's own advice would not work, since a solution gets none of the user's variables.
            match memchr::memmem::find(&finished.log, b"RUST_BACKTRACE=1") {
                Some(_) => crash.hint("--debug shows the backtrace"),
                None => crash,
            }
        }
        Ending::Crashed(cause) => {
            let crash = crashed(format!("was killed by {cause}"));
            match finished.log.is_empty() {
                true => crash.hint("--debug builds with checks that can name the line"),
                false => crash,
            }
        }
    })
}

/// A runtime that is refused memory stops before it has used any.
fn ran_out_of_memory(finished: &Finished, runnable: &Runnable) -> bool {
    let says = |sign: &String| memchr::memmem::find(&finished.log, sign.as_bytes()).is_some();
    runnable.program.language().out_of_memory.iter().any(says)
}

/// For a failure that looks like a denial by the sandbox, or like a file that is not there.
pub fn file_hint(runnable: &Runnable, io: &Io, stderr: &str, is_silent: bool) -> Option<String> {
    const DENIALS: [&str; 4] =
        ["Permission denied", "PermissionDenied", "Operation not permitted", "AccessDenied"];
    const OPENERS: [&str; 7] =
        ["freopen", "fopen", "fstream", "File::", "open(\"", "open('", "FileReader"];
    let opens =
        |call: &&str| memchr::memmem::find(runnable.program.text(), call.as_bytes()).is_some();
    if runnable.sandbox.is_some() && DENIALS.iter().any(|denial| stderr.contains(denial)) {
        Some(
            "this looks like a denial by the sandbox: a solution has no network, and no files but \
             those in its own empty folder. --no-sandbox turns it off"
                .into(),
        )
    } else if let Some(name) = io.output_file.as_ref().filter(|_| is_silent) {
        Some(format!("this problem takes its output from the file `{name}`"))
    } else {
        (is_silent && io.input_file.is_none() && OPENERS.iter().any(opens)).then(|| {
            "it printed nothing, and seems to open files. It runs in an empty folder, and in a \
             sandbox; if the problem uses named files, set them under [io] in problem.toml"
                .into()
        })
    }
}
