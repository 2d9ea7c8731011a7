//! Measures the prefix that the output and the answer share, without storing it.

/// The start of a line within the shared prefix.
#[derive(Clone, Copy, Default)]
pub struct LineStart {
    pub offset: u64,
    pub lines_before: u64,
}

#[derive(Default)]
pub struct SharedPrefix {
    pub length: u64,
    lines: u64,
    /// A line some way before the prefix's end. A mismatch is described from here, so that the
    /// lines above it can be shown.
    pub context_start: LineStart,
    /// The line that becomes `context_start` once enough text follows it.
    next_context_start: LineStart,
}

impl SharedPrefix {
    /// How many bytes must follow a line's start before it becomes `context_start`. Tests use a
    /// size that their short texts exceed.
    const CONTEXT: u64 = if cfg!(test) { 4 } else { 4096 };

    pub fn extend(&mut self, block: &[u8]) {
        if let Some(last_line_feed) = memchr::memrchr(b'\n', block) {
            self.lines += memchr::memchr_iter(b'\n', block).count() as u64;
            let offset = self.length + last_line_feed as u64 + 1;
            if offset - self.next_context_start.offset > Self::CONTEXT {
                self.context_start = self.next_context_start;
                self.next_context_start = LineStart { offset, lines_before: self.lines };
            }
        }
        self.length += block.len() as u64;
    }
}
