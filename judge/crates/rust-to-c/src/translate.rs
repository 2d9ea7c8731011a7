//! Chooses the best translation that fits within a size limit.

use base::error::{Error, Result};

use crate::c_file::{CFile, Form};
use crate::image::Image;
use crate::optimised::Optimised;
use crate::{boxed_errors, elf, link};

#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// The source, as one file.
    pub rust: &'a str,
    /// Whether it is linked with crates whose code is not in that file.
    pub has_crates: bool,
}

/// Translates a program to C. `compile` must return the program's object file.
///
/// The candidates are, in order: plain and fast, plain and small, packed and fast, packed and
/// small. The result is the first that has at most `budget` bytes, or the smallest if none does.
pub fn translate(
    Program { rust, has_crates }: Program<'_>,
    budget: usize,
    compile: impl Fn(Optimised) -> Result<Vec<u8>>,
) -> Result<CFile> {
    let fits = |file: &CFile| file.text.len() <= budget;
    let may_use_debug = has_crates || boxed_errors::may_use_debug(rust);
    let mut too_large = Vec::new();
    let mut packed = Vec::new();
    for optimised in [Optimised::ForSpeed, Optimised::ForSize] {
        let image = link_object(&compile(optimised)?, optimised, may_use_debug)?;
        let plain = CFile::new(&image, Form::Plain, optimised);
        if fits(&plain) {
            return Ok(plain.with_source(rust, budget));
        }
        too_large.push(plain);
        packed.push(CFile::new(&image, Form::Packed, optimised));
    }
    let smallest = || packed.iter().chain(&too_large).min_by_key(|file| file.text.len());
    let best = packed.iter().find(|file| fits(file)).or_else(smallest);
    Ok(best.expect("there are four candidates").clone().with_source(rust, budget))
}

fn link_object(object: &[u8], optimised: Optimised, may_use_debug: bool) -> Result<Image> {
    let pieces = elf::read(object, may_use_debug)
        .map_err(|cause| Error::new(format!("cannot turn it into C: {cause}")))?;
    link::link(&pieces, optimised)
}
