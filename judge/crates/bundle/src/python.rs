//! Refuses a Python source that imports a file of the user's own.

use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::folder_of;
use base::text::line_at;

use super::files::fault_at;
use crate::syntax::pieces::{self, Dialect, Kind};

/// `text`, if it needs no other file.
pub fn alone(path: &Path, text: String) -> Result<String> {
    let mut pieces = pieces::cut(&text, Dialect::Python);
    let mut brackets = 0_usize;
    pieces.retain(|piece| {
        match piece.text {
            "(" => brackets += 1,
            ")" => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        piece.is_code() || (piece.kind == Kind::Newline && brackets == 0)
    });
    for statement in pieces.split(|piece| matches!(piece.text, "\n" | ";" | ":")) {
        let words: Vec<&str> = statement.iter().map(|piece| piece.text).collect();
        if let Some(module) = imported(&words).into_iter().find(|module| is_local(module, path)) {
            let line = line_at(text.as_bytes(), statement[0].start);
            let fault =
                format!("it imports the local module `{module}`, which a site will not have");
            return Err(fault_at(path, line, &fault).help("copy what it needs into this file"));
        }
    }
    Ok(text)
}

/// The dotted names that a statement may load.
fn imported(statement: &[&str]) -> Vec<String> {
    let names = |list: &[&str]| -> Vec<String> {
        let name = |entry: &[&str]| {
            let words = entry.iter().take_while(|&&word| word != "as");
            words.filter(|word| !matches!(**word, "(" | ")" | "*")).copied().collect()
        };
        list.split(|&word| word == ",").map(name).collect()
    };
    match (statement, statement.iter().position(|&word| word == "import")) {
        (["import", list @ ..], _) => names(list),
        (["from", ..], Some(import)) => {
            let package = statement[1..import].concat();
            let members = names(&statement[import + 1..]);
            let members = members.iter().map(|member| format!("{package}.{member}"));
            [package.clone()].into_iter().chain(members).collect()
        }
        _ => Vec::new(),
    }
}

/// A folder alone is no module: one called `random` does not hide the standard one.
fn is_local(module: &str, source: &Path) -> bool {
    let mut path = PathBuf::from(folder_of(source));
    module.starts_with('.')
        || module.split('.').filter(|part| !part.is_empty()).any(|part| {
            path.push(part);
            let files = [path.with_extension("py"), path.join("__init__.py")];
            files.iter().any(|file| file != source && file.is_file())
        })
}
