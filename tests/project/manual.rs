//! Checks the manual against the commands, flags, verdicts and JSON fields that the judge has.

use std::collections::BTreeSet;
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

/// Returns each command's name and its `--help`.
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
    let source = include_str!("../../judge/crates/model/src/verdict.rs");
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
fn every_commands_help_opens_with_its_own_summary() {
    let overview = Workspace::empty().judge(&["--help"]).stdout;
    for (name, help) in commands() {
        let listed = overview.lines().find(|line| line.trim_start().starts_with(&name)).unwrap();
        assert!(listed.ends_with(help.lines().next().unwrap()), "{help}");
    }
}
