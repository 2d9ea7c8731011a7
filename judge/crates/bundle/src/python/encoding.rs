//! Decodes a Python source by its `coding:` line.

use std::ops::Range;
use std::path::Path;

use base::error::Result;
use base::text;
use encoding_rs::Encoding;

use crate::files::error_at;
use crate::syntax::lexer::{self, Dialect, Kind};

/// Python's names for encodings that the web's standard calls something else.
#[rustfmt::skip]
const ALIASES: [(&str, &str); 14] = [
    ("932", "shift_jis"), ("cp932", "shift_jis"), ("shiftjis", "shift_jis"), ("eucjp", "euc-jp"),
    ("936", "gbk"), ("cp936", "gbk"), ("euccn", "gbk"), ("949", "euc-kr"), ("cp949", "euc-kr"),
    ("euckr", "euc-kr"), ("cp950", "big5"), ("cp874", "windows-874"), ("macroman", "macintosh"),
    ("maccyrillic", "x-mac-cyrillic"),
];

/// The clean text of a source that declares another encoding, with UTF-8 declared in its place.
/// Returns `None` if the source needs no such change.
pub fn as_utf8(path: &Path, bytes: &[u8]) -> Result<Option<String>> {
    let bytes = text::decode(bytes);
    let Some(range) = declared_name(&bytes).filter(|_| !bytes.is_ascii()) else { return Ok(None) };
    let name = String::from_utf8_lossy(&bytes[range.clone()]).to_lowercase();
    if name.starts_with("utf") || name == "u8" {
        return Ok(None);
    }
    let source = [&bytes[..range.start], b"utf-8", &bytes[range.end..]].concat();
    if let Some(text) = decode(&name, &source) {
        return Ok(Some(text));
    }
    // What a comment says does not matter to the program.
    let text = String::from_utf8_lossy(&source).into_owned();
    let tokens = lexer::tokenize(&text, Dialect::Python);
    if tokens.iter().all(|token| token.kind == Kind::Comment || token.text.is_ascii()) {
        return Ok(Some(text));
    }
    let line = text::line_at(&bytes, range.start);
    let error = error_at(path, line, &format!("cannot read this file as `{name}`"));
    Err(error.help("save it as UTF-8, and remove this line"))
}

/// Where the encoding's name is. It is in a comment on the first line, or on the second if the
/// first has no code.
fn declared_name(bytes: &[u8]) -> Option<Range<usize>> {
    let mut line_start = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n').take(2) {
        if !matches!(line.trim_ascii_start(), [] | [b'#', ..]) {
            return None;
        }
        for at in memchr::memmem::find_iter(line, b"coding") {
            let [b':' | b'=', rest @ ..] = &line[at + "coding".len()..] else { continue };
            let rest = rest.trim_ascii_start();
            let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
            if let length @ 1.. = rest.iter().take_while(is_in_name).count() {
                let start = line_start + line.len() - rest.len();
                return Some(start..start + length);
            }
        }
        line_start += line.len();
    }
    None
}

fn decode(name: &str, bytes: &[u8]) -> Option<String> {
    let name = name.trim_end_matches("-unix").trim_end_matches("-dos");
    let compact = name.replace(['-', '_'], "");
    if ["latin", "latin1", "l1", "isolatin1", "iso88591", "8859", "cp819"].contains(&&*compact) {
        return Some(bytes.iter().copied().map(char::from).collect());
    }
    let alias = ALIASES.iter().find(|(own, _)| *own == compact).map(|(_, label)| *label);
    let labels = [alias.unwrap_or(name), &name.replace('_', "-"), &compact];
    let encoding = labels.iter().find_map(|label| Encoding::for_label(label.as_bytes()))?;
    Some(encoding.decode_without_bom_handling_and_without_replacement(bytes)?.into_owned())
}
