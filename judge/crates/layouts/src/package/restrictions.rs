//! Checks a solution against the restrictions that a package puts on every solution.

use model::{Bytes, Source};

use super::programs::{ProgramLoader, ProgramResult};

/// These suffixes of a language's code name the same language with a library, as in `cppgmp`.
const LIBRARY_SUFFIXES: [&str; 3] = ["gmp", "algs4", "numpy"];

/// Returns `source`, unless the package forbids its language or its size.
pub fn check(programs: &ProgramLoader<'_>, source: Source) -> ProgramResult {
    let code = language_code(&source);
    if let Some(allowed) = &programs.metadata.languages
        && !allowed.iter().any(|allowed| is_same_language(allowed, code))
    {
        return Err(format!("`languages` in problem.yaml does not allow {code}"));
    }
    let sizes = source.files().iter().filter_map(|file| Some(file.metadata().ok()?.len()));
    let size = Bytes(sizes.sum());
    if let Some(limit) = programs.metadata.code_limit
        && size > limit
    {
        return Err(format!("its {size} are over the package's limit of {limit}"));
    }
    Ok(source)
}

/// The format's code for the language of `source`.
pub fn language_code(source: &Source) -> &str {
    match &*source.language.name {
        "python" | "pypy" => "python3",
        name => name,
    }
}

pub fn is_same_language(allowed: &str, code: &str) -> bool {
    allowed
        .strip_prefix(code)
        .is_some_and(|suffix| suffix.is_empty() || LIBRARY_SUFFIXES.contains(&suffix))
}
