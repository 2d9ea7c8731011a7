//! What the tests share: a workspace of their own, and the outcome of a command in it.

#![allow(dead_code)] // Not every platform's tests use every part.

#[cfg(target_os = "linux")]
pub mod actor;
mod browser;
pub mod bundles;
pub mod companion;
mod outcome;
pub mod package;
mod parrot;
mod session;
mod stressed;
mod workspace;

use std::io::Write;
use std::path::Path;

pub use browser::Browser;
pub use outcome::Outcome;
pub use parrot::{PARROT, printing};
pub use session::Session;
pub use workspace::Workspace;

/// Adds the numbers on standard input.
pub const SUM: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
"#;

/// Adds the numbers on the first line, without waiting for the end of the input.
pub const PYTHON_SUM: &str = "# Adds.\nprint(sum(map(int, input().split())))\n";

/// For `judge.toml`: a language that needs no compiler, and nothing on the `PATH`.
pub const SHELL: &str = "[languages.sh]\nextensions = ['sh']\nrun = ['/bin/sh', '{source}']\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Whether `program` is installed. If not, says that the test is skipped, or fails it in CI.
pub fn has(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    found || skip(&format!("`{program}` is not installed"))
}

/// Says that the test is skipped and returns false; in CI, where nothing skips, it fails.
pub fn skip(reason: &str) -> bool {
    assert!(std::env::var_os("CI").is_none(), "nothing may be skipped in CI, but {reason}");
    // The test harness would swallow `eprintln!`.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    _ = writeln!(std::io::stderr(), "skipped {test}: {reason}");
    false
}
