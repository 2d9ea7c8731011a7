//! Takes a Rust solution to a site that has C and no Rust.

use base::error::Result;
use model::{Reporter, Status, SubmissionForm, SubmitEvent, SubmitWarning};
use rust_to_c::{CFile, Program};

use super::draft::Draft;
use super::object_file::ObjectCompiler;
use super::submission::{Submission, emit, warn};
use super::{judging, rules};

/// The generated C holds machine code for this platform alone.
pub const RUNS_HERE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

/// Returns the C file, or `None` once it has been reported that `rust` does not compile.
pub fn translate(
    submission: &Submission<'_>,
    rust: &Draft,
    reporter: &mut dyn Reporter,
) -> Result<Option<Draft>> {
    let site = submission.site;
    let sizes = [site.compiled_budget, site.source_limit].into_iter().flatten();
    let budget = sizes.min_by_key(|size| size.count());
    let max_size = budget.map_or(usize::MAX, |budget| budget.count() as usize);
    let file = match compile_to_c(submission, rust, max_size) {
        Ok(file) => file,
        Err(error) if rust.compiles(submission, reporter)? => return Err(error),
        Err(_) => {
            judging::judge(submission, rust, reporter)?;
            return Ok(None);
        }
    };
    emit(reporter, SubmitEvent::TranslatedToC { method: &file.to_string() })?;

    let text = file.text;
    let help = "sorting, `BTreeMap` and `{:?}` are the large parts of `std`";
    rules::enforce_limit(submission, &text, SubmissionForm::TranslatedToC, help, reporter)?;
    let is_within_limit = site.source_limit.is_none_or(|limit| limit.admits(&text));
    if is_within_limit && let Some(budget) = budget.filter(|budget| !budget.admits(&text)) {
        let size = budget.measure(&text);
        warn(reporter, SubmitWarning::COverBudget { site: &site.name, size, budget })?;
    }
    Draft::new(submission, text, "c", rust.files.clone()).map(Some)
}

fn compile_to_c(submission: &Submission<'_>, rust: &Draft, max_size: usize) -> Result<CFile> {
    let compiler = ObjectCompiler::new(submission, rust)?;
    let crates = bundle::crates(&rust.source)?;
    let has_crates = crates.iter().any(|krate| !krate.dependencies.is_empty());
    let program = Program { rust: &rust.text, has_crates };
    let file = rust_to_c::translate(program, max_size, |optimised| compiler.object(optimised));
    file.map_err(|error| error.within(&submission.source.path))
}

/// Judges the C file, where this machine can run it.
pub fn judge(
    submission: &Submission<'_>,
    draft: &Draft,
    reporter: &mut dyn Reporter,
) -> Result<Status> {
    if RUNS_HERE {
        return judging::judge(submission, draft, reporter);
    }
    warn(reporter, SubmitWarning::NotRun)?;
    Ok(Status::AsExpected)
}
