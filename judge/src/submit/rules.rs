//! A site's rules for a submission: its language, its size and its compiler.

use std::sync::Arc;

use base::error::{Error, Result};
use layouts::config::OverLimit;
use model::{
    Oversize, Reporter, SiteCheck, SourceSize, Status, SubmissionForm, SubmitEvent, SubmitWarning,
};

use super::draft::Draft;
use super::rust_version::{self, VersionCheck};
use super::submission::{Submission, emit, warn};

/// How a solution gets into a language that the site takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Translation {
    None,
    /// Rust is compiled here, and carried by a C file.
    RustToC,
}

pub fn translation(submission: &Submission<'_>) -> Result<Translation> {
    let site = submission.site;
    let language = &submission.source.language.name;
    if site.accepts(language) {
        return Ok(Translation::None);
    }
    let mut fault = format!("{} does not take {language}", site.name);
    if language == "rust" && site.accepts("c") {
        if site.bans_compiled_code != Some(true) {
            return Ok(Translation::RustToC);
        }
        fault += ", and bans the compiled code that could stand in";
    }
    let mut help =
        format!("if that has changed, set `accepts.{language} = true` under [sites.{}]", site.name);
    let taken = Vec::from_iter(site.accepted_languages());
    if !taken.is_empty() {
        help = format!("it takes {}; {help}", taken.join(", "));
    }
    Err(Error::at(&submission.source.path, fault).help(help))
}

/// Returns `draft` as it is if it fits, and otherwise without comments and indentation. The
/// solution keeps its own if shortening its libraries is enough.
pub fn minify_to_fit(
    submission: &Submission<'_>,
    draft: Draft,
    reporter: &mut dyn Reporter,
) -> Result<Draft> {
    let site = submission.site;
    let Some(limit) = site.source_limit.filter(|limit| !limit.admits(&draft.text)) else {
        return Ok(draft);
    };
    let help = format!("shorten it, or correct `source_limit` under [sites.{}]", site.name);
    let libraries = draft.libraries.as_ref();
    let partly = libraries.and_then(|it| bundle::minify_libraries(&draft.text, it.start).ok());
    let partly = partly.filter(|text| limit.admits(text));
    let is_libraries_only = partly.is_some();
    // A file that cannot be minified is still too large, and that is the fault to report.
    let minified = partly.or_else(|| bundle::minify(&draft.source.language, &draft.text).ok());
    let Some(minified) = minified.filter(|minified| minified.len() < draft.text.len()) else {
        enforce_limit(submission, &draft.text, SubmissionForm::AsWritten, &help, reporter)?;
        return Ok(draft);
    };
    enforce_limit(submission, &minified, SubmissionForm::Minified, &help, reporter)?;
    let before = limit.measure(&draft.text);
    let after = limit.measure(&minified);
    emit(reporter, SubmitEvent::Minified { before, after, is_libraries_only })?;
    if site.bans_obfuscated_code == Some(true) {
        warn(reporter, SubmitWarning::MayCountAsObfuscated { site: &site.name })?;
    }
    Draft::new(submission, minified, draft.extension(), draft.files.clone())
}

/// Refuses `text`, with this `help`, if it is over the site's limit. An unconfirmed limit
/// gives only a warning.
pub fn enforce_limit(
    Submission { site, source, .. }: &Submission<'_>,
    text: &str,
    form: SubmissionForm,
    help: &str,
    reporter: &mut dyn Reporter,
) -> Result<()> {
    let Some(limit) = site.source_limit.filter(|limit| !limit.admits(text)) else { return Ok(()) };
    let oversize = Oversize { site: &site.name, form, size: limit.measure(text), limit };
    match site.over_limit.unwrap_or_default() {
        OverLimit::Refuse => Err(Error::at(&source.path, oversize).help(help)),
        OverLimit::Warn => warn(reporter, SubmitWarning::OverLimit(oversize)),
    }
}

/// Reports which of the site's rules `draft` keeps, and gives it the site's compiler if installed.
pub fn check(
    submission: &Submission<'_>,
    draft: &mut Draft,
    reporter: &mut dyn Reporter,
) -> Result<Status> {
    let site = submission.site;
    let size = site.source_limit.unwrap_or(SourceSize::Bytes(0)).measure(&draft.text);
    if submission.request.problem.site.is_none() {
        emit(reporter, SubmitEvent::Measured(size))?;
        return Ok(Status::AsExpected);
    }
    let language = Arc::clone(&draft.source.language);
    let mut check = SiteCheck {
        site: &site.name,
        language: site.menu_entry(&language),
        size,
        limit: site.source_limit,
        edition: None,
        rust: None,
    };
    if language.is_rust() {
        check.edition = site.rust_edition;
        // The check needs any crates built, and this builds them with a display of progress.
        if bundle::crates(&draft.source)?.iter().any(|krate| !krate.dependencies.is_empty()) {
            draft.compiles(submission, reporter)?;
        }
        match rust_version::check(submission, draft)? {
            VersionCheck::Passed(how) => check.rust = Some(how),
            VersionCheck::TooNew { version, reason } => {
                emit(reporter, SubmitEvent::RustTooNew { site: &site.name, version, reason })?;
                return Ok(Status::Unexpected);
            }
        }
    }
    emit(reporter, SubmitEvent::Checked(check))?;
    if site.has_32_bit_long == Some(true)
        && ["c", "cpp"].contains(&language.name.as_str())
        && let Some(line) = bundle::syntax::line_with_plain_long(&draft.text)
    {
        warn(reporter, SubmitWarning::NarrowLong { site: &site.name, line })?;
    }
    Ok(Status::AsExpected)
}
