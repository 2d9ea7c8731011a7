//! `process::exit`, with a line half written, and statics both zeroed and filled.

#![forbid(unsafe_code)]

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

static SIEVE: Mutex<[bool; 5_000_000]> = Mutex::new([false; 5_000_000]);
static PRIMES: AtomicUsize = AtomicUsize::new(1000);

fn main() {
    let mut sieve = SIEVE.lock().unwrap();
    for number in 2..sieve.len() {
        if !sieve[number] {
            sieve.iter_mut().step_by(number).for_each(|composite| *composite = true);
            if PRIMES.fetch_add(1, Ordering::Relaxed) == 1010 {
                print!("{number}");
                std::process::exit(7);
            }
        }
    }
}
