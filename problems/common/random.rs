//! What every generator needs: its `SEED SIZE` arguments, and random numbers that follow from them.

#![allow(dead_code)] // Each generator uses its own part.

use std::ops::RangeInclusive;

/// Reads `SEED SIZE` from the command line, or ends the program with a usage line.
pub fn seed_and_size() -> (Random, usize) {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [seed, size] = &arguments[..] {
        if let (Ok(seed), Ok(size @ 1..=100)) = (seed.parse(), size.parse()) {
            return (Random::new(seed), size);
        }
    }
    eprintln!("usage: generator SEED SIZE, with SIZE from 1 (tiny) to 100 (large)");
    std::process::exit(2)
}

/// SplitMix64: the same numbers for the same seed, on every platform.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// True once in `odds` calls, on average.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
