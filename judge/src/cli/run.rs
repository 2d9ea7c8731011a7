//! `judge run` and `judge verify`.

use std::path::PathBuf;

use base::error::{Error, Result};
use base::paths;
use clap::ValueEnum;
use engine::schedule::{self, Engine, Loaded, Options};
use layouts::config::{CompareKeys, LimitKeys, Settings};
use layouts::{Finder, Found, Overrides};
use model::{Bytes, Event, Mode, ProblemResult, Reporter, Seconds, Status, Tolerance};
use report::{Caller, Console, Html, Json, Rerun, Text, flag_words, print_notice};
use unicode_width::UnicodeWidthStr;

use super::flags::{BuildFlags, CompareFlag, JobsFlag};
use crate::watch::Watch;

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

pub fn run(arguments: &Arguments, verify: bool, caller: Caller) -> Result<Status> {
    let overrides = arguments.overrides()?;
    let (finder, cache) = super::open_workspace()?;
    let usual = arguments.jobs.over(arguments.build.options());
    let (fail_fast, exhibits) = (arguments.fail_fast, arguments.report.is_some());
    let options = Options { fail_fast, verify, exhibits, ..usual };
    arguments.report.as_deref().map(Html::prepare).transpose()?;
    let warning = arguments.targets.is_empty().then(|| finder.warning()).flatten();
    if arguments.watch {
        warning.iter().for_each(|warning| print_notice(warning));
        let watch = Watch {
            find: &|| find(&Finder::new()?, &arguments.targets, &overrides),
            reporter: &|problems, standing| {
                Box::new(arguments.console(problems, standing, verify, caller.clone()))
            },
            overrides: &overrides,
            options,
            workspace: finder.home.root.clone(),
            cache_size: finder.home.cache_size,
        };
        match watch.run()? {}
    }

    let found = find(&finder, &arguments.targets, &overrides)?;
    let problems: Vec<Loaded> =
        found.iter().map(|found| layouts::load(found, &overrides)).collect();
    let mut console = arguments.console(&problems, Vec::new(), verify, caller);
    if let Some(warning) = warning {
        schedule::tell(&mut console, Event::Notice(&warning))?;
    }
    let has_checker = problems.iter().flatten().any(|problem| problem.checker.is_some());
    if has_checker && (arguments.compare.is_some() || arguments.tolerance.is_some()) {
        let notice = "--compare and --tolerance do nothing for a problem that has a checker";
        schedule::tell(&mut console, Event::Notice(notice))?;
    }

    let results = Engine::new(&cache, options).run(problems, &mut console)?;
    Ok(results.iter().map(ProblemResult::status).max().unwrap_or(Status::Trouble))
}

fn find(finder: &Finder, names: &[PathBuf], overrides: &Overrides) -> Result<Vec<Found>> {
    let targets = match names {
        [] => finder.default_targets(overrides)?.into_iter().map(Ok).collect(),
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
            ignore_case: None,
        };
        if compare.contradict() {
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
        problems: &[Loaded],
        standing: Vec<ProblemResult>,
        verify: bool,
        caller: Caller,
    ) -> Console {
        let names = problems
            .iter()
            .map(|problem| problem.as_ref().map_or_else(|failed| &failed.0, |p| &p.name));
        let name_width = names.map(|name| name.width()).max().unwrap_or(0);
        let rerun = self.rerun(verify, caller);
        let mut results: Vec<Box<dyn Reporter>> = vec![match self.format {
            Format::Json => Box::new(Json),
            Format::Text => Box::new(Text::new(verify, self.verbose, name_width, rerun.clone())),
        }];
        if let Some(path) = &self.report {
            results.push(Box::new(Html::new(path, verify, rerun, standing)));
        }
        Console::new(results, self.verbose)
    }

    /// The flags that a rerun needs in order to get the same verdict.
    fn rerun(&self, verify: bool, caller: Caller) -> Rerun {
        let names_solution = verify || self.solution.is_some();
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
        Rerun { caller, flags, names_solution }
    }
}
