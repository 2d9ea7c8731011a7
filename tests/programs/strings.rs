//! `String`, Unicode and padding. This comment would break C: */ /* ??/ "é" \
//! and so would the text below.

fn main() {
    let mut all = String::from("Straße */ ??/ ??= \\ \" \t \u{202e}");
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let reversed: String = line.chars().rev().take(12).collect();
        println!("[{reversed:>14}] [{:*^9}] {:?}", line.len(), line.find("15"));
        all += &line.replace(' ', "·");
    }
    println!("{}\n{all:?}", all.to_uppercase());
    print!("no final newline");
}
