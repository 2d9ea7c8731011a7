//! `judge run` and `judge verify`.

use std::path::PathBuf;
use std::sync::Arc;

use base::error::{Error, Result};
use engine::{Engine, Options, schedule};
use layouts::{Finder, Overrides, TargetResult};
use model::{Loaded, MatchedBy, Notice, ProblemResult, Reporter, Request, Status};
use report::{CommandPrefix, Console, Html, Json, ReportKind, Text, Verbosity};
use unicode_width::UnicodeWidthStr;

use super::flags::{BuildFlags, Format, JobsFlag};
use super::judging_flags::JudgingFlags;
use super::precompile::PrecompileAtEnd;
use super::workspace::open_workspace;
use crate::watch::{Origin, Watch};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A problem's name, a folder or a source file [default: the problem you are in, else all]
    #[arg(value_name = "TARGET")]
    targets: Vec<PathBuf>,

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

    #[command(flatten)]
    judging: JudgingFlags,

    #[command(flatten)]
    build: BuildFlags,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write the results as a web page, with diffs and pictures
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, kind: ReportKind, prefix: CommandPrefix) -> Result<Status> {
    let overrides = arguments.judging.overrides(arguments.only.clone())?;
    let (finder, cache) = open_workspace()?;
    let finder = arguments.judging.rules.cases.applied_to(finder);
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
                find: &|| {
                    find(
                        &arguments.judging.rules.cases.applied_to(super::workspace::finder()?),
                        &arguments.targets,
                        &overrides,
                    )
                },
                load: &load,
                workspace: finder.workspace.root.clone(),
                case_folder: overrides.cases.clone(),
            },
            work: Arc::new(|engine, requests, reporter| schedule::run(engine, requests, reporter)),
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
    for notice in cases_found(&requests, arguments.verbose) {
        console.notice(notice)?;
    }
    let has_checker = requests.iter().flatten().any(|it| it.problem.helpers.checker.is_some());
    if has_checker && overrides.settings.compare.is_set() {
        console.notice(Notice::ComparisonUnused)?;
    }
    let results = schedule::run(&engine, requests, &mut console)?;
    let passed_over = finder.sources_without_cases();
    if !passed_over.is_empty() {
        console.notice(Notice::SourcesWithoutCases(passed_over))?;
    }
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

/// Says which cases `--find-cases` took. For a whole folder, that would bury the results.
fn cases_found(requests: &[Loaded], verbose: bool) -> Vec<Notice> {
    const MAX_LISTED: usize = 3;
    let searches = Vec::from_iter(requests.iter().flatten().flat_map(|it| &it.case_search));
    if verbose || searches.len() <= MAX_LISTED {
        return searches.into_iter().cloned().map(Notice::CasesFound).collect();
    }
    let by_name = searches.iter().filter(|it| matches!(it.matched_by, MatchedBy::Name)).count();
    vec![Notice::CasesFoundForMany { by_name, by_number: searches.len() - by_name }]
}

impl Arguments {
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
        let mut rerun = self.judging.rerun(self.build, prefix);
        rerun.names_solution |= kind == ReportKind::Verify;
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
}
