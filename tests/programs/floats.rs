//! Parsing and printing floats, at every power of ten, and the C library's mathematics.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    for word in text.split_whitespace() {
        let x = word.parse::<f64>().unwrap() / 7.0;
        println!("{x} {:.3} {:e} {}", x.abs().sqrt(), x.powi(3), x as f32);
        println!("{:.9} {:.9} {:.9}", x.sin(), x.atan2(2.0), (x.abs() + 1.0).ln().powf(1.5));
        println!("{} {} {} {}", x.floor(), x.round(), x % 1.5, x.max(2.0));
    }
    for exponent in -345..310 {
        let number: f64 = format!("1.2345678901234567e{exponent}").parse().unwrap();
        println!("{:x}", number.to_bits());
    }
}
