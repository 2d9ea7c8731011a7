//! Adds cases to a problem, skipping any whose input it already has.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::files::PendingFile;
use base::paths::folder_of;
use base::text;
use blake3::{Hash, Hasher};
use model::{Case, CaseDestination, CaseFiles, Group, Problem, SaveOutcome};

use super::saving::CaseFolder;
use super::search;

/// A new case's input or answer. It is saved byte for byte.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    File(&'a Path),
    Bytes(&'a [u8]),
}

/// The cases of a problem, indexed by their inputs as a program would receive them.
pub struct CaseStore {
    by_input: HashMap<Hash, Vec<CaseFiles>>,
    normalisation: Normalisation,
    /// The folder for new cases, or the reason why the problem accepts none.
    folder: Result<CaseFolder>,
}

/// Whether encodings and line ends are normalised before two files are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Normalisation {
    Text,
    Raw,
}

impl Normalisation {
    fn from_raw_setting(raw: bool) -> Self {
        if raw { Self::Raw } else { Self::Text }
    }
}

impl CaseStore {
    /// Indexes the cases in `folder`, which need not exist.
    pub fn open(folder: &Path, raw: bool) -> Result<Self> {
        let cases = if folder.is_dir() { search::pair_folder(folder)?.cases } else { Vec::new() };
        Self::new(
            cases,
            Normalisation::from_raw_setting(raw),
            Ok(CaseDestination::Folder(folder.to_owned())),
        )
    }

    /// Indexes the cases among which a new one of `problem` would lie, even if some are faulty.
    pub fn for_adding(problem: &Problem) -> Result<Self> {
        match problem.case_folder.clone()? {
            CaseDestination::Folder(folder) => Self::open(&folder, problem.io.raw),
            CaseDestination::Beside(_) => Self::for_problem(problem),
        }
    }

    /// Indexes the case files that `problem` was loaded with.
    pub fn for_problem(problem: &Problem) -> Result<Self> {
        let on_disk = problem.cases.iter().flat_map(Group::cases).filter_map(Case::files);
        let normalisation = Normalisation::from_raw_setting(problem.io.raw);
        Self::new(on_disk.collect(), normalisation, problem.case_folder.clone())
    }

    fn new(
        cases: Vec<CaseFiles>,
        normalisation: Normalisation,
        folder: Result<CaseDestination>,
    ) -> Result<Self> {
        let mut store =
            Self { by_input: HashMap::new(), normalisation, folder: folder.map(CaseFolder::new) };
        for case in cases {
            if let Ok(folder) = &mut store.folder {
                folder.reserve(&case.name)?;
            }
            let input = Contents::File(&case.input).hash(normalisation)?;
            store.by_input.entry(input).or_default().push(case);
        }
        Ok(store)
    }

    /// Whether a case has this input, and lacks an answer.
    pub fn lacks_answer(&self, input: Contents<'_>) -> Result<bool> {
        let existing = self.by_input.get(&input.hash(self.normalisation)?);
        Ok(existing.is_some_and(|existing| existing.iter().all(|case| case.answer.is_none())))
    }

    /// Saves a case as `name`. If that name is taken, its number is incremented until it is free.
    pub fn add(
        &mut self,
        name: &str,
        input: Contents<'_>,
        answer: Option<Contents<'_>>,
    ) -> Result<SaveOutcome> {
        let existing = self.by_input.entry(input.hash(self.normalisation)?).or_default();
        if let Some(outcome) = duplicate_or_conflict(existing, answer, self.normalisation)? {
            return Ok(outcome);
        }
        let folder = self.folder.as_mut().map_err(|error| error.clone())?;
        let answer = answer.map(Contents::open).transpose()?;
        // Only an input called `NAME.in` shows what its answer should be called.
        let has_in_extension =
            |case: &&mut CaseFiles| case.input.extension().is_some_and(|own| own == "in");
        match (existing.first_mut().filter(has_in_extension), answer) {
            (Some(case), Some(answer)) => {
                case.answer = Some(write_answer(&case.input, answer)?);
                Ok(SaveOutcome::Answered(case.clone()))
            }
            (_, answer) => {
                let case = folder.save(name, input.open()?, answer)?;
                existing.push(case.clone());
                Ok(SaveOutcome::Added(case))
            }
        }
    }

    /// Adapts a name that the user chose, or that came with the case, for [`Self::add`]. If `7` is
    /// taken, `7-2` says more than `8` would. An empty name leads to the first free number.
    pub fn available_name(&mut self, wanted: &str) -> Result<String> {
        let folder = self.folder.as_mut().map_err(|error| error.clone())?;
        folder.available_name(wanted)
    }
}

/// Returns whether a new case duplicates or conflicts with the `existing` ones that have its input.
/// `None` means that it does neither, and should be saved.
fn duplicate_or_conflict(
    existing: &[CaseFiles],
    answer: Option<Contents<'_>>,
    normalisation: Normalisation,
) -> Result<Option<SaveOutcome>> {
    let answer = answer.map(|answer| answer.hash(normalisation)).transpose()?;
    let mut conflict = None;
    for case in existing {
        match (answer, &case.answer) {
            (Some(_), None) => {}
            (Some(answer), Some(own)) if Contents::File(own).hash(normalisation)? != answer => {
                conflict = Some(SaveOutcome::Conflict(case.clone()));
            }
            _ => return Ok(Some(SaveOutcome::Duplicate(case.clone()))),
        }
    }
    Ok(conflict)
}

fn write_answer(input: &Path, answer: impl Read) -> Result<PathBuf> {
    let path = input.with_extension("out");
    match PendingFile::write(folder_of(&path), answer)?.publish(&path)? {
        None => Ok(path),
        Some(_) => Err(Error::at(&path, "this file is in the way of the answer")),
    }
}

impl<'a> Contents<'a> {
    fn open(self) -> Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path).doing_to("read", path)?),
            Self::Bytes(bytes) => Box::new(bytes),
        })
    }

    fn hash(self, normalisation: Normalisation) -> Result<Hash> {
        let raw = normalisation == Normalisation::Raw;
        match self {
            Self::File(path) => text::open_case_file(path, raw)
                .and_then(|text| Ok(Hasher::new().update_reader(text)?.finalize()))
                .doing_to("read", path),
            Self::Bytes(bytes) if raw => Ok(blake3::hash(bytes)),
            Self::Bytes(bytes) => Ok(blake3::hash(&text::decode(bytes))),
        }
    }
}
