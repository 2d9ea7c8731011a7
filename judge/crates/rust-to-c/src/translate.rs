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
/// small, packed and smallest. The result is the first that has at most `budget` bytes, or the
/// shortest if none does.
pub fn translate(
    Program { rust, has_crates }: Program<'_>,
    budget: usize,
    compile: impl Fn(Optimised) -> Result<Vec<u8>>,
) -> Result<CFile> {
    let fits = |file: &CFile| file.text.len() <= budget;
    let may_use_debug = has_crates || boxed_errors::may_use_debug(rust);
    let image = |optimised| link_object(&compile(optimised)?, optimised, may_use_debug);
    let mut candidates = Vec::new();
    for optimised in [Optimised::ForSpeed, Optimised::ForSize] {
        let image = image(optimised)?;
        let plain = CFile::new(&image, Form::Plain, optimised);
        if fits(&plain) {
            return Ok(plain.with_source(rust, budget));
        }
        candidates.extend([plain, CFile::new(&image, Form::Packed, optimised)]);
    }
    // The smallest code may call a function that is not allowed, which is no fault of the program.
    if !candidates.iter().any(fits)
        && let Ok(image) = image(Optimised::ForLeastSize)
    {
        candidates.push(CFile::new(&image, Form::Packed, Optimised::ForLeastSize));
    }
    let smallest = || candidates.iter().min_by_key(|file| file.text.len());
    let best = candidates.iter().find(|file| fits(file)).or_else(smallest);
    Ok(best.expect("there are candidates").clone().with_source(rust, budget))
}

fn link_object(object: &[u8], optimised: Optimised, may_use_debug: bool) -> Result<Image> {
    let pieces = elf::read(object, may_use_debug)
        .map_err(|cause| Error::new(format!("cannot turn it into C: {cause}")))?;
    link::link(&pieces, optimised)
}
