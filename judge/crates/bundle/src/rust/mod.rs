//! Bundles Rust: the solution with its modules, and after it the libraries that it uses.
//!
//! 1. `flatten` makes one text of each crate, `configure` resolves its features, and `libraries`
//!    finds the crates that are used.
//! 2. `outline` lists their modules and `items`, and `resolve` follows their `paths`.
//! 3. `reachability` decides which modules are needed, with the help of `effects`.
//! 4. `link` joins the crates, once `relocate` and `macros` have adapted them with a `rewriter`.
//! 5. `prune` removes the `parts` of those modules that the `usage` of names does not call for.
//!    `own_types` tells what an `impl` is for, and `expansion` what a macro writes for its
//!    `arguments`.

mod arguments;
mod configure;
mod effects;
mod expansion;
mod flatten;
mod items;
mod libraries;
mod link;
mod macros;
mod outline;
mod own_types;
mod parts;
mod paths;
mod prune;
mod reachability;
mod relocate;
mod resolve;
mod rewriter;
#[cfg(test)]
mod tests;
mod usage;

use base::error::{Error, Result};
use flatten::OnError;
pub use libraries::Crate;
use model::{KeptLibrary, Source};
pub use reachability::Keep;

use crate::files::Files;
use crate::syntax::language::Syntax;
use crate::syntax::rust::LexError;

/// The part of a bundle that follows the solution.
#[derive(Clone, Debug)]
pub struct Libraries {
    /// The byte at which they begin.
    pub start: usize,
    /// How many of the bundle's files are theirs.
    pub files: usize,
    pub kept: Vec<KeptLibrary>,
}

pub fn bundle(
    source: &Source,
    keep: Keep,
    files: &mut Files,
) -> Result<(String, Option<Libraries>)> {
    let mut crates = libraries::load(source, files, OnError::Fail)?;
    if crates.len() == 1 {
        return Ok((crates.remove(0).text, None));
    }
    let linked = link::link(&libraries::outline(&crates)?, keep);
    let (text, kept) =
        prune::prune(&linked, keep).map_err(|_| Error::at(&source.path, LexError::REASON))?;
    let files = crates[1..].iter().map(|library| library.files).sum();
    Ok((text, Some(Libraries { start: linked.libraries_start, files, kept })))
}

/// Returns a Rust source's own crate, and then the libraries that it uses. The list is empty if the
/// source's language has no crates. Errors in the code are left for the compiler to report.
pub fn crates(source: &Source) -> Result<Vec<Crate>> {
    if !libraries::may_use_crates(&source.language) || Syntax::of(&source.language) != Syntax::Rust
    {
        return Ok(Vec::new());
    }
    libraries::load(source, &mut Files::new(Syntax::Rust), OnError::Ignore)
}
