//! The tests share a temporary [`Workspace`], and the [`Outcome`] of a command that ran in it.

// Not every platform's tests use every part.
#![allow(dead_code)]
#![cfg_attr(not(target_os = "linux"), allow(unused_imports, unused_macros))]

#[cfg(target_os = "linux")]
mod browser;
pub mod bundles;
pub mod companion;
mod echo;
mod outcome;
pub mod package;
mod registry;
#[cfg(target_os = "linux")]
pub mod scripted;
mod session;
mod snapshot;
mod stress;
#[cfg(target_os = "linux")]
mod terminal;
mod workspace;

use std::io::Write;
use std::path::Path;

#[cfg(target_os = "linux")]
pub use browser::Browser;
pub use echo::{ECHO, printing};
pub use outcome::Outcome;
pub use session::Session;
pub(crate) use snapshot::assert_reports;
#[cfg(target_os = "linux")]
pub use terminal::terminal;
pub use workspace::Workspace;

/// This program adds the numbers on standard input.
pub const SUM: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
"#;

/// This program adds the numbers on the first line, and does not wait for the end of the input.
pub const PYTHON_SUM: &str = "# Adds.\nprint(sum(map(int, input().split())))\n";

/// These lines of `judge.toml` add a language that needs no compiler, and nothing on the `PATH`.
pub const SHELL: &str = "[languages.sh]\nextensions = ['sh']\nrun = ['/bin/sh', '{source}']\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Returns whether `program` is installed, and calls [`skip`] if it is not.
pub fn has(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    let found = std::env::split_paths(&path).any(|folder| folder.join(&file).is_file());
    found || skip(&format!("`{program}` is not installed"))
}

/// Prints that the test is skipped, and returns false. In CI it panics, since no test may skip
/// there.
pub fn skip(reason: &str) -> bool {
    assert!(std::env::var_os("CI").is_none(), "nothing may be skipped in CI, but {reason}");
    // The test harness would capture and hide an `eprintln!`.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    _ = writeln!(std::io::stderr(), "skipped {test}: {reason}");
    false
}
