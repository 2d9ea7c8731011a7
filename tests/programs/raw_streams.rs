//! The standard streams as `File`s, which opens nothing, and the clock.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::os::fd::FromRawFd;
use std::time::{Duration, Instant};

fn main() -> std::io::Result<()> {
    let start = Instant::now();
    // SAFETY: nothing else uses the two descriptors.
    let (mut input, output) = unsafe { (File::from_raw_fd(0), File::from_raw_fd(1)) };
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    bytes.reverse();
    let mut output = BufWriter::new(output);
    output.write_all(&bytes)?;
    std::thread::sleep(Duration::from_millis(20));
    writeln!(output, "{}", (19..1_000_000).contains(&start.elapsed().as_millis()))
}
