//! Keeps the right folders watched. A watch on a file would be lost when a save replaces it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use base::error::{Error, Result};
use base::paths::folder_of;
use layouts::config;
use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use runner::files::{FileId, FileStamp};
use walkdir::DirEntry;

use super::fingerprint::Fingerprint;
use super::message::Message;
use super::tree::walk;

pub struct Folders {
    watcher: RecommendedWatcher,
    /// Each folder has its identity too, since a folder made anew needs a new watch.
    watched: BTreeSet<(PathBuf, FileId)>,
}

impl Folders {
    pub fn new(sender: Sender<Message>) -> Result<Self> {
        // An error here means that events were lost, which is a reason to compare fingerprints too.
        let notify = move |_: notify::Result<notify::Event>| _ = sender.send(Message::Changed);
        let changes_only = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(notify, changes_only).map_err(cannot_watch)?;
        Ok(Self { watcher, watched: BTreeSet::new() })
    }

    /// Watches the settings, `trees` and `fingerprints`, and nothing else. Returns whether any
    /// folder was not watched before.
    pub fn watch_only<'a>(
        &mut self,
        workspace: &Path,
        trees: impl Iterator<Item = PathBuf>,
        fingerprints: impl Iterator<Item = &'a Fingerprint>,
    ) -> Result<bool> {
        let mut trees: BTreeSet<PathBuf> = trees.collect();
        trees.extend([workspace.join("problems"), workspace.join("solutions")]);
        let mut folders = BTreeSet::from_iter(config::user_folder().filter(|user| user.is_dir()));
        folders.insert(workspace.to_owned());
        for fingerprint in fingerprints {
            trees.extend(fingerprint.trees().iter().cloned());
            folders.extend(fingerprint.files().map(|file| folder_of(file).to_owned()));
        }
        for tree in trees {
            let entries = walk(&tree).filter(|entry| entry.file_type().is_dir());
            folders.extend(entries.map(DirEntry::into_path));
            folders.insert(folder_of(&tree).to_owned());
        }

        // One folder under two names would have one watch, and lose it with either name.
        let existing = |folder: &PathBuf| {
            let real = folder.ancestors().find_map(|folder| folder.canonicalize().ok())?;
            let id = FileStamp::of(&real)?.id();
            Some((real, id))
        };
        let wanted: BTreeSet<(PathBuf, FileId)> = folders.iter().filter_map(existing).collect();
        for (folder, _) in self.watched.difference(&wanted) {
            _ = self.watcher.unwatch(folder);
        }
        let is_any_new = !wanted.is_subset(&self.watched);
        for (folder, _) in wanted.difference(&self.watched) {
            match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => {
                    return Err(cannot_watch(error));
                }
                // The folder has just gone, or cannot be read; loading the problem will say so.
                _ => {}
            }
        }
        self.watched = wanted;
        Ok(is_any_new)
    }
}

fn cannot_watch(cause: notify::Error) -> Error {
    Error::new(format!("cannot watch for changes: {cause}"))
        .help("on Linux, raise fs.inotify.max_user_watches and max_user_instances with sysctl")
}
