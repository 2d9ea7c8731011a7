//! Holds the manual to the commands, flags, verdicts and JSON fields that the judge has.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{SUM, Workspace, repository};

fn reference() -> String {
    fs::read_to_string(repository().join("docs/commands.md")).unwrap()
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let all = docs.chain(["README.md", "CONTRIBUTING.md"].map(|name| repository().join(name)));
    let pages = all.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each command, with its `--help`.
fn commands() -> Vec<(String, String)> {
    let workspace = Workspace::empty();
    let overview = workspace.judge(&["--help"]).stdout;
    let list = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names =
        list.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let all: Vec<_> =
        names.map(|name| (name.to_owned(), workspace.judge(&[name, "--help"]).stdout)).collect();
    assert!(all.len() >= 11, "{overview}");
    all
}

fn long_flags(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words.filter(|word| word.starts_with("--") && !word.ends_with('-')).collect()
}

#[test]
fn the_reference_has_every_command_and_flag_and_no_other() {
    let (reference, commands) = (reference(), commands());
    for (name, _) in &commands {
        assert!(reference.contains(&format!("| `judge {name}")), "{name}");
    }
    let real = commands.iter().flat_map(|(_, help)| long_flags(help)).chain(["--version"]);
    assert_eq!(long_flags(&reference), real.collect());
}

#[test]
fn every_commands_help_has_an_example() {
    for (name, help) in commands() {
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("judge {name}")), "{help}");
    }
}

#[test]
fn the_reference_has_every_verdict() {
    let source = include_str!("../judge/src/model/verdict.rs");
    let is_code = |word: &&str| word.bytes().all(|byte| byte.is_ascii_uppercase());
    let codes: Vec<&str> = source.split('"').skip(1).step_by(2).filter(is_code).collect();
    assert!(codes.len() >= 11);
    for code in codes {
        assert!(reference().contains(&format!("`{code}`")), "{code}");
    }
}

#[test]
fn the_reference_has_every_json_field() {
    let mut values = vec![Workspace::sum("rs", SUM).json(&["run"]).document()];
    while let Some(value) = values.pop() {
        match value {
            Value::Array(items) => values.extend(items),
            Value::Object(fields) => {
                for (name, value) in fields {
                    assert!(reference().contains(&format!("\"{name}\":")), "{name}");
                    values.push(value);
                }
            }
            _ => {}
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'), "")
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = fs::read_to_string(&path).unwrap_or_default();
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            if !path.exists() || !(wanted.is_empty() || headings.any(|line| anchor(line) == wanted))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    for (page, _) in pages().iter().filter(|(page, _)| !page.ends_with("README.md")) {
        let link = format!("({})", page.strip_prefix(repository()).unwrap().display());
        assert!(readme.contains(&link), "{link}");
    }
}

#[test]
fn every_module_keeps_to_its_layer_in_the_architecture() {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let mut layers = BTreeMap::new();
    for cells in page.lines().map(|row| row.split('|').collect::<Vec<_>>()) {
        if let Some(Ok(layer)) = cells.get(1).map(|cell| cell.trim().parse::<u8>()) {
            layers.extend(cells[2].split('`').skip(1).step_by(2).map(|module| (module, layer)));
        }
    }
    let root = repository().join("judge/src");
    for file in walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        let Some(top) = file.strip_prefix(&root).unwrap().iter().next() else { continue };
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        if module == "main" || file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let paths = text.split("crate::").skip(1).map(|rest| match rest.strip_prefix('{') {
            Some(group) => group.split('}').next().unwrap(),
            None => rest.split(|c: char| !c.is_alphanumeric()).next().unwrap(),
        });
        for used in paths.flat_map(|names| names.split([',', ' ', ':'])) {
            let is_below = |&layer: &u8| layer < layers[module] || layer == 0;
            let is_allowed = used == module || layers.get(used).is_none_or(is_below);
            assert!(is_allowed, "{} uses `{used}`", file.display());
        }
    }
}

#[test]
fn only_the_reports_and_the_command_line_print() {
    let root = repository().join("judge/src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let mut printing = BTreeSet::new();
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")) {
        // A child is given the judge's streams by their descriptors, and a template is only text.
        let text = fs::read_to_string(&file).unwrap().replace("().as_fd()", "");
        let text = text.replace("\"io::stdout()\"", "");
        let calls = ["println!", "print!", "::stdout()", "::stderr()", "dbg!"];
        if calls.iter().any(|call| text.contains(call)) {
            printing.insert(file.strip_prefix(&root).unwrap().iter().next().unwrap().to_owned());
        }
    }
    assert_eq!(printing, ["cli".into(), "report".into()].into());
}
