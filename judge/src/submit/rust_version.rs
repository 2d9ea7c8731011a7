//! Whether Rust that builds here would build with a site's older compiler.

use std::path::{Path, PathBuf};
use std::{env, fs};

use base::error::{Context, Result};
use base::escape;
use base::paths::folder_of;
use engine::toolchain::{ask, on_path};
use model::{NewerCall, RustCheck, RustEdition, RustTooNew, RustVersion};

use super::draft::Draft;
use super::submission::Submission;

/// Clippy says this in each of the lint's findings.
const TOO_NEW: &str = "is stable since";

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

    let usual = draft.source.language.build.first().and_then(|name| on_path(name));
    let usual = usual.map_or(Ok(None), |compiler| version_of(submission, draft, &compiler))?;
    if usual == Some(version) {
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
    if let Some(used) = usual.filter(|usual| *usual < version) {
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
    let (_, said) = ask(compiler, &["--version".to_owned()], folder, submission.engine.cache)?;
    let said = String::from_utf8_lossy(&said);
    Ok(said.strip_prefix("rustc ").and_then(|rest| rest.split_whitespace().next()?.parse().ok()))
}

/// Looks in rustup's folder, since asking rustup for a toolchain that it lacks starts a download.
fn installed_by_rustup(wanted: RustVersion) -> Vec<PathBuf> {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup")));
    let toolchains = home.and_then(|home| home.join("toolchains").read_dir().ok());
    let mut compilers: Vec<PathBuf> = (toolchains.into_iter().flatten().flatten())
        .filter(|toolchain| toolchain.file_name().to_string_lossy().parse() == Ok(wanted))
        .map(|toolchain| toolchain.path().join("bin/rustc"))
        .filter(|compiler| compiler.is_file())
        .collect();
    compilers.sort();
    compilers
}

/// Clippy's findings. `None` if it is not installed, or could not read the draft.
fn newer_calls(
    submission: &Submission<'_>,
    draft: &Draft,
    wanted: RustVersion,
) -> Result<Option<Vec<NewerCall>>> {
    let (Some(env), Some(clippy)) = (on_path("env"), on_path("clippy-driver")) else {
        return Ok(None);
    };
    let folder = folder_of(&draft.source.path);
    let settings = folder.join("clippy.toml");
    fs::write(&settings, format!("msrv = \"{wanted}\"\n")).doing_to("write", &settings)?;

    let mut arguments = vec!["CLIPPY_CONF_DIR=.".to_owned(), clippy.display().to_string()];
    arguments.extend(draft.source.language.flags.iter().cloned());
    // A forced warning is the one level that an `#[allow]` in the source cannot silence.
    let own = "--cfg ONLINE_JUDGE --emit=metadata --error-format=short --cap-lints=allow \
               --force-warn=clippy::incompatible_msrv --force-warn=unknown_lints";
    arguments.extend(own.split(' ').map(str::to_owned));
    arguments.push(format!("submission.{}", draft.extension()));
    let (succeeded, said) = ask(&env, &arguments, folder, submission.engine.cache)?;

    let said = escape::block(&said);
    let lacks_the_lint = said.contains("unknown lint: `clippy::incompatible_msrv`");
    let lines: Vec<&str> = draft.text.lines().collect();
    let finding = |report: &str| {
        let line: usize = report.split(':').nth(1)?.parse().ok()?;
        let since = report.split_once(TOO_NEW)?.1.split('`').nth(1)?;
        let code = escape::brief(lines.get(line.checked_sub(1)?)?.trim().as_bytes(), 80);
        Some(NewerCall::At { line, since: since.to_owned(), code })
    };
    let reports = said.lines().filter(|line| line.contains("Minimum Supported Rust Version"));
    let calls = reports
        .map(|report| finding(report).unwrap_or_else(|| NewerCall::Reported(report.to_owned())));
    Ok((succeeded && !lacks_the_lint).then(|| calls.collect()))
}
