//! Prints results on standard output, and notes, warnings and errors on standard error.

use std::io::Write;

use base::error::{Context, Error, Result};
use base::escape;

use crate::style::{BAD, LABEL, WARNING, paint};

/// Puts a result on standard output.
pub fn print(text: &str) -> Result<()> {
    anstream::stdout().write_all(text.as_bytes()).doing("print")
}

pub fn print_notice(notice: &str) {
    _ = writeln!(anstream::stderr(), "{} {notice}", paint(WARNING, "note:"));
}

pub fn print_warning(warning: &str) {
    _ = writeln!(anstream::stderr(), "{} {warning}", paint(WARNING, "warning:"));
}

pub fn print_error(error: &Error) {
    let mut text =
        format!("{} {}\n", paint(BAD, "error:"), escape::block(error.message.as_bytes()));
    if let Some(help) = &error.help {
        text += &format!("{} {}\n", paint(LABEL, "help:"), escape::block(help.as_bytes()));
    }
    _ = anstream::stderr().write_all(text.as_bytes());
}
