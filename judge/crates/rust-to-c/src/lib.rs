//! Turns a Rust solution into one ANSI C file, for a site that has no Rust.
//!
//! rustc makes one object file of the solution and `std` (with `runtime/`). That is cut
//! into pieces (`elf`, `panics`), of which those in use are laid out as an image (`link`, `imports`).
//! The image becomes C in one of two forms (`plain`, `packed`, with `templates/`).

mod c_text;
mod elf;
mod imports;
mod link;
mod packed;
mod panics;
mod piece;
mod plain;
mod runtime;

use std::fmt::{self, Display};

use base::error::{Error, Result};
use link::Image;
pub use runtime::{ENTRY, RUNTIME};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimised {
    ForSpeed,
    ForSize,
}

impl Optimised {
    /// As rustc's `-C` takes it.
    pub fn option(self) -> &'static str {
        match self {
            Self::ForSpeed => "opt-level=3",
            Self::ForSize => "opt-level=s",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Plain,
    Packed,
}

/// A C file, which displays as how it was made.
#[derive(Clone, Debug)]
pub struct CFile {
    pub text: String,
    form: Form,
    optimised: Optimised,
    carries_source: bool,
}

/// The first of these that has at most `budget` bytes, or else the smallest: plain and fast, plain
/// and small, packed and fast, packed and small. `rust` is one file, and `compile` makes its object file.
pub fn translate(
    rust: &str,
    budget: usize,
    compile: impl Fn(Optimised) -> Result<Vec<u8>>,
) -> Result<CFile> {
    let fits = |file: &CFile| file.text.len() <= budget;
    let (mut too_large, mut packed) = (Vec::new(), Vec::new());
    for optimised in [Optimised::ForSpeed, Optimised::ForSize] {
        let image = build(&compile(optimised)?, optimised)?;
        let plain = CFile::new(&image, Form::Plain, optimised);
        if fits(&plain) {
            return Ok(plain.with_source(rust, budget));
        }
        too_large.push(plain);
        packed.push(CFile::new(&image, Form::Packed, optimised));
    }
    let smallest = || packed.iter().chain(&too_large).min_by_key(|other| other.text.len());
    let best = packed.iter().find(|packed| fits(packed)).or_else(smallest);
    Ok(best.expect("four were made").clone().with_source(rust, budget))
}

fn build(object: &[u8], optimised: Optimised) -> Result<Image> {
    let pieces =
        elf::read(object).map_err(|cause| Error::new(format!("cannot turn it into C: {cause}")))?;
    link::link(&pieces, optimised == Optimised::ForSize)
}

impl CFile {
    fn new(image: &Image, form: Form, optimised: Optimised) -> Self {
        let body = match form {
            Form::Plain => plain::emit(image),
            Form::Packed => packed::emit(image),
        };
        Self { text: c_text::HEADING.to_owned() + &body, form, optimised, carries_source: false }
    }

    /// Puts the source after the heading, if there is room.
    fn with_source(mut self, rust: &str, budget: usize) -> Self {
        let comment = c_text::comment(rust);
        self.carries_source = self.text.len() + comment.len() <= budget;
        if self.carries_source {
            self.text.insert_str(c_text::HEADING.len(), &comment);
        }
        self
    }
}

impl Display for CFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = match self.form {
            Form::Plain => "plain",
            Form::Packed => "packed",
        };
        let source = if self.carries_source { "with" } else { "with no room for" };
        write!(f, "{form}, at {}, {source} the Rust source", self.optimised.option())
    }
}
