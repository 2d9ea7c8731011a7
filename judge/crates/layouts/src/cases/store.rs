//! Adds a case to a problem, unless it has that input already, however its files were saved.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::files::PendingFile;
use base::paths::folder_of;
use base::text;
use blake3::{Hash, Hasher};
use model::{Case, CaseFiles, Group, Problem, SaveOutcome};

use super::saving::CaseFolder;
use super::search;

/// A new case's input or answer. It is saved byte for byte.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    File(&'a Path),
    Bytes(&'a [u8]),
}

/// The cases of a problem, by their inputs as a program would get them.
pub struct CaseStore {
    by_input: HashMap<Hash, Vec<CaseFiles>>,
    raw: bool,
    /// Or why the problem takes no new case.
    folder: Result<CaseFolder>,
}

impl CaseStore {
    /// All the cases in `folder`, which need not exist.
    pub fn open(folder: &Path, raw: bool) -> Result<Self> {
        let cases = if folder.is_dir() { search::survey(folder)?.cases } else { Vec::new() };
        Self::new(cases, raw, Ok(folder.to_owned()))
    }

    /// The case files that `problem` was loaded with.
    pub fn of(problem: &Problem) -> Result<Self> {
        let on_disk = problem.cases.iter().flat_map(Group::cases).filter_map(Case::files);
        Self::new(on_disk.collect(), problem.io.raw, problem.case_folder.clone())
    }

    fn new(cases: Vec<CaseFiles>, raw: bool, folder: Result<PathBuf>) -> Result<Self> {
        let mut store = Self { by_input: HashMap::new(), raw, folder: folder.map(CaseFolder::new) };
        for case in cases {
            let input = Contents::File(&case.input).hash(raw)?;
            store.by_input.entry(input).or_default().push(case);
        }
        Ok(store)
    }

    /// Whether a case has this input, and lacks an answer.
    pub fn awaits_answer(&self, input: Contents<'_>) -> Result<bool> {
        let twins = self.by_input.get(&input.hash(self.raw)?);
        Ok(twins.is_some_and(|twins| twins.iter().all(|twin| twin.answer.is_none())))
    }

    /// A new case is called `name`, or the first free name that counts on from it.
    pub fn add(
        &mut self,
        name: &str,
        input: Contents<'_>,
        answer: Option<Contents<'_>>,
    ) -> Result<SaveOutcome> {
        let twins = self.by_input.entry(input.hash(self.raw)?).or_default();
        if let Some(outcome) = compare(twins, answer, self.raw)? {
            return Ok(outcome);
        }
        let folder = self.folder.as_mut().map_err(|error| error.clone())?;
        let answer = answer.map(Contents::open).transpose()?;
        // In the other namings, there is no telling what the answer should be called.
        let is_plain =
            |twin: &&mut CaseFiles| twin.input.extension().is_some_and(|own| own == "in");
        match (twins.first_mut().filter(is_plain), answer) {
            (Some(twin), Some(answer)) => {
                twin.answer = Some(write_answer(&twin.input, answer)?);
                Ok(SaveOutcome::Answered(twin.clone()))
            }
            (_, answer) => {
                let case = folder.save(name, input.open()?, answer)?;
                twins.push(case.clone());
                Ok(SaveOutcome::Added(case))
            }
        }
    }

    /// For a name that the user chose, or that came with the case: if `7` is taken, `7-2` says
    /// more than `8` would. No name stands for the first free number.
    pub fn name_like(&mut self, wanted: &str) -> Result<String> {
        let folder = self.folder.as_mut().map_err(|error| error.clone())?;
        Ok(match wanted {
            "" => "1".into(),
            _ if folder.is_taken(wanted)? => format!("{wanted}-2"),
            _ => wanted.into(),
        })
    }
}

/// How a case stands with the `twins` that have its input. `None` if it has something to add.
fn compare(
    twins: &[CaseFiles],
    answer: Option<Contents<'_>>,
    raw: bool,
) -> Result<Option<SaveOutcome>> {
    let answer = answer.map(|answer| answer.hash(raw)).transpose()?;
    let mut conflict = None;
    for twin in twins {
        match (answer, &twin.answer) {
            (Some(_), None) => {}
            (Some(answer), Some(own)) if Contents::File(own).hash(raw)? != answer => {
                conflict = Some(SaveOutcome::Conflict(twin.clone()));
            }
            _ => return Ok(Some(SaveOutcome::Duplicate(twin.clone()))),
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

    fn hash(self, raw: bool) -> Result<Hash> {
        match self {
            Self::File(path) => text::open_case_file(path, raw)
                .and_then(|text| Ok(Hasher::new().update_reader(text)?.finalize()))
                .doing_to("read", path),
            Self::Bytes(bytes) if raw => Ok(blake3::hash(bytes)),
            Self::Bytes(bytes) => Ok(blake3::hash(&text::decode(bytes))),
        }
    }
}
