fn main() {
    let numbers = my_scan::numbers();
    println!("{}", algo::add(numbers[0], numbers[1]));
}
