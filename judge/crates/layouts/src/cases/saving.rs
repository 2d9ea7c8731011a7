//! Saves a new case under a name that no other file has.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::files::PendingFile;
use base::paths::folder_of;
use model::{CaseDestination, CaseFiles};

use super::beside::is_case_file;
use super::naming::is_separator;
use crate::listing;

/// A folder of cases that is being added to.
pub struct CaseFolder {
    root: PathBuf,
    /// Every name starts with this stem of a source, if the folder is that of many problems.
    stem: Option<String>,
    /// The lower-case stems of the files in each folder. A name is taken whatever the extension,
    /// because a leftover `NAME.ans` would become the answer of a new `NAME.in`.
    taken: HashMap<PathBuf, HashSet<String>>,
}

impl CaseFolder {
    pub fn new(destination: CaseDestination) -> Self {
        let (root, stem) = match destination {
            CaseDestination::Folder(folder) => (folder, None),
            CaseDestination::Beside(source) => {
                let stem = source.file_stem().unwrap_or_default().to_string_lossy();
                (folder_of(&source).to_owned(), Some(stem.into_owned()))
            }
        };
        Self { root, stem, taken: HashMap::new() }
    }

    /// Adapts `wanted` for [`Self::save`]. An empty name leads to the first free number.
    pub fn available_name(&mut self, wanted: &str) -> Result<String> {
        if wanted.is_empty() && self.stem.is_none() {
            return Ok("1".into());
        }
        let name = self.under_stem(wanted);
        Ok(if self.is_taken(&name)? { format!("{name}-2") } else { name })
    }

    /// Keeps a new case beside a source from the name of a case that lies elsewhere.
    pub fn reserve(&mut self, name: &str) -> Result<()> {
        if self.stem.is_some() {
            self.taken_in(&self.root.clone())?.insert(name.to_lowercase());
        }
        Ok(())
    }

    fn under_stem(&self, name: &str) -> String {
        let Some(stem) = &self.stem else { return name.into() };
        let name = name.replace('/', "-");
        match name.strip_prefix(stem) {
            Some(rest) if rest.chars().next().is_none_or(is_separator) => name,
            _ if name.is_empty() => stem.clone(),
            _ => format!("{stem}-{name}"),
        }
    }

    /// Writes `NAME.in`, and `NAME.out` if there is an answer. `wanted` is a relative path that
    /// stays inside the folder. If it is taken, its number is incremented: `stress` gives
    /// `stress-2`, and `sample-1` gives `sample-2`.
    pub fn save(
        &mut self,
        wanted: &str,
        input: impl Read,
        answer: Option<impl Read>,
    ) -> Result<CaseFiles> {
        let mut name = self.under_stem(wanted);
        let folder = folder_of(&self.root.join(&name)).to_owned();
        let mut input = PendingFile::write(&folder, input)?;
        let answer = answer.map(|answer| PendingFile::write(&folder, answer)).transpose()?;
        // The input goes first: it claims the name, and on its own it is still a case.
        let input = loop {
            let path = self.root.join(format!("{name}.in"));
            if self.taken_in(&folder)?.insert(lowercase_file_name(&name)) {
                match input.publish(&path)? {
                    Some(unpublished) => input = unpublished,
                    None => break path,
                }
            }
            // The number in a stem is the problem's, and the next one is another problem's.
            name = if self.stem.as_ref() == Some(&name) { name + "-2" } else { next_name(&name) };
        };
        let Some(answer) = answer else { return Ok(CaseFiles { name, input, answer: None }) };
        let path = input.with_extension("out");
        let failure = match answer.publish(&path) {
            Ok(None) => return Ok(CaseFiles { name, input, answer: Some(path) }),
            Ok(Some(_)) => Err(std::io::ErrorKind::AlreadyExists).doing_to("create", &path),
            Err(error) => Err(error),
        };
        fs::remove_file(&input).doing_to("remove", &input)?;
        failure
    }

    fn is_taken(&mut self, name: &str) -> Result<bool> {
        let folder = folder_of(&self.root.join(name)).to_owned();
        Ok(self.taken_in(&folder)?.contains(&lowercase_file_name(name)))
    }

    fn taken_in(&mut self, folder: &Path) -> Result<&mut HashSet<String>> {
        Ok(match self.taken.entry(folder.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(stems_in(folder, self.stem.as_deref())?),
        })
    }
}

fn lowercase_file_name(name: &str) -> String {
    name.rsplit(std::path::is_separator).next().unwrap_or_default().to_lowercase()
}

/// A source and its compiled program leave their own `stem` free.
fn stems_in(folder: &Path, stem: Option<&str>) -> Result<HashSet<String>> {
    let mut stems = HashSet::new();
    for path in listing::children(folder)? {
        if stem.is_some_and(|stem| path.file_stem() == Some(stem.as_ref())) && !is_case_file(&path)
        {
            continue;
        }
        let name = lowercase_file_name(&path.to_string_lossy());
        stems.extend(name.match_indices('.').map(|(dot, _)| name[..dot].to_owned()));
        if !name.contains('.') && !path.is_dir() {
            stems.insert(name);
        }
    }
    Ok(stems)
}

/// Increments the number at the end of `name`, or appends `-2` if there is none.
fn next_name(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &name[stem.len()..];
    match digits.parse::<u32>() {
        Ok(number) => format!("{stem}{:0width$}", u64::from(number) + 1, width = digits.len()),
        Err(_) => format!("{name}-2"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(folder: &Path, wanted: &str, input: &[u8], answer: Option<&[u8]>) -> CaseFiles {
        CaseFolder::new(CaseDestination::Folder(folder.to_owned()))
            .save(wanted, input, answer)
            .unwrap()
    }

    #[test]
    fn a_taken_name_has_its_number_incremented() {
        for (name, next) in [("a", "a-2"), ("a-2", "a-3"), ("09", "10"), ("x/007", "x/008")] {
            assert_eq!(next_name(name), next);
        }
    }

    #[test]
    fn a_new_case_never_adopts_a_stray_answer() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("A.ans"), "stray").unwrap();
        let case = save(folder.path(), "a", b"1\n", None);
        assert_eq!((&*case.name, case.answer), ("a-2", None));
    }

    #[test]
    fn cases_saved_at_once_each_keep_their_own_answer() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for byte in 0..8 {
                let folder = folder.path();
                scope.spawn(move || {
                    let case = save(folder, "deep/v1.0", &[byte], Some(&[byte, byte]));
                    assert_eq!(fs::read(case.input).unwrap(), [byte]);
                    assert_eq!(fs::read(case.answer.unwrap()).unwrap(), [byte, byte]);
                });
            }
        });
        assert_eq!(folder.path().join("deep").read_dir().unwrap().count(), 16);
    }
}
