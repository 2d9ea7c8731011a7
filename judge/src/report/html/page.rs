//! The results, arranged as `page.html` shows them: failures first, and within the page's size.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use askama::Template;

use super::Html;
use super::detail::Detail;
use crate::model::{
    Bytes, CaseResult, Limits, Place, ProblemResult, Seconds, SolutionResult, Status, Usage,
    Verdict, by_interest,
};
use crate::paths::shown;
use crate::report::{failure, text};
use crate::text::{counted, escape};

/// Cases get their details until the page is this large.
const PAGE_BYTES: usize = 9_500_000;
/// What details get even where the bare list of cases fills the page.
const LEAST_DETAIL_BYTES: usize = 1_500_000;
/// Rows that a list shows before it is asked for more.
const ROWS: usize = 50;
/// Characters of a case's reason in its row.
const REASON_WIDTH: usize = 90;
/// The most cells in a solution's strip of verdicts.
const CELLS: usize = 48;
const INVALID_INPUTS: usize = 20;

#[derive(Template)]
#[template(path = "../src/report/html/page.html", whitespace = "suppress")]
struct Page<'a> {
    run: &'a Html,
    command: &'static str,
    /// Only the script that carries this may run.
    nonce: u64,
    headline: String,
    status: Status,
    /// Seconds since 1970, which the script puts in the reader's own time.
    finished: u64,
    seconds: f64,
    tally: BTreeMap<Verdict, usize>,
    problems: Vec<Problem<'a>>,
    details: BTreeMap<Place, Detail<'a>>,
}

struct Problem<'a> {
    index: usize,
    result: &'a ProblemResult,
    solutions: Vec<Solution<'a>>,
}

struct Solution<'a> {
    result: &'a SolutionResult,
    id: String,
    label: String,
    cases: Vec<(Place, &'a CaseResult)>,
}

/// An amount, drawn against its limit.
struct Gauge {
    text: String,
    percent: u32,
    is_over: bool,
}

pub fn render(run: &Html, results: &[ProblemResult]) -> askama::Result<String> {
    let mut page = Page::new(run, results);
    let mut room = PAGE_BYTES.saturating_sub(page.render()?.len()).max(LEAST_DETAIL_BYTES);
    for place in by_interest(results) {
        let (problem, case) = (&results[place.problem], place.of(results));
        let solution = &problem.solutions[place.solution].path;
        if case.verdict == Verdict::Accepted && case.evidence.is_none() {
            continue;
        }
        let mut detail =
            Detail::new(case, run.rerun.command(&problem.target, solution, &case.name));
        let mut size = detail.size()?;
        if size > room {
            detail.picture = None;
            size = detail.size()?;
        }
        let Some(left) = room.checked_sub(size) else { break };
        room = left;
        page.details.insert(place, detail);
    }
    page.render()
}

impl<'a> Page<'a> {
    fn new(run: &'a Html, results: &'a [ProblemResult]) -> Self {
        let mut problems: Vec<_> = results.iter().enumerate().map(Problem::new).collect();
        problems.sort_by_cached_key(|problem| Reverse(problem.result.status()));
        let solutions = results.iter().flat_map(|problem| &problem.solutions);
        Self {
            run,
            command: if run.verify { "verify" } else { "run" },
            nonce: RandomState::new().hash_one(()),
            headline: headline(results, run.verify),
            status: results.iter().map(ProblemResult::status).max().unwrap_or(Status::Trouble),
            finished: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            seconds: run.started.elapsed().as_secs_f64(),
            tally: tally(solutions.flat_map(|solution| &solution.cases)),
            problems,
            details: BTreeMap::new(),
        }
    }

    /// How many of the solution's cases ran, and cannot be opened.
    fn left_out(&self, solution: &Solution<'_>) -> usize {
        let ran = solution.cases.iter().filter(|(_, case)| case.verdict != Verdict::Skipped);
        ran.filter(|(place, _)| !self.details.contains_key(place)).count()
    }
}

