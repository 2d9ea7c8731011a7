//! Reads the dependency files in which gcc and rustc list what they read, in Make's syntax.

use std::fs;
use std::path::{Path, PathBuf};

use runner::files::path_from_bytes;

/// The prerequisites of the file's first rule.
pub fn read(path: &Path) -> Option<Vec<PathBuf>> {
    parse(&fs::read(path).ok()?)
}

/// The prerequisites in all of a folder's dependency files, if there are `count` of those.
pub fn read_all(folder: &Path, count: usize) -> Option<Vec<PathBuf>> {
    let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let lists = files.filter(|file| file.extension().is_some_and(|extension| extension == "d"));
    let lists: Vec<_> = lists.map(|list| read(&list)).collect::<Option<_>>()?;
    if lists.len() == count { Some(lists.concat()) } else { None }
}

fn parse(text: &[u8]) -> Option<Vec<PathBuf>> {
    let mut rest = &text[memchr::memmem::find(text, b": ")? + 2..];
    let mut words = vec![Vec::new()];
    loop {
        rest = match rest {
            [] | [b'\n', ..] | [b'\r', b'\n', ..] => break,
            [b'\\', b'\n', rest @ ..] | [b'\\', b'\r', b'\n', rest @ ..] | [b' ', rest @ ..] => {
                words.push(Vec::new());
                rest
            }
            [b'\\', byte @ (b' ' | b'\t' | b'#'), rest @ ..]
            | [b'$', byte @ b'$', rest @ ..]
            | [byte, rest @ ..] => {
                words.last_mut()?.push(*byte);
                rest
            }
        };
    }
    words.retain(|word| !word.is_empty());
    Some(words.into_iter().map(path_from_bytes).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_depfile_gives_its_first_rule_with_escapes_undone() {
        let text = b"/c/main: /my\\ work/a\\#1.c \\\n /usr/$$x.h\n\n/other: /rule\n";
        let expected = ["/my work/a#1.c", "/usr/$x.h"].map(PathBuf::from);
        assert_eq!(parse(text).unwrap(), expected);
    }

    #[test]
    fn a_depfile_from_windows_keeps_its_drives_and_backslashes() {
        let text = b"C:\\main.exe: C:\\my\\ work\\a.c \\\r\n D:/x.h\r\n\r\nC:\\other: b\r\n";
        assert_eq!(parse(text).unwrap(), [r"C:\my work\a.c", "D:/x.h"].map(PathBuf::from));
    }
}
