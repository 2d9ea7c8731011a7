//! `judge submit`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use base::error::{Error, Result};
use base::paths;
use engine::{Engine, programs};
use layouts::Overrides;
use layouts::config::Workspace;
use model::{Event, Loaded, Notice, ProblemResult, Reporter, Status};
use report::{CommandPrefix, ReportStream, Rerun, SubmitConsole, flag_words};

use super::flags::{BuildFlags, CaseFlags};
use super::precompile::PrecompileAtEnd;
use super::workspace::open_workspace;
use crate::submit::{Clipboard, Delivery, Destination, Submitter};
use crate::watch::{Origin, Watch};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, a folder or a source file
    #[arg(value_name = "TARGET", required_unless_present = "all")]
    targets: Vec<PathBuf>,

    /// Take every problem in the workspace
    #[arg(long, conflicts_with = "targets")]
    all: bool,

    /// Submit this file in place of the problem's solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    #[command(flatten)]
    cases: CaseFlags,

    /// The site to write it for [default: the problem's own]
    #[arg(long)]
    site: Option<String>,

    /// A file, a folder, or - for standard output [default: submissions/]
    #[arg(short, long, value_name = "FILE|DIR|-")]
    output: Option<PathBuf>,

    /// Put it on the clipboard, and write a file only if -o is given too
    #[arg(long)]
    copy: bool,

    /// Hand it over even if it fails, or no case was checked
    #[arg(long)]
    force: bool,

    /// Hand it over again after each save that passes, until Ctrl-C
    #[arg(long, conflicts_with_all = ["all", "force"])]
    watch: bool,
}

pub fn submit(arguments: &Arguments, prefix: CommandPrefix) -> Result<Status> {
    let (finder, cache) = open_workspace()?;
    let finder = arguments.cases.applied_to(finder);
    let targets = if arguments.all {
        finder.all_problems()?.into_iter().map(Ok).collect()
    } else {
        finder.find_each(&arguments.targets)
    };
    let count = targets.len();
    if let (Some(site), Some(target)) = (&arguments.site, targets.iter().flatten().next()) {
        target.workspace.site(site)?;
    }
    let destination = arguments.destination(count)?;
    let console = || arguments.console(destination.as_ref(), prefix.clone());
    let overrides = Overrides {
        site: arguments.site.clone(),
        solution: arguments.solution.as_deref().map(paths::absolute),
        cases: arguments.cases.replacement(),
        ..Overrides::default()
    };
    let delivery = Delivery {
        solution: overrides.solution.clone(),
        destination: destination.clone(),
        clipboard: if arguments.copy { Some(Clipboard::find()?) } else { None },
        force: arguments.force,
    };
    let options = BuildFlags::default().options();

    if arguments.watch {
        let find = || {
            let finder = arguments.cases.applied_to(super::workspace::finder()?);
            Ok(vec![Ok(finder.find_one(&arguments.targets[0])?)])
        };
        let watch = Watch {
            origin: Origin {
                find: &find,
                load: &|found| layouts::load_found(found, &overrides),
                workspace: finder.workspace.root.clone(),
                case_folder: overrides.cases.clone(),
            },
            work: Arc::new(move |engine, requests, reporter| {
                submit_after_save(engine, &delivery, requests, reporter)
            }),
            reporter: &|_, _| Box::new(console()),
            options,
            cache_size: finder.workspace.cache_size,
        };
        match watch.run()? {}
    }

    let engine = Engine::new(&cache, options);
    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    let mut console = console();
    let mut submitter = Submitter::new(&engine, &delivery);
    let mut worst = Status::AsExpected;
    for target in targets {
        let status = target.map_err(|failure| failure.error).and_then(|target| {
            if count > 1 {
                console.heading(&target.name())?;
            }
            submitter.submit(&target.workspace, &layouts::load(&target, &overrides)?, &mut console)
        });
        worst = worst.max(match status {
            Ok(status) => status,
            Err(error) if error.is_closed_pipe => return Err(error),
            Err(error) => {
                console.error(&error);
                Status::Error
            }
        });
    }
    let passed_over = finder.sources_without_cases();
    if !passed_over.is_empty() {
        console.notice(Notice::SourcesWithoutCases(passed_over))?;
    }
    Ok(worst)
}

/// One round of `--watch`. A fault is printed, and the next save may cure it.
fn submit_after_save(
    engine: &Engine<'_>,
    delivery: &Delivery,
    requests: Vec<Loaded>,
    reporter: &mut dyn Reporter,
) -> Result<Vec<ProblemResult>> {
    for loaded in requests {
        let status = loaded.map_err(|failure| failure.error).and_then(|request| {
            // The generated file stands alone, so only this build shows which files to watch.
            let source = request.own_solution()?;
            _ = programs::build_solution(engine, &request, &source, Vec::new(), reporter);
            let workspace = Workspace::open(&request.problem.workspace)?;
            Submitter::new(engine, delivery).submit(&workspace, &request, reporter)
        });
        match status {
            Err(error) if error.is_closed_pipe => return Err(error),
            Err(error) if !engine.stop.load(Ordering::Relaxed) => report::print_error(&error),
            _ => {}
        }
    }
    reporter.emit(Event::RunFinished(&[]))?;
    Ok(Vec::new())
}

impl Arguments {
    /// Checks the flags against the `count` of problems. With `--copy` alone, no file is written.
    fn destination(&self, count: usize) -> Result<Option<Destination>> {
        let flags = [
            ("--copy", self.copy),
            ("--solution", self.solution.is_some()),
            ("--watch", self.watch),
        ];
        if let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given && count > 1) {
            return Err(Error::new(format!("{flag} is for one problem, and there are {count}")));
        }
        Ok(match &self.output {
            Some(output) => Some(Destination::named(output, count)?),
            None if self.copy => None,
            None => Some(Destination::Workspace),
        })
    }

    fn console(&self, destination: Option<&Destination>, prefix: CommandPrefix) -> SubmitConsole {
        let flags = [flag_words([("--site", self.site.clone())]), self.cases.words()].concat();
        let stream = match destination {
            Some(Destination::StandardOutput) => ReportStream::StandardError,
            _ => ReportStream::StandardOutput,
        };
        SubmitConsole::new(Rerun { prefix, flags, names_solution: self.solution.is_some() }, stream)
    }
}
