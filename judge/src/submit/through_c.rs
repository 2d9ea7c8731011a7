//! The road of a Rust solution to a site that takes only C, and what the user is told on it.

use base::error::{Error, Result};
use layouts::config::OverLimit;
use model::{Audience, Status};

use super::object_file::Compiler;
use super::{Draft, Submission, trial};

/// The generated C holds machine code for this platform alone.
const RUNS_HERE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

/// The C file, or `None` once the audience has seen that `rust` does not compile.
pub fn translate(
    job: &Submission<'_>,
    rust: &Draft,
    audience: &mut dyn Audience,
) -> Result<Option<Draft>> {
    let site = job.site;
    let sizes = [site.compiled_budget, site.source_limit].into_iter().flatten();
    let budget = sizes.min_by_key(|size| size.count());
    let order = job.engine.solution_order(job.problem, job.source);
    let room = budget.map_or(usize::MAX, |budget| budget.count() as usize);
    let translated = Compiler::new(&rust.text, &order, job.engine.cache).and_then(|compiler| {
        rust_to_c::translate(&rust.text, room, |optimised| compiler.object(optimised))
            .map_err(|error| error.within(&job.source.path))
    });
    let translation = match translated {
        Ok(translation) => translation,
        Err(error) if rust.compiles(job, audience)? => return Err(error),
        Err(_) => return trial::judge(job, rust, audience).map(|_| None),
    };
    let text = format!("Rust to C, which is experimental: {translation}");
    audience.step("Compiled", &text)?;

    let text = translation.text;
    if let Some(limit) = site.source_limit.filter(|limit| !limit.holds(&text)) {
        let size = limit.measure(&text);
        let over = format!("as C it is {size}, and the limit on {} is {limit}", site.name);
        if site.over_limit != Some(OverLimit::Warn) {
            let help = "floats, sorting, `BTreeMap` and `{:?}` are the large parts of `std`";
            return Err(Error::at(&job.source.path, over).help(help));
        }
        audience.warn(&format!("{over}; that is unconfirmed, but the site is likely to refuse it"));
    } else if let Some(budget) = budget.filter(|budget| !budget.holds(&text)) {
        audience.warn(&format!(
            "as C it is {}, over the budget of {budget}; {} is not known to take more",
            budget.measure(&text),
            site.name
        ));
    }
    Draft::new(job, text, "c", rust.files.clone()).map(Some)
}

/// Judges the C file, where this machine can run it.
pub fn judge(job: &Submission<'_>, draft: &Draft, audience: &mut dyn Audience) -> Result<Status> {
    if RUNS_HERE {
        return trial::judge(job, draft, audience);
    }
    audience.warn("the generated file was not run, since it needs x86-64 Linux");
    Ok(Status::AsExpected)
}
