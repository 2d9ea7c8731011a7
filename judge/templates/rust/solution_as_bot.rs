use std::io;

fn main() {
    for line in io::stdin().lines() {
        let coins: Vec<u32> =
            line.unwrap().split_whitespace().map(|coin| coin.parse().unwrap()).collect();
        // The referee sees a reply only once it is flushed, which `println!` does.
        println!("{}", if coins.first() >= coins.last() { "LEFT" } else { "RIGHT" });
    }
}
