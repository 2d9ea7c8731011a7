//! The flags that decide a case's verdict, which several commands share.

use std::path::PathBuf;

use base::error::{Error, Result};
use base::paths;
use clap::ValueEnum;
use layouts::Overrides;
use layouts::config::{CompareKeys, LimitKeys, Settings};
use model::{Bytes, Mode, Seconds, Tolerance};
use report::{CommandPrefix, Rerun, flag_words};

use super::flags::{BuildFlags, CaseFlags, CompareFlag};

#[derive(clap::Args, Clone, Default)]
pub struct JudgingFlags {
    /// Judge this file in place of the problem's solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    #[command(flatten)]
    pub rules: RuleFlags,
}

// These flags say how any solution is judged.
#[derive(clap::Args, Clone, Default)]
pub struct RuleFlags {
    #[command(flatten)]
    pub cases: CaseFlags,

    /// Build, feed and compare as this site does [default: the problem's own]
    #[arg(long)]
    site: Option<String>,

    /// CPU time for each case, such as 2s or 1500ms
    #[arg(long, value_name = "TIME")]
    time_limit: Option<Seconds>,

    /// Peak memory for each case, such as 256MiB
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<Bytes>,

    /// How the output is held against the answer
    #[arg(long, value_name = "MODE")]
    compare: Option<CompareFlag>,

    /// Accept numbers within this absolute or relative error; implies tokens
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<Tolerance>,
}

impl JudgingFlags {
    pub fn overrides(&self, only: Vec<String>) -> Result<Overrides> {
        let solution = self.solution.as_deref().map(paths::absolute);
        Ok(Overrides { solution, ..self.rules.overrides(only)? })
    }

    /// The same flags, for a case that has been saved among the problem's own.
    pub fn with_own_cases(&self) -> Self {
        let rules = RuleFlags { cases: CaseFlags::default(), ..self.rules.clone() };
        Self { rules, solution: self.solution.clone() }
    }

    /// How to run a case again with the same verdict.
    pub fn rerun(&self, build: BuildFlags, prefix: CommandPrefix) -> Rerun {
        let flags = [self.rules.words(), build.words()].concat();
        Rerun { prefix, flags, names_solution: self.solution.is_some() }
    }
}

impl RuleFlags {
    pub fn overrides(&self, only: Vec<String>) -> Result<Overrides> {
        let compare = CompareKeys {
            mode: self.compare.map(Mode::from),
            tolerance: self.tolerance,
            ..CompareKeys::default()
        };
        if compare.is_contradictory() {
            let error = Error::new("--tolerance works only when tokens are compared");
            return Err(error.help("leave out --compare"));
        }
        let limits =
            LimitKeys { time: self.time_limit, memory: self.memory_limit, ..LimitKeys::default() };
        Ok(Overrides {
            settings: Settings { limits, compare },
            site: self.site.clone(),
            solution: None,
            cases: self.cases.replacement(),
            only,
        })
    }

    /// The flags that are set, as they are typed.
    pub fn words(&self) -> Vec<String> {
        let exactly = |Bytes(size)| match size % (1 << 20) {
            0 => format!("{}MiB", size >> 20),
            _ => format!("{size}B"),
        };
        let mut words = flag_words([("--site", self.site.clone())]);
        words.extend(self.cases.words());
        words.extend(flag_words([
            ("--time-limit", self.time_limit.map(|time| format!("{}s", time.0.as_secs_f64()))),
            ("--memory-limit", self.memory_limit.map(exactly)),
            (
                "--compare",
                self.compare.and_then(|mode| Some(mode.to_possible_value()?.get_name().into())),
            ),
            ("--tolerance", self.tolerance.map(|tolerance| format!("{:e}", tolerance.absolute))),
        ]));
        words
    }
}
