//! Tests `judge clean`.

use crate::support::Workspace;

#[test]
fn clean_empties_the_cache_and_spares_what_is_not_the_judges() {
    let workspace = Workspace::echo(&[("1", "2")]);
    workspace.judge(&[]).exits(1);
    workspace
        .write(workspace.cache.join("builds/mine/notes"), "mine")
        .write("judge.toml", "broken");
    workspace.judge(&["clean"]).exits(0).prints("Freed").omits("Freed 0 B");
    let left = walkdir::WalkDir::new(&workspace.cache).into_iter().map(Result::unwrap);
    let left = Vec::from_iter(left.filter(|e| e.file_type().is_file()).map(|e| e.into_path()));
    assert_eq!(left, [workspace.cache.join("builds/mine/notes")]);
}
