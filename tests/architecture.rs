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
            && !["/tests.rs", "_tests.rs"].iter().any(|end| path.to_str().unwrap().ends_with(end))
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
fn only_the_runner_calls_a_system_api() {
    assert_eq!(
        crates_that_say(&[
            "os::unix",
            "os::fd",
            "os::windows",
            "windows_sys",
            "libc::",
            "rustix::",
            "\"/dev/"
        ]),
        ["runner"]
    );
}

#[test]
fn only_the_reports_and_the_command_line_print() {
    let mut printing = BTreeSet::new();
    for (name, folder) in crates() {
        for (path, code) in sources(&folder) {
            // A child is given the judge's streams by their descriptors, and a template is only
            // text.
            let code = code
                .replace("().as_fd()", "")
                .replace("().as_handle()", "")
                .replace("\"io::stdout()\"", "");
            let calls = ["println!", "print!", "::stdout()", "::stderr()", "dbg!"];
            if calls.iter().any(|call| code.contains(call)) {
                let is_cli = path.starts_with(repository().join("judge/src/cli"));
                printing.insert(if is_cli { "cli".to_owned() } else { name.clone() });
            }
        }
    }
    assert_eq!(Vec::from_iter(printing), ["cli", "report"]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for (name, folder) in crates() {
        let mut imports = imports_in(&folder);
        assert!(imports.values().any(|used| !used.is_empty()), "{name} seems to import nothing");
        // A module that imports nothing that is left can be in no circle.
        while let Some(leaf) = imports
            .iter()
            .find(|(_, used)| used.iter().all(|module| !imports.contains_key(module)))
            .map(|(module, _)| module.clone())
        {
            imports.remove(&leaf);
        }
        assert!(imports.is_empty(), "a circle in {name} is among these: {imports:?}");
    }
}

/// The modules that each module of a crate uses. A module counts as using those that it declares.
fn imports_in(folder: &Path) -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let mut modules = BTreeMap::new();
    for (path, code) in sources(folder) {
        let path = path.strip_prefix(folder.join("src")).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_str().unwrap().to_owned());
        let module = parts.filter(|part| !["lib", "main", "mod"].contains(&part.as_str()));
        modules.insert(Vec::from_iter(module), code);
    }
    let mut imports = BTreeMap::new();
    for (module, code) in &modules {
        let children =
            modules.keys().filter(|other| other.split_last().is_some_and(|it| it.1 == module));
        let mut used = BTreeSet::from_iter(children.cloned());
        for path in paths_in(code) {
            let mut target = module.clone();
            for part in path {
                match part {
                    "crate" => target.clear(),
                    "super" => _ = target.pop(),
                    _ => target.push(part.to_owned()),
                }
            }
            while !modules.contains_key(&target) {
                target.pop();
            }
            used.insert(target);
        }
        used.remove(module);
        imports.insert(module.clone(), used);
    }
    imports
}

/// Each path in `code` that starts with `crate::` or `super::`, with any braces expanded.
fn paths_in(code: &str) -> Vec<Vec<&str>> {
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    // A path in a string is text for a generated file, and `super::super::` is one path.
    let is_in_string =
        |before: &str| before.rsplit('\n').next().unwrap().matches('"').count() % 2 == 1;
    let starts =
        starts.filter(|(at, _)| !is_in_string(&code[..*at]) && !code[..*at].ends_with(':'));
    starts.flat_map(|(at, _)| expand(&mut &code[at..])).collect()
}

/// Reads one path, or one group of them in braces, from the start of `code`.
fn expand<'a>(code: &mut &'a str) -> Vec<Vec<&'a str>> {
    if let Some(group) = code.strip_prefix('{') {
        *code = group.trim_start();
        let mut paths = Vec::new();
        while !code.starts_with('}') {
            paths.extend(expand(code));
            *code = code[code.find([',', '}']).unwrap()..].trim_start_matches(',').trim_start();
        }
        *code = &code[1..];
        return paths;
    }
    let length = code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(code.len());
    let (name, rest) = code.split_at(length);
    let Some(rest) = rest.strip_prefix("::") else {
        *code = rest;
        return vec![vec![name]];
    };
    *code = rest;
    expand(code).into_iter().map(|tail| [vec![name], tail].concat()).collect()
}

#[test]
fn every_crate_uses_only_those_of_earlier_rows_in_the_architecture() {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let mut rows = BTreeMap::new();
    for cells in page.lines().map(|line| Vec::from_iter(line.split('|').map(str::trim))) {
        if let Some(Ok(row)) = cells.get(1).map(|cell| cell.parse::<u8>()) {
            rows.insert(cells[2].split('`').nth(1).unwrap(), row);
        }
    }
    assert_eq!(Vec::from_iter(rows.keys().copied()), Vec::from_iter(crates().keys()));
    for (name, folder) in crates() {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        let manifest: toml::Table = toml::from_str(&manifest).unwrap();
        for used in manifest["dependencies"].as_table().unwrap().keys() {
            let is_earlier = rows.get(used.as_str()).is_none_or(|row| *row < rows[name.as_str()]);
            assert!(is_earlier, "{name} uses {used}");
        }
    }
}
