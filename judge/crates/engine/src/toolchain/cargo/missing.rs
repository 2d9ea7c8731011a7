//! Finds the crates that rustc says are missing, and tells the user how to add one.

use base::paths::display_path;
use model::Language;

/// rustc puts the name of a crate that it lacks after one of these, depending on its version.
const SIGNS: [&str; 5] = [
    "unlinked crate `",
    "undeclared crate or module `",
    "missing a crate named `",
    "missing crate `",
    "can't find crate for `",
];

/// For a path that starts with `::`, the name comes before this.
const SIGN_AFTER: &str = "` in the list of imported crates";

pub fn crates_missing_in(errors: &str) -> Vec<&str> {
    let rests = SIGNS.iter().flat_map(|sign| errors.split(sign).skip(1));
    let mut names: Vec<&str> = rests.filter_map(|rest| Some(rest.split_once('`')?.0)).collect();
    let starts = errors.match_indices(SIGN_AFTER).map(|(end, _)| &errors[..end]);
    names.extend(starts.filter_map(|start| Some(start.rsplit_once('`')?.1)));
    names.retain(|name| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_'));
    names.sort_unstable();
    names.dedup();
    names
}

/// Adds the `cargo add` line to `errors`, if they name crates that are missing.
pub fn explain_missing(language: &Language, errors: &str) -> String {
    let missing = crates_missing_in(errors);
    // The library of this package is so well known under its own name that people look for that.
    let packages = missing.iter().map(|&it| if it == "ac_library" { "ac-library-rs" } else { it });
    let add = format!("cargo add {}", Vec::from_iter(packages).join(" "));
    let cure = match language.crates.manifests.first() {
        _ if missing.is_empty() => return errors.to_owned(),
        Some(manifest) => format!("run `{add}` beside {}", display_path(manifest)),
        None => format!("run `cargo init` and `{add}` in the source's folder"),
    };
    let by_site = if language.on_site.is_none() { ", or name a --site that has it" } else { "" };
    format!("{errors}\nhint: if that is a crate, {cure}{by_site}")
}
