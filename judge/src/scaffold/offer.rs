//! The cases that a folder or a zip holds, under names that are safe to save.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use layouts::cases::{Pairing, survey};
use layouts::sources;
use model::CaseFiles;
use runner::ScratchRoot;

use super::archive::Archive;
use super::names::flaw;

pub struct Offer {
    /// Each with the path by which the user knows its input.
    pub cases: Vec<(PathBuf, CaseFiles)>,
    /// About files that are named like a case's, and make none.
    pub faults: Vec<Error>,
    /// Files that no naming knows.
    pub others: Vec<PathBuf>,
}

impl Offer {
    /// A zip's cases are unpacked under `scratch`, all of them before any is offered.
    pub fn from(source: &Path, scratch: &ScratchRoot) -> Result<Self> {
        let mut archive = None;
        let Pairing { mut cases, faults, others } = if source.is_dir() {
            survey(source)?
        } else if source.is_file() {
            archive.insert(Archive::open(source)?).survey()?
        } else {
            return Err(sources::missing(source, "no such folder or zip file"));
        };
        let origins = Vec::from_iter(cases.iter().map(|case| case.input.clone()));
        if let Some(archive) = &mut archive {
            for path in cases
                .iter_mut()
                .flat_map(|case| [&mut case.input].into_iter().chain(&mut case.answer))
            {
                *path = archive.unpack(path, scratch)?;
            }
        }
        let shared = shared_folders(&cases);
        cases.iter_mut().for_each(|case| case.name = safe(&case.name[shared..]));
        Ok(Self { cases: origins.into_iter().zip(cases).collect(), faults, others })
    }
}

/// The length of the folders that every name starts with, which tell no case from another.
fn shared_folders(cases: &[CaseFiles]) -> usize {
    let Some(CaseFiles { name: first, .. }) = cases.first() else { return 0 };
    let ends = first.match_indices('/').map(|(slash, _)| slash + 1);
    let is_shared = |&end: &usize| cases.iter().all(|case| case.name.starts_with(&first[..end]));
    ends.take_while(is_shared).last().unwrap_or(0)
}

/// `name`, with a plain word in place of any part that would not do for a file.
fn safe(name: &str) -> String {
    let is_safe = |part: &str| !part.is_empty() && flaw(part.as_ref()).is_none();
    let parts = name.split('/').map(|part| if is_safe(part) { part } else { "case" });
    parts.collect::<Vec<_>>().join("/").replace('\\', "_")
}
