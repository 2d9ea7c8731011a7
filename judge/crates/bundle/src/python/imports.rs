//! Tells which of a Python source's imports are of the user's own files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::folder_of;
use base::text::{self, line_at};

use crate::files::{MAX_TOTAL_SIZE, error_at};
use crate::syntax::lexer::{self, Dialect, Kind, Token};

/// The names of the standard library's modules.
const STANDARD_MODULES: &str = include_str!("standard.txt");
/// A file that has one of these words is taken for a program, and not for a module to import.
const SIGNS_OF_A_PROGRAM: [&str; 4] = ["input", "print", "stdin", "stdout"];

pub fn reject_local(path: &Path, text: &str) -> Result<()> {
    let namesakes = namesakes_of_standard_modules(path, text);
    for (start, module) in imports(&code(text)) {
        if is_local(&module, path, &namesakes) {
            let message =
                format!("it imports the local module `{module}`, which a site will not have");
            let error = error_at(path, line_at(text.as_bytes(), start), &message);
            return Err(error.help("copy what it needs into this file"));
        }
    }
    Ok(())
}

/// The files and packages in the folder of `source`, itself included, that Python would load in
/// place of a standard module. One that `text` imports on purpose is not among them.
pub fn namesakes_of_standard_modules(source: &Path, text: &str) -> Vec<PathBuf> {
    let mut namesakes = Vec::new();
    for name in STANDARD_MODULES.split_whitespace() {
        let package = folder_of(source).join(name);
        let file = package.with_extension("py");
        for (entry, module) in [(&file, &file), (&package, &package.join("__init__.py"))] {
            if module.is_file() && (module == source || !is_meant(module, name, text)) {
                namesakes.push(entry.clone());
            }
        }
    }
    namesakes
}

/// Whether `text` imports `name` for the sake of the user's file `module`. It does if that file is
/// no program, and has all that `text` takes from it.
fn is_meant(module: &Path, name: &str, text: &str) -> bool {
    let tokens = code(text);
    let words = Vec::from_iter(tokens.iter().map(|token| token.text));
    let imports = imports(&tokens);
    let members = imports.iter().filter_map(|(_, path)| path.strip_prefix(name)?.strip_prefix('.'));
    let mut taken = Vec::from_iter(members);
    if imports.iter().any(|(_, path)| path == name) {
        let aliases = words.windows(3).filter(|it| it[..2] == [name, "as"]).map(|it| it[2]);
        let names = Vec::from_iter(aliases.chain([name]));
        let uses = words.windows(3).filter(|it| names.contains(&it[0]) && it[1] == ".");
        taken.extend(uses.map(|it| it[2]));
    }
    if taken.is_empty() {
        return false;
    }
    let bytes = text::decode(&text::read_limited(module, MAX_TOTAL_SIZE).unwrap_or_default());
    let module_text = String::from_utf8_lossy(&bytes);
    let module_tokens = code(&module_text);
    let has = BTreeSet::from_iter(module_tokens.iter().map(|token| token.text));
    let is_defined = |member: &&str| match *member {
        // Which names a `*` takes is not written down, so one that is used has to stand for all.
        "" => module_tokens
            .windows(2)
            .any(|it| matches!(it[0].text, "def" | "class") && words.contains(&it[1].text)),
        _ => has.contains(member),
    };
    !has.contains(name)
        && !SIGNS_OF_A_PROGRAM.iter().any(|sign| has.contains(sign))
        && taken.iter().all(is_defined)
}

/// The tokens of code, with the line feeds that can end a statement.
fn code(text: &str) -> Vec<Token<'_>> {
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
    tokens
}

/// Each dotted name that may be loaded, with the offset of its statement.
fn imports(code: &[Token<'_>]) -> Vec<(usize, String)> {
    let mut imports = Vec::new();
    for statement in code.split(|token| matches!(token.text, "\n" | ";" | ":")) {
        let words: Vec<&str> = statement.iter().map(|token| token.text).collect();
        imports.extend(imported_modules(&words).into_iter().map(|name| (statement[0].start, name)));
    }
    imports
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
fn is_local(module: &str, source: &Path, namesakes: &[PathBuf]) -> bool {
    let mut path = PathBuf::from(folder_of(source));
    let outermost = module.split('.').next().unwrap_or_default();
    let is_standard = STANDARD_MODULES.split_whitespace().any(|name| name == outermost);
    if is_standard {
        let package = path.join(outermost);
        let is_own = |entry: &PathBuf, file: &Path| file.is_file() && !namesakes.contains(entry);
        let file = package.with_extension("py");
        return is_own(&file, &file) || is_own(&package, &package.join("__init__.py"));
    }
    module.starts_with('.')
        || module.split('.').filter(|part| !part.is_empty()).any(|part| {
            path.push(part);
            let files = [path.with_extension("py"), path.join("__init__.py")];
            files.iter().any(|file| file != source && file.is_file())
        })
}
