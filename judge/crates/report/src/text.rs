//! The report for people: a line for each problem or solution, and an account of what went wrong.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use base::paths::display_path;
use base::text::counted;
use model::{CaseResult, Event, ProblemResult, Reporter, Seconds, SolutionResult, Status, Verdict};
use unicode_width::UnicodeWidthStr;

use super::failure;
use super::formatting::{self, section};
use super::style::{self, BAD, FAINT, GOOD, STRONG, WARNING, paint};
use crate::command::Rerun;
use crate::kind::ReportKind;
use crate::print::print_error;
use crate::verbosity::Verbosity;
use crate::{expectation, score};

/// No more than this many cases of a kind are listed, beyond the one that is shown in full.
const MAX_LISTED: usize = 8;

pub struct Text {
    kind: ReportKind,
    verbosity: Verbosity,
    /// The width of the longest name of a problem.
    name_width: usize,
    rerun: Rerun,
    started: Instant,
    /// The problem and the solution whose cases are being listed.
    listing: (String, PathBuf),
}

impl Reporter for Text {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        let text = match event {
            Event::CaseFinished { problem, solution, result, .. }
                if self.verbosity == Verbosity::EveryCase =>
            {
                self.case(problem, solution, result)
            }
            Event::ProblemFinished { result, .. } => match self.kind {
                ReportKind::Run => self.run_report(result),
                ReportKind::Verify => self.verify_report(result),
            },
            Event::RunFinished(problems @ [_, _, ..]) => self.summary(problems),
            _ => return Ok(()),
        };
        anstream::stdout().lock().write_all(text.as_bytes())?;
        if let Event::ProblemFinished { result: ProblemResult { error: Some(error), .. }, .. } =
            event
        {
            print_error(error);
        }
        Ok(())
    }
}

impl Text {
    pub fn new(kind: ReportKind, verbosity: Verbosity, name_width: usize, rerun: Rerun) -> Self {
        Self {
            kind,
            verbosity,
            name_width,
            rerun,
            started: Instant::now(),
            listing: Default::default(),
        }
    }

    fn case(&mut self, problem: &str, solution: &Path, result: &CaseResult) -> String {
        let mut text = String::new();
        if (&*self.listing.0, &*self.listing.1) != (problem, solution) {
            self.listing = (problem.to_owned(), solution.to_owned());
            text +=
                &format!("{}\n", paint(FAINT, format!("{problem}: {}", display_path(solution))));
        }
        format!("{text}  {}\n{}", failure::headline(result), failure::stderr(result))
    }

    /// A line for the problem's solution, and below it whatever went wrong.
    pub fn run_report(&self, problem: &ProblemResult) -> String {
        let padding = " ".repeat(self.name_width.saturating_sub(problem.name.width()));
        let name = paint(STRONG, &problem.name) + &padding;
        let Some(solution) = problem.solutions.first() else {
            return format!("{} {name}  not judged\n", style::verdict(Verdict::JudgeError));
        };
        let mut line = format!("{} {name}  ", style::verdict(solution.verdict()));
        if let Some(failure) = &solution.compile_error {
            line += &format!("{} {}", display_path(&solution.path), failure.summary());
        } else {
            let worst = solution.worst();
            let limits = problem.limits;
            let time_limit = paint(FAINT, format!("/ {:6}", Seconds(limits.time)));
            let memory_limit = paint(FAINT, format!("/ {}", limits.memory));
            let time = Seconds(worst.cpu);
            let memory = worst.memory;
            let cases = counted(solution.cases.len(), "case");
            let tally = tally(solution);
            line +=
                &format!("{cases:>10}  {time:>7} {time_limit} {memory:>9} {memory_limit}{tally}");
        }
        line += &slowest_turn(problem, solution);
        format!("{line}\n{}{}", score_lines(problem, solution), self.explanation(problem, solution))
    }

