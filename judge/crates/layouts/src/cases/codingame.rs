//! Reads the cases in the JSON that CodinGame serves for a puzzle or a clash.

use std::path::Path;
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::RealPath;
use base::{escape, text};
use model::{Bytes, Case, CaseData, Rules};
use serde::Deserialize;

use super::search::FoundCases;

const SIZE_LIMIT: Bytes = Bytes::mib(64);

pub struct JsonCase {
    /// This is like `test-1` or `validator-1`. The titles are free text, and may repeat.
    pub name: String,
    pub input: String,
    pub answer: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Puzzle {
    last_version: Version,
}

#[derive(Deserialize)]
struct Version {
    data: Data,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    test_cases: Vec<Test>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Test {
    test_in: String,
    test_out: String,
    #[serde(default)]
    is_validator: bool,
}

pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        && !path.is_dir()
}

pub(crate) fn find(path: &Path, rules: &Arc<Rules>) -> FoundCases {
    let case = |JsonCase { name, input, answer }| Case {
        name,
        input: CaseData::Inline(input.into()),
        answer: Some(CaseData::Inline(answer.into())),
        rules: Arc::clone(rules),
    };
    let cases = read(path).map(|cases| cases.into_iter().map(case).collect());
    FoundCases { hidden_paths: Vec::from_iter(path.real_path()), ..FoundCases::of(cases) }
}

/// Returns at least one case.
pub fn read(path: &Path) -> Result<Vec<JsonCase>> {
    let refusal = |fault: &str| {
        Error::at(path, escape::brief(fault.as_bytes(), 200))
            .help("CodinGame's JSON has its cases in `lastVersion.data.testCases`")
    };
    let puzzle: Puzzle =
        serde_json::from_slice(&text::decode(&text::read_limited(path, SIZE_LIMIT)?))
            .map_err(|error| refusal(&error.to_string()))?;
    let (mut tests, mut validators) = (0, 0);
    let cases = Vec::from_iter(puzzle.last_version.data.test_cases.into_iter().map(|test| {
        let (kind, count) =
            if test.is_validator { ("validator", &mut validators) } else { ("test", &mut tests) };
        *count += 1;
        JsonCase { name: format!("{kind}-{count}"), input: test.test_in, answer: test.test_out }
    }));
    if cases.is_empty() { Err(refusal("no cases")) } else { Ok(cases) }
}
