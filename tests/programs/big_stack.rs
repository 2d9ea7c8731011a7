//! Recursion that needs the stack of a thread, both plain and scoped.

use std::hint::black_box;
use std::thread;

fn depth(left: u64) -> u64 {
    let frame = black_box([left; 8]);
    if left == 0 {
        return 0;
    }
    depth(left - 1) + black_box(frame)[3] % 3
}

fn main() {
    let builder = || thread::Builder::new().name("deep".into()).stack_size(256 << 20);
    let handle: thread::JoinHandle<u64> = builder().spawn(|| depth(300_000)).unwrap();
    let mut total = handle.join().unwrap();
    thread::scope(|scope| {
        builder().spawn_scoped(scope, || total += depth(200_000)).unwrap();
    });
    println!("{total}");
}
