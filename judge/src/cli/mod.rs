//! Arguments in, exit status out.

mod add;
mod completions;
mod doctor;
mod exec;
mod flags;
mod interrupt;
mod listen;
mod new;
mod paste;
mod run;
mod stress;
mod submit;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use base::error::{Context, Result};
use base::paths;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use engine::toolchain::Cache;
use layouts::Finder;
use model::{Bytes, Status};
use report::{Caller, print};

/// A workbench for online-judge problems. With no command, it is `judge run`.
#[derive(Parser)]
#[command(name = "judge", version)]
struct Arguments {
    /// Act as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    folder: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Judge solutions on their cases
    #[command(
        after_help = "Examples:\n  judge run\n  judge run klotski --only 'large/*' -v\n  judge run a.cpp --cases tests --time-limit 1s"
    )]
    Run(run::Arguments),
    /// Check that every input is valid, and that each alternative gets its declared verdict
    #[command(after_help = "Example:\n  judge verify uva-10477")]
    Verify(run::Arguments),
    /// Build a solution and run it once, on your own streams and with no time limit
    #[command(after_help = "Example:\n  judge exec knights-tour --input board.txt")]
    Exec(exec::Arguments),
    /// Write the file to paste into a site, once it has passed as that site would judge it
    #[command(
        after_help = "Examples:\n  judge submit tis-no-spoon --copy\n  judge submit a.cpp --site codeforces -o -\n  judge submit --all"
    )]
    Submit(submit::Arguments),
    /// Look for an input on which a solution fails, shrink it, and save it as a case
    #[command(
        after_help = "Examples:\n  judge stress uva-10477 --time 10s\n  judge stress a.cpp --generator gen.py --against slow.py"
    )]
    Stress(stress::Arguments),
    /// Start a problem from templates, or add helpers to one
    #[command(
        after_help = "Examples:\n  judge new two-sum\n  judge new round-9/a --language cpp --site codeforces\n  judge new two-sum --with generator,brute"
    )]
    New(new::Arguments),
    /// Add a case to a problem, or all those in a folder or a zip
    #[command(
        after_help = "Examples:\n  judge add two-sum\n  judge add two-sum --input big.txt --solve\n  judge add two-sum --from tests.zip"
    )]
    Add(add::Arguments),
    /// Receive problems and contests from the Competitive Companion browser extension
    #[command(after_help = "Example:\n  judge listen")]
    Listen(listen::Arguments),
    /// List the toolchains and protections that were found, and how to get the rest
    #[command(after_help = "Example:\n  judge doctor")]
    Doctor,
    /// Empty the cache of builds and kept outputs
    #[command(after_help = "Example:\n  judge clean")]
    Clean,
    /// Print a script that completes commands, flags and problems' names
    #[command(after_help = "Example:\n  source <(judge completions bash)")]
    Completions { shell: clap_complete::Shell },
}

pub fn main(arguments: Vec<OsString>) -> ExitCode {
    if let Some(status) = runner::serve_if_asked(&arguments) {
        return status;
    }
    if completions::answer_if_asked(&arguments) {
        return ExitCode::SUCCESS;
    }
    ExitCode::from(dispatch(parse(arguments)).unwrap_or_else(|error| {
        // Whoever closed the pipe has read all that they wanted.
        if !error.is_closed_pipe {
            report::print_error(&error);
        }
        Status::Trouble as u8
    }))
}

/// Takes `judge -v` as `judge run -v`. A bare name is only given a tip, since it may be a command
/// that was misspelt.
fn parse(mut words: Vec<OsString>) -> Arguments {
    let mut error = match Arguments::try_parse_from(&words) {
        Ok(arguments) => return arguments,
        Err(error) => error,
    };
    let names_command =
        words.iter().skip(1).any(|w| Arguments::command().find_subcommand(w).is_some());
    if error.kind() == ErrorKind::UnknownArgument && !names_command {
        words.insert(1, "run".into());
        return Arguments::parse_from(words);
    }
    if let Some(word) = error.get(ContextKind::InvalidSubcommand) {
        let tip = format!("to judge a problem or a file of that name: 'judge run {word}'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error.exit()
}

fn dispatch(Arguments { folder, command }: Arguments) -> Result<u8> {
    if let Some(folder) = &folder {
        let entered = std::env::set_current_dir(folder);
        entered.doing(&format!("enter {}", folder.display()))?;
    }
    std::env::current_dir().doing("find the current folder")?;
    runner::allow_many_files();
    let caller = caller(folder);
    let status = match command.unwrap_or_else(|| Command::Run(run::Arguments::default())) {
        Command::Run(arguments) => run::run(&arguments, false, caller)?,
        Command::Verify(arguments) => run::run(&arguments, true, caller)?,
        Command::Exec(arguments) => return exec::exec(&arguments),
        Command::Submit(arguments) => submit::submit(&arguments, caller)?,
        Command::Stress(arguments) => return stress::stress(&arguments, caller),
        Command::New(arguments) => new::new(&arguments, caller)?,
        Command::Add(arguments) => add::add(&arguments)?,
        Command::Listen(arguments) => listen::listen(&arguments, caller)?,
        Command::Doctor => doctor::doctor()?,
        Command::Clean => clean()?,
        Command::Completions { shell } => {
            completions::print_script(shell).map(|()| Status::AsExpected)?
        }
    };
    Ok(status as u8)
}

fn caller(folder: Option<PathBuf>) -> Caller {
    let through_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge");
    let program = if through_cargo { "cargo run -p judge --" } else { "judge" };
    let folder = folder.into_iter().flat_map(|folder| ["-C".into(), folder.display().to_string()]);
    Caller(program.split(' ').map(str::to_owned).chain(folder).collect())
}

fn clean() -> Result<Status> {
    // Settings play no part, so a broken `judge.toml` does not stand in the way.
    let cache = Cache::open(Bytes(0))?;
    let freed = cache.clean()?;
    print(&format!("Freed {freed} in {}\n", paths::shown(cache.root())))?;
    Ok(Status::AsExpected)
}

/// The workspace that the user is in, and the cache at the size that it sets.
fn open_workspace() -> Result<(Finder, Cache)> {
    let finder = Finder::new()?;
    let cache = Cache::open(finder.home.cache_size)?;
    Ok((finder, cache))
}
