//! The input format, shared by the validator and the brute.

use crate::input::Input;

const MAX_SETS: usize = 20;

pub struct Set {
    pub side: usize,
    /// The first and the last square of each route, counted from 1.
    pub queries: Vec<[usize; 2]>,
}

/// Reads sets up to a line that starts with 0, or up to the end of the input.
pub fn read(input: &mut Input) -> Result<Vec<Set>, String> {
    let mut sets = Vec::new();
    while let Some(header) = input.next_line() {
        let (side, count) = match header[..] {
            ["0"] => return Ok(sets),
            ["0", count] => return input.number(count, "S", 0..=usize::MAX).map(|_| sets),
            [side, count] => (side, count),
            _ => return Err(input.fault("a set starts with `N S`")),
        };
        if sets.len() == MAX_SETS {
            return Err(input.fault(format!("more than {MAX_SETS} sets")));
        }
        let side = input.number(side, "N", 4..=20)?;
        let queries = (0..input.number(count, "S", 0..=usize::MAX)?)
            .map(|_| input.numbers([("B", 1..=side * side), ("E", 1..=side * side)]))
            .collect::<Result<_, _>>()?;
        sets.push(Set { side, queries });
    }
    if sets.is_empty() {
        return Err("the input is empty".into());
    }
    Ok(sets)
}
