//! A workbench for online-judge problems: its command line, and the workflows that the commands
//! run. `docs/architecture.md` describes the crates that they are built on.

#[cfg(not(unix))]
compile_error!("judge needs Linux or macOS. On Windows, run it in WSL: `wsl --install`");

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
