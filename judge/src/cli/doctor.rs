//! `judge doctor`.

use base::error::Result;
use base::escape;
use base::paths::{self, display_path};
use engine::toolchain;
use model::Status;
use report::print;
use report::style::{FAINT, GOOD, STRONG, WARNING, paint};
use runner::Protections;

use super::workspace::open_workspace;

/// A missing toolchain is no fault, since few people need all of them.
pub fn doctor() -> Result<Status> {
    let (finder, cache) = open_workspace()?;
    print(&heading("Languages"))?;
    for language in finder.workspace.languages() {
        let name = escape::line(language.name.as_bytes());
        print(&match toolchain::version_of(language, &cache) {
            Ok(version) => found_row(&name, &version),
            Err(error) => missing_row(&name, &error.message, &error.help.unwrap_or_default()),
        })?;
    }

    let found = Protections::detect();
    let mut text = format!("\n{}", heading("Protections"));
    for (is_found, name, effect, need) in [
        (
            found.files,
            "files",
            "Landlock confines reading and writing",
            "Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list",
        ),
        (
            found.system_calls,
            "network",
            "seccomp denies sockets",
            "Linux with seccomp filters, on x86-64, ARM64 or RISC-V",
        ),
        (
            found.signals,
            "signals",
            "Landlock shields other processes",
            "Linux 6.12 or later, with Landlock",
        ),
        (found.orphans, "orphans", "every descendant of a program is ended", "Linux or Windows"),
    ] {
        text += &if is_found {
            found_row(name, effect)
        } else {
            missing_row(name, effect, &format!("this needs {need}"))
        };
    }
    text += &format!("\n{}", heading("Places"));
    text += &format!(
        "  workspace  {}\n",
        escape::line(&paths::bytes_with_slashes(&finder.workspace.root))
    );
    let size = format!("({} of {})", cache.used(), finder.workspace.cache_size);
    text += &format!("  cache      {} {}\n", display_path(cache.root()), paint(FAINT, size));
    print(&text).map(|()| Status::AsExpected)
}

fn heading(text: &str) -> String {
    format!("{}\n", paint(STRONG, text))
}

fn found_row(name: &str, text: &str) -> String {
    format!("  {} {name:10} {text}\n", paint(GOOD, "found  "))
}

fn missing_row(name: &str, text: &str, help: &str) -> String {
    format!("  {} {name:10} {text}\n  {:18} {help}\n", paint(WARNING, "missing"), "")
}
