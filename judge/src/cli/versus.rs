//! `judge versus`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use engine::Engine;
use model::{Partition, Seconds, Status, VersusEnding, VersusResult};
use report::{CommandPrefix, Console, Html, LiveConsole, VersusReport, flag_words};

use super::flags::{BuildFlags, Format, JobsFlag};
use super::interrupt;
use super::judging_flags::RuleFlags;
use super::precompile::PrecompileAtEnd;
use super::workspace::open_workspace;
use crate::versus::{self, Contender, MAX_CONTENDERS, MAX_RUNS, VersusOptions};

const DEFAULT_SIZE: u32 = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, its folder, or a source file
    #[arg(required_unless_present = "merge")]
    target: Option<String>,

    /// Two or more source files; FILE@REV is that file at a git revision
    #[arg(value_name = "CONTENDER", required_unless_present = "merge")]
    contenders: Vec<String>,

    /// Play exactly this many rounds [default: until the evidence decides, at most 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: Option<u64>,

    /// The first round's seed; it counts up from there
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Stop after this long [default: 60s, or none with --runs]
    #[arg(long, value_name = "TIME")]
    time: Option<Seconds>,

    /// The SIZE to give the generator
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SIZE)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    size: u32,

    /// Play on the cases whose names match, and not on seeds; may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,

    /// Play only the Kth of N parts of the rounds, and print it as JSON
    #[arg(long, value_name = "K/N", requires = "runs", conflicts_with = "time")]
    partition: Option<Partition>,

    /// Join the parts that --partition printed, and run nothing
    #[arg(long, value_name = "FILE.json", num_args = 1..)]
    #[arg(conflicts_with_all = ["target", "runs", "seed", "time", "size", "only", "partition"])]
    #[arg(conflicts_with_all = ["cases", "find_cases", "site", "time_limit", "memory_limit"])]
    #[arg(conflicts_with_all = ["compare", "tolerance", "debug", "no_sandbox"])]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    build: BuildFlags,

    /// How to print the result [default: text, or json with --partition]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Also write the result as a web page, which plots the differences
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub fn versus(arguments: &Arguments, prefix: &CommandPrefix) -> Result<u8> {
    if let Some(path) = &arguments.report {
        Html::prepare(path)?;
    }
    match &arguments.target {
        Some(target) => compare(target, arguments, prefix),
        None => {
            arguments.publish(&versus::merge(&arguments.merge)?, prefix)?;
            Ok(Status::AsExpected as u8)
        }
    }
}

fn compare(name: &str, arguments: &Arguments, prefix: &CommandPrefix) -> Result<u8> {
    let count = arguments.contenders.len();
    if !(2..=MAX_CONTENDERS).contains(&count) {
        let error = format!("a comparison takes 2 to {MAX_CONTENDERS} contenders, and got {count}");
        return Err(Error::new(error).help("the problem comes first: `judge versus TARGET A B`"));
    }
    let (finder, cache) = open_workspace()?;
    let target = arguments.rules.cases.applied_to(finder).find_one(Path::new(name))?;
    let request = layouts::load(&target, &arguments.rules.overrides(arguments.only.clone())?)?;
    let load = |name: &String| Contender::load(name, &target, &request.problem, &cache);
    let contenders = arguments.contenders.iter().map(load).collect::<Result<Vec<_>>>()?;
    let options = VersusOptions {
        seed: arguments.seed,
        size: arguments.size,
        runs: arguments.runs,
        time: arguments.time.map(|time| time.0),
        partition: arguments.partition,
        wants_cases: request.is_partial || !arguments.rules.cases.words().is_empty(),
        arguments: arguments.words(&request.problem.target, &contenders),
    };

    let engine = Engine::new(&cache, arguments.jobs.applied_to(arguments.build.options()));
    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    interrupt::catch(Arc::clone(&engine.stop))?;
    let mut console = LiveConsole::Building(Console::bare());
    let outcome = versus::run(&engine, &request, &contenders, &options, &mut console);
    drop(console);
    let (result, failed) = match outcome {
        Err(_) if engine.is_stopped() => return Ok(interrupt::STATUS),
        outcome => outcome?,
    };
    if failed.is_none() || result.rounds > 0 {
        arguments.publish(&result, prefix)?;
    }
    if let Some(failed) = failed {
        return Err(VersusReport { result: &result, prefix }.explain(failed.error, &failed.round));
    }
    let was_interrupted = result.ending == VersusEnding::Interrupted;
    Ok(if was_interrupted { interrupt::STATUS } else { Status::AsExpected as u8 })
}

impl Arguments {
    fn publish(&self, result: &VersusResult, prefix: &CommandPrefix) -> Result<()> {
        let report = VersusReport { result, prefix };
        let usual = if self.partition.is_some() { Format::Json } else { Format::Text };
        match self.format.unwrap_or(usual) {
            Format::Text => report::print(&report.text())?,
            Format::Json => report.print_json()?,
        }
        self.report.as_ref().map_or(Ok(()), |path| report.write_html(path))
    }

    /// The arguments that a replay of any round starts with.
    fn words(&self, target: &str, contenders: &[Contender]) -> Vec<String> {
        let mut words = vec!["versus".to_owned(), target.to_owned()];
        for name in contenders.iter().map(|contender| &contender.lasting_name) {
            words.push(if name.starts_with('-') { format!("./{name}") } else { name.clone() });
        }
        let size = (self.size != DEFAULT_SIZE).then(|| self.size.to_string());
        [words, flag_words([("--size", size)]), self.rules.words(), self.build.words()].concat()
    }
}
