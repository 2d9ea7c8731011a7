//! Remembers which inputs a search has generated, in a bounded amount of memory.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use model::{GeneratorArgs, InputCount};

/// Counting stops here, which takes 18 MiB.
const MAX_COUNTED: usize = 1_000_000;

/// An example is kept for this many of the largest sizes.
const MAX_EXAMPLES: usize = 128;

/// One run of the generator.
#[derive(Clone, Copy)]
pub struct Example {
    pub args: GeneratorArgs,
    pub hash: u64,
}

impl Example {
    pub fn new(args: GeneratorArgs, input: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(input);
        Self { args, hash: hasher.finish() }
    }
}

#[derive(Default)]
pub struct InputsSeen {
    hashes: HashSet<u64>,
    first_of_size: BTreeMap<u32, Example>,
    varies_at_one_size: bool,
}

impl InputsSeen {
    pub fn add(&mut self, example: Example) {
        if self.hashes.len() < MAX_COUNTED {
            self.hashes.insert(example.hash);
        }
        let first = self.first_of_size.entry(example.args.size).or_insert(example);
        self.varies_at_one_size |= first.hash != example.hash;
        if self.first_of_size.len() > MAX_EXAMPLES {
            self.first_of_size.pop_first();
        }
    }

    pub fn count(&self) -> InputCount {
        let different = self.hashes.len();
        InputCount { different: different as u64, is_lower_bound: different == MAX_COUNTED }
    }

    /// Whether two runs at the same size gave different inputs.
    pub fn varies_at_one_size(&self) -> bool {
        self.varies_at_one_size
    }

    /// Lists one run for each size, the largest first.
    pub fn examples(&self) -> impl Iterator<Item = Example> + Clone {
        self.first_of_size.values().rev().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_without_end_is_remembered_only_up_to_the_bounds() {
        let mut seen = InputsSeen::default();
        for run in 0..MAX_COUNTED as u64 + 5 {
            let size = (run / 1000) as u32;
            seen.add(Example { args: GeneratorArgs { seed: run, size }, hash: run });
        }
        assert_eq!(seen.count(), InputCount { different: 1_000_000, is_lower_bound: true });
        assert_eq!(seen.examples().count(), MAX_EXAMPLES);
    }
}
