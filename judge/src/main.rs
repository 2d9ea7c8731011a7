//! A workbench for online-judge problems. `docs/architecture.md` describes the layers below, each
//! of which uses only those before it.

#[cfg(not(unix))]
compile_error!("judge needs Linux or macOS. On Windows, run it in WSL: `wsl --install`");

mod cli;
mod scaffold;
mod stress;
mod submit;
mod watch;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os().collect())
}
