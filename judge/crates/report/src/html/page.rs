//! The page as a whole, as `page.html` shows it, with as many details as its size allows.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Instant, SystemTime};

use askama::Template;
use base::escape;
use base::paths::display_path;
use base::text::counted;
use model::{CaseId, CaseResult, ProblemResult, Status, Verdict, cases_by_priority};

use super::detail::{Artifacts, Detail, Picture};
use super::rows::{Problem, Solution, tally};
use crate::command::Rerun;
use crate::formatting;
use crate::kind::ReportKind;

/// Cases get their details until the page is this large.
const PAGE_BYTES: usize = 9_500_000;
/// Details get this much room even where the bare list of cases fills the page.
const MIN_DETAIL_BYTES: usize = 1_500_000;
/// A list shows this many rows until the reader asks for more.
const ROWS: usize = 50;
/// A case's row shows this many characters of its reason.
const REASON_WIDTH: usize = 90;
const MAX_INVALID_INPUTS: usize = 20;

/// What the page says of the run as a whole, beyond its results.
pub struct Run {
    pub kind: ReportKind,
    pub rerun: Rerun,
    pub started: Instant,
    pub notices: Vec<String>,
}

#[derive(Template)]
#[template(path = "page.html", whitespace = "suppress")]
struct Page<'a> {
    run: &'a Run,
    /// Only the script that carries this may run.
    nonce: u64,
    headline: String,
    status: Status,
    /// The time in seconds since 1970, which the script shows in the reader's own time zone.
    finished: u64,
    seconds: f64,
    tally: BTreeMap<Verdict, usize>,
    problems: Vec<Problem<'a>>,
    details: BTreeMap<CaseId, Detail<'a>>,
}

pub fn render(run: &Run, results: &[ProblemResult]) -> askama::Result<String> {
    let mut page = Page::new(run, results);
    let mut room = PAGE_BYTES.saturating_sub(page.render()?.len()).max(MIN_DETAIL_BYTES);
    let artifacts = Vec::from_iter(results.iter().map(Artifacts::of));
    for id in cases_by_priority(results) {
        let problem = &results[id.problem];
        let case = id.result_in(results);
        let solution = &problem.solutions[id.solution].path;
        if case.verdict == Verdict::Accepted && case.evidence.is_none() {
            continue;
        }
        let rerun = run.rerun.command(&problem.target, solution, &case.name);
        let mut detail = Detail::new(case, rerun, artifacts[id.problem]);
        let mut size = detail.size()?;
        if size > room && detail.picture.is_some() {
            detail.picture = Some(Picture::LeftOut);
            size = detail.size()?;
        }
        let Some(left) = room.checked_sub(size) else { break };
        room = left;
        page.details.insert(id, detail);
    }
    page.render()
}

impl<'a> Page<'a> {
    fn new(run: &'a Run, results: &'a [ProblemResult]) -> Self {
        let mut problems: Vec<_> = results.iter().enumerate().map(Problem::new).collect();
        problems.sort_by_cached_key(|problem| Reverse(problem.result.status()));
        let solutions = results.iter().flat_map(|problem| &problem.solutions);
        Self {
            run,
            nonce: RandomState::new().hash_one(()),
            headline: headline(results, run.kind),
            status: results.iter().map(ProblemResult::status).max().unwrap_or(Status::Error),
            finished: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            seconds: run.started.elapsed().as_secs_f64(),
            tally: tally(solutions.flat_map(|solution| &solution.cases)),
            problems,
            details: BTreeMap::new(),
        }
    }

    fn failures(&self) -> usize {
        self.tally.iter().filter(|(verdict, _)| verdict.is_failure()).map(|(_, count)| count).sum()
    }

    /// How many of the solution's cases ran, and cannot be opened.
    fn left_out(&self, solution: &Solution<'_>) -> usize {
        let ran = solution.cases.iter().filter(|(_, case)| case.verdict != Verdict::Skipped);
        ran.filter(|(id, _)| !self.details.contains_key(id)).count()
    }
}

fn headline(results: &[ProblemResult], kind: ReportKind) -> String {
    let with = |status| results.iter().filter(|problem| problem.status() == status).count();
    let good = kind.passed();
    let all = counted(results.len(), "problem");
    match (results, with(Status::Unexpected), with(Status::Error)) {
        ([only], 0, 0) => format!("{} is {good}", only.name),
        ([only], _, 0) => format!("{} failed", only.name),
        ([only], ..) => format!("{} could not be judged", only.name),
        (_, 0, 0) => format!("All {all} {good}"),
        (_, failed, 0) => format!("{failed} of {all} failed"),
        (_, 0, errors) => format!("{errors} of {all} could not be judged"),
        (_, failed, errors) => {
            format!("{failed} of {all} failed, and {errors} could not be judged")
        }
    }
}

fn reason(case: &CaseResult) -> String {
    formatting::cut(case.message.lines().next().unwrap_or_default(), REASON_WIDTH)
}

/// Spells out the characters of `text` that cannot be seen.
fn escaped(text: &str) -> String {
    escape::block(text.as_bytes())
}

/// The CSS class that gives a verdict its colour and its sign.
fn verdict_class(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "good",
        Verdict::JudgeError | Verdict::Unchecked => "odd",
        Verdict::Skipped => "idle",
        _ => "bad",
    }
}

fn status_class(status: &Status) -> &'static str {
    match status {
        Status::AsExpected => "good",
        Status::Unexpected => "bad",
        Status::Error => "odd",
    }
}

fn status_label(status: &Status) -> &'static str {
    match status {
        Status::AsExpected => "Passed",
        Status::Unexpected => "Failed",
        Status::Error => "Not judged",
    }
}
