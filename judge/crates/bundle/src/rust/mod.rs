//! Bundles Rust: the solution with its modules, and after it the libraries that it uses.
//!
//! 1. `flatten` makes one text of each crate, `configure` resolves its features, and `libraries`
//!    finds the crates that are used.
//! 2. `outline` lists their modules and `items`, and `resolve` follows their `paths`.
//! 3. `reachability` decides which modules are needed, with the help of `effects`.
//! 4. `link` joins the crates, once `relocate` and `macros` have adapted them with a `rewriter`.

mod configure;
mod effects;
mod flatten;
mod items;
mod libraries;
mod link;
mod macros;
mod outline;
mod paths;
mod reachability;
mod relocate;
mod resolve;
mod rewriter;
#[cfg(test)]
mod tests;

use base::error::Result;
use flatten::OnError;
pub use libraries::Crate;
use model::Source;
pub use reachability::Keep;

use crate::files::Files;
use crate::syntax::language::Syntax;

pub fn bundle(source: &Source, keep: Keep, files: &mut Files) -> Result<String> {
    let mut crates = libraries::load(source, files, OnError::Fail)?;
    if crates.len() == 1 {
        return Ok(crates.remove(0).text);
    }
    Ok(link::link(&libraries::outline(&crates)?, keep))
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
