//! `--format json`: one document. Its fields may be added to, and never changed.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use model::{
    CaseResult, Event, Expectation, GroupResult, ProblemResult, Reporter, SolutionResult, Status,
    Verdict,
};
use serde::Serialize;

use crate::expectation;

pub struct Json;

impl Reporter for Json {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        let Event::RunFinished(problems) = event else { return Ok(()) };
        let document = Document { version: 1, problems: problems.iter().map(problem).collect() };
        let mut out = BufWriter::new(io::stdout().lock());
        serde_json::to_writer(&mut out, &document)?;
        writeln!(out)?;
        out.flush()
    }
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    name: &'a str,
    error: Option<String>,
    invalid_inputs: Vec<InvalidInput<'a>>,
    skipped: Vec<Skipped<'a>>,
    warnings: &'a [String],
    validated_inputs: Option<usize>,
    limits: Limits,
    solutions: Vec<Solution<'a>>,
}

#[derive(Serialize)]
struct InvalidInput<'a> {
    name: &'a str,
    path: String,
    message: &'a str,
}

#[derive(Serialize)]
struct Skipped<'a> {
    path: String,
    message: &'a str,
}

#[derive(Serialize)]
struct Limits {
    time_ms: u128,
    turn_ms: Option<u128>,
    first_turn_ms: Option<u128>,
    memory_kib: u64,
}

#[derive(Serialize)]
struct Solution<'a> {
    path: String,
    verdict: &'static str,
    permitted: Vec<&'static str>,
    required: Vec<&'static str>,
    as_expected: bool,
    unmet: Vec<String>,
    message: &'a str,
    score: Option<f64>,
    groups: Vec<Group<'a>>,
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Group<'a> {
    name: &'a str,
    verdict: &'static str,
    score: Option<f64>,
    message: &'a str,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: &'static str,
    score: Option<f64>,
    cpu_ms: f64,
    wall_ms: f64,
    slowest_turn: Option<Turn>,
    memory_kib: u64,
    message: &'a str,
    hint: Option<&'a str>,
    stderr: &'a str,
    output_file: Option<String>,
}

#[derive(Serialize)]
struct Turn {
    number: usize,
    time_ms: f64,
}

fn problem(result: &ProblemResult) -> Problem<'_> {
    let root = &result.workspace;
    let invalid_inputs = result.invalid_inputs.iter().map(|input| InvalidInput {
        name: &input.name,
        path: path_from(root, &input.path),
        message: &input.reason,
    });
    let skipped = result
        .skipped
        .iter()
        .map(|part| Skipped { path: path_from(root, &part.path), message: &part.reason });
    Problem {
        name: &result.name,
        error: result.error.as_ref().map(ToString::to_string),
        invalid_inputs: invalid_inputs.collect(),
        skipped: skipped.collect(),
        warnings: &result.warnings,
        validated_inputs: result.validated,
        limits: Limits {
            time_ms: result.limits.time.as_millis(),
            turn_ms: result.limits.turns.later.map(|limit| limit.as_millis()),
            first_turn_ms: result.limits.turns.first.map(|limit| limit.as_millis()),
            memory_kib: result.limits.memory.0 >> 10,
        },
        solutions: result.solutions.iter().map(|result| solution(result, root)).collect(),
    }
}

fn solution<'a>(result: &'a SolutionResult, root: &Path) -> Solution<'a> {
    let Expectation { required, tolerated, .. } = result.expectation;
    Solution {
        path: path_from(root, &result.path),
        verdict: result.verdict().code(),
        permitted: required.iter().chain(tolerated.iter()).map(|verdict| verdict.code()).collect(),
        required: required.iter().map(|verdict| verdict.code()).collect(),
        as_expected: result.status() == Status::AsExpected,
        unmet: result.unmet.iter().map(expectation::demand).collect(),
        message: result
            .compile_error
            .as_ref()
            .map(|failure| failure.output.as_str())
            .or(result.skip_reason.as_deref())
            .unwrap_or_default(),
        score: result.score(),
        groups: result.groups.iter().skip(1).map(group).collect(),
        cases: result.cases.iter().map(case).collect(),
    }
}

fn group(GroupResult { name, grade, message, .. }: &GroupResult) -> Group<'_> {
    Group { name, verdict: grade.verdict.code(), score: grade.score, message }
}

fn case(result: &CaseResult) -> Case<'_> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let kept = result.evidence.as_ref().and_then(|evidence| evidence.output_file.as_ref());
    Case {
        name: &result.name,
        verdict: result.verdict.code(),
        score: result.score,
        cpu_ms: milliseconds(result.usage.cpu),
        wall_ms: milliseconds(result.usage.wall),
        slowest_turn: result
            .usage
            .slowest_turn
            .map(|turn| Turn { number: turn.number, time_ms: milliseconds(turn.time) }),
        memory_kib: result.usage.memory.0 >> 10,
        message: &result.message,
        hint: result.hint.as_deref(),
        stderr: if result.verdict == Verdict::Accepted { "" } else { &result.stderr },
        output_file: kept.map(|path| base::paths::with_slashes(path.as_ref())),
    }
}

/// A path in the workspace is given from its root, and any other is absolute.
fn path_from(root: &Path, path: &Path) -> String {
    let path = base::paths::shown(path);
    base::paths::with_slashes(path.strip_prefix(root).unwrap_or(&path))
}
