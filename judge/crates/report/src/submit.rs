//! A submission in words: a line for each step, and the story of a failure.

use std::io::{self, Write};

use anstyle::Style;
use base::error::{Context, Error, Result};
use base::text::escape;
use model::{Audience, Event, ProblemResult, Reporter};

use super::style::{BAD, GOOD, STRONG, paint};
use super::{Console, Rerun, Text, print, print_error, print_warning};

pub struct SubmitConsole {
    console: Console,
    rerun: Rerun,
    /// Standard output carries the submission, so all else goes to standard error.
    output_is_taken: bool,
}

impl SubmitConsole {
    pub fn new(rerun: Rerun, output_is_taken: bool) -> Self {
        Self { console: Console::bare(), rerun, output_is_taken }
    }

    /// For one problem of several.
    pub fn heading(&mut self, name: &str) -> Result<()> {
        self.print(&format!("{}\n", paint(STRONG, name)))
    }

    pub fn error(&mut self, error: &Error) {
        self.clear_progress();
        print_error(error);
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.clear_progress();
        match self.output_is_taken {
            true => anstream::stderr().write_all(text.as_bytes()).doing("print"),
            false => print(text),
        }
    }

    fn clear_progress(&mut self) {
        self.console = Console::bare();
    }
}

fn labelled(style: Style, label: &str, text: &str) -> String {
    let text = escape::block(text.as_bytes()).replace('\n', &format!("\n{:11}", ""));
    format!("{} {text}\n", paint(style, format!("{label:>10}")))
}

impl Reporter for SubmitConsole {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        self.console.report(event)
    }
}

impl Audience for SubmitConsole {
    fn step(&mut self, verb: &str, text: &str) -> Result<()> {
        self.print(&labelled(GOOD, verb, text))
    }

    fn breach(&mut self, text: &str) -> Result<()> {
        self.print(&labelled(BAD, "Failed", text))
    }

    fn warn(&mut self, warning: &str) {
        self.clear_progress();
        print_warning(&escape::block(warning.as_bytes()));
    }

    fn failure(&mut self, result: &ProblemResult) -> Result<()> {
        self.print(&Text::new(false, false, 0, self.rerun.clone()).one_line(result))?;
        result.error.iter().for_each(print_error);
        Ok(())
    }

    fn file(&mut self, text: &str) -> Result<()> {
        self.clear_progress();
        // Not through `anstream`, which would strip an escape sequence from a string in the source.
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes()).and_then(|()| output.flush()).doing("print")
    }

    fn command(&self, arguments: &[&str]) -> String {
        self.rerun.caller.command(arguments)
    }
}
