//! Thread-locals: with initial values, of each thread's own, and with destructors that print.

use std::cell::{Cell, RefCell};

struct Log(Vec<u32>);

impl Drop for Log {
    fn drop(&mut self) {
        println!("{:?}", self.0);
    }
}

thread_local! {
    static COUNT: Cell<u32> = const { Cell::new(40) };
    static NAME: Cell<&'static str> = const { Cell::new("unnamed") };
    static LOG: RefCell<Log> = RefCell::new(Log(vec![7]));
}

fn count(name: &'static str) {
    let count = COUNT.with(|count| count.replace(count.get() + 1));
    LOG.with(|log| log.borrow_mut().0.push(count));
    println!("{count} {}", NAME.with(|old| old.replace(name)));
}

fn main() {
    count("first");
    count("second");
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(|| count("inner"));
    thread.unwrap().join().unwrap();
    count("third");
}
