//! Finds the parts at the top of a package that the judge never runs.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::display_path;
use model::Skipped;

use super::format::contents;
use crate::loaded_problem::unsupported;
use crate::misnamed::{self, CHECKERS, INTERACTORS, VALIDATORS, has_stem};

/// The parts that a verdict depends on.
const ESSENTIAL_PARTS: [&str; 6] = [
    "data",
    "include",
    "output_validator",
    "output_validators",
    "static_validator",
    "static_validators",
];

/// Lists the parts that `verify` reports as skipped. It is an error if a verdict depends on one.
pub fn skipped_parts(package: &Path) -> Result<Vec<Skipped>> {
    for folder in ["static_validator", "static_validators"].map(|name| package.join(name)) {
        if !contents(&folder)?.is_empty() {
            return Err(unsupported(Error::at(&folder, "this package judges a solution's source")));
        }
    }
    let children = contents(package)?;
    let mut parts = misnamed::broken_links(&children);
    let is_essential =
        |part: &&Skipped| ESSENTIAL_PARTS.iter().any(|name| part.path.ends_with(name));
    if let Some(link) = parts.iter().find(is_essential) {
        return Err(Error::at(&link.path, &link.reason).help("mend it, or remove it"));
    }
    for path in contents(&package.join("answer_validators"))? {
        parts.push(Skipped::part(path, "answer validators are not supported"));
    }
    for path in children {
        if has_stem(&path, &VALIDATORS) && path.exists() && !path.ends_with("input_validators") {
            parts.push(Skipped::part(path, "input validators belong in input_validators/"));
        }
    }
    Ok(parts)
}

/// Warns of files that look like an output validator, in a package that uses the default one.
pub fn output_validator_warnings(package: &Path) -> Result<Vec<String>> {
    let is_validator = |path: &PathBuf| {
        let is_empty_folder = path.is_dir() && contents(path).is_ok_and(|files| files.is_empty());
        (has_stem(path, &CHECKERS) || has_stem(path, &INTERACTORS)) && !is_empty_folder
    };
    let warning = |path: PathBuf| {
        format!(
            "{} is not used: an output validator lies in output_validator/, and a legacy package \
             also says `validation: custom`",
            display_path(&path)
        )
    };
    Ok(contents(package)?.into_iter().filter(is_validator).map(warning).collect())
}
