//! Recognises a case that a folder already has, however its files were saved.

use std::collections::HashMap;
use std::path::Path;

use blake3::{Hash, Hasher};

use crate::error::{Context, Result};
use crate::evaluate::open_case_file;
use crate::model::Case;
use crate::{problem, text};

/// The cases of a folder, by their inputs as a program would get them.
pub struct Known {
    by_input: HashMap<Hash, Vec<Case>>,
    raw: bool,
}

/// How a case compares with those that are known.
pub enum Likeness {
    New,
    /// It adds nothing to this one.
    Same(Case),
    /// This one has its input, and lacks an answer.
    Completes(Case),
    /// This one has its input, and another answer.
    Contradicts(Case),
}

impl Known {
    pub fn in_folder(folder: &Path, raw: bool) -> Result<Self> {
        let mut known = Self { by_input: HashMap::new(), raw };
        if folder.is_dir() {
            for case in problem::survey(folder)?.cases {
                known.insert(known.hash_file(&case.input)?, case);
            }
        }
        Ok(known)
    }

    pub fn insert(&mut self, input: Hash, case: Case) {
        self.by_input.entry(input).or_default().push(case);
    }

    pub fn compare(&self, input: Hash, answer: Option<Hash>) -> Result<Likeness> {
        let Some(twins) = self.by_input.get(&input) else { return Ok(Likeness::New) };
        let mut likeness = Likeness::Completes(twins[0].clone());
        for twin in twins {
            match (answer, &twin.answer) {
                (Some(_), None) => {}
                (Some(answer), Some(own)) if self.hash_file(own)? != answer => {
                    likeness = Likeness::Contradicts(twin.clone());
                }
                _ => return Ok(Likeness::Same(twin.clone())),
            }
        }
        Ok(likeness)
    }

    pub fn hash_file(&self, path: &Path) -> Result<Hash> {
        let text = open_case_file(path, self.raw);
        let hashed = text.and_then(|text| Ok(Hasher::new().update_reader(text)?.finalize()));
        hashed.doing_to("read", path)
    }

    pub fn hash(&self, bytes: &[u8]) -> Hash {
        if self.raw { blake3::hash(bytes) } else { blake3::hash(&text::decode(bytes)) }
    }
}
