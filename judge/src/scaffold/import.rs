//! The cases that a folder, a zip or CodinGame's JSON holds, under names that are safe to save.

use std::fs;
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use layouts::cases::{Pairing, codingame, pair_folder, shared_prefix_length};
use layouts::sources;
use model::CaseFiles;
use runner::ScratchRoot;

use super::archive::Archive;
use super::names::fault_in_name;

pub struct CaseImport {
    pub cases: Vec<ImportedCase>,
    /// Each error tells of a file that is named like part of a case, and makes none.
    pub unpaired: Vec<Error>,
    /// These files are not named like part of a case.
    pub ignored: Vec<PathBuf>,
}

pub struct ImportedCase {
    /// The path by which the user knows the input. It may lead into a zip.
    pub origin: PathBuf,
    pub files: CaseFiles,
}

impl CaseImport {
    /// Unpacks all of a zip's cases under `scratch` first, so that a damaged zip adds none.
    pub fn read(source: &Path, scratch: &ScratchRoot) -> Result<Self> {
        if codingame::is_json(source) {
            return Self::from_json(source, scratch);
        }
        let mut archive = None;
        let Pairing { mut cases, faults, others } = if source.is_dir() {
            pair_folder(source)?
        } else if source.is_file() {
            archive.insert(Archive::open(source)?).pair_cases()?
        } else {
            return Err(sources::not_found_error(source, "no such folder or zip file"));
        };
        let origins = Vec::from_iter(cases.iter().map(|case| case.input.clone()));
        if let Some(archive) = &mut archive {
            for case in &mut cases {
                case.input = archive.unpack(&case.input, scratch)?;
                if let Some(answer) = &mut case.answer {
                    *answer = archive.unpack(answer, scratch)?;
                }
            }
        }
        let prefix_length = shared_prefix_length(&cases);
        for case in &mut cases {
            case.name = safe_name(&case.name[prefix_length..]);
        }
        let cases = origins.into_iter().zip(cases);
        let cases = cases.map(|(origin, files)| ImportedCase { origin, files }).collect();
        Ok(Self { cases, unpaired: faults, ignored: others })
    }

    fn from_json(source: &Path, scratch: &ScratchRoot) -> Result<Self> {
        let as_file = |mut text: String| {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            let path = scratch.new_path();
            fs::write(&path, text).doing_to("write", &path).map(|()| path)
        };
        let cases = codingame::read(source)?.into_iter().map(|case| {
            let (input, answer) = (as_file(case.input)?, Some(as_file(case.answer)?));
            let origin = source.join(&case.name);
            Ok(ImportedCase { origin, files: CaseFiles { name: case.name, input, answer } })
        });
        Ok(Self { cases: cases.collect::<Result<_>>()?, unpaired: Vec::new(), ignored: Vec::new() })
    }
}

/// Puts a plain word in place of each part of `name` that would not do for a file.
fn safe_name(name: &str) -> String {
    let is_safe = |part: &str| !part.is_empty() && fault_in_name(part.as_ref()).is_none();
    let parts = name.split('/').map(|part| if is_safe(part) { part } else { "case" });
    parts.collect::<Vec<_>>().join("/").replace('\\', "_")
}
