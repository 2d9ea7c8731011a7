//! The cache folder: builds, kept outputs and scratch space, safe to share and to be killed in.
//!
//! A build is made in a new folder, and never changed once a *record* names it. Only Cargo's target
//! folder is, under Cargo's own lock. Records are replaced by renaming, so a reader sees a whole
//! build or none. Every user of a folder holds a [`FolderLock`] on it, and only a folder that
//! nobody holds is removed. A damaged record or build counts as missing.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use base::error::{Context, Error, Result};
use base::paths::{self, RealPath};
use base::threads::lock;
use etcetera::BaseStrategy;
use model::Bytes;
use runner::files::FileStamp;
use runner::{FolderLock, ScratchRoot, remove_tree};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::lookups::Lookups;
use super::products::Products;

pub const BUILDS: &str = "builds";
pub const RECORDS: &str = "records";
pub const OUTPUTS: &str = "outputs";
pub const OUTPUTS_PREFIX: &str = "problem-";
pub const SCRATCH: &str = "scratch";

/// This file marks a finished build. It holds the name of the build's record, and its time of
/// modification is when the build was last used.
pub const FINISHED: &str = ".finished";

/// A hash of all that decides a record's contents.
pub type Key = blake3::Hash;

/// The version of the judge is part of every key, so records need no format of their own.
pub fn key_of(parts: &impl Serialize) -> Key {
    let parts = (env!("CARGO_PKG_VERSION"), parts);
    blake3::hash(&postcard::to_stdvec(&parts).expect("keys are made of plain data"))
}

/// A record starts with this, since a file of zeros would otherwise be read as a valid one.
fn checksum_of(key: &Key, record: &[u8]) -> [u8; 32] {
    blake3::keyed_hash(key.as_bytes(), record).into()
}

pub struct Cache {
    root: PathBuf,
    pub(super) size_limit: Bytes,
    scratch: OnceLock<Result<ScratchRoot>>,
    pub(super) has_grown: AtomicBool,
    held: Mutex<Vec<CacheEntry>>,
}

/// A build's folder, which is locked against removal for as long as this lives.
#[derive(Debug)]
pub struct CacheEntry {
    folder_lock: FolderLock,
    pub inputs: Arc<Inputs>,
    /// The folder's stamp when the build began. It is `None` once the build is published.
    start_stamp: Option<FileStamp>,
}

#[derive(Serialize, Deserialize)]
pub struct BuildRecord {
    pub folder: OsString,
    inputs: Inputs,
    products: Products,
}

impl CacheEntry {
    pub fn folder(&self) -> &Path {
        &self.folder_lock.path
    }

    pub fn is_published(&self) -> bool {
        self.start_stamp.is_none()
    }

    /// Records what the build in progress read. Returns `None` if any of it has changed meanwhile.
    pub fn record(&self, read: Vec<PathBuf>, lookups: Lookups) -> Option<Inputs> {
        Inputs::record(read, lookups, self.start_stamp?, paths::folder_of(self.folder()))
    }
}

impl Drop for CacheEntry {
    fn drop(&mut self) {
        if !self.is_published() {
            _ = remove_tree(self.folder());
        }
    }
}

