//! TOML files: reads one, and words its faults with the file, the line and a cure.

use std::path::Path;

use base::error::{Error, Result};
use base::escape;
use base::paths::{self, shown};
use base::text::{self, line_at};
use model::Bytes;
use serde::de::DeserializeOwned;

pub const WORKSPACE_FILE: &str = "judge.toml";
pub const PROBLEM_FILE: &str = "problem.toml";

const SIZE_LIMIT: Bytes = Bytes::mib(1);

/// The file's contents, or the defaults if there is no such file.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !paths::exists(path) {
        return Ok(T::default());
    }
    let bytes = text::decode(&text::read_limited(path, SIZE_LIMIT)?);
    match str::from_utf8(&bytes) {
        Ok(text) => parse(text, path),
        Err(error) => {
            let line = line_at(&bytes, error.valid_up_to());
            let error = Error::new(format!("{}:{line}: this is not UTF-8 or UTF-16", shown(path)));
            Err(error.help("save the file as UTF-8"))
        }
    }
}

pub fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|fault| {
        // A fault at the very end belongs to the last line.
        let offset = fault.span().map_or(0, |span| span.start).min(text.len().saturating_sub(1));
        let number = line_at(text.as_bytes(), offset);
        let line = text.lines().nth(number - 1).unwrap_or_default().trim();
        let located = |fault: &str| {
            let (fault, line) = (escape::brief(fault.as_bytes(), 200), line.as_bytes());
            let line = escape::brief(line, 100);
            Error::new(format!("{}:{number}: {fault}\n  {number} | {line}", shown(path)))
        };
        match unknown_word(fault.message()) {
            Some((kind, word, known)) => {
                let (error, known) =
                    (located(&format!("unknown {kind} `{word}`")), Vec::from_iter(known));
                match proper_place(word).filter(|(_, key)| !known.contains(key)) {
                    Some((table, key)) => error.help(format!("set `{key}` under [{table}]")),
                    None => error.suggest(word, known),
                }
            }
            None if line.contains(['“', '”', '‘', '’']) => {
                located(fault.message()).help("use straight quotes: \"")
            }
            None if text::has_non_ascii_space(line) => located(fault.message())
                .help("retype the spaces on this line: one is no plain space"),
            None if line.contains('\r') => {
                located(fault.message()).help("save the file with LF or CRLF line ends")
            }
            None if line.starts_with("```") => {
                located(fault.message()).help("remove the Markdown fence")
            }
            None => located(fault.message()),
        }
    })
}

/// The table and the key that were meant, for a common key found outside its table.
fn proper_place(word: &str) -> Option<(&'static str, &'static str)> {
    Some(match word.replace(['_', '-'], "").to_lowercase().as_str() {
        "time" | "timelimit" => ("limits", "time"),
        "memory" | "memorylimit" => ("limits", "memory"),
        "mode" => ("compare", "mode"),
        "tolerance" => ("compare", "tolerance"),
        _ => return None,
    })
}

/// Takes apart serde's "unknown field `a`, expected `b` or `c`".
pub(super) fn unknown_word(message: &str) -> Option<(&str, &str, impl Iterator<Item = &str>)> {
    let (kind, rest) = match message.strip_prefix("unknown field `") {
        Some(rest) => ("key", rest),
        None => ("value", message.strip_prefix("unknown variant `")?),
    };
    let (word, known) = rest.rsplit_once("`, expected ")?;
    Some((kind, word, known.split('`').skip(1).step_by(2)))
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    // JSON's escapes are all TOML's too, and TOML wants one more.
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
