//! Writes a submission whole or not at all, and never over a file of the user's.

use std::fs;
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::files::replace;
use base::paths::{self, RealPath, folder_of};
use base::text;
use engine::toolchain::key_of;
use model::Bytes;

use super::destination::{FOLDER, is_among_package_submissions};
use super::draft::Draft;
use super::submission::Submission;

/// The `.gitignore` of a `submissions/` that the judge created.
const GITIGNORE: &str = "# Written by `judge submit`.\n*\n";

const WRITTEN_LIST: &str = ".written";

/// No submission is larger, so a larger file is not an earlier one.
const SIZE_LIMIT: Bytes = Bytes::mib(64);

pub fn save(submission: &Submission<'_>, draft: &Draft, path: &Path) -> Result<()> {
    let default_folder = submission.workspace.root.join(FOLDER);
    let is_new = !default_folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    fs::create_dir_all(folder_of(path)).doing_to("create", folder_of(path))?;
    if is_new
        && path.starts_with(&default_folder)
        && !is_among_package_submissions(submission, path)
    {
        replace(&default_folder.join(".gitignore"), GITIGNORE)
            .doing_to("write in", &default_folder)?;
    }

    // A link is followed, so it is the file behind it that the judge must have written.
    let real = path.real_path().unwrap_or_else(|_| paths::absolute(path));
    let cache = submission.engine.cache;
    let key = key_of(&("submission", real.as_os_str()));
    let refuse = |fault| Err(Error::at(path, fault).help("name another place with -o"));
    let mut sources = draft.files.iter().chain([&submission.source.path]);
    if sources.any(|source| source.real_path().is_ok_and(|source| source == real)) {
        return refuse("this is a source of the solution, and is never overwritten");
    }
    let list = WrittenList::covering(&real, default_folder);
    if let Ok(found) = real.symlink_metadata() {
        if !found.is_file() {
            return refuse("this is not a regular file");
        }
        let is_ours = |old: Vec<u8>| {
            let hash = blake3::hash(&old);
            old.is_empty()
                || old == draft.text.as_bytes()
                || cache.read_record(&key) == Some(*hash.as_bytes())
                || list.as_ref().is_some_and(|list| list.has(hash))
        };
        if !text::read_limited(&real, SIZE_LIMIT).is_ok_and(is_ours) {
            let fault = "this is no untouched earlier submission, so it is never overwritten";
            return Err(Error::at(path, fault).help("remove it, or name another place with -o"));
        }
    }
    replace(&real, &draft.text).doing_to("write", &real)?;
    let hash = blake3::hash(draft.text.as_bytes());
    if let Some(list) = list {
        list.record(hash)?;
    }
    cache.write_record(&key, hash.as_bytes())
}

/// A file in `submissions/` with a hash and a name for each file that the judge last wrote there.
/// The cache has the hashes too, but it may be emptied.
struct WrittenList {
    folder: PathBuf,
    text: String,
    /// The path within `folder` of the submission that is being saved.
    name: PathBuf,
}

impl WrittenList {
    /// Reads the list of `folder`, if `file` lies in that folder.
    fn covering(file: &Path, folder: PathBuf) -> Option<Self> {
        let name = file.strip_prefix(folder.real_path().ok()?).ok()?.to_owned();
        let bytes = text::read_limited(&folder.join(WRITTEN_LIST), SIZE_LIMIT).unwrap_or_default();
        Some(Self { folder, text: String::from_utf8_lossy(&bytes).into_owned(), name })
    }

    fn has(&self, hash: blake3::Hash) -> bool {
        self.text.contains(hash.to_hex().as_str())
    }

    /// Gives the submission's line this `hash`, and keeps the other lines.
    fn record(&self, hash: blake3::Hash) -> Result<()> {
        let line_end = format!("  {}\n", paths::display_path(&self.name));
        let lines = self.text.split_inclusive('\n');
        let others: String = lines.filter(|line| !line.ends_with(&line_end)).collect();
        replace(&self.folder.join(WRITTEN_LIST), format!("{others}{hash}{line_end}"))
            .doing_to("write in", &self.folder)
    }
}
