//! The error type: it says why the judge could not do its job, and what the user can do about it.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::paths::display_path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Error {
    pub message: String,
    pub help: Option<String>,
    /// Whether a pipe was closed by its reader, as `head` does. Such an error needs no message.
    pub is_closed_pipe: bool,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, is_closed_pipe: false }
    }

    /// Makes an error about the file or folder at `path`.
    pub fn at(path: &Path, fault: impl Display) -> Self {
        Self::new(format!("{}: {fault}", display_path(path)))
    }

    /// Puts `path` in front of the message.
    #[must_use]
    pub fn within(self, path: &Path) -> Self {
        Self { message: Self::at(path, &self.message).message, ..self }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the known word that `word` is probably a typo for. If there is none, the error
    /// keeps the help that it has, or else lists the known words.
    #[must_use]
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MAX_LISTED: usize = 12;
        let known: Vec<&str> = known.into_iter().collect();
        if let Some(near) = nearest(word, &known) {
            return self.help(format!("did you mean `{near}`?"));
        }
        if self.help.is_some() || known.is_empty() {
            return self;
        }
        let more = if known.len() > MAX_LISTED { ", ..." } else { "" };
        self.help(format!("choose from: {}{more}", known[..known.len().min(MAX_LISTED)].join(", ")))
    }
}

/// The known word that is most like `word`, if any is similar enough. The first wins a tie.
fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    const THRESHOLD: f64 = 0.6;
    let word: String = word.chars().take(200).flat_map(char::to_lowercase).collect();
    let similarity = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let shorter = word.len().min(candidate.len());
        let is_substring = shorter >= 3 && (candidate.contains(&word) || word.contains(&candidate));
        let is_one_edit_away = shorter >= 3 && strsim::osa_distance(&word, &candidate) == 1;
        let spelling = strsim::normalized_damerau_levenshtein(&word, &candidate);
        if is_substring || is_one_edit_away { THRESHOLD + 0.4 * spelling } else { spelling }
    };
    let scored = known.iter().rev().map(|&candidate| (similarity(candidate), candidate));
    let similar = scored.filter(|&(score, _)| score >= THRESHOLD);
    similar.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, candidate)| candidate)
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "\nhelp: {help}")?;
        }
        Ok(())
    }
}

/// Turns an I/O error into an [`Error`] that says what was being done.
pub trait Context<T> {
    /// The action `"start a runner"` gives "cannot start a runner", followed by the cause.
    fn doing(self, action: &str) -> Result<T>;

    /// The action `"read"` gives "cannot read cases/1.in", followed by the cause.
    fn doing_to(self, action: &str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn doing(self, action: &str) -> Result<T> {
        self.map_err(|cause| {
            let cause: io::Error = cause.into();
            let error = Error::new(format!("cannot {action}: {cause}"));
            match cause.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                    error.help("free some disk space; `judge clean` empties the judge's cache")
                }
                io::ErrorKind::BrokenPipe => Error { is_closed_pipe: true, ..error },
                _ => error,
            }
        })
    }

    fn doing_to(self, action: &str, path: &Path) -> Result<T> {
        self.or_else(|cause| Err(cause).doing(&format!("{action} {}", display_path(path))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn help_for(word: &str) -> String {
        let known = ["time", "memory", "helper_time", "uva-10477"];
        Error::new("").suggest(word, known).help.unwrap()
    }

    #[test]
    fn a_typo_gets_the_word_that_was_meant() {
        assert_eq!(help_for("tiem"), "did you mean `time`?");
        assert_eq!(help_for("memory_limit"), "did you mean `memory`?");
        assert_eq!(help_for("UVA"), "did you mean `uva-10477`?");
    }

    #[test]
    fn an_unrelated_word_gets_the_list() {
        assert_eq!(help_for("zebra"), "choose from: time, memory, helper_time, uva-10477");
    }
}
