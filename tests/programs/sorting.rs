//! Stable and unstable sorts, and a binary search.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words: Vec<&str> = text.split_whitespace().collect();
    words.sort_by_key(|word| word.len());
    println!("{}", words.join(" "));

    let mut numbers: Vec<u32> = (0..10_000_u32).map(|n| n.wrapping_mul(2_654_435_761)).collect();
    numbers.sort_unstable();
    println!("{} {}", numbers[5000], numbers.partition_point(|&n| n < 1 << 30));
}
