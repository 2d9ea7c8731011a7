//! The testlib checker protocol: `INPUT OUTPUT ANSWER` in, an exit status and a reason out.

#![allow(dead_code)] // Each checker uses its own part.

use std::ops::RangeInclusive;
use std::process::ExitCode;

/// Why an output is not accepted.
#[derive(Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The solution is at fault.
    Wrong(String),
    /// The case is at fault: its input is invalid, or its answer is missing or wrong.
    Undecided(String),
}

/// The `main` of a checker. `check` gets the input, the output and the answer (empty if none).
pub fn run(check: impl FnOnce(&str, &[u8], &[u8]) -> Result<(), Rejection>) -> ExitCode {
    let outcome = read_files().and_then(|[input, output, answer]| {
        check(&String::from_utf8_lossy(&input), &output, &answer)
    });
    let (status, reason) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Rejection::Wrong(reason)) => (1, reason),
        Err(Rejection::Undecided(reason)) => (3, reason),
    };
    eprintln!("{reason}");
    ExitCode::from(status)
}

fn read_files() -> Result<[Vec<u8>; 3], Rejection> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output, answer] = &paths[..] else {
        return Err(Rejection::Undecided("usage: checker INPUT OUTPUT ANSWER".into()));
    };
    let read = |path| {
        std::fs::read(path)
            .map_err(|error| Rejection::Undecided(format!("cannot read {path:?}: {error}")))
    };
    Ok([read(input)?, read(output)?, read(answer)?])
}

/// The words of an output, whatever bytes it holds.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// The value of a token that is all digits and within `range`.
pub fn number(token: &[u8], range: RangeInclusive<usize>) -> Option<usize> {
    let value = token.iter().try_fold(0_usize, |value, &byte| {
        value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)? as usize)
    })?;
    (!token.is_empty() && range.contains(&value)).then_some(value)
}

/// A token fit for a message: short, escaped and in quotes.
pub fn quoted(token: &[u8]) -> String {
    const SHOWN: usize = 24;
    let ellipsis = if token.len() > SHOWN { "..." } else { "" };
    format!("`{}{ellipsis}`", token[..token.len().min(SHOWN)].escape_ascii())
}
