//! Turns a compiled Rust solution into one ANSI C file, for a site that has no Rust. It runs no
//! program.
//!
//! An x86-64 ELF object file goes in, and C text that holds its machine code comes out. The caller
//! of [`translate()`] makes the object file with rustc, from the solution followed by an [`Entry`],
//! and with the crate in [`RUNTIME`] in place of `std`. [`rewrite_map`] has the solution call the
//! runtime's code for floats.
//!
//! 1. `elf` cuts the object file into `piece`s, and `panics` and `boxed_errors` remove dead code.
//! 2. `link` keeps the reachable pieces and checks their `imports`, and `layout` makes an `image`.
//! 3. `c_file` writes the image as C, in the `plain` form or the `packed` one, using `templates/`.

mod boxed_errors;
mod c_file;
mod c_text;
mod elf;
mod image;
mod imports;
mod layout;
mod link;
mod optimised;
mod packed;
mod panics;
mod piece;
mod plain;
mod replacements;
mod runtime;
mod translate;
mod x86;

pub use c_file::CFile;
pub use elf::exports_main;
pub use optimised::Optimised;
pub use replacements::rewrite_map;
pub use runtime::{Entry, RUNTIME};
pub use translate::{Program, translate};