    /// A line for the problem's inputs, and one for each of its solutions.
    fn verify_report(&self, problem: &ProblemResult) -> String {
        let inputs = match (problem.validated, problem.invalid_inputs.len()) {
            (None, _) if problem.solutions.is_empty() => "not judged".to_owned(),
            (None, _) => "inputs not validated".to_owned(),
            (Some(count), 0) => counted(count, "valid input"),
            (Some(count), invalid) => {
                paint(BAD, format!("{invalid} of {} invalid", counted(count, "input")))
            }
        };
        let limits = format!("limits {}, {}", Seconds(problem.limits.time), problem.limits.memory);
        let limits =
            if problem.solutions.is_empty() { String::new() } else { paint(FAINT, limits) };
        let mut text = format!("{}  {inputs}  {limits}\n", paint(STRONG, &problem.name));
        for input in problem.invalid_inputs.iter().take(MAX_LISTED) {
            text += &format!("  {} {}\n", paint(BAD, "invalid"), display_path(&input.path));
            text += &section("", formatting::clipped(&input.reason));
        }
        text += &and_more(problem.invalid_inputs.len().saturating_sub(MAX_LISTED));
        for part in &problem.skipped {
            text += &format!(
                "  {} {}: {}\n",
                paint(WARNING, "skipped"),
                display_path(&part.path),
                part.reason
            );
        }

        let labels: Vec<String> = problem.solutions.iter().map(label).collect();
        let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        for (solution, label) in problem.solutions.iter().zip(labels) {
            if let Some(reason) = &solution.skip_reason {
                text += &format!("  {} {label}: {reason}\n", paint(WARNING, Verdict::Skipped));
                continue;
            }
            let is_as_expected = solution.status() == Status::AsExpected;
            let mark = if is_as_expected { paint(GOOD, "ok  ") } else { paint(BAD, "FAIL") };
            let verdict = style::verdict(solution.verdict());
            let worst = solution.worst();
            let time = Seconds(worst.cpu);
            let memory = worst.memory;
            text += &match solution.compile_error {
                Some(_) => format!("  {mark} {verdict} {label}\n"),
                None => format!(
                    "  {mark} {verdict} {label:width$} {time:>8} {memory:>10}  {}{}{}\n",
                    counted(solution.cases.len(), "case"),
                    tally(solution),
                    short_score(solution) + &slowest_turn(problem, solution)
                ),
            };
            if !is_as_expected {
                text += &section("wanted", expectation::wanted(solution));
                text += &score_lines(problem, solution);
                text += &self.explanation(problem, solution);
            }
        }
        text + "\n"
    }

    /// The compiler's errors, or the first unexpected case in full and the rest in brief.
    fn explanation(&self, problem: &ProblemResult, solution: &SolutionResult) -> String {
        if let Some(failure) = &solution.compile_error {
            return formatting::indented(&failure.output);
        }
        let list = |cases: &[&CaseResult], in_full: usize| {
            let mut text = String::new();
            for (index, case) in cases.iter().take(in_full + MAX_LISTED).enumerate() {
                text += &format!("  {}\n", failure::headline(case));
                if index < in_full {
                    let rerun = self.rerun.command(&problem.target, &solution.path, &case.name);
                    text += &failure::details(case, Some(&rerun));
                    if self.kind == ReportKind::Run && failure::is_worth_shrinking(case) {
                        let shrink = self.rerun.on_case(
                            "shrink",
                            &problem.target,
                            &solution.path,
                            &case.name,
                        );
                        text += &section("shrink", [shrink]);
                    }
                }
            }
            text + &and_more(cases.len().saturating_sub(in_full + MAX_LISTED))
        };
        let unchecked = solution.cases.iter().filter(|case| case.verdict == Verdict::Unchecked);
        let unchecked = Vec::from_iter(unchecked);
        let mut unexpected: Vec<&CaseResult> = solution.unexpected_cases().collect();
        // A judge error decides the exit status, so it is shown in full even if it is not the
        // first.
        let mut judge_error = None;
        if solution.verdict() != Verdict::JudgeError
            && let Some(index) =
                unexpected.iter().skip(1).position(|case| case.verdict == Verdict::JudgeError)
        {
            judge_error = Some(unexpected.remove(index + 1));
        }
        let mut text =
            list(&unexpected, 1) + &list(judge_error.as_slice(), 1) + &list(&unchecked, MAX_LISTED);
        text += &failure::note_on_passes(&solution.cases);
        if solution.verdict() == Verdict::Unchecked {
            text += &format!(
                "  {}\n",
                paint(WARNING, "no case was checked: give NAME.in an answer, NAME.out")
            );
        }
        text
    }

