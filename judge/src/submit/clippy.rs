//! Has clippy find the calls in a submission that are newer than a site's Rust.

use std::fs;

use base::error::{Context, Result};
use base::escape;
use base::paths::folder_of;
use engine::toolchain::{BuildRequest, BuildScripts, Builder, Reply, on_path, query};
use model::{NewerCall, RustVersion};

use super::draft::Draft;
use super::submission::Submission;

/// Clippy says this in each of the lint's findings, just before the version.
const STABLE_SINCE: &str = "is stable since";

/// Returns `None` if clippy is not installed, lacks the lint, or could not read the draft.
pub fn newer_calls(
    submission: &Submission<'_>,
    draft: &Draft,
    wanted: RustVersion,
) -> Result<Option<Vec<NewerCall>>> {
    let Some(clippy) = on_path("clippy-driver") else { return Ok(None) };
    let folder = folder_of(&draft.source.path);
    let settings = folder.join("clippy.toml");
    fs::write(&settings, format!("msrv = \"{wanted}\"\n")).doing_to("write", &settings)?;

    let mut arguments = draft.source.language.flags.clone();
    arguments.extend(draft.source.language.defines.iter().map(|name| format!("--cfg={name}")));
    // A forced warning is the one level that an `#[allow]` in the source cannot silence.
    let own = "--emit=metadata --error-format=short --cap-lints=allow \
               --force-warn=clippy::incompatible_msrv --force-warn=unknown_lints";
    arguments.extend(own.split(' ').map(str::to_owned));
    arguments.push(format!("submission.{}", draft.extension()));
    let Submission { engine, request, .. } = submission;
    let build = BuildRequest {
        source: draft.source.clone(),
        profile: engine.options.profile,
        deadline: request.limits.build_time,
    };
    let builder = Builder::new(engine.cache, 1, BuildScripts::Sandboxed)?;
    let reply = builder.with_crate_arguments(&build, |crates| {
        let crates = crates.iter().map(|argument| argument.to_string_lossy().into_owned());
        query(
            &clippy,
            &Vec::from_iter(arguments.iter().cloned().chain(crates)),
            folder,
            engine.cache,
        )
    })?;
    let Some(Reply { succeeded, text }) = reply else { return Ok(None) };

    let log = escape::block(&text);
    if !succeeded || log.contains("unknown lint: `clippy::incompatible_msrv`") {
        return Ok(None);
    }
    let lines: Vec<&str> = draft.text.lines().collect();
    let finding = |report: &str| {
        let line: usize = report.split(':').nth(1)?.parse().ok()?;
        let since = report.split_once(STABLE_SINCE)?.1.split('`').nth(1)?;
        let code = escape::brief(lines.get(line.checked_sub(1)?)?.trim().as_bytes(), 80);
        Some(NewerCall::At { line, since: since.to_owned(), code })
    };
    let reports = log.lines().filter(|line| line.contains("Minimum Supported Rust Version"));
    let calls = reports
        .map(|report| finding(report).unwrap_or_else(|| NewerCall::Reported(report.to_owned())));
    Ok(Some(calls.collect()))
}
