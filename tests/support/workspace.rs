//! Makes a temporary workspace, with a cache and a configuration folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use base::paths::RealPath;

use super::Outcome;

pub struct Workspace {
    pub root: PathBuf,
    pub cache: PathBuf,
    pub config: PathBuf,
    _folder: tempfile::TempDir,
}

impl Workspace {
    /// Makes an empty folder, without even a `judge.toml`.
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().real_path().unwrap();
        let [root, cache, config] = ["work", "cache", "config"].map(|name| top.join(name));
        fs::create_dir(&root).unwrap();
        Self { root, cache, config, _folder: folder }
    }

    pub fn new() -> Self {
        let workspace = Self::empty();
        workspace.write("judge.toml", "");
        workspace
    }

    /// Makes the problem `sum`, with the case `1`, and `source` as its solution.
    pub fn sum(extension: &str, source: &str) -> Self {
        let workspace = Self::new();
        workspace
            .write(format!("solutions/sum.{extension}"), source)
            .case("sum", "1", "1 2\n", "3\n");
        workspace
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Writes a file that can be run.
    pub fn script(&self, path: &str, text: &str) {
        let path = self.write(path, text).path(path);
        runner::files::make_executable(&path).unwrap();
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn case(
        &self,
        problem: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) -> &Self {
        self.write(format!("problems/{problem}/cases/{name}.in"), input)
            .write(format!("problems/{problem}/cases/{name}.out"), answer)
    }

    /// Returns a command that runs the judge in this workspace.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_judge"));
        command.args(arguments);
        command
    }

    /// Returns a command that runs any program in the folder and environment that the judge gets.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.root).stdin(Stdio::null());
        command.env("JUDGE_CACHE_DIR", &self.cache).env("XDG_CONFIG_HOME", &self.config);
        command.env("APPDATA", &self.config);
        for variable in ["CARGO_PKG_NAME", "CLICOLOR_FORCE", "NO_COLOR", "JUDGE_PLATFORM"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs the judge with `--format json`.
    pub fn json(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(self.command(arguments).args(["--format", "json"]))
    }
}