    fn summary(&self, problems: &[ProblemResult]) -> String {
        let with = |status| problems.iter().filter(|problem| problem.status() == status).count();
        let counts = [
            (with(Status::AsExpected), self.kind.passed(), GOOD),
            (with(Status::Unexpected), "failed", BAD),
            (with(Status::Error), "not judged", BAD),
        ];
        let counts = counts.into_iter().filter(|count| count.0 > 0);
        let mut counts: Vec<String> =
            counts.map(|(count, what, style)| paint(style, format!("{count} {what}"))).collect();
        let solutions = problems.iter().flat_map(|problem| &problem.solutions);
        let skipped = solutions.clone().filter(|solution| solution.skip_reason.is_some()).count();
        if skipped > 0 {
            counts.push(paint(WARNING, format!("{} skipped", counted(skipped, "solution"))));
        }
        let runs =
            solutions.map(|solution| solution.cases.len() - solution.count(Verdict::Skipped)).sum();
        let runs = counted(runs, self.kind.unit());
        let totals =
            paint(FAINT, format!("({runs} in {:.1} s)", self.started.elapsed().as_secs_f64()));
        let gap = if self.kind == ReportKind::Verify { "" } else { "\n" };
        format!("{gap}{}: {} {totals}\n", counted(problems.len(), "problem"), counts.join(", "))
    }
}

/// The table of a solution's groups, or else the line for its score. It is empty without scores.
fn score_lines(problem: &ProblemResult, solution: &SolutionResult) -> String {
    let Some(goal) = problem.goal.filter(|_| !solution.cases.is_empty()) else {
        return String::new();
    };
    let rows = score::group_rows(problem, solution);
    if rows.is_empty() {
        return section("score", [score::summary(solution, goal)]);
    }
    let name_width = rows.iter().map(|row| row.name.width()).max().unwrap_or(0);
    let score_width = rows.iter().map(|row| row.score.len()).max().unwrap_or(0);
    let line = |score::GroupRow { verdict, name, score, message }| {
        let padding = " ".repeat(name_width - name.width());
        format!("{name}{padding}  {score:>score_width$}  {} {message}", style::verdict(verdict))
    };
    section("score", rows.into_iter().map(line))
}

fn short_score(solution: &SolutionResult) -> String {
    solution.score().map_or(String::new(), |score| format!("  score {}", score::number(score)))
}

/// A further line for a solution that passed, if its turns were timed.
fn slowest_turn(problem: &ProblemResult, solution: &SolutionResult) -> String {
    let limits = problem.limits.turns;
    if solution.verdict() == Verdict::Accepted
        && let Some((turn, case)) = solution.slowest_turn(limits)
        && let Some(limit) = limits.of_turn(turn.number)
    {
        let rest = format!("/ {}, in turn {} of case {case}", Seconds(limit), turn.number);
        format!("\n    slowest turn {} {}", Seconds(turn.time), paint(FAINT, rest))
    } else {
        String::new()
    }
}

/// Counts the verdicts, as in `  (20 AC, 2 WA)`. It is empty if all cases have the same one.
fn tally(solution: &SolutionResult) -> String {
    let mut verdicts: Vec<Verdict> = solution.cases.iter().map(|case| case.verdict).collect();
    verdicts.sort();
    if verdicts.first() == verdicts.last() {
        return String::new();
    }
    let counts = verdicts.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
    format!("  ({})", counts.collect::<Vec<_>>().join(", "))
}

/// Names an alternative by its folder and its file, and any other solution by its path.
pub fn label(solution: &SolutionResult) -> String {
    let folder = base::paths::folder_of(&solution.path);
    let is_alternative = folder.ends_with(solution.expectation.folder);
    match solution.path.strip_prefix(base::paths::folder_of(folder)) {
        Ok(short) if is_alternative => display_path(short),
        _ => display_path(&solution.path),
    }
}

fn and_more(count: usize) -> String {
    match count {
        0 => String::new(),
        _ => format!("  {}\n", paint(FAINT, format!("… and {count} more"))),
    }
}
