//! `judge run` and `judge verify`.

use std::path::PathBuf;

use base::error::{Error, Result};
use base::paths;
use clap::ValueEnum;
use engine::{Engine, Options, schedule};
use layouts::config::{CompareKeys, LimitKeys, Settings};
use layouts::{Finder, Overrides, TargetResult};
use model::{
    Bytes, Loaded, Mode, Notice, ProblemResult, Reporter, Request, Seconds, Status, Tolerance,
};
use report::{CommandPrefix, Console, Html, Json, ReportKind, Rerun, Text, Verbosity, flag_words};
use unicode_width::UnicodeWidthStr;

use super::flags::{BuildFlags, CompareFlag, JobsFlag};
use super::precompile::PrecompileAtEnd;
use super::workspace::open_workspace;
use crate::watch::{Origin, Watch};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A problem's name, a folder or a source file [default: the problem you are in, else all]
    #[arg(value_name = "TARGET")]
    targets: Vec<PathBuf>,

    /// Judge this file in place of the problem's solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Use the cases in this folder in place of the problem's
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// Run only the cases whose names match; may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,

    /// Stop each solution at its first failing case
    #[arg(long)]
    fail_fast: bool,

    #[command(flatten)]
    jobs: JobsFlag,

    /// Show each case, with its time and standard error
    #[arg(short, long)]
    verbose: bool,

    /// Judge again whatever a save affects, until Ctrl-C
    #[arg(long)]
    watch: bool,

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

    #[command(flatten)]
    build: BuildFlags,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write the results as a web page, with diffs and pictures
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub fn run(arguments: &Arguments, kind: ReportKind, prefix: CommandPrefix) -> Result<Status> {
    let overrides = arguments.overrides()?;
    let (finder, cache) = open_workspace()?;
    let options = Options {
        fail_fast: arguments.fail_fast,
        report_artifacts: arguments.report.is_some(),
        ..arguments.jobs.applied_to(arguments.build.options())
    };
    if let Some(path) = &arguments.report {
        Html::prepare(path)?;
    }
    let load = |found: &TargetResult| {
        let loaded = layouts::load_found(found, &overrides);
        match kind {
            ReportKind::Run => loaded,
            ReportKind::Verify => loaded.map(Request::verifying),
        }
    };
    let stray_file = if arguments.targets.is_empty() { finder.stray_file() } else { None };

    if arguments.watch {
        if let Some(file) = stray_file {
            Console::bare().notice(Notice::StrayFile(file))?;
        }
        let watch = Watch {
            origin: Origin {
                find: &|| find(&Finder::new()?, &arguments.targets, &overrides),
                load: &load,
                workspace: finder.workspace.root.clone(),
                case_folder: overrides.cases.clone(),
            },
            reporter: &|requests, earlier| {
                Box::new(arguments.console(requests, earlier, kind, prefix.clone()))
            },
            options,
            cache_size: finder.workspace.cache_size,
        };
        match watch.run()? {}
    }

    let requests: Vec<Loaded> =
        find(&finder, &arguments.targets, &overrides)?.iter().map(load).collect();
    let engine = Engine::new(&cache, options);
    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    let mut console = arguments.console(&requests, Vec::new(), kind, prefix);
    if let Some(file) = stray_file {
        console.notice(Notice::StrayFile(file))?;
    }
    let has_checker = requests.iter().flatten().any(|it| it.problem.helpers.checker.is_some());
    if has_checker && overrides.settings.compare.is_set() {
        console.notice(Notice::ComparisonUnused)?;
    }
    let results = schedule::run(&engine, requests, &mut console)?;
    Ok(results.iter().map(ProblemResult::status).max().unwrap_or(Status::Error))
}

fn find(finder: &Finder, names: &[PathBuf], overrides: &Overrides) -> Result<Vec<TargetResult>> {
    let targets = match names {
        [] => finder.default_targets(overrides.solution.as_deref())?.into_iter().map(Ok).collect(),
        names => finder.find_each(names),
    };
    if targets.len() > 1 && overrides.solution.is_some() {
        let error =
            Error::new(format!("--solution is for one problem, and there are {}", targets.len()));
        return Err(error.help("name the problem, as in `judge run PROBLEM --solution FILE`"));
    }
    Ok(targets)
}

impl Arguments {
    fn overrides(&self) -> Result<Overrides> {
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
            solution: self.solution.as_deref().map(paths::absolute),
            cases: self.cases.as_deref().map(paths::absolute),
            only: self.only.clone(),
        })
    }

    fn console(
        &self,
        requests: &[Loaded],
        earlier: Vec<ProblemResult>,
        kind: ReportKind,
        prefix: CommandPrefix,
    ) -> Console {
        let names = requests.iter().map(|loaded| match loaded {
            Ok(request) => &request.problem.name,
            Err(failure) => &failure.name,
        });
        let name_width = names.map(|name| name.width()).max().unwrap_or(0);
        let rerun = self.rerun(kind, prefix);
        let verbosity = if self.verbose { Verbosity::EveryCase } else { Verbosity::Normal };
        let mut results: Vec<Box<dyn Reporter>> = vec![match self.format {
            Format::Json => Box::new(Json),
            Format::Text => Box::new(Text::new(kind, verbosity, name_width, rerun.clone())),
        }];
        if let Some(path) = &self.report {
            results.push(Box::new(Html::new(path, kind, rerun, earlier)));
        }
        Console::new(results, verbosity)
    }

    /// The flags that a rerun needs in order to get the same verdict.
    fn rerun(&self, kind: ReportKind, prefix: CommandPrefix) -> Rerun {
        let names_solution = kind == ReportKind::Verify || self.solution.is_some();
        let exactly = |Bytes(size)| match size % (1 << 20) {
            0 => format!("{}MiB", size >> 20),
            _ => format!("{size}B"),
        };
        let mut flags = flag_words([
            ("--site", self.site.clone()),
            ("--cases", self.cases.as_ref().map(|cases| cases.display().to_string())),
            ("--time-limit", self.time_limit.map(|time| format!("{}s", time.0.as_secs_f64()))),
            ("--memory-limit", self.memory_limit.map(exactly)),
            (
                "--compare",
                self.compare.and_then(|mode| Some(mode.to_possible_value()?.get_name().into())),
            ),
            ("--tolerance", self.tolerance.map(|tolerance| format!("{:e}", tolerance.absolute))),
        ]);
        flags.extend(self.build.words());
        Rerun { prefix, flags, names_solution }
    }
}
