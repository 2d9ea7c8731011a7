//! Chooses the seed and the size that the generator gets in each run of a search.

use model::GeneratorArgs;

use super::options::StressOptions;

/// Sizes rise from 1 to the largest over this many runs, and then start from 1 again.
const CYCLE_RUNS: u64 = 128;

/// A run's position in its cycle is counted in this many parts of a step.
const PARTS_PER_STEP: u64 = 1 << 8;

/// Sizes grow with the cube of the position in the cycle, so that nearly half of the runs stay in
/// the lowest tenth: most faults show there, and the runs are cheap.
pub fn args_for(options: &StressOptions, run: u64, max_size: u32) -> GeneratorArgs {
    let seed = options.seed.wrapping_add(run);
    let cycle = options.runs.map_or(CYCLE_RUNS, |runs| runs.min(CYCLE_RUNS));
    let step = run % cycle;
    let size = if step == 0 {
        1
    } else if step == cycle - 1 {
        max_size
    } else {
        // Without this hash of the seed, each cycle would skip the same large sizes.
        let jitter = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        let position = u128::from(step * PARTS_PER_STEP + jitter);
        let last_position = u128::from((cycle - 1) * PARTS_PER_STEP);
        1 + (u128::from(max_size) * position.pow(3) / last_position.pow(3)) as u32
    };
    GeneratorArgs { seed, size }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn sizes(runs: u64, max_size: u32) -> Vec<u32> {
        let options = StressOptions {
            generator: None,
            against: None,
            seed: u64::MAX - 5,
            runs: Some(runs),
            time: None,
            max_size,
            shrink_unvalidated: false,
        };
        (0..runs).map(|run| args_for(&options, run, max_size).size).collect()
    }

    #[test]
    fn even_a_short_search_goes_from_size_one_to_the_largest() {
        for (runs, max_size) in [(2, 100), (10, 1), (50, 7), (128, 100), (100, u32::MAX)] {
            let sizes = sizes(runs, max_size);
            assert!(sizes.is_sorted(), "{sizes:?}");
            assert_eq!((sizes[0], sizes[sizes.len() - 1]), (1, max_size));
        }
    }

    #[test]
    fn a_long_search_tries_every_size() {
        assert_eq!(BTreeSet::from_iter(sizes(3000, 100)), BTreeSet::from_iter(1..=100));
    }
}
