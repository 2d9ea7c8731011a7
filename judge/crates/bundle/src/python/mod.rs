//! Reads a Python source in its own `encoding`, and checks its `imports`.

mod encoding;
mod imports;

use std::path::Path;

use base::error::Result;
pub use imports::namesakes_of_standard_modules;

use crate::files::Files;

pub fn bundle(path: &Path, files: &mut Files) -> Result<String> {
    let text = match encoding::as_utf8(path, &files.bytes(path)?)? {
        Some(text) => text,
        None => files.text(path)?,
    };
    imports::reject_local(path, &text)?;
    Ok(text)
}
