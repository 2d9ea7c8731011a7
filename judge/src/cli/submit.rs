//! `judge submit`.

use std::path::PathBuf;

use base::error::{Error, Result};
use base::paths;
use engine::Engine;
use layouts::Overrides;
use model::Status;
use report::{CommandPrefix, ReportStream, Rerun, SubmitConsole, flag_words};

use super::flags::BuildFlags;
use super::precompile::PrecompileAtEnd;
use super::workspace::open_workspace;
use crate::submit::{Clipboard, Destination, Submitter};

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
}

pub fn submit(arguments: &Arguments, prefix: CommandPrefix) -> Result<Status> {
    let (finder, cache) = open_workspace()?;
    let targets = if arguments.all {
        finder.all_problems()?.into_iter().map(Ok).collect()
    } else {
        finder.find_each(&arguments.targets)
    };
    let count = targets.len();
    if let (Some(site), Some(target)) = (&arguments.site, targets.iter().flatten().next()) {
        target.workspace.site(site)?;
    }
    let solution = arguments.solution.as_deref().map(paths::absolute);
    for (flag, is_given) in [("--copy", arguments.copy), ("--solution", solution.is_some())] {
        if is_given && count > 1 {
            return Err(Error::new(format!("{flag} is for one problem, and there are {count}")));
        }
    }
    let destination = match &arguments.output {
        Some(output) => Some(Destination::named(output, count)?),
        None if arguments.copy => None,
        None => Some(Destination::Workspace),
    };
    let flags = flag_words([("--site", arguments.site.clone())]);
    let rerun = Rerun { prefix, flags, names_solution: solution.is_some() };
    let stream = match destination {
        Some(Destination::StandardOutput) => ReportStream::StandardError,
        _ => ReportStream::StandardOutput,
    };
    let engine = Engine::new(&cache, BuildFlags::default().options());
    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    let mut console = SubmitConsole::new(rerun, stream);
    let mut submitter = Submitter {
        engine: &engine,
        overrides: Overrides { site: arguments.site.clone(), solution, ..Overrides::default() },
        destination,
        clipboard: if arguments.copy { Some(Clipboard::find()?) } else { None },
        force: arguments.force,
        written: Vec::new(),
    };

    let mut worst = Status::AsExpected;
    for target in targets {
        let status = target.map_err(|failure| failure.error).and_then(|target| {
            if count > 1 {
                console.heading(&target.name())?;
            }
            submitter.submit(&target, &mut console)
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
    Ok(worst)
}
