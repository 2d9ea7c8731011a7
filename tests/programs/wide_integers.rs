//! `u128` and `i128`, whose division and conversions are calls to the compiler's library.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut product: u128 = 1;
    for word in text.split_whitespace() {
        let number: i128 = word.parse().unwrap();
        let divisor = number.unsigned_abs() + 2;
        product = product.wrapping_mul(divisor << 20 | 1);
        let signed = product as i128;
        println!("{} {:x}", product / divisor, product % (divisor << 64));
        println!("{} {:?}", signed % (number | 1), signed.checked_mul(number));
        println!("{}", (product as f64 / 3.0) as u128);
    }
}
