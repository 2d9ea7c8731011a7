//! A stress test in words: its progress, and what it found.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use base::paths::shown;
use base::text::counted;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use model::{
    Counterexample, Event, InputSize, Reporter, SaveOutcome, SearchProgress, Shrinking,
    StressOutcome, StressProgress, StressResult, Verdict,
};

use super::failure::{self, section};
use super::style::{self, FAINT, ODD, STRONG, paint};
use crate::command::Rerun;
use crate::console::Console;
use crate::notice;
use crate::print::print_notice;

const REDRAW: Duration = Duration::from_millis(100);

/// A [`Console`] until the programs are built, and then one line that keeps itself up to date.
pub enum StressConsole {
    Building(Console),
    Running { line: ProgressBar, drawn: Instant },
}

impl Reporter for StressConsole {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        match (&mut *self, event) {
            (Self::Building(_), Event::Stress(progress)) => {
                // The bar of the builds must go before the line takes its place.
                *self = Self::Building(Console::bare());
                let line = new_line();
                draw(&line, progress);
                *self = Self::Running { line, drawn: Instant::now() };
            }
            (Self::Building(console), _) => console.report(event)?,
            (Self::Running { line, drawn }, Event::Stress(progress)) => {
                if matches!(progress, StressProgress::Shrinking(_)) || drawn.elapsed() >= REDRAW {
                    draw(line, progress);
                    *drawn = Instant::now();
                }
            }
            (Self::Running { line, .. }, Event::Notice(notice)) => {
                line.suspend(|| print_notice(&notice::words(notice)));
            }
            (Self::Running { .. }, _) => {}
        }
        Ok(())
    }
}

fn new_line() -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{prefix:>9.cyan} {msg}, {elapsed}");
    let line = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let line = line.with_style(style.expect("the template is well formed"));
    line.enable_steady_tick(REDRAW);
    line
}

fn draw(line: &ProgressBar, progress: StressProgress) {
    let (activity, state) = match progress {
        StressProgress::Searching(search) => {
            ("Searching", format!("{}, {}", coverage(search), rate(search)))
        }
        StressProgress::Shrinking(best) => ("Shrinking", size(best)),
    };
    line.set_prefix(activity);
    line.set_message(state);
}

/// The whole report. `repeat` is the command that does the same search again.
pub fn stress_report(result: &StressResult, rerun: &Rerun, repeat: &str) -> String {
    let StressResult { name, search, .. } = result;
    let heading = |verdict: String, summary: String| {
        format!("{verdict} {}  {summary}\n", paint(STRONG, name))
    };
    let pace = paint(FAINT, format!("({:.1} s, {})", search.elapsed.as_secs_f64(), rate(*search)));
    let (solution, reference) = (shown(&result.solution), shown(&result.reference));
    let passed = format!("no failure in {} against {reference} {pace}", coverage(*search));
    let repeat = section("repeat", [repeat.to_owned()]);
    match &result.outcome {
        StressOutcome::NothingFound => heading(style::verdict(Verdict::Accepted), passed) + &repeat,
        StressOutcome::Interrupted if search.runs == 0 => {
            heading(paint(ODD, "stopped"), "nothing was judged".into())
        }
        StressOutcome::Interrupted => heading(paint(ODD, "stopped"), passed) + &repeat,
        StressOutcome::DoesNotCompile(errors) => {
            let verdict = style::verdict(Verdict::CompileError);
            heading(verdict, format!("{solution} does not compile")) + &failure::indented(errors)
        }
        StressOutcome::Found(found) => {
            let summary =
                format!("{solution} fails in run {} against {reference} {pace}", search.runs);
            let heading = heading(style::verdict(found.result.verdict), summary);
            heading + &explanation(result, found, rerun) + &repeat
        }
    }
}

fn explanation(result: &StressResult, found: &Counterexample, rerun: &Rerun) -> String {
    let Counterexample { result: case, origin, .. } = found;
    let mut text = format!("  {}\n{}", failure::headline(case), failure::details(case, None));
    let origin = format!("seed {}, size {}: {}", origin.seed, origin.size, size(found.before));
    text += &section("found", [origin]);
    text += &section("shrunk", shrinking(found));
    let Ok(outcome) = &found.saved else { return text };
    let (case, input) = (outcome.case(), shown(&outcome.case().input));
    let saved = match outcome {
        SaveOutcome::Added(_) if case.answer.is_some() => format!("{input}, with its answer"),
        SaveOutcome::Added(_) => input,
        SaveOutcome::Answered(_) => format!("the answer to {input}, which had none"),
        SaveOutcome::Duplicate(_) => format!("{input} was there already"),
        SaveOutcome::Conflict(_) => {
            let reference = shown(&result.reference);
            let conflict =
                format!("{input} is this input, and its answer is not that of {reference}");
            // A rerun would go by that answer, and might pass.
            return text + &section("saved", [paint(ODD, format!("nothing: {conflict}"))]);
        }
    };
    text += &section("saved", [saved]);
    text + &section("rerun", [rerun.command(&result.target, &result.solution, &case.name)])
}

fn shrinking(found: &Counterexample) -> Vec<String> {
    let mut lines = vec![match found.after < found.before {
        true => format!("to {}", size(found.after)),
        false => "no shorter input was found".to_owned(),
    }];
    let limit = match found.shrinking {
        Shrinking::Complete => None,
        Shrinking::NoValidator => Some(
            "only generated inputs were tried, since there is no validator to say which others the \
             problem allows; add one, or use --shrink-unvalidated",
        ),
        Shrinking::OutOfTime => Some("time ran out, so this is the best so far; --time gives more"),
        Shrinking::Interrupted => Some("interrupted, so this is the best so far"),
        Shrinking::Flaky => Some(
            "the same input does not always fail: look for unset memory, randomness, or a time \
             close to the limit",
        ),
    };
    lines.extend(limit.map(str::to_owned));
    let label = paint(ODD, "unvalidated: the problem may not allow this input");
    lines.extend(found.is_unvalidated.then_some(label));
    lines
}

fn coverage(SearchProgress { runs, largest_size, .. }: SearchProgress) -> String {
    format!("{} up to size {largest_size}", counted(runs as usize, "run"))
}

fn rate(SearchProgress { runs, elapsed, .. }: SearchProgress) -> String {
    let rate = runs as f64 / elapsed.as_secs_f64().max(1e-6);
    format!("{rate:.*} runs/s", usize::from(rate < 10.0))
}

fn size(InputSize { tokens, bytes }: InputSize) -> String {
    format!("{} in {}", counted(tokens, "token"), counted(bytes, "byte"))
}
