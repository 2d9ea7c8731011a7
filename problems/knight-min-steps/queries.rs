//! The input format, shared by the validator and the brute.

use crate::input::Input;

/// A board and two of its squares, counted from 1.
pub struct Query {
    pub side: usize,
    pub knight: [usize; 2],
    pub target: [usize; 2],
}

pub fn read(input: &mut Input) -> Result<Vec<Query>, String> {
    let [count] = input.numbers([("T", 0..=1_000_000)])?;
    (0..count).map(|_| read_query(input)).collect()
}

fn read_query(input: &mut Input) -> Result<Query, String> {
    let [side] = input.numbers([("N", 1..=1_000_000_000)])?;
    let knight = input.numbers([("kx", 1..=side), ("ky", 1..=side)])?;
    let target = input.numbers([("tx", 1..=side), ("ty", 1..=side)])?;
    Ok(Query { side, knight, target })
}
