//! Reads a case's input line by line, and says where it breaks its format.
//!
//! Strict about what stands on each line, lenient about blank lines and the number of spaces.

#![allow(dead_code)] // Each helper uses its own part.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::process::ExitCode;

/// The `main` of a validator: exit 0 if `read` accepts all of standard input, else 1 and the reason.
pub fn validate<T>(read: impl FnOnce(&mut Input) -> Result<T, String>) -> ExitCode {
    match from_stdin(read) {
        Ok(_) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

/// Applies `read` to standard input, of which it must leave nothing.
pub fn from_stdin<T>(read: impl FnOnce(&mut Input) -> Result<T, String>) -> Result<T, String> {
    let mut text = String::new();
    std::io::stdin()
        .read_to_string(&mut text)
        .map_err(|error| format!("cannot read the input: {error}"))?;
    from_text(&text, read)
}

/// Applies `read` to `text`, of which it must leave nothing.
pub fn from_text<T>(
    text: &str,
    read: impl FnOnce(&mut Input) -> Result<T, String>,
) -> Result<T, String> {
    refuse_odd_spaces(text)?;
    let mut input = Input { lines: text.lines(), number: 0 };
    let value = read(&mut input)?;
    match input.next_line() {
        None => Ok(value),
        Some(_) => Err(input.fault("text after the end of the input")),
    }
}

/// Programs disagree on whether such a space, often pasted from a web page, parts two words.
fn refuse_odd_spaces(text: &str) -> Result<(), String> {
    let is_odd = |letter: char| letter.is_whitespace() && !letter.is_ascii_whitespace();
    text.lines().zip(1_usize..).try_for_each(|(line, number)| {
        line.chars().find(|&letter| is_odd(letter)).map_or(Ok(()), |odd| {
            Err(format!("line {number}: U+{:04X} is not a plain space", u32::from(odd)))
        })
    })
}

pub struct Input<'a> {
    lines: std::str::Lines<'a>,
    number: usize,
}

impl<'a> Input<'a> {
    /// The words of the next line that has any, or `None` at the end.
    pub fn next_line(&mut self) -> Option<Vec<&'a str>> {
        loop {
            let words: Vec<&str> = self.lines.next()?.split_whitespace().collect();
            self.number += 1;
            if !words.is_empty() {
                return Some(words);
            }
        }
    }

    /// The next line, which must have `count` words. `what` names it in a fault.
    pub fn words(&mut self, count: usize, what: &str) -> Result<Vec<&'a str>, String> {
        let words = self.next_line().ok_or_else(|| format!("the input ends before {what}"))?;
        if words.len() != count {
            return Err(self.fault(format!("{what} takes {count} word(s), not {}", words.len())));
        }
        Ok(words)
    }

    /// The next line, as numbers with these names and ranges.
    pub fn numbers<const N: usize>(
        &mut self,
        fields: [(&str, RangeInclusive<usize>); N],
    ) -> Result<[usize; N], String> {
        let names: Vec<&str> = fields.iter().map(|field| field.0).collect();
        let words = self.words(N, &format!("`{}`", names.join(" ")))?;
        let mut values = [0; N];
        for (index, (name, range)) in fields.into_iter().enumerate() {
            values[index] = self.number(words[index], name, range)?;
        }
        Ok(values)
    }

    /// A word of the current line, as a number in `range`.
    pub fn number(
        &self,
        word: &str,
        name: &str,
        range: RangeInclusive<usize>,
    ) -> Result<usize, String> {
        let digits_only = word.bytes().all(|byte| byte.is_ascii_digit());
        word.parse().ok().filter(|value| digits_only && range.contains(value)).ok_or_else(|| {
            let (low, high) = range.into_inner();
            self.fault(format!("{name} must be from {low} to {high}, not `{word:.30}`"))
        })
    }

    /// `reason`, placed at the current line.
    pub fn fault(&self, reason: impl Display) -> String {
        format!("line {}: {reason}", self.number)
    }
}
