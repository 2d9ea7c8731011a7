//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::Result;
use base::paths;
use engine::Engine;
use layouts::{Overrides, Target, sources};
use model::{Counterexample, Problem, Seconds, Source, Status, StressOutcome};
use report::{CommandPrefix, Console, LiveConsole, Rerun, flag_words, print};

use super::flags::{BuildFlags, JobsFlag};
use super::interrupt;
use super::precompile::PrecompileAtEnd;
use super::workspace::open_workspace;
use crate::stress::{self, StressOptions};

/// Seeds that are picked at random stay below this, and so fit a generator's `int`.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;
const DEFAULT_MAX_SIZE: u32 = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, its folder, or a source file
    target: PathBuf,

    /// Test this file in place of the problem's solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Take the right answers from this program, in place of the problem's brute
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,

    /// Take the inputs from this program, which is given SEED and SIZE
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,

    /// The first run's seed; the same seed gives the same result [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,

    /// Search for this long, and shrink for as long again [default: 30s]
    #[arg(long, value_name = "TIME")]
    time: Option<Seconds>,

    /// The largest SIZE to give the generator
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_SIZE)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    max_size: u32,

    /// Edit a failing input even with no validator to say that it is still allowed
    #[arg(long)]
    shrink_unvalidated: bool,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    build: BuildFlags,
}

pub fn stress(arguments: &Arguments, prefix: CommandPrefix) -> Result<u8> {
    let (finder, cache) = open_workspace()?;
    let target = finder.find_one(&arguments.target)?;
    let solution = arguments.solution.as_deref().map(paths::absolute);
    let request = layouts::load(&target, &Overrides { solution, ..Overrides::default() })?;
    let problem = &request.problem;
    let plan = StressOptions {
        generator: load_helper(&target, arguments.generator.as_deref())?,
        against: load_helper(&target, arguments.against.as_deref())?,
        seed: arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % RANDOM_SEED_LIMIT),
        runs: arguments.runs,
        time: arguments.time.map(|time| time.0),
        max_size: arguments.max_size,
        shrink_unvalidated: arguments.shrink_unvalidated,
    };

    let engine = Engine::new(&cache, arguments.jobs.applied_to(arguments.build.options()));
    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    interrupt::catch(Arc::clone(&engine.stop))?;
    let mut console = LiveConsole::Building(Console::bare());
    let result = stress::run(&engine, &request, &plan, &mut console)?;
    drop(console);

    let flags = arguments.build.words();
    let rerun = Rerun { prefix, flags, names_solution: arguments.solution.is_some() };
    let repeat = rerun.prefix.command(&arguments.words(&problem.target, plan.seed));
    print(&report::stress_report(&result, &rerun, &repeat))?;
    Ok(match result.outcome {
        StressOutcome::NothingFound => Status::AsExpected as u8,
        StressOutcome::Interrupted => interrupt::STATUS,
        StressOutcome::DoesNotCompile(_) => Status::Unexpected as u8,
        StressOutcome::Found(found) => status_of_saving(problem, *found)?,
    })
}

pub fn load_helper(target: &Target, path: Option<&Path>) -> Result<Option<Source>> {
    path.map(|path| sources::load_source(&target.workspace, &paths::absolute(path), None))
        .transpose()
}

/// A problem that has no place for cases gets a notice, and any other failure to save is an error.
pub fn status_of_saving(problem: &Problem, found: Counterexample) -> Result<u8> {
    match found.saved {
        Err(why) if problem.case_folder.is_err() => {
            report::print_notice(&format!("the input is not saved: {}", why.message));
        }
        saved => _ = saved?,
    }
    Ok(Status::Unexpected as u8)
}

impl Arguments {
    /// The arguments that give the same result again.
    fn words(&self, target: &str, seed: u64) -> Vec<String> {
        let file = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let mut words = vec!["stress".to_owned(), target.to_owned()];
        words.extend(flag_words([
            ("--solution", file(&self.solution)),
            ("--against", file(&self.against)),
            ("--generator", file(&self.generator)),
            ("--seed", Some(seed.to_string())),
            ("--runs", self.runs.map(|runs| runs.to_string())),
            ("--time", self.time.map(|time| format!("{}s", time.0.as_secs_f64()))),
            ("--max-size", (self.max_size != DEFAULT_MAX_SIZE).then(|| self.max_size.to_string())),
        ]));
        if self.shrink_unvalidated {
            words.push("--shrink-unvalidated".into());
        }
        words.extend(self.build.words());
        words
    }
}
