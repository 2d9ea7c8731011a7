//! Judges the generated file itself, as the site would build and run it.

use std::sync::Arc;

use base::error::Result;
use base::text::counted;
use engine::schedule::{Engine, Options};
use model::{Audience, Problem, ProblemResult, Seconds, Source, Status, Verdict};

use super::{Draft, Submission};

pub fn judge(job: &Submission<'_>, draft: &Draft, audience: &mut dyn Audience) -> Result<Status> {
    let mut result = run(job.engine, job.problem, draft.source.clone(), audience)?;
    let status = result.status();
    let (Status::AsExpected, [solution]) = (status, &result.solutions[..]) else {
        for solution in &mut result.solutions {
            // A compiler's errors are at the generated file's lines, but a rerun needs the source.
            solution.path = match solution.compile_error {
                Some(_) => draft.source.path.file_name().unwrap_or_default().into(),
                None => job.source.path.clone(),
            };
            let logs = solution.cases.iter_mut().flat_map(|c| [&mut c.message, &mut c.stderr]);
            for message in logs.chain(&mut solution.compile_error) {
                *message = draft.without_folder(message);
            }
        }
        audience.failure(&result)?;
        return Ok(status);
    };

    let (worst, limits) = (solution.worst(), result.limits);
    let unchecked = match solution.count(Verdict::Unchecked) {
        0 => String::new(),
        count => format!(", and {count} with no answer"),
    };
    let text = format!(
        "the generated file: AC on {}{unchecked}; at most {} of {}, and {} of {}",
        counted(solution.count(Verdict::Accepted), "case"),
        Seconds(worst.cpu),
        Seconds(limits.time),
        worst.memory,
        limits.memory,
    );
    audience.step("Judged", &text)?;
    if job.site.may_not_optimise == Some(true) {
        try_unoptimised(job, draft, audience)?;
    }
    Ok(status)
}

/// Warns if the file passes only when it is optimised.
fn try_unoptimised(job: &Submission<'_>, draft: &Draft, audience: &mut dyn Audience) -> Result<()> {
    let mut source = draft.source.clone();
    Arc::make_mut(&mut source.language).flags = unoptimised(&draft.source.language.flags);
    if source.language.flags == draft.source.language.flags {
        return Ok(());
    }
    let engine = job.engine.with(Options { fail_fast: true, ..job.engine.options });
    let result = run(&engine, job.problem, source, audience)?;
    let solution = result.solutions.first();
    let outcome = match solution.map(|solution| (solution, solution.first_failure())) {
        Some((solution, None)) if solution.verdict() == Verdict::Accepted => {
            let (time, limit) = (Seconds(solution.worst().cpu), Seconds(result.limits.time));
            return audience
                .step("Judged", &format!("it unoptimised: AC; at most {time} of {limit}"));
        }
        Some((_, Some(case))) => format!("gets {} on case {}", case.verdict, case.name),
        _ => "could not be judged".to_owned(),
    };
    let site = &job.site.name;
    audience.warn(&format!("{site} may build without optimisation, and such a build {outcome}"));
    Ok(())
}

/// The flags of gcc or rustc, less those that optimise.
fn unoptimised(flags: &[String]) -> Vec<String> {
    let kept = flags.iter().filter(|flag| !flag.starts_with("-O"));
    kept.map(|flag| match flag.split_once("opt-level=") {
        Some((option, _)) => format!("{option}opt-level=0"),
        None => flag.clone(),
    })
    .collect()
}

fn run(
    engine: &Engine<'_>,
    problem: &Problem,
    source: Source,
    audience: &mut dyn Audience,
) -> Result<ProblemResult> {
    let problem = Problem { solution: Ok(source), ..problem.clone() };
    Ok(engine.run(vec![Ok(problem)], audience)?.pop().expect("one problem gives one result"))
}