impl<'a> Problem<'a> {
    fn new((index, result): (usize, &'a ProblemResult)) -> Self {
        let solutions = result.solutions.iter().enumerate();
        let mut solutions: Vec<_> =
            solutions.map(|(own, it)| Solution::new(index, own, it)).collect();
        solutions.sort_by_cached_key(|solution| Reverse(solution.result.status()));
        Self { index, result, solutions }
    }

    fn gauges(&self, usage: &Usage) -> [Gauge; 2] {
        let (Usage { cpu, memory, .. }, Limits { time, memory: room, .. }) =
            (*usage, self.result.limits);
        let gauge = |text, share: f64| Gauge {
            text,
            percent: (100.0 * share.min(1.0)).round() as u32,
            is_over: share > 1.0,
        };
        [
            gauge(Seconds(cpu).to_string(), cpu.div_duration_f64(time)),
            gauge(memory.to_string(), memory.0 as f64 / room.0 as f64),
        ]
    }

    fn limits(&self) -> (Seconds, Bytes) {
        (Seconds(self.result.limits.time), self.result.limits.memory)
    }
}

impl<'a> Solution<'a> {
    fn new(problem: usize, solution: usize, result: &'a SolutionResult) -> Self {
        let cases = result.cases.iter().enumerate();
        let mut cases: Vec<_> =
            cases.map(|(case, it)| (Place { problem, solution, case }, it)).collect();
        cases.sort_by_key(|(_, case)| rank(result, case.verdict));
        Self { result, id: format!("s{problem}-{solution}"), label: text::label(result), cases }
    }

    fn is_as_expected(&self) -> bool {
        self.result.status() == Status::AsExpected
    }

    fn wanted(&self) -> String {
        let codes = self.result.expectation.permitted.iter().map(|verdict| verdict.code());
        codes.collect::<Vec<_>>().join(" or ")
    }

    /// The verdicts in the order of the cases. A cell that stands for several has their worst.
    fn strip(&self) -> Vec<Verdict> {
        let cases = &self.result.cases;
        let cells = cases.chunks(cases.len().div_ceil(CELLS).max(1));
        let worst = |cell: &[CaseResult]| {
            cell.iter().map(|case| case.verdict).min_by_key(|&verdict| rank(self.result, verdict))
        };
        cells.filter_map(worst).collect()
    }

    fn tally(&self) -> String {
        let counts = tally(self.result.cases.iter()).into_iter();
        counts.map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
    }
}

/// The lower, the nearer the top of a list.
fn rank(solution: &SolutionResult, verdict: Verdict) -> u8 {
    match verdict {
        _ if solution.expectation.is_broken_by(verdict) => 0,
        Verdict::Unchecked => 2,
        Verdict::Accepted => 3,
        Verdict::Skipped => 4,
        _ => 1,
    }
}

fn tally<'a>(cases: impl Iterator<Item = &'a CaseResult>) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    cases.for_each(|case| *counts.entry(case.verdict).or_default() += 1);
    counts
}

fn headline(results: &[ProblemResult], verify: bool) -> String {
    let with = |status| results.iter().filter(|problem| problem.status() == status).count();
    let good = if verify { "as expected" } else { "accepted" };
    let all = counted(results.len(), "problem");
    match (results, with(Status::Unexpected), with(Status::Trouble)) {
        ([only], 0, 0) => format!("{} is {good}", only.name),
        ([only], _, 0) => format!("{} failed", only.name),
        ([only], ..) => format!("{} could not be judged", only.name),
        (_, 0, 0) => format!("All {all} {good}"),
        (_, failed, 0) => format!("{failed} of {all} failed"),
        (_, 0, trouble) => format!("{trouble} of {all} could not be judged"),
        (_, failed, trouble) => {
            format!("{failed} of {all} failed, and {trouble} could not be judged")
        }
    }
}

fn reason(case: &CaseResult) -> String {
    failure::cut(case.message.lines().next().unwrap_or_default(), REASON_WIDTH)
}

/// With whatever cannot be seen spelt out.
fn plain(text: &str) -> String {
    escape::block(text.as_bytes())
}

/// The class that gives a verdict its colour and its sign.
fn tone(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "good",
        Verdict::Unchecked => "odd",
        Verdict::Skipped => "idle",
        _ => "bad",
    }
}

/// The same for a status, and the status in a word.
fn mood(status: &Status) -> (&'static str, &'static str) {
    match status {
        Status::AsExpected => ("good", "Passed"),
        Status::Unexpected => ("bad", "Failed"),
        Status::Trouble => ("odd", "Not judged"),
    }
}
