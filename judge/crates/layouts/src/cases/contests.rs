//! Tells whether a folder of cases is another contest's, as `data/2022/` is for `2023/day01.py`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::Result;
use base::paths::folder_of;

use super::beside::{Neighbours, normalised, stem_of};
use super::problem_number::ProblemNumber;

/// Lists a folder of sources.
pub type ListFolder<'a> = &'a dyn Fn(&Path) -> Result<Arc<Neighbours>>;

/// The folders above one source that may name its contest, its year or its site.
pub struct Contests<'a> {
    source: &'a Path,
    folders: Vec<&'a Path>,
    list: ListFolder<'a>,
}

impl<'a> Contests<'a> {
    /// `problem` is the source, or the folder whose name it goes by. A folder that also holds the
    /// `cases` says nothing about which of them are meant.
    pub fn new(source: &'a Path, problem: &'a Path, cases: &Path, list: ListFolder<'a>) -> Self {
        let folders = problem.ancestors().skip(1).take_while(|folder| !cases.starts_with(folder));
        Self { source, folders: folders.collect(), list }
    }

    /// Whether cases that are filed under `name` are for another contest than the source's.
    pub fn is_another(&self, name: &Path) -> bool {
        let plain =
            |path: &Path| normalised(&path.file_name().unwrap_or_default().to_string_lossy());
        let theirs = plain(name);
        let is_rival = |folder: &&Path| {
            is_same_series(&plain(folder), &theirs) || self.has_namesake(folder, name)
        };
        self.folders.iter().all(|folder| plain(folder) != theirs)
            && self.folders.iter().any(is_rival)
    }

    /// Whether a source of the same name or number is found with `name` in place of `folder`.
    fn has_namesake(&self, folder: &Path, name: &Path) -> bool {
        let Ok(below) = folder_of(self.source).strip_prefix(folder) else { return false };
        let other = folder.with_file_name(name).join(below);
        let stem = stem_of(self.source);
        let number = ProblemNumber::of(&stem);
        let is_namesake = |source: &PathBuf| {
            let other = stem_of(source);
            let numbers = number.as_ref().zip(ProblemNumber::of(&other));
            other == stem || numbers.is_some_and(|(own, other)| own.solves(&other))
        };
        other.is_dir() && (self.list)(&other).is_ok_and(|it| it.sources.iter().any(is_namesake))
    }
}

/// Whether two names differ in their last number alone, as `round9` and `round10` do.
fn is_same_series(a: &str, b: &str) -> bool {
    let [(label, number), (other_label, other_number)] =
        [a, b].map(|name| name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len()));
    // With no label, only the length tells a year from a volume.
    let is_same_kind = label == other_label && (!label.is_empty() || a.len() == b.len());
    let numbers = number.parse::<u64>().ok().zip(other_number.parse::<u64>().ok());
    is_same_kind && numbers.is_some_and(|(own, other)| own != other)
}
