//! The files that a build read, and whether they are still the same.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use model::is_header;
use runner::files::{FileStamp, path_from_bytes};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

/// The coarsest tick of a file system's clock, which is FAT's.
const CLOCK_TICK: Duration = Duration::from_secs(2);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    files: Vec<Input>,
    /// Folders where a new file could take the place of one that was read.
    searched: Vec<OsString>,
    /// What those folders held that is named like a part of some input's path.
    namesakes: Vec<OsString>,
    /// Any header in those folders counts as a namesake.
    notes_all_headers: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Input {
    path: OsString,
    hash: [u8; 32],
    /// Spares hashing the file again. Absent if the file was too fresh for it to be trusted.
    stamp: Option<FileStamp>,
}

impl Inputs {
    /// `None` if a file cannot be read, or has changed since `started` was made. Files under
    /// `builds` are the judge's own, unless they are links.
    pub fn record(
        mut read: Vec<PathBuf>,
        searched: Vec<PathBuf>,
        started: FileStamp,
        builds: &Path,
    ) -> Option<Self> {
        for path in read.iter_mut().filter(|path| path.starts_with(builds)) {
            *path = path.canonicalize().ok()?;
        }
        read.retain(|path| !path.starts_with(builds));
        read.sort();
        read.dedup();
        let mut files = Vec::new();
        for path in read {
            let hash = hash(&path).filter(|_| path.is_absolute())?;
            let stamp =
                FileStamp::of(&path).filter(|stamp| stamp.changed_at() <= started.changed_at())?;
            let is_settled = stamp.changed_at() + CLOCK_TICK < started.changed_at();
            files.push(Input { path: path.into(), hash, stamp: is_settled.then_some(stamp) });
        }
        let searched = searched.into_iter().map(PathBuf::into_os_string).collect();
        let inputs = Self { files, searched, ..Self::default() };
        Some(Self { namesakes: inputs.find_namesakes(), ..inputs })
    }

    /// For a build whose result can depend on a header that it did not read.
    pub fn noting_all_headers(mut self, notes_all_headers: bool) -> Self {
        if notes_all_headers {
            self.notes_all_headers = true;
            self.namesakes = self.find_namesakes();
        }
        self
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|input| PathBuf::from(&input.path))
    }

    pub fn are_unchanged(&self) -> bool {
        let is_unchanged = |input: &Input| {
            let path = Path::new(&input.path);
            (input.stamp.is_some() && input.stamp == FileStamp::of(path))
                || hash(path) == Some(input.hash)
        };
        self.files.iter().all(is_unchanged) && self.find_namesakes() == self.namesakes
    }

    /// Every path that exists, and is a searched folder joined to the end of an input's path.
    fn find_namesakes(&self) -> Vec<OsString> {
        let mut found = Vec::new();
        for folder in self.searched.iter().filter(|_| self.notes_all_headers) {
            let tree = WalkDir::new(folder).max_depth(3).sort_by_file_name().into_iter().flatten();
            let headers = tree.map(DirEntry::into_path).filter(|file| is_header(file));
            found.extend(headers.map(PathBuf::into_os_string));
        }
        for folder in self.searched.iter().map(Path::new).filter(|_| !self.files.is_empty()) {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let names: BTreeSet<OsString> = entries.map(|entry| entry.file_name()).collect();
            for input in &self.files {
                let mut parts = Path::new(&input.path).iter();
                while let (ending, Some(first)) = (parts.as_path(), parts.next()) {
                    if names.contains::<OsStr>(first) && folder.join(ending).exists() {
                        found.push(folder.join(ending).into_os_string());
                    }
                }
            }
        }
        found
    }
}

fn hash(path: &Path) -> Option<[u8; 32]> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    Some(blake3::Hasher::new().update_reader(file).ok()?.finalize().into())
}

/// The prerequisites of the first rule in a dependency file, as gcc and rustc write them.
pub fn read_depfile(path: &Path) -> Option<Vec<PathBuf>> {
    parse_depfile(&fs::read(path).ok()?)
}

/// The prerequisites in all of a folder's dependency files, if there are `count` of those.
pub fn read_depfiles(folder: &Path, count: usize) -> Option<Vec<PathBuf>> {
    let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let lists = files.filter(|file| file.extension().is_some_and(|extension| extension == "d"));
    let lists: Vec<_> = lists.map(|list| read_depfile(&list)).collect::<Option<_>>()?;
    (lists.len() == count).then(|| lists.concat())
}

fn parse_depfile(text: &[u8]) -> Option<Vec<PathBuf>> {
    let mut rest = &text[memchr::memmem::find(text, b": ")? + 2..];
    let mut words = vec![Vec::new()];
    loop {
        rest = match rest {
            [] | [b'\n', ..] => break,
            [b'\\', b'\n', rest @ ..] | [b' ', rest @ ..] => {
                words.push(Vec::new());
                rest
            }
            [b'\\', byte @ (b' ' | b'\t' | b'#'), rest @ ..]
            | [b'$', byte @ b'$', rest @ ..]
            | [byte, rest @ ..] => {
                words.last_mut()?.push(*byte);
                rest
            }
        };
    }
    words.retain(|word| !word.is_empty());
    Some(words.into_iter().map(path_from_bytes).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_depfile_gives_its_first_rule_with_escapes_undone() {
        let text = b"/c/main: /my\\ work/a\\#1.c \\\n /usr/$$x.h\n\n/other: /rule\n";
        let expected = ["/my work/a#1.c", "/usr/$x.h"].map(PathBuf::from);
        assert_eq!(parse_depfile(text).unwrap(), expected);
    }
}
