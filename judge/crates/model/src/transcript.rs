//! What a solution and an interactor said to each other, in bounded memory.

use std::collections::VecDeque;

use serde::Serialize;

/// This many lines are kept at each end of the exchange.
const KEPT_LINES: usize = 100;
/// This many bytes are kept of each line.
const KEPT_LINE_BYTES: usize = 512;
/// This many bytes are kept of what a solution writes to standard error between two lines.
const KEPT_STDERR_BYTES: usize = 2 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Speaker {
    Solution,
    Interactor,
    /// The solution's standard error. All that it writes between two lines counts as one line.
    Stderr,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    pub speaker: Speaker,
    /// The start of the line, without the line feed.
    pub text: Vec<u8>,
    pub is_ended: bool,
    /// The number of the turn that this line starts, if the transcript numbers turns.
    pub starts_turn: Option<usize>,
    /// How many lines of standard error did not fit in `text`.
    pub lines_left_out: usize,
}

impl Line {
    /// Up to `count` lines of standard error, and how many more there were.
    pub fn stderr_lines(&self, count: usize) -> (Vec<&[u8]>, usize) {
        let text = self.text.strip_suffix(b"\n").unwrap_or(&self.text);
        let mut lines = text.split(|&byte| byte == b'\n');
        let shown = lines.by_ref().take(count).collect();
        // A line that was cut short is in `text`, and its line feed is among those left out.
        let is_cut = self.lines_left_out > 0 && !self.text.ends_with(b"\n");
        (shown, lines.count() + self.lines_left_out - usize::from(is_cut))
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Transcript {
    first: Vec<Line>,
    last: VecDeque<Line>,
    count: usize,
    numbers_turns: bool,
    turn: usize,
    has_replied: bool,
    /// How the run that was recorded differed from the one that gave the verdict, if it did.
    pub caveat: Option<String>,
}

/// The first and the last lines of a transcript. A short one has all its lines in `end`.
pub struct TranscriptEnds<'a> {
    pub start: Vec<&'a Line>,
    /// How many lines lie between the two.
    pub left_out: usize,
    pub end: Vec<&'a Line>,
}

impl Transcript {
    pub fn new(numbers_turns: bool) -> Self {
        Self { numbers_turns, ..Self::default() }
    }

    pub fn push_stderr(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let line = self.open_line(Speaker::Stderr);
        let (kept, rest) = bytes.split_at(bytes.len().min(KEPT_STDERR_BYTES - line.text.len()));
        line.text.extend(kept);
        line.lines_left_out += rest.split(|&byte| byte == b'\n').count() - 1;
    }

    pub fn push(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = self.open_line(speaker);
            line.is_ended = piece.ends_with(b"\n");
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            line.text.extend(&text[..text.len().min(KEPT_LINE_BYTES - line.text.len())]);
        }
    }

    fn open_line(&mut self, speaker: Speaker) -> &mut Line {
        let latest = self.last.back();
        if latest.is_none_or(|line| line.is_ended || line.speaker != speaker) {
            if self.last.len() == KEPT_LINES {
                let oldest = self.last.pop_front();
                if self.count < 2 * KEPT_LINES {
                    self.first.extend(oldest);
                }
            }
            let starts_turn = self.advance_turn(speaker);
            self.last.push_back(Line {
                speaker,
                text: Vec::new(),
                is_ended: false,
                starts_turn,
                lines_left_out: 0,
            });
            self.count += 1;
        }
        self.last.back_mut().expect("there is a line by now")
    }

    /// Returns the number of the turn that a new line of `speaker` starts, if it is to be shown.
    fn advance_turn(&mut self, speaker: Speaker) -> Option<usize> {
        let is_next = speaker == Speaker::Interactor && std::mem::take(&mut self.has_replied);
        let starts_turn = is_next || self.turn == 0;
        self.has_replied |= speaker == Speaker::Solution;
        self.turn += usize::from(starts_turn);
        (starts_turn && self.numbers_turns).then_some(self.turn)
    }

    /// Takes up to `lines` lines from each end.
    pub fn ends(&self, lines: usize) -> TranscriptEnds<'_> {
        let mut start: Vec<&Line> = self.first.iter().chain(&self.last).collect();
        let end = start.split_off(start.len().saturating_sub(lines.min(KEPT_LINES)));
        start.truncate(lines);
        let left_out = self.count - start.len() - end.len();
        TranscriptEnds { start, left_out, end }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(lines: Vec<&Line>) -> Vec<&str> {
        lines.iter().map(|line| str::from_utf8(&line.text).unwrap()).collect()
    }

    #[test]
    fn a_line_ends_at_a_line_feed_or_when_the_other_speaks() {
        let mut transcript = Transcript::default();
        for bytes in [&b"a"[..], b"b\nc"] {
            transcript.push(Speaker::Solution, bytes);
        }
        transcript.push(Speaker::Interactor, b"d\n");
        assert_eq!(texts(transcript.ends(9).end), ["ab", "c", "d"]);
    }

    #[test]
    fn a_flood_of_standard_error_is_one_line_that_counts_what_it_leaves_out() {
        let mut transcript = Transcript::default();
        (0..5000).for_each(|_| transcript.push_stderr(b"ab\n"));
        let [line] = transcript.ends(9).end[..] else { panic!("there should be one line") };
        assert_eq!(line.stderr_lines(2), (vec![&b"ab"[..]; 2], 4998));
    }

    #[test]
    fn a_long_exchange_keeps_both_ends_and_counts_the_rest() {
        let mut transcript = Transcript::default();
        (1..=1000).for_each(|n| transcript.push(Speaker::Solution, format!("{n}\n").as_bytes()));
        let TranscriptEnds { start, left_out, end } = transcript.ends(2);
        assert_eq!(
            (texts(start), left_out, texts(end)),
            (vec!["1", "2"], 996, vec!["999", "1000"])
        );
        assert_eq!(texts(transcript.ends(1000).start).last(), Some(&"100"));
    }
}
