//! Why the judge could not do its job, and what the user can do about it.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::paths::shown;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Error {
    pub message: String,
    pub help: Option<String>,
    /// The reader of the judge's output has gone, which is no news to the user.
    pub is_closed_pipe: bool,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, is_closed_pipe: false }
    }

    /// A fault in the file or folder at `path`.
    pub fn at(path: &Path, fault: impl Display) -> Self {
        Self::new(format!("{}: {fault}", shown(path)))
    }

    /// This fault, as one in the file or folder at `path`.
    #[must_use]
    pub fn within(self, path: &Path) -> Self {
        Self { message: Self::at(path, &self.message).message, ..self }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers the known word that `word` is a likely slip for. Otherwise keeps the help it has,
    /// or lists the known words.
    #[must_use]
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 12;
        let known: Vec<&str> = known.into_iter().collect();
        if let Some(near) = nearest(word, &known) {
            return self.help(format!("did you mean `{near}`?"));
        }
        if self.help.is_some() || known.is_empty() {
            return self;
        }
        let more = if known.len() > LISTED { ", ..." } else { "" };
        self.help(format!("choose from: {}{more}", known[..known.len().min(LISTED)].join(", ")))
    }
}

fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word: String = word.chars().take(200).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let shorter = word.len().min(candidate.len());
        let nested = shorter >= 3 && (candidate.contains(&word) || word.contains(&candidate));
        let one_slip = shorter >= 3 && strsim::osa_distance(&word, &candidate) == 1;
        let spelling = strsim::normalized_damerau_levenshtein(&word, &candidate);
        if nested || one_slip { 0.6 + 0.4 * spelling } else { spelling }
    };
    let scored = known.iter().rev().map(|&candidate| (likeness(candidate), candidate));
    scored.filter(|best| best.0 >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

/// Says what was being done when the system refused.
pub trait Context<T> {
    /// As in "cannot start a runner".
    fn doing(self, action: &str) -> Result<T>;

    /// As in "cannot read cases/1.in".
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
        self.or_else(|cause| Err(cause).doing(&format!("{action} {}", shown(path))))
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
    fn a_slip_gets_the_word_that_was_meant() {
        assert_eq!(help_for("tiem"), "did you mean `time`?");
        assert_eq!(help_for("memory_limit"), "did you mean `memory`?");
        assert_eq!(help_for("UVA"), "did you mean `uva-10477`?");
    }

    #[test]
    fn an_unrelated_word_gets_the_list() {
        assert_eq!(help_for("zebra"), "choose from: time, memory, helper_time, uva-10477");
    }
}
