//! Reads The Hybrid Knight's input and prints as many lines, with the solution's own reader and
//! writer, but computes no distance.

#[allow(dead_code)]
#[path = "../../solutions/uva_10477.rs"]
mod solution;

use solution::{Error, Reader, Set, Writer};
use std::io;

fn main() -> Result<(), Error> {
    let mut reader = Reader::new(io::stdin().lock())?;
    let mut writer = Writer::new(io::stdout().lock());
    while let Some(Set { number, side, queries }) = reader.set()? {
        writer.heading(number)?;
        for _ in 0..queries {
            let (start, end) = reader.query(side * side)?;
            writer.answer((start ^ end) as u8 % 8)?;
        }
    }
    Ok(writer.flush()?)
}
