//! Judges the generated file itself, as the site would build and run it.

use std::sync::Arc;

use base::error::{Error, Result};
use engine::{Engine, Options, schedule};
use model::{
    Limits, ProblemResult, Reporter, Request, SolutionResult, Source, Status, SubmitEvent,
    SubmitWarning, Usage, Verdict,
};

use super::draft::Draft;
use super::submission::{Submission, emit, warn};

pub fn judge(
    submission: &Submission<'_>,
    draft: &Draft,
    reporter: &mut dyn Reporter,
) -> Result<Status> {
    let mut result = run(submission.engine, submission.request, draft.source.clone(), reporter)?;
    let status = result.status();
    let (Status::AsExpected, [solution]) = (status, &result.solutions[..]) else {
        for solution in &mut result.solutions {
            // A compiler's errors are at the generated file's lines, but a rerun needs the source.
            solution.path = match solution.compile_error {
                Some(_) => draft.source.path.file_name().unwrap_or_default().into(),
                None => submission.source.path.clone(),
            };
        }
        emit(reporter, SubmitEvent::Rejected(&result))?;
        return Ok(status);
    };
    let accepted = SubmitEvent::Accepted {
        cases: solution.count(Verdict::Accepted),
        unchecked: solution.count(Verdict::Unchecked),
        worst: worst_usage(solution, result.limits),
        limits: result.limits,
    };
    emit(reporter, accepted)?;
    if let Some(case) = solution.cases.iter().find(|case| case.has_note()) {
        let note = case.hint.as_deref().unwrap_or_default();
        warn(reporter, SubmitWarning::AcceptedWithNote { case: &case.name, note })?;
    }
    if submission.site.may_not_optimise == Some(true) {
        try_unoptimised(submission, draft, reporter)?;
    }
    Ok(status)
}

fn worst_usage(solution: &SolutionResult, limits: Limits) -> Usage {
    let slowest_turn = solution.slowest_turn(limits.turns).map(|(turn, _)| turn);
    Usage { slowest_turn, ..solution.worst() }
}

/// Warns if the file passes only when it is optimised.
fn try_unoptimised(
    submission: &Submission<'_>,
    draft: &Draft,
    reporter: &mut dyn Reporter,
) -> Result<()> {
    let mut source = draft.source.clone();
    Arc::make_mut(&mut source.language).flags = unoptimised(&draft.source.language.flags);
    if source.language.flags == draft.source.language.flags {
        return Ok(());
    }
    let engine =
        submission.engine.with_options(Options { fail_fast: true, ..submission.engine.options });
    let result = run(&engine, submission.request, source, reporter)?;
    match result.solutions.first() {
        Some(solution) if solution.verdict() == Verdict::Accepted => {
            let worst = worst_usage(solution, result.limits);
            emit(reporter, SubmitEvent::AcceptedUnoptimised { worst, limits: result.limits })
        }
        solution => {
            let case = solution.and_then(|solution| solution.first_failure());
            let failure = case.map(|case| (case.name.as_str(), case.verdict));
            warn(reporter, SubmitWarning::FailsUnoptimised { site: &submission.site.name, failure })
        }
    }
}

/// The flags of gcc or rustc, less those that optimise.
fn unoptimised(flags: &[String]) -> Vec<String> {
    let kept = flags.iter().filter(|flag| *flag == "-O0" || !flag.starts_with("-O"));
    kept.map(|flag| match flag.split_once("opt-level=") {
        Some((option, _)) => format!("{option}opt-level=0"),
        None => flag.clone(),
    })
    .collect()
}

fn run(
    engine: &Engine<'_>,
    request: &Request,
    source: Source,
    reporter: &mut dyn Reporter,
) -> Result<ProblemResult> {
    let request = Request { solution: Ok(Some(source)), ..request.clone() };
    let mut results = schedule::run(engine, vec![Ok(request)], reporter)?;
    results.pop().ok_or_else(|| Error::new("the run was stopped"))
}
