//! The flags that several commands share.

use engine::Options;
use model::{Mode, Profile};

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
