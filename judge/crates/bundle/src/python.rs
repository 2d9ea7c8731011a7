//! Refuses a Python source that imports a file of the user's own.

use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::folder_of;
use base::text::line_at;

use crate::files::error_at;
use crate::syntax::lexer::{self, Dialect, Kind};

pub fn reject_local_imports(path: &Path, text: &str) -> Result<()> {
    let mut tokens = lexer::tokenize(text, Dialect::Python);
    let mut depth = 0_usize;
    tokens.retain(|token| {
        match token.text {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        token.is_code() || (token.kind == Kind::Newline && depth == 0)
    });
    for statement in tokens.split(|token| matches!(token.text, "\n" | ";" | ":")) {
        let words: Vec<&str> = statement.iter().map(|token| token.text).collect();
        if let Some(module) =
            imported_modules(&words).into_iter().find(|module| is_local(module, path))
        {
            let line = line_at(text.as_bytes(), statement[0].start);
            let message =
                format!("it imports the local module `{module}`, which a site will not have");
            return Err(error_at(path, line, &message).help("copy what it needs into this file"));
        }
    }
    Ok(())
}

/// The dotted names that a statement may load.
fn imported_modules(statement: &[&str]) -> Vec<String> {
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

/// Whether `module` is a file beside `source`. A folder counts only if it has an `__init__.py`,
/// since a plain folder called `random` does not shadow the standard module.
fn is_local(module: &str, source: &Path) -> bool {
    let mut path = PathBuf::from(folder_of(source));
    module.starts_with('.')
        || module.split('.').filter(|part| !part.is_empty()).any(|part| {
            path.push(part);
            let files = [path.with_extension("py"), path.join("__init__.py")];
            files.iter().any(|file| file != source && file.is_file())
        })
}
