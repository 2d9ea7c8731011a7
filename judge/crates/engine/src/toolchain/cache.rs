//! The cache folder: builds, kept outputs and scratch space, safe to share and to be killed in.
//!
//! A build is made in a new folder, and never changed once a *record* names it. Records are
//! replaced by renaming, so a reader sees a whole build or none. Every user of a folder holds a
//! [`FolderLock`] on it, and only a folder that nobody holds is removed.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use base::error::{Context, Error, Result};
use base::paths;
use etcetera::BaseStrategy;
use model::Bytes;
use runner::files::FileStamp;
use runner::{FolderLock, ScratchRoot, remove_tree};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::inputs::Inputs;

const BUILDS: &str = "builds";
const RECORDS: &str = "records";
const OUTPUTS: &str = "outputs";
const OUTPUTS_PREFIX: &str = "problem-";
const SCRATCH: &str = "scratch";

/// In a finished build: holds its record's name, and was modified when the build was last used.
const FINISHED: &str = ".finished";

/// Names all that decides a record's contents.
pub type Key = blake3::Hash;

/// The version of the judge is part of every key, so records need no format of their own.
pub fn key_of(parts: &impl Serialize) -> Key {
    let parts = (env!("CARGO_PKG_VERSION"), parts);
    blake3::hash(&postcard::to_stdvec(&parts).expect("keys are made of plain data"))
}

pub struct Cache {
    root: PathBuf,
    size: Bytes,
    scratch: OnceLock<Result<ScratchRoot>>,
    has_grown: AtomicBool,
}

/// A build's folder, held.
#[derive(Debug)]
pub struct Entry {
    folder_lock: FolderLock,
    pub inputs: Inputs,
    /// The folder's stamp when the build began. Absent once the build is published.
    begun: Option<FileStamp>,
}

#[derive(Serialize, Deserialize)]
struct BuildRecord {
    folder: OsString,
    inputs: Inputs,
}

impl Entry {
    pub fn folder(&self) -> &Path {
        &self.folder_lock.path
    }

    pub fn is_published(&self) -> bool {
        self.begun.is_none()
    }

    /// What the build in progress read. `None` if any of that has changed since it began.
    pub fn record(&self, read: Vec<PathBuf>, searched: Vec<PathBuf>) -> Option<Inputs> {
        Inputs::record(read, searched, self.begun?, paths::folder_of(self.folder()))
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        if !self.is_published() {
            _ = remove_tree(self.folder());
        }
    }
}

impl Cache {
    /// The user's cache, which is trimmed to `size` after it has grown.
    pub fn open(size: Bytes) -> Result<Self> {
        let help = "set JUDGE_CACHE_DIR to a folder that you can write to";
        let root = match std::env::var_os("JUDGE_CACHE_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => paths::current().join(folder),
            None => etcetera::choose_base_strategy()
                .map(|user| user.cache_dir().join("judge"))
                .map_err(|_| Error::new("there is no home folder for the cache").help(help))?,
        };
        let real = fs::create_dir_all(&root).and_then(|()| root.canonicalize());
        let root = real.doing_to("create the cache at", &root).map_err(|error| error.help(help))?;
        Ok(Self { root, size, scratch: OnceLock::new(), has_grown: AtomicBool::new(false) })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn scratch(&self) -> Result<&ScratchRoot> {
        let scratch = self.scratch.get_or_init(|| ScratchRoot::new(&self.root.join(SCRATCH)));
        scratch.as_ref().map_err(Error::clone)
    }

    /// The parts that hold copies of answers.
    pub fn secrets(&self) -> [PathBuf; 2] {
        [self.root.join(OUTPUTS), self.root.join(SCRATCH)]
    }

    /// The folder for the failing outputs of the problem at `path`. It may not exist.
    pub fn outputs_of(&self, path: &Path) -> PathBuf {
        self.root
            .join(OUTPUTS)
            .join(format!("{OUTPUTS_PREFIX}{:.16}", key_of(&path.as_os_str()).to_hex()))
    }

    pub fn note_growth(&self) {
        self.has_grown.store(true, Ordering::Relaxed);
    }

    pub fn read_record<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        postcard::from_bytes(&fs::read(self.record_path(key)).ok()?).ok()
    }

    pub fn write_record(&self, key: &Key, record: &impl Serialize) -> Result<()> {
        let (draft, path) = (self.scratch()?.new_path(), self.record_path(key));
        let bytes = postcard::to_stdvec(record).expect("records are plain data");
        fs::create_dir_all(paths::folder_of(&path))
            .and_then(|()| fs::write(&draft, bytes))
            .and_then(|()| fs::rename(&draft, &path))
            .doing_to("write", &path)
    }

    fn record_path(&self, key: &Key) -> PathBuf {
        self.root.join(RECORDS).join(key.to_hex().as_str())
    }

