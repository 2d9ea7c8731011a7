//! A site's rules for a submission: its language, its size and its compiler.

use base::error::{Error, Result};
use bundle;
use layouts::config::{OverLimit, SourceSize};
use model::{Audience, Status};

use super::{Draft, Submission, rust_version};

/// How a solution gets into a language that the site takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Road {
    AsWritten,
    /// Rust, compiled here and carried by a C file.
    ThroughC,
}

pub fn road(job: &Submission<'_>) -> Result<Road> {
    let (site, language) = (job.site, &job.source.language.name);
    if site.label_of(language).is_some() {
        Ok(Road::AsWritten)
    } else if language != "rust" || site.label_of("c").is_none() {
        Err(refusal(job))
    } else if site.bans_compiled_code == Some(true) {
        let error = refusal(job);
        let message = format!("{}, and bans the compiled code that could stand in", error.message);
        Err(Error { message, ..error })
    } else {
        Ok(Road::ThroughC)
    }
}

/// The site does not take the solution's language.
fn refusal(job: &Submission<'_>) -> Error {
    let (site, language) = (&job.site.name, &job.source.language.name);
    let taken = match Vec::from_iter(job.site.listed()).join(", ") {
        listed if listed.is_empty() => listed,
        listed => format!("it takes {listed}; "),
    };
    Error::at(&job.source.path, format!("{site} does not take {language}")).help(format!(
        "{taken}if that has changed, set `accepts.{language} = true` under [sites.{site}]"
    ))
}

/// `draft` as it is if it fits, and otherwise without comments and indentation.
pub fn fit(job: &Submission<'_>, draft: Draft, audience: &mut dyn Audience) -> Result<Draft> {
    let site = job.site;
    let Some(limit) = site.source_limit.filter(|limit| !limit.holds(&draft.text)) else {
        return Ok(draft);
    };
    // What cannot be shrunk is still too large, and that is the fault to report.
    let shrunk = bundle::minify(&draft.source.language, &draft.text).ok();
    let shrunk = shrunk.filter(|shrunk| shrunk.len() < draft.text.len());
    let smallest = shrunk.as_ref().unwrap_or(&draft.text);
    let (before, after) = (limit.measure(&draft.text), limit.measure(smallest));
    let over = (!limit.holds(smallest)).then(|| {
        let even = if shrunk.is_some() { " even without comments and indentation" } else { "" };
        format!("it is {after}{even}, and the limit on {} is {limit}", site.name)
    });
    if let Some(over) = over.as_ref().filter(|_| site.over_limit != Some(OverLimit::Warn)) {
        let help = format!("shorten it, or correct `source_limit` under [sites.{}]", site.name);
        return Err(Error::at(&job.source.path, over).help(help));
    }
    if let Some(over) = over {
        audience.warn(&format!("{over}; that limit is unconfirmed, but the site may refuse it"));
    }
    let Some(shrunk) = shrunk else { return Ok(draft) };
    audience
        .step("Shrank", &format!("{before} to {after}, by dropping comments and indentation"))?;
    if site.bans_obfuscated_code == Some(true) {
        audience.warn(&format!("{} bans obfuscated code, and this may count as such", site.name));
    }
    Draft::new(job, shrunk, draft.extension(), draft.files.clone())
}

/// Says how `draft` stands with the site, and gives it the site's compiler if that is installed.
pub fn check(
    job: &Submission<'_>,
    draft: &mut Draft,
    audience: &mut dyn Audience,
) -> Result<Status> {
    let site = job.site;
    let size = site.source_limit.unwrap_or(SourceSize::Bytes(0)).measure(&draft.text);
    if job.problem.site.is_none() {
        audience.step("Checked", &format!("no site's rules, since none is named; {size}"))?;
        return Ok(Status::AsExpected);
    }
    let language = draft.source.language.name.clone();
    let mut facts = vec![site.label_of(&language).unwrap_or(&language).to_owned()];
    facts.push(match site.source_limit {
        Some(limit) => format!("{size} of {limit}"),
        None => format!("{size}, with no known limit"),
    });
    if language == "rust" {
        facts.extend(site.rust_edition.map(|edition| format!("edition {edition}")));
        match rust_version::check(job, draft)? {
            Ok(fact) => facts.push(fact),
            Err(too_new) => {
                audience.breach(&too_new)?;
                return Ok(Status::Unexpected);
            }
        }
    }
    audience.step("Checked", &format!("for {}: {}", site.name, facts.join("; ")))?;
    Ok(Status::AsExpected)
}
