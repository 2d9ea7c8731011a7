//! The names that new problems and cases may have.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use base::error::{Error, Result};
use base::escape;
use base::paths::{self, display_path};
use layouts::config::Workspace;
use layouts::listing::{self, is_clutter};
use layouts::sources;

/// Folders of these names would change what the folder above them is taken for.
pub const RESERVED: [&str; 2] = ["cases", "problems"];

/// The problem's path under `problems/`, in the spelling of the folders that exist.
pub fn problem_name(workspace: &Workspace, wanted: &Path) -> Result<PathBuf> {
    let refusal = |why: &str| {
        let name = escape::brief(wanted.as_os_str().as_encoded_bytes(), 80);
        Error::new(format!("`{name}` cannot be a problem's name: {why}"))
            .help("a name is like `two-sum`, or `round-9/a` for a problem of a contest")
    };
    let problems = workspace.root.join("problems");
    let mut name = PathBuf::new();
    for part in wanted.strip_prefix("problems").unwrap_or(wanted).components() {
        let Component::Normal(part) = part else {
            return Err(refusal("it must be a path inside problems/"));
        };
        if let Some(why) = fault_in_name(part) {
            return Err(refusal(why));
        }
        if RESERVED.iter().any(|word| part == *word) {
            return Err(refusal("that word has a meaning of its own there"));
        }
        let above = problems.join(&name);
        if above != problems && layouts::is_problem(&above) {
            return Err(refusal(&format!("{} is a problem itself", display_path(&above))));
        }
        let folders = listing::children(&above)?;
        let mut names = folders.iter().filter_map(|folder| folder.file_name());
        // Two names that differ only in capitals would share one solution.
        let existing = if above.join(part).exists() {
            None
        } else {
            names.find(|own| {
                sources::names_match(own.to_ascii_lowercase(), part.to_ascii_lowercase())
            })
        };
        name.push(existing.unwrap_or(part));
    }
    let folder = problems.join(&name);
    if folder == problems {
        return Err(refusal("it is empty"));
    }
    if paths::exists(&folder) && !folder.is_dir() {
        return Err(refusal(&format!("{} is not a folder", display_path(&folder))));
    }
    if layouts::is_package(&folder) {
        return Err(refusal("that is a package, and nothing is written into one"));
    }
    if let Some(language) = workspace.language_of(&name)
        && !folder.exists()
    {
        let help = format!("leave out the extension, and add `--language {}`", language.name);
        return Err(refusal("it reads as a source file's").help(help));
    }
    if !layouts::is_problem(&folder) && !layouts::problems_in(&folder)?.is_empty() {
        return Err(refusal("that folder holds other problems"));
    }
    Ok(name)
}

/// Makes a case's name of `wanted`, unless that would lead out of the folder or be hidden there.
pub fn case_name(wanted: &str) -> Result<&str> {
    let name = wanted.strip_suffix(".in").unwrap_or(wanted);
    let is_inside = name.split('/').all(|part| !["", ".", ".."].contains(&part));
    let fault = if is_inside {
        name.split('/').find_map(|part| fault_in_name(part.as_ref()))
    } else {
        Some("it must be a path inside the folder of cases")
    };
    match fault {
        Some(why) => {
            let wanted = escape::brief(wanted.as_bytes(), 80);
            Err(Error::new(format!("`{wanted}` cannot be a case's name: {why}"))
                .help("a name is like `all-negative` or `edge/empty`"))
        }
        None => Ok(name),
    }
}

/// Why a file or a folder should not be given this name.
pub fn fault_in_name(name: &OsStr) -> Option<&'static str> {
    match name.to_str() {
        None => Some("it is not UTF-8"),
        Some(_) if is_clutter(name) => Some("the judge ignores such hidden names"),
        // This leaves room for a number and an extension, within a file system's 255 bytes.
        Some(name) if name.len() > 200 => Some("it is over the limit of 200 bytes"),
        Some(name) if name.contains(char::is_control) => Some("it holds a control character"),
        Some(name) if cfg!(windows) && !suits_windows(name) => Some("Windows does not allow it"),
        Some(_) => None,
    }
}

/// A device's name means that device in every folder, and with any extension.
fn suits_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    );
    !is_device
        && !name.contains(['<', '>', ':', '"', '\\', '|', '?', '*'])
        && !name.ends_with(['.', ' '])
}
