//! One run of the engine on a thread of its own, which falls silent once it is stopped.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use base::error::{Context, Result};
use engine::schedule::{Engine, Loaded};
use engine::toolchain::Cache;
use model::{Event, Reporter, Verdict};

use super::{Message, Reading, State, Watch};

pub struct Round {
    stop: Arc<AtomicBool>,
}

impl Round {
    /// Its end comes as [`Message::Finished`].
    pub(super) fn start(watch: &Watch<'_>, problems: Vec<Loaded>, state: &State) -> Result<Self> {
        let (stop, sender) = (Arc::new(AtomicBool::new(false)), state.sender.clone());
        let retried = problems.iter().flatten().filter_map(|problem| {
            Some((problem.name.clone(), state.last_failing.get(&problem.target)?.clone()))
        });
        let mut relay = Relay {
            reporter: (watch.reporter)(&problems, state.standing.values().cloned().collect()),
            retried: retried.collect(),
            has_finished: false,
            stop: Arc::clone(&stop),
            sender: sender.clone(),
        };
        let (cache, options, stopped) =
            (Cache::open(watch.cache_size)?, watch.options, Arc::clone(&stop));
        let run = move || {
            let results =
                Engine { cache: &cache, options, stop: stopped }.run(problems, &mut relay);
            let results = results.map(|results| relay.has_finished.then_some(results));
            drop((relay, cache));
            _ = sender.send(Message::Finished(results));
        };
        std::thread::Builder::new().spawn(run).doing("start a thread")?;
        Ok(Self { stop })
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

/// Passes events on, and tells the watcher what the builds read.
struct Relay {
    reporter: Box<dyn Reporter>,
    /// The problems and cases that failed last time, and have not been heard of in this round.
    retried: Vec<(String, String)>,
    has_finished: bool,
    stop: Arc<AtomicBool>,
    sender: Sender<Message>,
}

impl Reporter for Relay {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        if self.stop.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.reporter.report(event)?;
        let notice = match event {
            Event::Built { source, read, errors } => {
                let reading = Reading::new(read.map(<[_]>::to_vec), errors);
                _ = self.sender.send(Message::Built(source.to_owned(), reading));
                _ = self.sender.send(Message::Changed);
                return Ok(());
            }
            // A problem's report waits for all its cases, and this is the one that the user waits for.
            Event::Case { problem, result, .. } => {
                let is_this =
                    |(own, case): &mut (String, String)| own == problem && *case == result.name;
                if self.retried.extract_if(.., is_this).count() == 0 {
                    return Ok(());
                }
                let news = if result.verdict == Verdict::Accepted { "is now" } else { "is" };
                format!(
                    "case {} of {problem}, which failed last, {news} {}",
                    result.name, result.verdict
                )
            }
            Event::Finished(_) => {
                self.has_finished = true;
                "watching for changes; Ctrl-C ends it\n".to_owned()
            }
            _ => return Ok(()),
        };
        self.reporter.report(Event::Notice(&notice))
    }
}
