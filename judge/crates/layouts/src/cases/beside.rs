//! Finds the cases that lie beside a source under its own stem, as `10189-2.in` does for `10189.cpp`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use base::error::Result;
use base::paths::display_path;

use super::naming::{is_kind_word, is_separator, may_be_case_file};
use super::search::OwnFiles;
use crate::config::Workspace;
use crate::listing::children;
use crate::misnamed::is_helper;

/// What one folder holds. A name here is in lower case, with `_` for `-`.
#[derive(Debug, Default)]
pub struct Neighbours {
    /// Everything in the folder, in natural order.
    pub entries: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
    /// The entries that are named like a checker or an interactor.
    pub helpers: Vec<PathBuf>,
    /// One source for each stem.
    stems: HashMap<String, PathBuf>,
    /// The files that may be part of a case, by their names.
    files: BTreeMap<String, Vec<PathBuf>>,
    stems_with_inputs: OnceLock<usize>,
}

impl Neighbours {
    pub fn list(folder: &Path, workspace: &Workspace) -> Result<Self> {
        let mut found = Self { entries: children(folder)?, ..Self::default() };
        for path in &found.entries {
            if is_helper(path) {
                found.helpers.push(path.clone());
            }
            if workspace.language_of(path).is_some() {
                if path.is_file() {
                    found.sources.push(path.clone());
                }
            } else if is_case_file(path) && !path.is_dir() {
                let name = normalised(&path.file_name().unwrap_or_default().to_string_lossy());
                found.files.entry(name).or_default().push(path.clone());
            }
        }
        found.choose_sources(workspace);
        Ok(found)
    }

    /// Beside other sources, a secondary one counts only if it has cases that none of them has.
    fn choose_sources(&mut self, workspace: &Workspace) {
        let mut sources = std::mem::take(&mut self.sources);
        self.add_stems(sources.iter().filter(|path| !workspace.is_secondary(path)));
        if !self.stems.is_empty() {
            let has_own_cases = |path: &Path| {
                bearing(&self.files, &stem_of(path)).any(|(name, _)| self.owner_of(name).is_none())
            };
            sources.retain(|path| !workspace.is_secondary(path) || has_own_cases(path));
        }
        self.add_stems(&sources);
        self.sources = sources;
    }

    fn add_stems<'a>(&mut self, sources: impl IntoIterator<Item = &'a PathBuf>) {
        for path in sources {
            self.stems.entry(stem_of(path)).or_insert_with(|| path.clone());
        }
    }

    /// Whether the sources here could be for different problems.
    pub fn has_several_stems(&self) -> bool {
        self.stems.len() > 1
    }

    /// How many stems of the sources here have an input.
    pub fn stems_with_inputs(&self) -> usize {
        *self.stems_with_inputs.get_or_init(|| {
            let inputs = self.files.keys().filter(|name| name.ends_with(".in"));
            inputs.filter_map(|name| self.owner_of(name)).collect::<HashSet<_>>().len()
        })
    }

    /// Finds the source with the longest stem that `name` bears, so that `a_b.in` is not `a.cpp`'s
    /// while there is an `a_b.cpp`.
    pub fn owner_of(&self, name: &str) -> Option<(&String, &PathBuf)> {
        let ends = name.rmatch_indices(is_separator).map(|(end, _)| end);
        [name.len()].into_iter().chain(ends).find_map(|end| self.stems.get_key_value(&name[..end]))
    }

    /// The entries that bear no source's stem.
    pub fn unowned_entries(&self) -> Vec<PathBuf> {
        let is_unowned = |entry: &&PathBuf| self.owner_of(&stem_of(entry)).is_none();
        self.entries.iter().filter(is_unowned).cloned().collect()
    }

    pub fn files_of(&self, source: &Path) -> OwnFiles {
        let stem = stem_of(source);
        let mut own = OwnFiles::default();
        for (name, files) in bearing(&self.files, &stem) {
            match self.owner_of(name).filter(|(owner, _)| owner.len() > stem.len()) {
                None => own.files.extend_from_slice(files),
                Some((_, owner)) => {
                    own.warning.get_or_insert_with(|| {
                        let (file, owner) = (display_path(&files[0]), display_path(owner));
                        format!("{file} counts for {owner}, and not for {}", display_path(source))
                    });
                }
            }
        }
        own
    }
}

/// The entries of `names` that are `stem` itself, or that go on from it with a separator.
pub fn bearing<'a, T>(
    names: &'a BTreeMap<String, T>,
    stem: &'a str,
) -> impl Iterator<Item = (&'a String, &'a T)> {
    let longer = names.range(stem.to_owned()..).take_while(move |it| it.0.starts_with(stem));
    longer.filter(move |(name, _)| name[stem.len()..].chars().next().is_none_or(is_separator))
}

/// Whether a file that lies among sources may be part of a case. What a compiler leaves is not.
pub fn is_case_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let has_kind_word =
        || name.to_string_lossy().split(|c: char| !c.is_alphabetic()).any(is_kind_word);
    (path.extension().is_some() || has_kind_word())
        && may_be_case_file(name.as_encoded_bytes())
        && !(name == "a.out" && is_program(path))
}

fn is_program(path: &Path) -> bool {
    const ELF_AND_MACH_O: [&[u8; 4]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && ELF_AND_MACH_O.contains(&&start)
}

pub fn stem_of(source: &Path) -> String {
    normalised(&source.file_stem().unwrap_or_default().to_string_lossy())
}

pub fn normalised(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}
