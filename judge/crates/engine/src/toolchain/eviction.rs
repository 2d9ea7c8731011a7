//! Measures the cache, and removes from it what no running judge holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use base::error::{Context, Result};
use model::Bytes;
use runner::{FolderLock, ScratchRoot, remove_tree};
use walkdir::WalkDir;

use super::cache::{
    BUILDS, BuildRecord, Cache, FINISHED, Key, OUTPUTS, OUTPUTS_PREFIX, RECORDS, SCRATCH,
};

impl Cache {
    /// Removes all that no running judge holds, and returns the space freed.
    pub fn clean(&self) -> Result<Bytes> {
        let before = self.used();
        ScratchRoot::remove_stale(&self.root().join(SCRATCH));
        for folder in self.builds().chain(self.named_by_hash(OUTPUTS)) {
            self.evict(&folder).doing_to("remove", &folder)?;
        }
        for record in self.named_by_hash(RECORDS) {
            _ = fs::remove_file(record);
        }
        for part in [BUILDS, RECORDS, OUTPUTS, SCRATCH] {
            _ = fs::remove_dir(self.root().join(part));
        }
        Ok(Bytes(before.0.saturating_sub(self.used().0)))
    }

    pub fn used(&self) -> Bytes {
        let scratch = FolderLock::folders_in(&self.root().join(SCRATCH));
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
            if last_used.is_none() || total > self.size_limit.0 {
                _ = self.evict(&folder);
            }
        }
    }

    fn evict(&self, folder: &Path) -> std::io::Result<()> {
        let Some(_lock) = FolderLock::try_exclusive(folder) else { return Ok(()) };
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
        FolderLock::folders_in(&self.root().join(BUILDS))
    }

    /// Lists only the entries that are named by a hash, in case the user keeps files here too.
    fn named_by_hash(&self, part: &str) -> impl Iterator<Item = PathBuf> {
        let entries = self.root().join(part).read_dir().into_iter().flatten().flatten();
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
