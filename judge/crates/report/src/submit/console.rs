//! The reporter of `judge submit`, which decides where each of its events is printed.

use std::io::{self, Write};

use anstyle::Style;
use base::error::{Context, Error, Result};
use base::escape;
use model::{Event, ProblemResult, Reporter, SubmitEvent};

use super::words::{self, Line};
use crate::command::Rerun;
use crate::console::Console;
use crate::kind::ReportKind;
use crate::print::{print_error, print_warning};
use crate::style::{BAD, GOOD, STRONG, paint};
use crate::text::Text;
use crate::verbosity::Verbosity;

/// Where the lines that describe a submission are printed.
#[derive(Clone, Copy)]
pub enum ReportStream {
    StandardOutput,
    /// Standard output is left free for the submission itself.
    StandardError,
}

pub struct SubmitConsole {
    console: Console,
    rerun: Rerun,
    stream: ReportStream,
}

impl SubmitConsole {
    pub fn new(rerun: Rerun, stream: ReportStream) -> Self {
        Self { console: Console::bare(), rerun, stream }
    }

    /// Names the next problem, where there are several.
    pub fn heading(&mut self, name: &str) -> Result<()> {
        self.clear_progress();
        self.print(&format!("{}\n", paint(STRONG, name))).doing("print")
    }

    pub fn error(&mut self, error: &Error) {
        self.clear_progress();
        print_error(error);
    }

    fn clear_progress(&mut self) {
        self.console = Console::bare();
    }

    fn show(&self, event: &SubmitEvent<'_>) -> io::Result<()> {
        match words::line_of(event, &self.rerun.prefix) {
            Line::Step(label, text) => self.print(&labelled(GOOD, label, &text)),
            Line::Failure(text) => self.print(&labelled(BAD, "Failed", &text)),
            Line::Result(result) => self.print_result(result),
            Line::Warning(text) => {
                print_warning(&escape::block(text.as_bytes()));
                Ok(())
            }
            // `anstream` would strip an escape sequence from a string in the source.
            Line::Verbatim(text) => {
                let mut output = io::stdout().lock();
                output.write_all(text.as_bytes())?;
                output.flush()
            }
        }
    }

    fn print_result(&self, result: &ProblemResult) -> io::Result<()> {
        let text = Text::new(ReportKind::Run, Verbosity::Normal, 0, self.rerun.clone());
        self.print(&text.run_report(result))?;
        result.error.iter().for_each(print_error);
        Ok(())
    }

    fn print(&self, text: &str) -> io::Result<()> {
        match self.stream {
            ReportStream::StandardOutput => anstream::stdout().write_all(text.as_bytes()),
            ReportStream::StandardError => anstream::stderr().write_all(text.as_bytes()),
        }
    }
}

impl Reporter for SubmitConsole {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        let Event::Submit(event) = event else { return self.console.report(event) };
        self.clear_progress();
        self.show(event)
    }
}

fn labelled(style: Style, label: &str, text: &str) -> String {
    let text = escape::block(text.as_bytes()).replace('\n', &format!("\n{:11}", ""));
    format!("{} {text}\n", paint(style, format!("{label:>10}")))
}
