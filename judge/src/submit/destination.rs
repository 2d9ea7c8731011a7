//! Where a submission is written: whole or not at all, and never over a file of the user's.

use std::fs;
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::files::replace;
use base::paths::{self, folder_of};
use base::text;
use engine::toolchain::key_of;
use layouts::is_package;
use model::Bytes;

use super::draft::Draft;
use super::submission::Submission;

const FOLDER: &str = "submissions";

/// The `.gitignore` of a `submissions/` that the judge began.
const GITIGNORE: &str = "# Written by `judge submit`.\n*\n";

/// In `submissions/`: a hash and a name for each file that the judge last wrote there. The cache
/// knows them too, but it may be emptied.
const WRITTEN_LIST: &str = ".written";

/// No submission is larger, so a larger file is not an earlier one.
const LARGEST: Bytes = Bytes::mib(64);

pub enum Destination {
    /// `submissions/` in the problem's workspace.
    Workspace,
    Folder(PathBuf),
    File(PathBuf),
    Output,
}

impl Destination {
    /// What `-o` means, for a command with `count` targets.
    pub fn named(argument: &Path, count: usize) -> Result<Self> {
        let path = paths::absolute(argument);
        let has_slash = argument.as_os_str().as_encoded_bytes().ends_with(b"/");
        let could_be_folder = count > 1 && !path.exists() && path.extension().is_none();
        let destination = match argument.as_os_str() == "-" {
            true => Self::Output,
            false if has_slash || could_be_folder || path.is_dir() => {
                return Ok(Self::Folder(path));
            }
            false => Self::File(path),
        };
        if count > 1 {
            let error = Error::new(format!("-o names one file, and there are {count} problems"));
            return Err(error.help("name a folder, as in `-o out/`"));
        }
        Ok(destination)
    }

    pub(super) fn path(&self, submission: &Submission<'_>, draft: &Draft) -> Option<PathBuf> {
        let name = format!("{}.{}", submission.request.problem.name, draft.extension());
        match self {
            Self::Workspace => Some(submission.workspace.root.join(FOLDER).join(name)),
            Self::Folder(folder) => Some(folder.join(name)),
            Self::File(path) => Some(path.clone()),
            Self::Output => None,
        }
    }
}

/// A package has a `submissions/` too, which git must not be told to ignore.
pub(super) fn is_among_a_packages_own(submission: &Submission<'_>, path: &Path) -> bool {
    path.starts_with(submission.workspace.root.join(FOLDER))
        && is_package(&submission.workspace.root)
}

pub(super) fn write(submission: &Submission<'_>, draft: &Draft, path: &Path) -> Result<()> {
    let usual = submission.workspace.root.join(FOLDER);
    let is_new = !usual.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    fs::create_dir_all(folder_of(path)).doing_to("create", folder_of(path))?;
    if is_new && path.starts_with(&usual) && !is_among_a_packages_own(submission, path) {
        replace(&usual.join(".gitignore"), GITIGNORE).doing_to("write in", &usual)?;
    }

    // A link is followed, so that it is the file behind it that must be ours.
    let real = path.canonicalize().unwrap_or_else(|_| paths::absolute(path));
    let (cache, key) = (submission.engine.cache, key_of(&("submission", real.as_os_str())));
    let refuse = |fault| Err(Error::at(path, fault).help("name another place with -o"));
    let mut sources = draft.files.iter().chain([&submission.source.path]);
    if sources.any(|source| source.canonicalize().is_ok_and(|source| source == real)) {
        return refuse("this is a source of the solution, and is never overwritten");
    }
    let own_name =
        usual.canonicalize().ok().and_then(|usual| Some(real.strip_prefix(usual).ok()?.to_owned()));
    let written =
        own_name.as_ref().and_then(|_| text::read_limited(&usual.join(WRITTEN_LIST), LARGEST).ok());
    let written = String::from_utf8_lossy(&written.unwrap_or_default()).into_owned();
    if let Ok(found) = real.symlink_metadata() {
        if !found.is_file() {
            return refuse("this is not a regular file");
        }
        let is_ours = |old: Vec<u8>| {
            let hash = blake3::hash(&old);
            old.is_empty()
                || old == draft.text.as_bytes()
                || cache.read_record(&key) == Some(*hash.as_bytes())
                || written.contains(hash.to_hex().as_str())
        };
        if !text::read_limited(&real, LARGEST).is_ok_and(is_ours) {
            let fault = "this is no untouched earlier submission, so it is never overwritten";
            return Err(Error::at(path, fault).help("remove it, or name another place with -o"));
        }
    }
    replace(&real, &draft.text).doing_to("write", &real)?;
    let hash = blake3::hash(draft.text.as_bytes());
    if let Some(name) = own_name.map(|name| format!("  {}\n", paths::shown(&name))) {
        let others: String =
            written.split_inclusive('\n').filter(|line| !line.ends_with(&name)).collect();
        replace(&usual.join(WRITTEN_LIST), format!("{others}{hash}{name}"))
            .doing_to("write in", &usual)?;
    }
    cache.write_record(&key, hash.as_bytes())
}
