//! Tests that the manual documents every key that the code reads.

use serde::de::DeserializeOwned;

use super::workspace::WorkspaceFile;
use super::{ProblemFile, file, language};

/// The keys that serde offers when it meets an unknown one in `table`.
fn keys_of<T: DeserializeOwned>(table: &str) -> Vec<String> {
    let error = toml::from_str::<T>(&format!("{table}no_such_key = 1")).err().unwrap();
    let known = file::UnknownWord::parse(error.message()).unwrap().known;
    known.into_iter().map(str::to_owned).collect()
}

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../../docs/{name}.md", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn every_key_is_in_a_table_of_the_manual() {
    let tables = [
        ("settings", keys_of::<ProblemFile>("")),
        ("settings", keys_of::<ProblemFile>("limits.")),
        ("settings", keys_of::<ProblemFile>("compare.")),
        ("settings", keys_of::<ProblemFile>("checker.")),
        ("settings", keys_of::<ProblemFile>("io.")),
        ("settings", keys_of::<ProblemFile>("score.")),
        ("settings", keys_of::<ProblemFile>("game.")),
        ("settings", keys_of::<WorkspaceFile>("")),
        ("languages", keys_of::<WorkspaceFile>("languages.x.")),
        ("sites", keys_of::<WorkspaceFile>("sites.x.")),
    ];
    let mut missing = Vec::new();
    for (name, keys) in tables {
        assert!(!keys.is_empty());
        let page = page(name);
        let first_cells = page.lines().filter_map(|row| row.strip_prefix('|')?.split('|').next());
        let code = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
        let documented: Vec<&str> =
            code.flat_map(|code| code.split(['.', '[', ']', ' '])).collect();
        let absent = keys.into_iter().filter(|key| !documented.contains(&key.as_str()));
        missing.extend(absent.map(|key| format!("{name}.md lacks `{key}`")));
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_placeholder_is_in_the_manual() {
    let page = page("languages");
    for placeholder in language::PLACEHOLDERS {
        assert!(page.contains(&format!("`{{{placeholder}}}`")), "{placeholder}");
    }
}
