//! `judge shrink`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, RealPath, display_path};
use engine::Engine;
use engine::evaluate::CaseOnDisk;
use model::{Finding, Group, Request, Seconds, Status};
use report::{CommandPrefix, Console, LiveConsole, print};

use super::flags::{BuildFlags, JobsFlag};
use super::interrupt;
use super::judging_flags::JudgingFlags;
use super::precompile::PrecompileAtEnd;
use super::stress::{load_helper, status_of_saving};
use super::workspace::open_workspace;
use crate::stress::{self, StressOptions};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("case").required(true))]
pub struct Arguments {
    /// A problem's name, its folder, or a source file
    target: PathBuf,

    /// The case that fails
    #[arg(long, value_name = "CASE", group = "case")]
    only: Option<String>,

    /// The input that fails; its answer may lie beside it, as NAME.out or NAME.ans
    #[arg(long, value_name = "FILE", group = "case")]
    input: Option<PathBuf>,

    /// Take the right answers from this program, in place of the problem's brute
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,

    /// Edit the input even with no validator to say that it is still allowed
    #[arg(long)]
    shrink_unvalidated: bool,

    /// Search and shrink for this long [default: 30s]
    #[arg(long, value_name = "TIME")]
    time: Option<Seconds>,

    #[command(flatten)]
    judging: JudgingFlags,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    build: BuildFlags,
}

pub fn shrink(arguments: &Arguments, prefix: CommandPrefix) -> Result<u8> {
    let overrides = arguments.judging.overrides(Vec::from_iter(arguments.only.clone()))?;
    let (finder, cache) = open_workspace()?;
    let target = arguments.judging.rules.cases.applied_to(finder).find_one(&arguments.target)?;
    let mut request = layouts::load(&target, &overrides)?;
    let engine = Engine::new(&cache, arguments.jobs.applied_to(arguments.build.options()));
    let case = match &arguments.input {
        Some(input) => case_of_file(&request, &paths::absolute(input))?,
        None => super::solution::single_case(&engine, &request)?,
    };
    request.hidden_paths.extend(case.answer.iter().filter_map(|path| path.real_path().ok()));
    let options = StressOptions {
        against: load_helper(&target, arguments.against.as_deref())?,
        time: arguments.time.map(|time| time.0),
        shrink_unvalidated: arguments.shrink_unvalidated,
        ..StressOptions::default()
    };

    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    interrupt::catch(Arc::clone(&engine.stop))?;
    let mut console = LiveConsole::Building(Console::bare());
    let result = stress::shrink_case(&engine, &request, &case, &options, &mut console)?;
    drop(console);

    let rerun = arguments.judging.with_own_cases().rerun(arguments.build, prefix);
    print(&report::shrink_report(&result, &rerun, overrides.site.as_deref()))?;
    Ok(match result.finding {
        Finding::Passes => Status::AsExpected as u8,
        Finding::Interrupted => interrupt::STATUS,
        Finding::Shrunk(found) => status_of_saving(&request.problem, *found)?,
        Finding::DoesNotCompile(_)
        | Finding::Test { .. }
        | Finding::Abort { .. }
        | Finding::WholeCase { .. } => Status::Unexpected as u8,
    })
}

/// The case that has `input`, or else a new one with the answer that lies beside that file.
fn case_of_file(request: &Request, input: &Path) -> Result<CaseOnDisk> {
    if !input.is_file() {
        return Err(Error::at(input, "no such file to use as the input"));
    }
    let mut cases = request.cases.iter().flat_map(Group::cases);
    let own = cases.find(|case| case.input.path() == Some(input));
    let beside = ["out", "ans"].map(|extension| input.with_extension(extension));
    let answer = match own {
        Some(case) => case.files().and_then(|files| files.answer),
        None => beside.into_iter().find(|answer| answer.is_file() && answer != input),
    };
    let rules = own.map_or(&request.default_rules, |case| &case.rules);
    Ok(CaseOnDisk { name: display_path(input), answer, ..CaseOnDisk::unnamed(input.into(), rules) })
}
