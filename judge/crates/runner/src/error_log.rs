//! Keeps a program's standard error in a bounded amount of memory.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use base::text::{CrlfToLf, counted};

/// The log keeps this many bytes at each end, since a compiler's first error is at the start and a
/// crash's message is at the end.
const KEPT_BYTES: usize = 8 << 10;

#[derive(Default)]
pub struct ErrorLog {
    start: Vec<u8>,
    end: VecDeque<u8>,
    dropped: usize,
}

impl ErrorLog {
    pub fn push(&mut self, bytes: &[u8]) {
        let (start, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.start.len()));
        self.start.extend_from_slice(start);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(KEPT_BYTES);
        self.end.drain(..excess);
        self.dropped += excess;
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        if self.dropped > 0 {
            self.start.extend(format!("\n[{} left out]\n", counted(self.dropped, "byte")).bytes());
        }
        self.start.extend(self.end);
        if cfg!(windows) {
            // Most programs there end their lines with CRLF, which a report would show as `\r`.
            let mut text = Vec::new();
            _ = CrlfToLf::new(&self.start[..]).read_to_end(&mut text);
            return text;
        }
        self.start
    }
}

impl Write for ErrorLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_log_keeps_both_ends_and_counts_the_rest() {
        let mut log = ErrorLog::default();
        for part in [&b"first"[..], &vec![b'.'; 2 * KEPT_BYTES + 91], b"last"] {
            log.push(part);
        }
        let text = String::from_utf8(log.into_bytes()).unwrap().replace('.', "");
        assert_eq!(text, "first\n[100 bytes left out]\nlast");
    }
}
