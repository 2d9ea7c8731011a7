//! One run of the engine on a thread of its own, which reports nothing more once it is stopped.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use base::error::{Context, Error, Result};
use engine::toolchain::Cache;
use engine::{Engine, Options, WantedHeader};
use model::{Event, Loaded, Notice, ProblemResult, Reporter};

use super::message::Message;

/// What a round does with the problems that have changed. It must build each one's programs, since
/// that is how the watch learns of the files that they use.
pub type Work = Arc<
    dyn Fn(&Engine<'_>, Vec<Loaded>, &mut dyn Reporter) -> Result<Vec<ProblemResult>> + Send + Sync,
>;

pub struct Round {
    stop: Arc<AtomicBool>,
}

impl Round {
    /// The round's end is sent as [`Message::Finished`].
    pub fn start(
        work: Work,
        requests: Vec<Loaded>,
        cache: Cache,
        options: Options,
        reporter: Box<dyn Reporter>,
        sender: Sender<Message>,
    ) -> Result<Self> {
        let round = Self { stop: Arc::default() };
        let stop = Arc::clone(&round.stop);
        let first_cases = requests.iter().map(|it| it.as_ref().ok()?.first_case.clone());
        let mut reporter = RoundReporter {
            reporter,
            last_failures: first_cases.collect(),
            has_finished: false,
            stop: Arc::clone(&stop),
        };
        let run = move || {
            let on_build = |snapshot| _ = sender.send(Message::Built(Box::new(snapshot)));
            let mut engine = Engine::new(&cache, options);
            engine.stop = stop;
            engine.on_build = Some(&on_build);
            let run = AssertUnwindSafe(|| {
                let results = work(&engine, requests, &mut reporter)?;
                if reporter.has_finished {
                    reporter.reporter.notice(Notice::WaitingForChanges)?;
                }
                // This uses the time until the next save, which stops it.
                WantedHeader::take_all(&engine).iter().for_each(|it| it.precompile(&engine));
                Ok(results)
            });
            // The watcher would wait for ever for a round that panicked and sent nothing.
            let results = panic::catch_unwind(run)
                .unwrap_or_else(|_| Err(Error::new("the judge failed, as described above")));
            let results = results.map(|results| reporter.has_finished.then_some(results));
            drop(engine);
            drop((reporter, cache));
            _ = sender.send(Message::Finished(results));
        };
        std::thread::Builder::new().spawn(run).doing("start a thread")?;
        Ok(round)
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

/// Passes events on, and adds the notices of a watch.
struct RoundReporter {
    reporter: Box<dyn Reporter>,
    /// Each problem's case that failed last time, which is cleared once this round has judged it.
    last_failures: Vec<Option<String>>,
    has_finished: bool,
    stop: Arc<AtomicBool>,
}

impl Reporter for RoundReporter {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        if self.stop.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.reporter.report(event)?;
        let notice = match event {
            // A problem is reported only after all its cases, so the case that failed last time
            // gets a notice at once.
            Event::CaseFinished { id, problem, result, .. } => {
                match self.last_failures[id.problem].take_if(|case| *case == result.name) {
                    Some(case) => Notice::LastFailureJudged {
                        problem: problem.to_owned(),
                        case,
                        verdict: result.verdict,
                    },
                    None => return Ok(()),
                }
            }
            Event::RunFinished(_) => {
                self.has_finished = true;
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.reporter.report(Event::Notice(&notice))
    }
}
