//! Makes workspaces whose solution is `fixtures/scripted.rs`, and finds the processes that run
//! there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::{Outcome, Workspace, repository, skip};

/// `JUDGE_PLATFORM` takes these values.
pub const PLATFORMS: [&str; 2] = ["linux", "posix"];

static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (built, kept) = (folder.path().join("scripted"), folder.path().with_file_name("scripted"));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Cstrip=symbols", "-Copt-level=1", "-o"]).arg(&built);
    Outcome::of(rustc.arg(repository().join("tests/fixtures/scripted.rs"))).exits(0);
    fs::rename(built, &kept).unwrap();
    kept
});

/// This is a process that the judge started, or the judge itself.
#[derive(Debug)]
pub struct Process {
    pub pid: Pid,
    pub arguments: String,
}

impl Workspace {
    /// Makes the problem `script`, with these settings and a case for each script. Every answer is
    /// `ok`.
    pub fn scripted(settings: &str, scripts: &[&str]) -> Self {
        let workspace = Self::empty();
        let build = format!("build = ['cp', {:?}, '{{binary}}']", *BINARY);
        let language =
            format!("[languages.steps]\nextensions = ['steps']\nrun = ['{{binary}}']\n{build}");
        workspace
            .write("judge.toml", language)
            .write("solutions/script.steps", "The build ignores this text.\n");
        workspace.write("problems/script/problem.toml", settings).scripts(scripts);
        workspace
    }

    /// Makes the problem interactive, with a case for each script of the solution and of the
    /// interactor.
    pub fn dialogues(&self, scripts: &[(&str, &str)]) -> &Self {
        self.write("problems/script/interactor.steps", "The build ignores this text too.\n");
        self.scripts(&Vec::from_iter(scripts.iter().map(|(one, other)| format!("{one}\n{other}"))))
    }

    /// Writes the cases `1`, `2` and so on.
    pub fn scripts(&self, scripts: &[impl AsRef<str>]) -> &Self {
        for (number, script) in (1..).zip(scripts) {
            self.case("script", &format!("{number}"), format!("{}\n", script.as_ref()), "ok\n");
        }
        self
    }

    pub fn command_on(&self, platform: &str, flags: &[&str]) -> Command {
        let mut command = self.command(&["run", "--format", "json"]);
        command.args(flags).env("JUDGE_PLATFORM", platform);
        command
    }

    /// Judges every problem, and checks that no process or scratch folder is left.
    #[track_caller]
    pub fn run_on(&self, platform: &str, flags: &[&str]) -> Outcome {
        let outcome = Outcome::of(&mut self.command_on(platform, flags));
        self.is_left_clean();
        outcome
    }

    /// Finds this workspace's processes by the cache's path, which each has in `JUDGE_CACHE_DIR` or
    /// `TMPDIR`.
    pub fn processes(&self) -> Vec<Process> {
        let text = |path: &Path| Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned());
        let ours = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            text(&entry.path().join("environ"))?.find(self.cache.to_str()?)?;
            Some(Process { pid, arguments: text(&entry.path().join("cmdline"))? })
        };
        fs::read_dir("/proc").unwrap().flatten().filter_map(ours).collect()
    }

    /// Waits for a process with `word` among its arguments.
    #[track_caller]
    pub fn await_process(&self, word: &str) -> Pid {
        let find = || self.processes().into_iter().find(|found| found.arguments.contains(word));
        eventually(find).unwrap_or_else(|| panic!("no process has {word:?}")).pid
    }

    /// Waits until the process with `word` among its arguments is suspended, or is not.
    #[track_caller]
    pub fn await_suspension(&self, word: &str, is_wanted: bool) {
        let stat = format!("/proc/{}/stat", self.await_process(word).as_raw_pid());
        let is_suspended = || fs::read_to_string(&stat).unwrap().contains(") T ");
        assert!(eventually(|| (is_suspended() == is_wanted).then_some(())).is_some(), "{word}");
    }

    pub fn scratch_folders(&self) -> usize {
        fs::read_dir(self.cache.join("scratch")).unwrap().count()
    }

    #[track_caller]
    pub fn has_no_process_left(&self) {
        let none = eventually(|| self.processes().is_empty().then_some(()));
        assert!(none.is_some(), "still running: {:?}", self.processes());
    }

    #[track_caller]
    pub fn is_left_clean(&self) {
        self.has_no_process_left();
        assert_eq!(self.scratch_folders(), 0);
    }
}

/// Returns whether this system has a sandbox, and calls [`skip`] if it has none.
pub fn has_sandbox() -> bool {
    !Workspace::scripted("", &[""]).judge(&["run"]).stderr.contains("this system has no")
        || skip("this kernel lacks Landlock or seccomp")
}

/// Calls `ask` until it returns a value. It gives up long before a script's `hang` ends by itself.
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        match ask() {
            None if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(10)),
            answer => return answer,
        }
    }
}
