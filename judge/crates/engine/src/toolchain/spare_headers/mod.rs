//! Supplies `<bits/stdc++.h>`, which most C++ solutions include and only GCC's library has.

use base::error::Result;

use super::placeholders::{Placeholders, uses};
use super::source_files::write_new;

/// Calls `build`, with the headers in place meanwhile if `command` names their folder.
pub fn during<T>(
    command: &[String],
    placeholders: &Placeholders,
    build: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if !uses(command, "{spare_headers}") {
        return build();
    }
    let folder = placeholders.spare_headers();
    write_new(&folder.join("bits/stdc++.h"), include_bytes!("stdc++.h"))?;
    let result = build();
    _ = runner::remove_tree(&folder);
    result
}
