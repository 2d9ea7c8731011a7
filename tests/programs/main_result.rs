//! A `main` that returns an error, after its output.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    for word in std::io::read_to_string(std::io::stdin())?.split_whitespace() {
        print!("{} ", word.parse::<u8>()?);
    }
    Ok(())
}
