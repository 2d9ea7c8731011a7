//! Compares the whole reports of `judge new` with their snapshots.

use crate::support::{Workspace, assert_reports};

#[test]
fn each_file_is_listed_as_created_edited_or_kept() {
    let workspace = Workspace::empty();
    assert_reports!(
        workspace,
        "new first --site uva",
        "new second --with generator,validator",
        "new second --with validator,checker --language python",
        "new first",
    );
}
