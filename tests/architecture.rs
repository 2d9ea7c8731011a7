//! Holds the judge's source to the rules of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

/// Each crate's name, and its folder.
fn crates() -> BTreeMap<String, PathBuf> {
    let parts = fs::read_dir(repository().join("judge/crates")).unwrap();
    let folders = parts.map(|entry| entry.unwrap().path()).chain([repository().join("judge")]);
    folders.map(|folder| (folder.file_name().unwrap().to_str().unwrap().into(), folder)).collect()
}

/// Each source file of a crate, and its code without comments and unit tests.
fn sources(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut sources = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder.join("src")) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs")
            && !path.to_str().unwrap().ends_with("tests.rs")
        {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            sources.insert(path, lines.collect::<Vec<_>>().join("\n"));
        }
    }
    sources
}

/// The names of the crates whose code holds one of `words`.
fn crates_that_say(words: &[&str]) -> Vec<String> {
    let says = |code: &String| words.iter().any(|word| code.contains(word));
    let found = crates().into_iter().filter(|(_, folder)| sources(folder).values().any(says));
    found.map(|(name, _)| name).collect()
}

#[test]
fn only_the_runner_calls_a_unix_api() {
    assert_eq!(
        crates_that_say(&["os::unix", "os::fd", "libc::", "rustix::", "\"/dev/"]),
        ["runner"]
    );
}

#[test]
fn only_the_reports_and_the_command_line_print() {
    let mut printing = BTreeSet::new();
    for (name, folder) in crates() {
        for (path, code) in sources(&folder) {
            // A child is given the judge's streams by their descriptors, and a template is only text.
            let code = code.replace("().as_fd()", "").replace("\"io::stdout()\"", "");
            let calls = ["println!", "print!", "::stdout()", "::stderr()", "dbg!"];
            if calls.iter().any(|call| code.contains(call)) {
                let is_cli = path.starts_with(repository().join("judge/src/cli"));
                printing.insert(if is_cli { "cli".to_owned() } else { name.clone() });
            }
        }
    }
    assert_eq!(Vec::from_iter(printing), ["cli", "report"]);
}
