//! `judge submit`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anstyle::Style;

use super::run::BuildFlags;
use crate::error::{Context, Error, Result};
use crate::model::{Event, ProblemResult, Reporter, Status};
use crate::problem::{Finder, Target};
use crate::report::style::{BAD, GOOD, STRONG, paint};
use crate::report::{self, Console, Rerun, Text};
use crate::schedule::Engine;
use crate::submit::{Audience, Clipboard, Destination, Submitter};
use crate::text::escape;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, a folder or a source file
    #[arg(value_name = "TARGET", required_unless_present = "all")]
    targets: Vec<PathBuf>,

    /// Take every problem in the workspace
    #[arg(long, conflicts_with = "targets")]
    all: bool,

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

pub fn submit(arguments: &Arguments, program: Vec<String>) -> Result<Status> {
    let (finder, cache) = super::open_workspace()?;
    let targets = arguments.targets(&finder);
    let count = targets.len();
    if let (Some(site), Some(target)) = (&arguments.site, targets.iter().flatten().next()) {
        target.workspace.site(site)?;
    }
    if arguments.copy && count > 1 {
        return Err(Error::new(format!("--copy is for one problem, and there are {count}")));
    }
    let destination = match &arguments.output {
        Some(output) => Some(Destination::named(output, count)?),
        None => (!arguments.copy).then_some(Destination::Workspace),
    };
    let mut terminal = Terminal {
        console: Console::bare(),
        rerun: Rerun { program, ..Rerun::default() },
        output_is_taken: matches!(destination, Some(Destination::Output)),
        site_is_named: arguments.site.is_some(),
    };
    let (options, stop) = (BuildFlags::default().options(), &AtomicBool::new(false));
    let mut submitter = Submitter {
        engine: &Engine { cache: &cache, options, stop },
        site: arguments.site.clone(),
        destination,
        clipboard: arguments.copy.then(Clipboard::find).transpose()?,
        force: arguments.force,
        written: Vec::new(),
    };

    let mut worst = Status::AsExpected;
    for target in targets {
        let status = target.and_then(|target| {
            if count > 1 {
                terminal.print(&format!("{}\n", paint(STRONG, target.name())))?;
            }
            submitter.submit(&target, &mut terminal)
        });
        worst = worst.max(match status {
            Ok(status) => status,
            Err(error) if error.is_closed_pipe => return Err(error),
            Err(error) => {
                terminal.clear_progress();
                report::print_error(&error);
                Status::Trouble
            }
        });
    }
    Ok(worst)
}

impl Arguments {
    /// Each target once. One that cannot be found stops no other.
    fn targets(&self, finder: &Finder) -> Vec<Result<Target>> {
        let all = self.all.then(|| finder.all_problems());
        let (mut targets, mut seen) = (Vec::new(), HashSet::new());
        for found in self.targets.iter().map(|name| finder.find(name)).chain(all) {
            match found {
                Ok(mut found) => {
                    found.retain(|new| seen.insert((new.path.clone(), new.source.clone())));
                    targets.extend(found.into_iter().map(Ok));
                }
                Err(error) => targets.push(Err(error)),
            }
        }
        targets
    }
}

struct Terminal {
    console: Console,
    rerun: Rerun,
    /// Standard output carries the submission, so all else goes to standard error.
    output_is_taken: bool,
    site_is_named: bool,
}

impl Terminal {
    fn print(&mut self, text: &str) -> Result<()> {
        self.clear_progress();
        match self.output_is_taken {
            true => anstream::stderr().write_all(text.as_bytes()).doing("print"),
            false => super::print(text),
        }
    }

    fn clear_progress(&mut self) {
        self.console = Console::bare();
    }
}

fn labelled(style: Style, label: &str, text: &str) -> String {
    let text = escape::block(text.as_bytes()).replace('\n', &format!("\n{:11}", ""));
    format!("{} {text}\n", paint(style, format!("{label:>10}")))
}

impl Reporter for Terminal {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        self.console.report(event)
    }
}

impl Audience for Terminal {
    fn step(&mut self, verb: &str, text: &str) -> Result<()> {
        self.print(&labelled(GOOD, verb, text))
    }

    fn breach(&mut self, text: &str) -> Result<()> {
        self.print(&labelled(BAD, "Failed", text))
    }

    fn warn(&mut self, warning: &str) {
        self.clear_progress();
        report::print_warning(&escape::block(warning.as_bytes()));
    }

    fn failure(&mut self, result: &ProblemResult) -> Result<()> {
        self.print(&Text::new(false, false, 0, self.rerun.clone()).one_line(result))?;
        let has_rerun = result.solutions.iter().any(|solution| solution.first_failure().is_some());
        if has_rerun && self.site_is_named {
            report::print_notice("the rerun follows `site` in problem.toml, and not --site");
        }
        result.error.iter().for_each(report::print_error);
        Ok(())
    }

    fn file(&mut self, text: &str) -> Result<()> {
        self.clear_progress();
        // Not through `anstream`, which would strip an escape sequence from a string in the source.
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes()).and_then(|()| output.flush()).doing("print")
    }

    fn command(&self, arguments: &[&str]) -> String {
        self.rerun.with_arguments(arguments.iter().map(|&argument| argument.to_owned()))
    }
}
