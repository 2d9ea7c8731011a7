//! Reads a TOML file. Each error gives the file, the line and, where possible, a fix.

use std::path::Path;

use base::error::{Error, Result};
use base::escape;
use base::paths::{self, display_path};
use base::text::{self, line_at};
use model::Bytes;
use serde::de::DeserializeOwned;

pub const WORKSPACE_FILE: &str = "judge.toml";
pub const PROBLEM_FILE: &str = "problem.toml";

pub const SETTINGS_SIZE_LIMIT: Bytes = Bytes::mib(1);

/// Reads the file at `path`. A missing file gives the defaults.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !paths::exists(path) {
        return Ok(T::default());
    }
    let bytes = text::decode(&text::read_limited(path, SETTINGS_SIZE_LIMIT)?);
    match str::from_utf8(&bytes) {
        Ok(text) => parse(text, path),
        Err(error) => {
            let line = line_at(&bytes, error.valid_up_to());
            let error =
                Error::new(format!("{}:{line}: this is not UTF-8 or UTF-16", display_path(path)));
            Err(error.help("save the file as UTF-8"))
        }
    }
}

/// Reads a text file of settings. A missing file is read as an empty one.
pub fn read_settings_file(path: &Path) -> Result<String> {
    if !paths::exists(path) {
        return Ok(String::new());
    }
    let bytes = text::read_limited(path, SETTINGS_SIZE_LIMIT)?;
    Ok(String::from_utf8_lossy(&text::decode(&bytes)).into_owned())
}

pub fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| explain(&error, text, path))
}

fn explain(error: &toml::de::Error, text: &str, path: &Path) -> Error {
    // An error at the very end belongs to the last line.
    let offset = error.span().map_or(0, |span| span.start).min(text.len().saturating_sub(1));
    let number = line_at(text.as_bytes(), offset);
    let line = text.lines().nth(number - 1).unwrap_or_default().trim();
    let located = |message: &str| {
        let message = escape::brief(message.as_bytes(), 200);
        let line = escape::brief(line.as_bytes(), 100);
        Error::new(format!("{}:{number}: {message}\n  {number} | {line}", display_path(path)))
    };
    if let Some(UnknownWord { kind, word, known }) = UnknownWord::parse(error.message()) {
        let error = located(&format!("unknown {kind} `{word}`"));
        return match intended_key(word) {
            Some((table, key)) if !known.contains(&key) => {
                error.help(format!("set `{key}` under [{table}]"))
            }
            _ => error.suggest(word, known),
        };
    }
    let error = located(error.message());
    match syntax_help(line) {
        Some(help) => error.help(help),
        None => error,
    }
}

/// Recognises the damage that pasting from a web page or a word processor does to a line.
fn syntax_help(line: &str) -> Option<&'static str> {
    if line.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes: \"")
    } else if text::has_non_ascii_space(line) {
        Some("retype the spaces on this line: one is no plain space")
    } else if line.contains('\r') {
        Some("save the file with LF or CRLF line ends")
    } else if line.starts_with("```") {
        Some("remove the Markdown fence")
    } else {
        None
    }
}

/// Returns the table and the key that were meant, if `word` is a common key outside its table.
fn intended_key(word: &str) -> Option<(&'static str, &'static str)> {
    Some(match word.replace(['_', '-'], "").to_lowercase().as_str() {
        "time" | "timelimit" => ("limits", "time"),
        "memory" | "memorylimit" => ("limits", "memory"),
        "mode" => ("compare", "mode"),
        "tolerance" => ("compare", "tolerance"),
        _ => return None,
    })
}

/// The parts of serde's message "unknown field `a`, expected `b` or `c`".
pub(super) struct UnknownWord<'a> {
    /// This is "key" or "value".
    kind: &'static str,
    word: &'a str,
    pub known: Vec<&'a str>,
}

impl<'a> UnknownWord<'a> {
    pub fn parse(message: &'a str) -> Option<Self> {
        let (kind, rest) = match message.strip_prefix("unknown field `") {
            Some(rest) => ("key", rest),
            None => ("value", message.strip_prefix("unknown variant `")?),
        };
        let (word, known) = rest.rsplit_once("`, expected ")?;
        Some(Self { kind, word, known: known.split('`').skip(1).step_by(2).collect() })
    }
}

/// Quotes `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    // Every JSON escape is valid in TOML, which also requires DEL to be escaped.
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
