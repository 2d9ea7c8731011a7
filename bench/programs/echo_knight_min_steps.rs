//! Reads the input of Steps by Knight and prints as many lines, of about the same length, with the
//! solution's own reader and writer, but computes no distance.

#[allow(dead_code, clippy::manual_div_ceil)] // The solution keeps to Rust 1.70.
#[path = "../../solutions/knight_min_steps.rs"]
mod solution;

use solution::{Error, Query, Reader, Writer};
use std::io;

fn main() -> Result<(), Error> {
    let mut reader = Reader::new(io::stdin().lock())?;
    let mut writer = Writer::new(io::stdout().lock());
    for _ in 0..reader.count()? {
        let Query { knight, target, .. } = reader.query()?;
        writer.answer(Some((knight.0 + knight.1 + target.0 + target.1) / 8))?;
    }
    reader.finish()?;
    Ok(writer.flush()?)
}
