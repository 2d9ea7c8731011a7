//! A workbench for online-judge problems: its command line, and the workflows that the commands
//! run. `docs/architecture.md` describes the crates that they are built on.

mod cli;
mod scaffold;
mod scratch_file;
mod stress;
mod submit;
mod versus;
mod watch;
mod zip_file;
mod zipped_package;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os().collect())
}
