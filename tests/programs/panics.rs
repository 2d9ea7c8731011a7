//! A panic, after some output.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let squares: Vec<usize> = (0..10).map(|n| n * n).collect();
    for word in text.split_whitespace() {
        println!("{}", squares[word.parse::<usize>().expect("an index")]);
    }
}
