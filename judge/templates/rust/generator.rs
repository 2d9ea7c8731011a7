//! `generator SEED SIZE` prints one input, from tiny at size 1 to large at size 100. As an example,
//! it prints `n`, and then `n` numbers.

fn generate(random: &mut Random, size: i64) {
    let n = random.between(1, size);
    let numbers: Vec<String> = (0..n).map(|_| random.between(-size, size).to_string()).collect();
    println!("{n}\n{}", numbers.join(" "));
}

fn main() {
    let argument = |index| std::env::args().nth(index).expect("usage: generator SEED SIZE");
    generate(&mut Random(argument(1).parse().unwrap()), argument(2).parse().unwrap());
}

/// SplitMix64: the same numbers for the same seed, on every machine.
struct Random(u64);

impl Random {
    /// Both ends are included.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((bits ^ (bits >> 31)) % (high - low + 1) as u64) as i64
    }
}
