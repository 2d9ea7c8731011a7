//! Copies a git repository as it was at a commit, and writes nothing in the repository itself.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use base::error::{Context, Error, Result};

/// A git hook has these set for its own repository, and they would win over the folder.
const REPOSITORY_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// The mode of a submodule in a tree.
const SUBMODULE: &str = "160000 ";

pub struct Repository {
    /// The top of the work tree.
    pub root: PathBuf,
}

impl Repository {
    /// The repository that holds `file`, which may no longer exist.
    pub fn of(file: &Path) -> Result<Self> {
        let folder = file.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(file);
        let root = output_of(git(folder).args(["rev-parse", "--show-toplevel"]))
            .map_err(|error| error.within(file))?;
        Ok(Self { root: root.trim_end_matches('\n').into() })
    }

    /// The full name of the commit that `revision` names.
    pub fn commit(&self, revision: &str) -> Result<String> {
        let name = format!("{revision}^{{commit}}");
        let arguments = ["rev-parse", "--verify", "--quiet", "--end-of-options", &name];
        let found = output_of(git(&self.root).args(arguments)).map_err(|_| {
            Error::new(format!("the repository {} has no commit `{revision}`", self.root.display()))
                .help("`git log --oneline` lists them; a shallow clone lacks the older ones")
        })?;
        Ok(found.trim().to_owned())
    }

    /// Writes the files of `commit` into `folder`, with those of the submodules that are checked
    /// out. `index` is a free path for git's own use.
    pub fn export(&self, commit: &str, folder: &Path, index: &Path) -> Result<()> {
        fs::create_dir_all(folder).doing_to("create", folder)?;
        let run = |arguments: &[&str]| {
            let mut command = git(&self.root);
            command.env("GIT_INDEX_FILE", index).arg("--work-tree").arg(folder);
            for setting in ["core.sparseCheckout", "core.splitIndex", "core.fsmonitor"] {
                command.arg("-c").arg(format!("{setting}=false"));
            }
            output_of(command.args(arguments))
        };
        run(&["read-tree", "--no-recurse-submodules", commit])?;
        run(&["checkout-index", "--all"])?;
        let listing = run(&["ls-files", "--stage", "-z"])?;
        fs::remove_file(index).doing_to("remove", index)?;
        for entry in listing.split('\0').filter_map(|entry| entry.strip_prefix(SUBMODULE)) {
            let Some((commit, path)) = entry.split_once(" 0\t") else { continue };
            let submodule = Self { root: self.root.join(path) };
            if submodule.root.join(".git").exists() {
                submodule.export(&submodule.commit(commit)?, &folder.join(path), index)?;
            }
        }
        Ok(())
    }
}

fn git(folder: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).stdin(Stdio::null());
    for variable in REPOSITORY_VARIABLES {
        command.env_remove(variable);
    }
    command
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().doing("run git, which FILE@REV needs")?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(Error::new(format!("git says: {}", said.trim().trim_start_matches("fatal: "))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
