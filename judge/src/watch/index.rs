//! Knows which paths matter to which problems, so that a save need not load them all.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use base::paths::{RealPath, folder_of};
use engine::toolchain::{Places, walk};

/// A chain of links may be a circle.
const MAX_LINKS: usize = 16;

/// Events name a path by its folder's *real* path, with no link in it. The index holds only until
/// a file is added or removed.
#[derive(Default)]
pub struct Index {
    /// The positions of the problems that use each file, by the path that they know it by.
    users: HashMap<OsString, BTreeSet<usize>>,
    /// The entries that matter by name, by their real paths.
    entries: HashMap<PathBuf, Entry>,
    /// The real folders to watch.
    folders: HashMap<PathBuf, Interest>,
    new_folders: Vec<PathBuf>,
    /// The folders that have been added, and whether each was added as a tree.
    added: HashSet<(OsString, bool)>,
    real_paths: HashMap<OsString, Option<PathBuf>>,
}

struct Entry {
    /// The keys in `users` that lead here.
    names: Vec<OsString>,
    was_file: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    KnownEntries,
    AnyEntry,
}

/// What a change at some path may affect.
pub enum Effect {
    Nothing,
    /// A file was edited, which affects only the problems at these positions.
    Problems(Vec<usize>),
    /// No problem uses the path. It may affect any of them, if it was there or is there now.
    Unknown,
    Everything,
}

impl Index {
    /// Adds `places`, whose files the problem at position `user` uses.
    pub fn add(&mut self, user: usize, places: Places) {
        for file in places.files {
            if !self.users.contains_key(file.as_os_str()) {
                self.add_entry(&file, Some(&file));
            }
            self.users.entry(file.into()).or_default().insert(user);
        }
        places.folders.iter().for_each(|folder| self.add_folder(folder));
        places.trees.iter().for_each(|tree| self.add_tree(tree));
    }

    /// Makes every entry of `folder` matter.
    pub fn add_folder(&mut self, folder: &Path) {
        if self.added.insert((folder.into(), false)) {
            self.add_entry(folder, None);
            if let Some(real) = self.real_folder(folder) {
                self.want(real, Interest::AnyEntry);
            }
        }
    }

    /// Makes all that is under `tree` or beside it matter.
    pub fn add_tree(&mut self, tree: &Path) {
        if self.added.insert((tree.into(), true)) {
            self.add_entry(tree, None);
            self.add_folder(folder_of(tree));
            for entry in walk(tree).filter(|it| it.file_type().is_dir() || it.path_is_symlink()) {
                self.add_folder(entry.path());
            }
        }
    }

    /// Makes `path` matter, or else the first folder on its way that is missing, and whatever it
    /// is a link to. An edit there affects the users of `name`.
    fn add_entry(&mut self, path: &Path, name: Option<&Path>) {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            let nearest = |it: &Path| Some(self.real_folder(it.parent()?)?.join(it.file_name()?));
            let Some(real) = path.ancestors().find_map(nearest) else { return };
            // Such a folder is too busy to be watched for a few names.
            if !std::env::temp_dir().starts_with(folder_of(&real)) {
                self.want(folder_of(&real).to_owned(), Interest::KnownEntries);
            }
            let kind = real.symlink_metadata().map(|metadata| metadata.file_type()).ok();
            let was_file = kind.is_some_and(|kind| kind.is_file());
            let entry = Entry { names: Vec::new(), was_file };
            self.entries.entry(real.clone()).or_insert(entry).names.extend(name.map(Into::into));
            if !kind.is_some_and(|kind| kind.is_symlink()) {
                return;
            }
            let Ok(target) = real.read_link() else { return };
            path = folder_of(&real).join(target);
        }
    }

    fn real_folder(&mut self, folder: &Path) -> Option<PathBuf> {
        let find = || folder.real_path().ok().filter(|real| real.is_dir());
        self.real_paths.entry(folder.into()).or_insert_with(find).clone()
    }

    fn want(&mut self, folder: PathBuf, interest: Interest) {
        if let Some(known) = self.folders.get_mut(&folder) {
            *known = interest.max(*known);
        } else {
            self.new_folders.push(folder.clone());
            self.folders.insert(folder, interest);
        }
    }

    /// The folders that have come to need a watch since the last call.
    pub fn take_new_folders(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.new_folders)
    }

    pub fn has_folder(&self, folder: &Path) -> bool {
        self.folders.contains_key(folder)
    }

    pub fn users_of(&self, file: &Path) -> impl Iterator<Item = usize> + use<'_> {
        self.users.get(file.as_os_str()).into_iter().flatten().copied()
    }

    pub fn effect_of(&self, path: &Path) -> Effect {
        let is_file = || path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
        // A manifest that one build has read may also hold the settings of other problems.
        let is_settings = path.extension().is_some_and(|extension| extension == "toml");
        match self.entries.get(path) {
            Some(Entry { names, was_file: true })
                if !names.is_empty() && !is_settings && is_file() =>
            {
                Effect::Problems(names.iter().flat_map(|it| self.users_of(it.as_ref())).collect())
            }
            Some(_) => Effect::Everything,
            None if self.has_folder(path) => Effect::Everything,
            None if self.folders.get(folder_of(path)) != Some(&Interest::AnyEntry) => {
                Effect::Nothing
            }
            None if edited_file(path).is_some_and(|it| self.entries.contains_key(&it)) => {
                Effect::Nothing
            }
            None => Effect::Unknown,
        }
    }
}

/// The file that `path` belongs to, if it is named like an editor's backup, lock or swap file.
fn edited_file(path: &Path) -> Option<PathBuf> {
    const AFFIXES: [(&str, &str); 8] = [
        ("", "~"),
        (".", ".swp"),
        (".", ".swo"),
        (".", ".swx"),
        (".", ".kate-swp"),
        (".#", ""),
        ("#", "#"),
        ("", "___jb_old___"),
    ];
    let name = path.file_name()?.to_str()?;
    let own =
        AFFIXES.iter().find_map(|(start, end)| name.strip_prefix(start)?.strip_suffix(end))?;
    Some(path.with_file_name(own))
}
