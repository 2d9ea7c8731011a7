//! What a stress test found, in words.

use base::paths::display_path;
use base::text::counted;
use model::{
    Counterexample, InputCount, InputSize, SaveOutcome, SearchProgress, Seeding, ShrinkOutcome,
    StressOutcome, StressResult, Verdict,
};

use crate::command::Rerun;
use crate::failure;
use crate::formatting::{indented, section};
use crate::style::{self, FAINT, STRONG, WARNING, paint};

/// The whole report. `repeat` is the command that does the same search again.
pub fn stress_report(result: &StressResult, rerun: &Rerun, repeat: &str) -> String {
    let StressResult { name, search, .. } = result;
    let heading = |verdict: String, summary: String| {
        format!("{verdict} {}  {summary}\n", paint(STRONG, name))
    };
    let speed = paint(FAINT, format!("({:.1} s, {})", search.elapsed.as_secs_f64(), rate(*search)));
    let solution = display_path(&result.solution);
    let reference = display_path(&result.reference);
    let inputs = different_inputs(result.inputs);
    let passed =
        format!("no failure in {} ({inputs}) against {reference} {speed}", coverage(*search));
    let repeat = match result.seeding {
        Seeding::Sound | Seeding::Ignored => section("repeat", [repeat.to_owned()]),
        Seeding::Unrepeatable => String::new(),
    };
    match &result.outcome {
        StressOutcome::NothingFound => heading(style::verdict(Verdict::Accepted), passed) + &repeat,
        StressOutcome::Interrupted if search.runs == 0 => {
            heading(paint(WARNING, "stopped"), "nothing was judged".into())
        }
        StressOutcome::Interrupted => heading(paint(WARNING, "stopped"), passed) + &repeat,
        StressOutcome::DoesNotCompile(failure) => {
            let verdict = style::verdict(Verdict::CompileError);
            heading(verdict, format!("{solution} {}", failure.summary()))
                + &indented(&failure.output)
        }
        StressOutcome::Found(found) => {
            let summary =
                format!("{solution} fails in run {} against {reference} {speed}", search.runs);
            let heading = heading(style::verdict(found.result.verdict), summary);
            heading + &explanation(result, found, rerun) + &repeat
        }
    }
}

fn explanation(result: &StressResult, found: &Counterexample, rerun: &Rerun) -> String {
    let origin = found.origin.map(|origin| {
        let seed = match result.seeding {
            Seeding::Sound | Seeding::Ignored => format!("seed {}, ", origin.seed),
            Seeding::Unrepeatable => "at ".to_owned(),
        };
        format!("{seed}size {}: {}", origin.size, size(found.before))
    });
    let rerun = |case: &str| rerun.command(&result.target, &result.solution, case);
    failure::in_full(&found.result)
        + &section("found", origin)
        + &section("shrunk", shrinking(found))
        + &saving(found, &display_path(&result.reference), rerun)
}

/// Where the input was saved, and the command that `rerun` makes for that case.
pub fn saving(found: &Counterexample, reference: &str, rerun: impl Fn(&str) -> String) -> String {
    let Ok(outcome) = &found.saved else { return String::new() };
    let case = outcome.case();
    let input = display_path(&case.input);
    let saved = match outcome {
        SaveOutcome::Added(_) if case.answer.is_some() => format!("{input}, with its answer"),
        SaveOutcome::Added(_) => input,
        SaveOutcome::Answered(_) => format!("the answer to {input}, which had none"),
        SaveOutcome::Duplicate(_) => format!("{input} was there already"),
        SaveOutcome::Conflict(_) => {
            let conflict =
                format!("{input} is this input, and its answer is not that of {reference}");
            // A rerun would go by that answer, and might pass.
            return section("saved", [paint(WARNING, format!("nothing: {conflict}"))]);
        }
    };
    section("saved", [saved]) + &section("rerun", [rerun(&case.name)])
}

pub fn shrinking(found: &Counterexample) -> Vec<String> {
    let mut lines = Vec::new();
    if found.after < found.before {
        lines.push(format!("to {}", size(found.after)));
    } else {
        lines.push("no shorter input was found".to_owned());
    }
    let limit = match found.shrinking {
        ShrinkOutcome::Complete => None,
        ShrinkOutcome::NoValidator => Some(
            "only generated inputs were tried, since there is no validator to say which others the \
             problem allows; add one, or use --shrink-unvalidated",
        ),
        ShrinkOutcome::OutOfTime => {
            Some("time ran out, so this is the best so far; --time gives more")
        }
        ShrinkOutcome::Interrupted => Some("interrupted, so this is the best so far"),
        ShrinkOutcome::Flaky => Some(
            "the same input does not always fail: look for unset memory, randomness, or a time \
             close to the limit",
        ),
    };
    lines.extend(limit.map(str::to_owned));
    if found.is_unvalidated {
        lines.push(paint(WARNING, "unvalidated: the problem may not allow this input"));
    }
    lines
}

fn different_inputs(InputCount { different, is_lower_bound }: InputCount) -> String {
    let bound = if is_lower_bound { "at least " } else { "" };
    format!("{bound}{}", counted(different as usize, "different input"))
}

pub fn coverage(SearchProgress { runs, largest_size, .. }: SearchProgress) -> String {
    format!("{} up to size {largest_size}", counted(runs as usize, "run"))
}

pub fn rate(SearchProgress { runs, elapsed, .. }: SearchProgress) -> String {
    let rate = runs as f64 / elapsed.as_secs_f64().max(1e-6);
    let decimals = if rate < 10.0 { 1 } else { 0 };
    format!("{rate:.decimals$} runs/s")
}

pub fn size(InputSize { tokens, bytes }: InputSize) -> String {
    format!("{} in {}", counted(tokens, "token"), counted(bytes, "byte"))
}
