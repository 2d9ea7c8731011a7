//! Keeps the right folders watched. A watch on a file would be lost when a save replaces it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Instant;

use base::error::{Error, Result};
use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use runner::files::{FileId, FileStamp};

use super::message::{Change, Message};

pub struct Folders {
    watcher: RecommendedWatcher,
    /// Each folder has its identity too, since a folder made anew needs a new watch.
    watched: HashMap<PathBuf, FileId>,
}

impl Folders {
    pub fn new(sender: Sender<Message>) -> Result<Self> {
        let notify = move |event: notify::Result<notify::Event>| match event {
            Ok(event) if !event.need_rescan() => {
                let created_at = event.kind.is_create().then(Instant::now);
                for path in event.paths {
                    _ = sender.send(Message::Changed(Change { path, created_at }));
                }
            }
            _ => _ = sender.send(Message::EventsLost),
        };
        let changes_only = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(notify, changes_only).map_err(cannot_watch)?;
        Ok(Self { watcher, watched: HashMap::new() })
    }

    /// Watches `folders` too. Returns whether any was not watched before.
    pub fn watch(&mut self, folders: Vec<PathBuf>) -> Result<bool> {
        let mut is_any_new = false;
        for folder in folders {
            let Some(id) = FileStamp::of(&folder).map(FileStamp::id) else { continue };
            match self.watched.insert(folder.clone(), id) {
                Some(before) if before == id => continue,
                Some(_) => _ = self.watcher.unwatch(&folder),
                None => {}
            }
            is_any_new = true;
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => {
                    return Err(cannot_watch(error));
                }
                // The folder has just gone, or cannot be read; loading the problem will say so.
                _ => {}
            }
        }
        Ok(is_any_new)
    }

    /// Stops watching the folders that are not wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(&Path) -> bool) {
        for (folder, _) in self.watched.extract_if(|folder, _| !is_wanted(folder)) {
            _ = self.watcher.unwatch(&folder);
        }
    }

    /// Drops the watch on `path`, if it has one. A folder that is deleted and made again may get
    /// the same identity, and has lost its watch all the same.
    pub fn forget(&mut self, path: &Path) {
        if self.watched.remove(path).is_some() {
            _ = self.watcher.unwatch(path);
        }
    }
}

fn cannot_watch(cause: notify::Error) -> Error {
    Error::new(format!("cannot watch for changes: {cause}"))
        .help("on Linux, raise fs.inotify.max_user_watches and max_user_instances with sysctl")
}
