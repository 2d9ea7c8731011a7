//! Rewrites what edition 2024 forbids in bundled libraries that were written for an older one.
//!
//! As in `cargo fix --edition`, rustc reads the code in the edition before, and gives the edits.

use std::fs;

use base::error::{Context, Result};
use base::paths::folder_of;
use engine::toolchain::{on_path, query};
use model::{Library, RustEdition, Source};
use serde::Deserialize;

use super::draft::Draft;
use super::submission::Submission;

/// Each of these finds code that no longer compiles, and gives a spelling that means the same in
/// both editions.
const LINTS: [&str; 6] = [
    "deprecated_safe_2024",
    "impl_trait_overcaptures",
    "keyword_idents_2024",
    "missing_unsafe_on_extern",
    "rust_2024_incompatible_pat",
    "unsafe_attr_outside_unsafe",
];

/// A long log is cut short, so rustc may have to be asked several times.
const MAX_ROUNDS: usize = 20;

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
}

/// Returns `draft` with its libraries rewritten, or `None` if they need no such change. `source` is
/// what it was bundled from.
pub fn migrated(
    submission: &Submission<'_>,
    source: &Source,
    draft: &Draft,
) -> Result<Option<Draft>> {
    let language = &draft.source.language;
    let may_be_older = |library: &Library| {
        library.third_party.is_some() || library.edition.is_some_and(|it| it != RustEdition::E2024)
    };
    let is_needed = language.flags.join("=").contains("--edition=2024")
        && source.language.libraries.values().any(may_be_older);
    let compiler = language.build.first().and_then(|name| on_path(name));
    let (true, Some(compiler), Some(libraries)) = (is_needed, compiler, &draft.libraries) else {
        return Ok(None);
    };

    const FILE: &str = "libraries.rs";
    let own = "--edition=2021 --crate-type=lib --emit=metadata --cap-lints=allow \
               --error-format=json --json=diagnostic-short";
    let mut arguments = Vec::from_iter(own.split(' ').chain([FILE]).map(str::to_owned));
    arguments.extend(LINTS.map(|lint| format!("--force-warn={lint}")));
    arguments.extend(language.defines.iter().map(|name| format!("--cfg={name}")));
    let folder = folder_of(&draft.source.path);
    let path = folder.join(FILE);
    let (solution, original) = draft.text.split_at(libraries.start);
    let mut text = original.to_owned();
    for _ in 0..MAX_ROUNDS {
        fs::write(&path, format!("{text}\nextern crate alloc;\n")).doing_to("write", &path)?;
        let log = query(&compiler, &arguments, folder, submission.engine.cache)?.text;
        let edited = with_suggestions(&text, FILE, &log);
        if edited == text {
            break;
        }
        text = edited;
    }
    if text == original {
        return Ok(None);
    }
    let text = solution.to_owned() + &text;
    let migrated = Draft::new(submission, text, draft.extension(), draft.files.clone())?;
    Ok(Some(Draft { libraries: Some(libraries.clone()), ..migrated }))
}

/// Applies each suggestion of a warning in `log` that rustc is sure of, whole or not at all.
fn with_suggestions(text: &str, file: &str, log: &[u8]) -> String {
    let lines = log.split(|&byte| byte == b'\n');
    let diagnostics = lines.filter_map(|line| serde_json::from_slice::<Diagnostic>(line).ok());
    let mut edits = Vec::<Span>::new();
    for suggestion in diagnostics.filter(|it| it.level == "warning").flat_map(|it| it.children) {
        let is_applicable = |span: &Span| {
            // A macro's body gets the same suggestion once for each call.
            let touches =
                |edit: &Span| edit.byte_start <= span.byte_end && span.byte_start <= edit.byte_end;
            span.suggestion_applicability.as_deref() == Some("MachineApplicable")
                && span.file_name == file
                && text.get(span.byte_start..span.byte_end).is_some()
                && !edits.iter().any(touches)
        };
        if suggestion.spans.iter().all(is_applicable) {
            edits.extend(suggestion.spans);
        }
    }
    edits.sort_by_key(|edit| (edit.byte_start, edit.byte_end));
    let mut edited = String::new();
    let mut consumed = 0;
    for Span { byte_start, byte_end, suggested_replacement, .. } in edits {
        edited += text.get(consumed..byte_start).unwrap_or_default();
        edited.extend(suggested_replacement);
        consumed = consumed.max(byte_end);
    }
    edited + &text[consumed..]
}
