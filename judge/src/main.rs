//! A workbench for online-judge problems. `docs/architecture.md` describes the layers below, each
//! of which uses only those before it.

#[cfg(not(unix))]
compile_error!("judge needs Linux or macOS. On Windows, run it in WSL: `wsl --install`");

mod config;
mod error;
mod files;
mod model;
mod paths;
mod text;
mod threads;

mod compare;
mod problem;
mod process;

mod report;
mod toolchain;

mod evaluate;

mod schedule;

mod scaffold;
mod stress;
mod submit;
mod watch;

mod cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os().collect())
}