impl Cache {
    /// Opens the user's cache, which is trimmed to `size_limit` after it has grown.
    pub fn open(size_limit: Bytes) -> Result<Self> {
        let help = "set JUDGE_CACHE_DIR to a folder that you can write to";
        let root = match std::env::var_os("JUDGE_CACHE_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => paths::current().join(folder),
            None => etcetera::choose_base_strategy()
                .map(|user| user.cache_dir().join("judge"))
                .map_err(|_| Error::new("there is no home folder for the cache").help(help))?,
        };
        let real = fs::create_dir_all(&root).and_then(|()| root.real_path());
        let root = real.doing_to("create the cache at", &root).map_err(|error| error.help(help))?;
        Ok(Self {
            root,
            size_limit,
            scratch: OnceLock::new(),
            has_grown: AtomicBool::new(false),
            held: Mutex::default(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn scratch(&self) -> Result<&ScratchRoot> {
        let scratch = self.scratch.get_or_init(|| ScratchRoot::new(&self.root.join(SCRATCH)));
        scratch.as_ref().map_err(Error::clone)
    }

    /// The parts that hold copies of answers.
    pub fn hidden_paths(&self) -> [PathBuf; 2] {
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
        let file = fs::read(self.record_path(key)).ok()?;
        let (checksum, bytes) = file.split_first_chunk()?;
        if checksum_of(key, bytes) == *checksum { postcard::from_bytes(bytes).ok() } else { None }
    }

    pub fn write_record(&self, key: &Key, record: &impl Serialize) -> Result<()> {
        let draft = self.scratch()?.new_path();
        let path = self.record_path(key);
        let bytes = postcard::to_stdvec(record).expect("records are plain data");
        fs::create_dir_all(paths::folder_of(&path))
            .and_then(|()| fs::write(&draft, [&checksum_of(key, &bytes)[..], &bytes].concat()))
            .and_then(|()| fs::rename(&draft, &path))
            .doing_to("write", &path)
    }

    pub(super) fn record_path(&self, key: &Key) -> PathBuf {
        self.root.join(RECORDS).join(key.to_hex().as_str())
    }

    /// The build for `key`, if it is whole and the files that it read are unchanged.
    pub fn find(&self, key: &Key) -> Option<CacheEntry> {
        let BuildRecord { folder, inputs, products } = self.read_record(key)?;
        let folder_lock = FolderLock::shared(&self.root.join(BUILDS).join(folder)).ok()?;
        // Windows sets a file's time only through a handle that may write.
        let finished = folder_lock.path.join(FINISHED);
        let finished = File::options().read(true).write(cfg!(windows)).open(finished).ok()?;
        if !products.are_whole(&folder_lock.path) || !inputs.are_unchanged() {
            return None;
        }
        _ = finished.set_modified(SystemTime::now());
        Some(CacheEntry { folder_lock, inputs: Arc::new(inputs), start_stamp: None })
    }

    /// The folder for `key`, whose contents depend on nothing else. `fill` makes it if it is missing.
    pub fn find_or_make(
        &self,
        key: &Key,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<CacheEntry> {
        if let Some(entry) = self.find(key) {
            return Ok(entry);
        }
        let mut entry = self.begin()?;
        fill(entry.folder())?;
        self.publish(key, &mut entry, Inputs::default())?;
        Ok(entry)
    }

    /// Keeps `entry` from being removed for as long as the cache is open, and gives its folder.
    pub fn hold(&self, entry: CacheEntry) -> PathBuf {
        let folder = entry.folder().to_owned();
        lock(&self.held).push(entry);
        folder
    }

    /// Makes an empty folder to build in, which is removed unless it is published.
    pub(super) fn begin(&self) -> Result<CacheEntry> {
        self.note_growth();
        let folder_lock = FolderLock::create(&self.root.join(BUILDS))?;
        Ok(CacheEntry {
            start_stamp: FileStamp::of(&folder_lock.path),
            folder_lock,
            inputs: Arc::default(),
        })
    }

    pub(super) fn publish(&self, key: &Key, entry: &mut CacheEntry, inputs: Inputs) -> Result<()> {
        let products = Products::record(entry.folder()).doing_to("store", entry.folder())?;
        self.publish_as(key, entry, inputs, products)
    }

    /// Publishes a folder whose files will go on changing, and so are not checked.
    pub(super) fn publish_changing(&self, key: &Key, entry: &mut CacheEntry) -> Result<()> {
        self.publish_as(key, entry, Inputs::default(), Products::default())
    }

    fn publish_as(
        &self,
        key: &Key,
        entry: &mut CacheEntry,
        inputs: Inputs,
        products: Products,
    ) -> Result<()> {
        let finished = entry.folder().join(FINISHED);
        File::create(&finished)
            .and_then(|mut file| file.write_all(key.to_hex().as_bytes()))
            .doing_to("write", &finished)?;
        let folder = entry.folder().file_name().unwrap_or_default().to_owned();
        let record = BuildRecord { folder, inputs, products };
        self.write_record(key, &record)?;
        entry.inputs = Arc::new(record.inputs);
        entry.start_stamp = None;
        Ok(())
    }
}
