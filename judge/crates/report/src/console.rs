//! The terminal: results on standard output; notices, errors and progress on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use base::error::{Context, Error, Result};
use base::text::escape;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use model::{Event, Reporter};

use super::style::{BAD, LABEL, ODD, paint};

/// Shows progress and notices, and leaves the results to the reporters that it holds.
pub struct Console {
    results: Vec<Box<dyn Reporter>>,
    /// Whether one of those prints each case, and so must have the bar out of its way.
    prints_cases: bool,
    bar: Option<ProgressBar>,
}

impl Console {
    pub fn new(results: Vec<Box<dyn Reporter>>, prints_cases: bool) -> Self {
        Self { results, prints_cases, bar: None }
    }

    /// For a command that prints its own results.
    pub fn bare() -> Self {
        Self::new(Vec::new(), false)
    }
}

impl Reporter for Console {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::Stage { activity, steps } => {
                self.bar = None;
                self.bar = io::stderr().is_terminal().then(|| new_bar(activity, steps));
            }
            Event::Step => self.bar.iter().for_each(|bar| bar.inc(1)),
            Event::Finished(_) => self.bar = None,
            _ => {}
        }
        let mut pass_on = || {
            if let Event::Notice(notice) = event {
                print_notice(notice);
            }
            self.results.iter_mut().try_for_each(|reporter| reporter.report(event))
        };
        let is_silent = matches!(event, Event::Step | Event::Built { .. })
            || (matches!(event, Event::Case { .. }) && !self.prints_cases);
        match &self.bar {
            Some(bar) if !is_silent => bar.suspend(pass_on),
            _ => pass_on(),
        }
    }
}

fn new_bar(activity: &str, steps: usize) -> ProgressBar {
    let template = "{prefix:>9.cyan} [{bar:30}] {pos}/{len} {elapsed}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = ProgressBar::new(steps as u64).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.progress_chars("=> ")).with_prefix(activity.to_owned());
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// Puts a result on standard output.
pub fn print(text: &str) -> Result<()> {
    anstream::stdout().write_all(text.as_bytes()).doing("print")
}

pub fn print_notice(notice: &str) {
    _ = writeln!(anstream::stderr(), "{} {notice}", paint(ODD, "note:"));
}

pub fn print_warning(warning: &str) {
    _ = writeln!(anstream::stderr(), "{} {warning}", paint(ODD, "warning:"));
}

pub fn print_error(error: &Error) {
    let mut text =
        format!("{} {}\n", paint(BAD, "error:"), escape::block(error.message.as_bytes()));
    if let Some(help) = &error.help {
        text += &format!("{} {}\n", paint(LABEL, "help:"), escape::block(help.as_bytes()));
    }
    _ = anstream::stderr().write_all(text.as_bytes());
}
