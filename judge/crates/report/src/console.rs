//! The reporter for a terminal, which adds a progress bar and notices to those of the results.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use model::{Event, Reporter, Stage};

use crate::notice;
use crate::print::print_notice;
use crate::verbosity::Verbosity;

/// Shows progress and notices, and leaves the results to the reporters that it holds.
pub struct Console {
    results: Vec<Box<dyn Reporter>>,
    /// The bar is hidden while a case is reported only if that prints something.
    verbosity: Verbosity,
    bar: Option<ProgressBar>,
}

impl Console {
    pub fn new(results: Vec<Box<dyn Reporter>>, verbosity: Verbosity) -> Self {
        Self { results, verbosity, bar: None }
    }

    /// A console for a command that prints its own results.
    pub fn bare() -> Self {
        Self::new(Vec::new(), Verbosity::Normal)
    }
}

impl Reporter for Console {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::StageStarted { stage, steps } => {
                // The old bar must be off the screen before the new one is drawn.
                self.bar = None;
                if io::stderr().is_terminal() {
                    self.bar = Some(new_bar(stage, steps));
                }
            }
            Event::StepFinished => self.bar.iter().for_each(|bar| bar.inc(1)),
            Event::RunFinished(_) => self.bar = None,
            _ => {}
        }
        let may_print = match event {
            Event::StepFinished => false,
            Event::CaseFinished { .. } => self.verbosity == Verbosity::EveryCase,
            _ => true,
        };
        let mut pass_on = || {
            match event {
                Event::Notice(notice) => print_notice(&notice::words(notice)),
                Event::ProblemWarning { warning, .. } => print_notice(warning),
                _ => {}
            }
            self.results.iter_mut().try_for_each(|reporter| reporter.report(event))
        };
        match &self.bar {
            Some(bar) if may_print => bar.suspend(pass_on),
            _ => pass_on(),
        }
    }
}

fn new_bar(stage: Stage, steps: usize) -> ProgressBar {
    let activity = match stage {
        Stage::Compiling => "Compiling",
        Stage::Generating => "Generating",
        Stage::Timing => "Timing",
        Stage::Judging => "Judging",
        Stage::Recording => "Recording",
        Stage::Drawing => "Drawing",
    };
    let template = "{prefix:>9.cyan} [{bar:30}] {pos}/{len} {elapsed}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = ProgressBar::new(steps as u64).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.progress_chars("=> ")).with_prefix(activity);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
