//! The flags that several commands share.

use std::path::PathBuf;

use base::paths;
use engine::Options;
use layouts::Finder;
use model::{Mode, Profile};
use report::flag_words;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct JobsFlag {
    /// How many programs to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub fn applied_to(self, options: Options) -> Options {
        Options { jobs: self.jobs.map_or(options.jobs, usize::from), ..options }
    }
}

// These flags say where the cases come from.
#[derive(clap::Args, Clone, Default)]
pub struct CaseFlags {
    /// Use the cases in this folder, or in CodinGame's JSON, in place of the problem's
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// Take the cases under this folder that bear the source's name, or else its number
    #[arg(long, value_name = "DIR", conflicts_with = "cases")]
    find_cases: Option<PathBuf>,
}

impl CaseFlags {
    /// The absolute path of `--cases`.
    pub fn replacement(&self) -> Option<PathBuf> {
        self.cases.as_deref().map(paths::absolute)
    }

    pub fn applied_to(&self, finder: Finder) -> Finder {
        finder.finding_cases_in(self.find_cases.as_deref())
    }

    /// The flags that are set, as they are typed.
    pub fn words(&self) -> Vec<String> {
        let text = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        flag_words([("--cases", text(&self.cases)), ("--find-cases", text(&self.find_cases))])
    }
}

// These are the flags of every command that builds and runs a solution. A doc comment here would
// replace the summary in the help of each.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct BuildFlags {
    /// Define LOCAL, show warnings, and turn on overflow checks, backtraces and sanitizers
    #[arg(long)]
    debug: bool,

    /// Let programs use the network, and read and write wherever you can
    #[arg(long)]
    no_sandbox: bool,
}

impl BuildFlags {
    /// The flags that are set, as they are typed.
    pub fn words(self) -> Vec<String> {
        let mut words = Vec::new();
        if self.debug {
            words.push("--debug".to_owned());
        }
        if self.no_sandbox {
            words.push("--no-sandbox".to_owned());
        }
        words
    }

    /// The engine's options for a plain run on all cores.
    pub fn options(self) -> Options {
        Options {
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            profile: if self.debug { Profile::Debug } else { Profile::Judged },
            sandbox: !self.no_sandbox,
            fail_fast: false,
            report_artifacts: false,
        }
    }
}

/// The values of `--format`.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// The values of `--compare`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum CompareFlag {
    /// The bytes agree, CRLF and LF alike
    Exact,
    /// As exact, ignoring spaces at line ends and blank lines at the end
    Lines,
    /// As lines, also ignoring indentation and blank lines at the start
    Trimmed,
    /// The words agree
    Tokens,
}

impl From<CompareFlag> for Mode {
    fn from(flag: CompareFlag) -> Self {
        match flag {
            CompareFlag::Exact => Self::Exact,
            CompareFlag::Lines => Self::Lines,
            CompareFlag::Trimmed => Self::Trimmed,
            CompareFlag::Tokens => Self::Tokens,
        }
    }
}
