//! One case: its data, and the rules by which it is run and judged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use crate::comparison::Comparison;
use crate::role::Role;
use crate::score::CasePoints;
use crate::source::Source;

#[derive(Clone, Debug)]
pub struct Case {
    /// No other case of the problem has this name.
    pub name: String,
    pub input: CaseData,
    pub answer: Option<CaseData>,
    /// The cases of a group usually share their rules.
    pub rules: Arc<Rules>,
}

impl Case {
    pub fn from_files(files: CaseFiles, rules: Arc<Rules>) -> Self {
        let CaseFiles { name, input, answer } = files;
        Self { name, input: CaseData::File(input), answer: answer.map(CaseData::File), rules }
    }

    /// The case's files, unless its input is not on disk.
    pub fn files(&self) -> Option<CaseFiles> {
        Some(CaseFiles {
            name: self.name.clone(),
            input: self.input.path()?.to_owned(),
            answer: self.answer.as_ref().and_then(CaseData::path).map(Path::to_owned),
        })
    }

    /// The paths of whichever of the input and the answer are on disk.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.input].into_iter().chain(&self.answer).filter_map(CaseData::path)
    }
}

/// Where the input or the answer of a case comes from.
#[derive(Clone, Debug)]
pub enum CaseData {
    File(PathBuf),
    /// The text itself, from a layout that keeps many cases in one file.
    Inline(Arc<str>),
    Generated(Arc<Generation>),
}

/// How to make an input or an answer that a problem only describes. The program of an answer is
/// run on the case as a solution would be.
#[derive(Debug)]
pub struct Generation {
    pub program: Source,
    pub arguments: Vec<String>,
    /// The program writes an input to the file of this name, if it does not print it.
    pub output_file: Option<String>,
    /// The problem's own SHA-256 of the result, in hexadecimal.
    pub sha256: Option<String>,
}

impl CaseData {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Inline(_) | Self::Generated(_) => None,
        }
    }

    pub fn generation(&self) -> Option<&Generation> {
        match self {
            Self::Generated(generation) => Some(generation),
            Self::File(_) | Self::Inline(_) => None,
        }
    }
}

/// An input file and its answer file, under the name that they give a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFiles {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// What a search for one source's cases took from a folder of many problems'.
#[derive(Clone, Debug, Serialize)]
pub struct CaseSearch {
    pub source: PathBuf,
    pub matched_by: MatchedBy,
    /// There is at least one.
    pub inputs: Vec<PathBuf>,
}

/// What the names of a source and of its cases have in common.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum MatchedBy {
    Name,
    Number(u64),
}

/// How one case is run and judged.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// A checker or an interactor takes the place of this comparison.
    pub comparison: Comparison,
    pub points: CasePoints,
    pub solution_arguments: Vec<String>,
    /// The checker or the interactor gets these after the arguments of its protocol.
    pub checker_arguments: Vec<String>,
    /// Each validator's arguments, by the path of its source.
    pub validator_arguments: BTreeMap<PathBuf, Vec<String>>,
}

impl Rules {
    /// The arguments that these rules give to the program built from `source`.
    pub fn arguments_for(&self, role: Role, source: &Path) -> &[String] {
        match role {
            Role::Solution | Role::Brute => &self.solution_arguments,
            Role::Checker | Role::Interactor => &self.checker_arguments,
            Role::Validator => self.validator_arguments.get(source).map_or(&[], Vec::as_slice),
            Role::Referee | Role::Generator | Role::Grader | Role::Picture => &[],
        }
    }
}
