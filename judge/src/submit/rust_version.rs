//! Whether Rust that builds here would build with a site's older compiler.

use std::path::{Path, PathBuf};
use std::{env, fs};

use base::error::{Context, Result};
use base::paths::folder_of;
use base::text::escape;
use engine::toolchain::{ask, on_path};
use layouts::config::RustVersion;

use super::{Draft, Submission};

/// The release in which each edition came.
const EDITIONS: [(&str, &str); 3] = [("2018", "1.31"), ("2021", "1.56"), ("2024", "1.85")];

/// In each of the lint's findings.
const TOO_NEW: &str = "is stable since";

/// How the version was checked, or what is too new. Where the site's own compiler is installed, the
/// draft is set to be built with it, and that build is the check.
pub fn check(job: &Submission<'_>, draft: &mut Draft) -> Result<Result<String, String>> {
    let Some(wanted) = job.site.rust_version else {
        return Ok(Ok("its version of Rust is unknown, and was not checked".to_owned()));
    };
    let refuse = |why: &str| Ok(Err(format!("{} has Rust {wanted}, {why}", job.site.name)));
    let flags = draft.source.language.flags.join("=");
    for (edition, since) in EDITIONS {
        if flags.contains(&format!("--edition={edition}")) && Ok(wanted) < since.parse() {
            return refuse(&format!("and edition {edition} needs {since}"));
        }
    }

    let usual = draft.source.language.build.first().and_then(|name| on_path(name));
    let usual = usual.map_or(Ok(None), |compiler| version_of(job, draft, &compiler))?;
    if usual == Some(wanted) {
        return Ok(Ok(format!("built with Rust {wanted}")));
    }
    for compiler in installed_by_rustup(wanted) {
        if version_of(job, draft, &compiler)? == Some(wanted)
            && let Some(program) = draft.language_mut().build.first_mut()
        {
            *program = compiler.to_string_lossy().into_owned();
            return Ok(Ok(format!("built with Rust {wanted}")));
        }
    }
    if let Some(older) = usual.filter(|usual| *usual < wanted) {
        return Ok(Ok(format!("built with Rust {older}, which is older than its {wanted}")));
    }
    match newer_calls(job, draft, wanted)?.as_deref() {
        Some([]) => Ok(Ok(format!("no library call newer than Rust {wanted}, says clippy"))),
        Some(calls) => refuse(&format!("and these are newer:\n{}", calls.join("\n"))),
        None => Ok(Ok(format!(
            "Rust {wanted} was not checked: `rustup toolchain install {wanted}` would allow that"
        ))),
    }
}

fn version_of(job: &Submission<'_>, draft: &Draft, compiler: &Path) -> Result<Option<RustVersion>> {
    let folder = folder_of(&draft.source.path);
    let (_, said) = ask(compiler, &["--version".to_owned()], folder, job.engine.cache)?;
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

/// Clippy's findings, one a line. `None` if it is not installed, or could not read the draft.
fn newer_calls(
    job: &Submission<'_>,
    draft: &Draft,
    wanted: RustVersion,
) -> Result<Option<Vec<String>>> {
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
    let (succeeded, said) = ask(&env, &arguments, folder, job.engine.cache)?;

    let said = escape::block(&said);
    let lacks_the_lint = said.contains("unknown lint: `clippy::incompatible_msrv`");
    let lines: Vec<&str> = draft.text.lines().collect();
    let finding = |report: &str| {
        let number: usize = report.split(':').nth(1)?.parse().ok()?;
        let since = report.split_once(TOO_NEW)?.1.split('`').nth(1)?;
        let line = escape::brief(lines.get(number.checked_sub(1)?)?.trim().as_bytes(), 80);
        Some(format!("line {number} needs {since}: {line}"))
    };
    let reports = said.lines().filter(|line| line.contains("Minimum Supported Rust Version"));
    let calls = reports.map(|report| finding(report).unwrap_or_else(|| report.to_owned()));
    Ok((succeeded && !lacks_the_lint).then(|| calls.collect()))
}
