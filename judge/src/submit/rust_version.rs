//! Whether Rust that builds here would build with a site's older compiler.

use std::env;
use std::path::{Path, PathBuf};

use base::error::Result;
use base::paths::folder_of;
use engine::toolchain::{on_path, query};
use model::{RustCheck, RustEdition, RustTooNew, RustVersion};

use super::clippy::newer_calls;
use super::draft::Draft;
use super::submission::Submission;

pub enum VersionCheck {
    Passed(RustCheck),
    TooNew { version: RustVersion, reason: RustTooNew },
}

/// Where the site's own compiler is installed, the draft is set to be built with it, and that build
/// is the check.
pub fn check(submission: &Submission<'_>, draft: &mut Draft) -> Result<VersionCheck> {
    let passed = |how| Ok(VersionCheck::Passed(how));
    let Some(version) = submission.site.rust_version else {
        return passed(RustCheck::SiteVersionUnknown);
    };
    let flags = draft.source.language.flags.join("=");
    for edition in RustEdition::ALL {
        if flags.contains(&format!("--edition={edition}")) && version < edition.first_release() {
            return Ok(VersionCheck::TooNew { version, reason: RustTooNew::Edition(edition) });
        }
    }

    let default_version = match draft.source.language.build.first().and_then(|name| on_path(name)) {
        Some(compiler) => version_of(submission, draft, &compiler)?,
        None => None,
    };
    if default_version == Some(version) {
        return passed(RustCheck::BuiltWith(version));
    }
    for compiler in installed_by_rustup(version) {
        if version_of(submission, draft, &compiler)? == Some(version)
            && let Some(program) = draft.language_mut().build.first_mut()
        {
            *program = compiler.to_string_lossy().into_owned();
            return passed(RustCheck::BuiltWith(version));
        }
    }
    if let Some(used) = default_version
        && used < version
    {
        return passed(RustCheck::BuiltWithOlder { used, site: version });
    }
    match newer_calls(submission, draft, version)? {
        None => passed(RustCheck::NotChecked(version)),
        Some(calls) if calls.is_empty() => passed(RustCheck::Linted(version)),
        Some(calls) => Ok(VersionCheck::TooNew { version, reason: RustTooNew::Calls(calls) }),
    }
}

fn version_of(
    submission: &Submission<'_>,
    draft: &Draft,
    compiler: &Path,
) -> Result<Option<RustVersion>> {
    let folder = folder_of(&draft.source.path);
    let reply = query(compiler, &["--version".to_owned()], folder, submission.engine.cache)?;
    let text = String::from_utf8_lossy(&reply.text);
    Ok(text.strip_prefix("rustc ").and_then(|rest| rest.split_whitespace().next()?.parse().ok()))
}

/// Looks in rustup's folder, since asking rustup for a toolchain that it lacks starts a download.
fn installed_by_rustup(wanted: RustVersion) -> Vec<PathBuf> {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup")));
    let toolchains = home.and_then(|home| home.join("toolchains").read_dir().ok());
    let mut compilers: Vec<PathBuf> = (toolchains.into_iter().flatten().flatten())
        .filter(|toolchain| toolchain.file_name().to_string_lossy().parse() == Ok(wanted))
        .map(|toolchain| {
            toolchain.path().join("bin/rustc").with_extension(env::consts::EXE_EXTENSION)
        })
        .filter(|compiler| compiler.is_file())
        .collect();
    compilers.sort();
    compilers
}
