//! The command line: parses the arguments, runs a command, and gives its exit status.

mod add;
mod arguments;
mod build;
mod clean;
mod completions;
mod debug;
mod doctor;
mod exec;
mod flags;
mod interrupt;
mod judging_flags;
mod listen;
mod new;
mod paste;
mod precompile;
mod run;
mod shrink;
mod solution;
mod stress;
mod submit;
mod versus;
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use base::error::{Context, Result};
use model::Status;
use report::{CommandPrefix, ReportKind};

use self::arguments::{Arguments, Command, parse};

pub fn main(arguments: Vec<OsString>) -> ExitCode {
    if let Some(status) = runner::serve_if_runner(&arguments) {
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
        Status::Error as u8
    }))
}

fn dispatch(Arguments { folder, command }: Arguments) -> Result<u8> {
    if let Some(folder) = &folder {
        let entered = std::env::set_current_dir(folder);
        entered.doing(&format!("enter {}", folder.display()))?;
    }
    std::env::current_dir().doing("find the current folder")?;
    runner::raise_open_file_limit();
    let prefix = prefix(folder);
    let status = match command.unwrap_or_else(|| Command::Run(run::Arguments::default())) {
        Command::Run(arguments) => run::run(&arguments, ReportKind::Run, prefix)?,
        Command::Verify(arguments) => run::run(&arguments, ReportKind::Verify, prefix)?,
        Command::Exec(arguments) => return exec::exec(&arguments),
        Command::Build(arguments) => build::build(&arguments)?,
        Command::Debug(arguments) => return debug::debug(&arguments),
        Command::Submit(arguments) => submit::submit(&arguments, prefix)?,
        Command::Stress(arguments) => return stress::stress(&arguments, prefix),
        Command::Shrink(arguments) => return shrink::shrink(&arguments, prefix),
        Command::Versus(arguments) => return versus::versus(&arguments, &prefix),
        Command::New(arguments) => new::new(&arguments, prefix)?,
        Command::Add(arguments) => add::add(&arguments)?,
        Command::Listen(arguments) => listen::listen(&arguments, prefix)?,
        Command::Doctor => doctor::doctor()?,
        Command::Clean => clean::clean()?,
        Command::Completions { shell } => {
            completions::print_script(shell).map(|()| Status::AsExpected)?
        }
    };
    Ok(status as u8)
}

fn prefix(folder: Option<PathBuf>) -> CommandPrefix {
    let through_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge");
    let program = if through_cargo { "cargo run -p judge --" } else { "judge" };
    let folder = folder.into_iter().flat_map(|folder| ["-C".into(), folder.display().to_string()]);
    CommandPrefix(program.split(' ').map(str::to_owned).chain(folder).collect())
}