    /// The build for `key`, if it is whole and the files that it read are unchanged.
    pub(super) fn find(&self, key: &Key) -> Option<Entry> {
        let BuildRecord { folder, inputs } = self.read_record(key)?;
        let folder_lock = FolderLock::shared(&self.root.join(BUILDS).join(folder)).ok()?;
        let finished = File::open(folder_lock.path.join(FINISHED)).ok()?;
        _ = finished.set_modified(SystemTime::now());
        inputs.are_unchanged().then_some(Entry { folder_lock, inputs, begun: None })
    }

    /// An empty folder to build in, which is removed unless it is published.
    pub(super) fn begin(&self) -> Result<Entry> {
        self.note_growth();
        let folder_lock = FolderLock::create(&self.root.join(BUILDS))?;
        Ok(Entry {
            begun: FileStamp::of(&folder_lock.path),
            folder_lock,
            inputs: Inputs::default(),
        })
    }

    pub(super) fn publish(&self, key: &Key, entry: &mut Entry, inputs: Inputs) -> Result<()> {
        let finished = entry.folder().join(FINISHED);
        File::create(&finished)
            .and_then(|mut file| file.write_all(key.to_hex().as_bytes()))
            .doing_to("write", &finished)?;
        let folder = entry.folder().file_name().unwrap_or_default().to_owned();
        let record = BuildRecord { folder, inputs };
        self.write_record(key, &record)?;
        (entry.inputs, entry.begun) = (record.inputs, None);
        Ok(())
    }

    /// Removes all that no running judge holds, and returns the space freed.
    pub fn clean(&self) -> Result<Bytes> {
        let before = self.used();
        ScratchRoot::remove_stale(&self.root.join(SCRATCH));
        for folder in self.builds().chain(self.named_by_hash(OUTPUTS)) {
            self.evict(&folder).doing_to("remove", &folder)?;
        }
        for record in self.named_by_hash(RECORDS) {
            _ = fs::remove_file(record);
        }
        for part in [BUILDS, RECORDS, OUTPUTS, SCRATCH] {
            _ = fs::remove_dir(self.root.join(part));
        }
        Ok(Bytes(before.0.saturating_sub(self.used().0)))
    }

    pub fn used(&self) -> Bytes {
        let scratch = FolderLock::folders_in(&self.root.join(SCRATCH));
        let all = self.builds().chain(self.named_by_hash(OUTPUTS)).chain(scratch);
        Bytes(all.map(|folder| size_of_tree(&folder)).sum())
    }

    /// Removes builds that were cut short, and then the least recently used until the rest fit.
    pub fn trim(&self) {
        if !self.has_grown.swap(false, Ordering::Relaxed) {
            return;
        }
        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        let builds = self.builds().map(|build| (modified(&build.join(FINISHED)), build));
        let outputs = self.named_by_hash(OUTPUTS).map(|outputs| (modified(&outputs), outputs));
        let mut folders: Vec<_> = builds.chain(outputs).collect();
        folders.sort();
        let mut total = 0;
        for (last_used, folder) in folders.into_iter().rev() {
            total += size_of_tree(&folder);
            if last_used.is_none() || total > self.size.0 {
                _ = self.evict(&folder);
            }
        }
    }

    fn evict(&self, folder: &Path) -> std::io::Result<()> {
        let Some(_claim) = FolderLock::try_exclusive(folder) else { return Ok(()) };
        let finished = folder.join(FINISHED);
        if let Ok(key) = fs::read(&finished) {
            // The mark goes first, so that a kill never leaves half a build that looks whole.
            fs::remove_file(finished)?;
            let names_this = |key: &Key| {
                let record = self.read_record::<BuildRecord>(key);
                record.is_some_and(|record| folder.ends_with(record.folder))
            };
            if let Some(key) = Key::from_hex(key).ok().filter(names_this) {
                _ = fs::remove_file(self.record_path(&key));
            }
        }
        remove_tree(folder)
    }

    fn builds(&self) -> impl Iterator<Item = PathBuf> {
        FolderLock::folders_in(&self.root.join(BUILDS))
    }

    /// Only what is named as the judge names things, in case the user keeps files here too.
    fn named_by_hash(&self, part: &str) -> impl Iterator<Item = PathBuf> {
        let entries = self.root.join(part).read_dir().into_iter().flatten().flatten();
        let is_hash = |entry: &fs::DirEntry| {
            let name = entry.file_name().into_encoded_bytes();
            let (hash, length) = name
                .strip_prefix(OUTPUTS_PREFIX.as_bytes())
                .map_or((&*name, 64), |hash| (hash, 16));
            hash.len() == length && hash.iter().all(u8::is_ascii_hexdigit)
        };
        entries.filter(is_hash).map(|entry| entry.path())
    }
}

pub fn size_of_tree(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|e| e.file_type().is_file());
    files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum()
}
