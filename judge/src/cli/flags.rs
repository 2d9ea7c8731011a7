//! The flags that several commands share.

use clap::builder::PossibleValue;

use crate::model::{Mode, Profile};
use crate::schedule::Options;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct JobsFlag {
    /// How many programs to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub fn over(self, usual: Options) -> Options {
        Options { jobs: self.jobs.map_or(usual.jobs, usize::from), ..usual }
    }
}

/// The flags of every command that builds and runs a solution.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct BuildFlags {
    /// Define LOCAL, and turn on overflow checks, backtraces and sanitizers
    #[arg(long)]
    debug: bool,

    /// Let programs use the network, and read and write wherever you can
    #[arg(long)]
    no_sandbox: bool,
}

impl BuildFlags {
    /// As they were typed.
    pub fn words(self) -> impl Iterator<Item = String> {
        let switches = [("--debug", self.debug), ("--no-sandbox", self.no_sandbox)];
        switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0.into())
    }

    /// For a plain run on all cores.
    pub fn options(self) -> Options {
        Options {
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            profile: if self.debug { Profile::Debug } else { Profile::Judged },
            sandbox: !self.no_sandbox,
            fail_fast: false,
            verify: false,
            exhibits: false,
        }
    }
}

impl clap::ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Exact, Self::Lines, Self::Tokens]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Exact => ("exact", "The bytes agree, CRLF and LF alike"),
            Self::Lines => {
                ("lines", "As exact, ignoring spaces at line ends and blank lines at the end")
            }
            Self::Tokens => ("tokens", "The words agree"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}
