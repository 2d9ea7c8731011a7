//! Splits C, C++, Java and Python into tokens. It accepts any text, however malformed.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// This covers C++ too.
    C,
    Java,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    /// A string, a character, or a header's name with its brackets.
    Literal,
    /// One character of punctuation.
    Punctuation,
    Comment,
    Space,
    Newline,
    /// A backslash that joins its line to the next.
    LineContinuation,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Literal | Kind::Punctuation)
    }
}

/// Splits `text` into tokens. Comments and white space are tokens too, so nothing is lost.
pub fn tokenize(text: &str, dialect: Dialect) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    let mut last_code = ["", ""];
    while start < text.len() {
        let rest = &text[start..];
        let expects_header =
            dialect == Dialect::C && matches!(last_code, ["#", "include"] | ["__has_include", "("]);
        let (kind, length) = if expects_header && let Some(length) = header_name_length(rest) {
            (Kind::Literal, length)
        } else {
            first_token(rest, dialect)
        };
        let token = Token { kind, text: &rest[..length.min(rest.len())], start };
        if token.is_code() {
            last_code = [last_code[1], token.text];
        }
        tokens.push(token);
        start += length;
    }
    tokens
}

fn header_name_length(text: &str) -> Option<usize> {
    let close = match text.chars().next()? {
        '<' => '>',
        '"' => '"',
        _ => return None,
    };
    let end = 1 + text[1..].find([close, '\n'])?;
    if text[end..].starts_with(close) { Some(end + 1) } else { None }
}

/// The kind and the length of the token that `text` opens with.
fn first_token(text: &str, dialect: Dialect) -> (Kind, usize) {
    let is_python = dialect == Dialect::Python;
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\x0c');
    match text.as_bytes() {
        [b'\n', ..] => (Kind::Newline, 1),
        [byte, ..] if is_space(byte) => (Kind::Space, text.bytes().take_while(is_space).count()),
        [b'\\', ..] => line_continuation_length(text)
            .map_or((Kind::Punctuation, 1), |length| (Kind::LineContinuation, length)),
        [b'#', ..] if is_python => (Kind::Comment, line_comment_length(text, dialect)),
        [b'/', b'/', ..] if !is_python => (Kind::Comment, line_comment_length(text, dialect)),
        [b'/', b'*', ..] if !is_python => match text[2..].find("*/") {
            Some(end) => (Kind::Comment, end + 4),
            None => (Kind::Literal, text.len()),
        },
        [b'"' | b'\'', ..] => (Kind::Literal, quoted_length(text.as_bytes(), dialect, 0)),
        [byte, ..] if is_in_word(*byte) => word(text, dialect),
        _ => (Kind::Punctuation, 1),
    }
}

/// The length of the line continuation, if the backslash that opens `text` begins one. gcc allows
/// spaces between the backslash and the line feed.
fn line_continuation_length(text: &str) -> Option<usize> {
    let rest = text[1..].trim_start_matches([' ', '\t']).strip_prefix('\n')?;
    Some(text.len() - rest.len())
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn line_comment_length(text: &str, dialect: Dialect) -> usize {
    let continues = |end: usize| {
        dialect == Dialect::C && text[..end].trim_end_matches([' ', '\t']).ends_with('\\')
    };
    memchr::memchr_iter(b'\n', text.as_bytes()).find(|&end| !continues(end)).unwrap_or(text.len())
}

/// The kind and the length of the word that opens `text`, or of the string that it is a prefix of.
fn word(text: &str, dialect: Dialect) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let may_have_digit_separators = dialect == Dialect::C && bytes[0].is_ascii_digit();
    let continues = |at: usize| match bytes[at..] {
        [b'\'', next, ..] => may_have_digit_separators && next.is_ascii_alphanumeric(),
        _ => is_in_word(bytes[at]),
    };
    let end = (0..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len());
    let (word, rest) = text.split_at(end);
    let string = match dialect {
        Dialect::C if matches!(word, "R" | "LR" | "uR" | "UR" | "u8R") => raw_string_length(rest),
        Dialect::Python if is_format_prefix(word.as_bytes()) && rest.starts_with(['"', '\'']) => {
            Some(quoted_length(rest.as_bytes(), dialect, MAX_FORMAT_NESTING))
        }
        _ => None,
    };
    string.map_or((Kind::Word, end), |length| (Kind::Literal, end + length))
}

fn raw_string_length(text: &str) -> Option<usize> {
    let delimiter = text.strip_prefix('"')?;
    let delimiter = &delimiter[..delimiter.bytes().take(17).position(|byte| byte == b'(')?];
    let close = format!("){delimiter}\"");
    Some(text.find(&close).map_or(text.len(), |end| end + close.len()))
}

/// How deep Python lets format strings nest.
const MAX_FORMAT_NESTING: usize = 150;

fn is_format_prefix(word: &[u8]) -> bool {
    ["f", "fr", "rf", "t", "tr", "rt"].iter().any(|f| word.eq_ignore_ascii_case(f.as_bytes()))
}

/// The length of the literal that `text` opens with. An unclosed literal ends with its line.
/// If `nesting` is not zero, it is a format string, whose fields may hold strings to that depth.
fn quoted_length(text: &[u8], dialect: Dialect, nesting: usize) -> usize {
    let is_triple = dialect != Dialect::C && text.starts_with(&[text[0]; 3]);
    let close = &text[..if is_triple { 3 } else { 1 }];
    // This stack holds the brackets that are open in a field. A `:` marks a format specification.
    let mut open: Vec<u8> = Vec::new();
    let mut at = close.len();
    while at < text.len() {
        let is_code = open.last().is_some_and(|&bracket| bracket != b':');
        at += match &text[at..] {
            rest @ [b'"' | b'\'', ..] if is_code => {
                let prefix =
                    text[..at].rsplit(|&byte| !is_in_word(byte)).next().unwrap_or_default();
                quoted_length(rest, dialect, if is_format_prefix(prefix) { nesting - 1 } else { 0 })
            }
            rest @ [b'#', ..] if is_code => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
            rest if rest.starts_with(close) => return at + close.len(),
            [b'\n', ..] if !is_triple && !is_code => return at,
            [b'\\', next, ..] if !matches!(next, b'{' | b'}') => 2,
            [b'{', b'{', ..] if open.is_empty() => 2,
            [byte, ..] if nesting > 0 => {
                match (byte, open.last_mut()) {
                    (b'{', _) => open.push(b'{'),
                    (b'(' | b'[', _) if is_code => open.push(b'('),
                    (b':', Some(last @ b'{')) => *last = b':',
                    (b'}', _) | (b')' | b']', Some(b'(')) => _ = open.pop(),
                    _ => {}
                }
                1
            }
            _ => 1,
        };
    }
    text.len()
}
