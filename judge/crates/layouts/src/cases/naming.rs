//! Parses a file's path by each of the schemes for naming the files of a case.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Input,
    Answer,
}

/// A path, as one naming scheme parses it.
pub struct ParsedPath {
    pub kind: FileKind,
    /// The path without the part that gives the kind. A case's input and answer have the same key.
    pub key: Vec<u8>,
    pub case_name: Vec<u8>,
    pub confidence: Confidence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confidence {
    /// The file belongs to a case, even if no file pairs with it.
    Certain,
    /// The file belongs to a case only if another pairs with it. `input-format.txt` alone does not.
    IfPaired,
    /// The file's folder and its extension disagree, as in `out/1.in`.
    Contradicted,
}

/// Parses a path that is relative to the folder of cases.
pub type NamingScheme = fn(&[u8], Extensions) -> Option<ParsedPath>;

/// The extensions that mark an input, and those that mark an answer.
#[derive(Clone, Copy)]
pub struct Extensions {
    inputs: &'static [&'static str],
    answers: &'static [&'static str],
}

impl Extensions {
    pub const USUAL: Self = Self { inputs: &["in"], answers: &["out", "ans"] };

    /// The rarer extensions have other uses too, such as for a program's own output. So they count
    /// only for the files that the usual ones leave unpaired.
    pub const ALL: Self =
        Self { inputs: &["in", "inp", "dat"], answers: &["out", "ans", "sol", "ok", "res", "exp"] };

    /// With these, a file belongs to a case even if no other pairs with it.
    pub const UNAMBIGUOUS: Self = Self { inputs: &["in", "inp"], ..Self::USUAL };

    /// These take their place in a folder in which a `.dat` file is the input of a pair.
    pub const BESIDE_DAT: Self = Self { inputs: Self::ALL.inputs, ..Self::USUAL };
}

/// The schemes are tried in this order, so `in/all_in.txt` pairs with `out/all_in.txt` in
/// preference to `in/all_out.txt`.
pub const NAMING_SCHEMES: [NamingScheme; 6] =
    [by_extension, by_folder, by_word, by_folder_and_word, by_cgtest, by_polygon];

const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected"];
const SEPARATORS: &[u8] = b"-_. ";

/// In a key, this byte replaces the word that gives the kind. No path can contain it.
const KIND_MARKER: &[u8] = b"\0";

/// Pairs `1.in` with `1.out` or `1.ans`.
pub fn by_extension(path: &[u8], extensions: Extensions) -> Option<ParsedPath> {
    let (stem, kind) = kind_by_extension(path, extensions)?;
    Some(ParsedPath {
        kind,
        key: stem.into(),
        case_name: stem.into(),
        confidence: Confidence::Certain,
    })
}

/// Pairs `in/1.txt` with `out/1.txt`, and `in/1.in` with `out/1.out`.
fn by_folder(path: &[u8], extensions: Extensions) -> Option<ParsedPath> {
    let (before, kind, after) = kind_folder(path)?;
    let (stem, confidence) = match kind_by_extension(after, extensions) {
        Some((stem, extension_kind)) if extension_kind == kind => (stem, Confidence::Certain),
        Some((stem, _)) => (stem, Confidence::Contradicted),
        None if split_file(after).1.to_ascii_lowercase().starts_with(b"readme") => return None,
        None if has_data_extension(after) => (without_txt(after), Confidence::Certain),
        None => (after, Confidence::IfPaired),
    };
    let key = [before, KIND_MARKER, stem].concat();
    Some(ParsedPath { kind, key, case_name: [before, stem].concat(), confidence })
}

/// Pairs `input1.txt` with `output1.txt`, `a.in.1` with `a.out.1`, and `1/input` with `1/answer`.
fn by_word(path: &[u8], extensions: Extensions) -> Option<ParsedPath> {
    let (stem, extension_kind) = match kind_by_extension(path, extensions) {
        Some((stem, kind)) => (stem, Some(kind)),
        None if has_data_extension(path) => (without_txt(path), None),
        None => return None,
    };
    let (folder, file) = split_file(stem);
    let (before, kind, after) = last_kind_word(file)?;
    if extension_kind.is_some_and(|extension_kind| extension_kind != kind) {
        return None;
    }
    let parts = [trim_separators(before), trim_separators(after)];
    let label = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b'-');
    let is_certain =
        label.iter().any(u8::is_ascii_digit) || (label.is_empty() && !folder.is_empty());
    let case_name = if label.is_empty() {
        folder.strip_suffix(b"/").unwrap_or(b"input").into()
    } else {
        [folder, &label].concat()
    };
    let confidence = if is_certain { Confidence::Certain } else { Confidence::IfPaired };
    Some(ParsedPath {
        kind,
        key: [folder, before, KIND_MARKER, after].concat(),
        case_name,
        confidence,
    })
}

/// Pairs `input/input00.txt` with `output/output00.txt`.
fn by_folder_and_word(path: &[u8], extensions: Extensions) -> Option<ParsedPath> {
    let (before, kind, after) = kind_folder(path)?;
    let inner = by_word(after, extensions).filter(|inner| inner.kind == kind)?;
    let key = [before, KIND_MARKER, &inner.key].concat();
    let case_name = [before, &inner.case_name].concat();
    Some(ParsedPath { key, case_name, ..inner })
}

/// Pairs `input/a_i01.txt` with `expected/a_e01.txt`, as cgtest names them.
fn by_cgtest(path: &[u8], _: Extensions) -> Option<ParsedPath> {
    let (before, after) =
        kind_folder(path).map_or((&[][..], path), |(before, _, after)| (before, after));
    let (puzzle, kind, number) = split_cgtest(after)?;
    let name = [before, puzzle, b"-", number].concat();
    Some(ParsedPath { kind, key: name.clone(), case_name: name, confidence: Confidence::IfPaired })
}

/// Splits `a_i01.txt` into the puzzle, the kind and the number.
pub fn split_cgtest(path: &[u8]) -> Option<(&[u8], FileKind, &[u8])> {
    let stem = path.strip_suffix(b".txt")?;
    let (puzzle, label) = stem.split_at(memchr::memrchr(b'_', stem)?);
    let (kind, number) = match label {
        [b'_', b'i', number @ ..] => (FileKind::Input, number),
        [b'_', b'e', number @ ..] => (FileKind::Answer, number),
        _ => return None,
    };
    (!number.is_empty() && number.iter().all(u8::is_ascii_digit)).then_some((puzzle, kind, number))
}

/// The puzzle that a file is for, if it is named as cgtest names an input or an answer.
pub fn cgtest_puzzle(name: &str) -> Option<&str> {
    split_cgtest(name.as_bytes()).map(|(puzzle, ..)| &name[..puzzle.len()])
}

/// Whether a file is named as cgtest names a solution's own output: `a_o01_rust.txt`.
pub fn is_cgtest_output(name: &str) -> bool {
    let label =
        name.strip_suffix(".txt").and_then(|stem| stem.rsplit('_').nth(1)?.strip_prefix('o'));
    label.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Pairs `01` with `01.a`, as Polygon names them.
fn by_polygon(path: &[u8], _: Extensions) -> Option<ParsedPath> {
    let (stem, kind) = match path.strip_suffix(b".a") {
        Some(stem) => (stem, FileKind::Answer),
        None => (path, FileKind::Input),
    };
    let is_number = split_file(stem).1.iter().all(u8::is_ascii_digit);
    let confidence = if is_number { Confidence::Certain } else { Confidence::IfPaired };
    Some(ParsedPath { kind, key: stem.into(), case_name: stem.into(), confidence })
}

fn kind_by_extension(path: &[u8], extensions: Extensions) -> Option<(&[u8], FileKind)> {
    let (stem, extension) = split_extension(without_txt(path))?;
    Some((stem, kind_among(extension, extensions.inputs, extensions.answers)?))
}

pub fn is_kind_word(word: &str) -> bool {
    kind_of_word(word.as_bytes()).is_some()
}

pub fn is_separator(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| SEPARATORS.contains(&byte))
}

/// Whether some naming scheme other than Polygon's could take a file of this name.
pub fn may_be_case_file(name: &[u8]) -> bool {
    has_data_extension(name) || kind_by_extension(name, Extensions::ALL).is_some()
}

fn kind_of_word(word: &[u8]) -> Option<FileKind> {
    kind_among(word, &INPUT_WORDS, &ANSWER_WORDS)
}

fn kind_among(word: &[u8], inputs: &[&str], answers: &[&str]) -> Option<FileKind> {
    let is_among =
        |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    if is_among(inputs) {
        Some(FileKind::Input)
    } else if is_among(answers) {
        Some(FileKind::Answer)
    } else {
        None
    }
}

/// Splits `path` around the outermost folder that is named for a kind.
fn kind_folder(path: &[u8]) -> Option<(&[u8], FileKind, &[u8])> {
    let mut start = 0;
    for end in memchr::memchr_iter(b'/', path) {
        if let Some(kind) = kind_of_word(&path[start..end]) {
            return Some((&path[..start], kind, &path[end + 1..]));
        }
        start = end + 1;
    }
    None
}

/// Splits `file` around the last whole word that names a kind.
fn last_kind_word(file: &[u8]) -> Option<(&[u8], FileKind, &[u8])> {
    const EXPECTED: &[u8] = b"expected";
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let mut end = file.len();
    for word in file.chunk_by(|a, b| is_letter(a) == is_letter(b)).rev() {
        let mut start = end - word.len();
        if let Some(kind) = kind_of_word(word) {
            // `expected_output` counts as one word.
            if kind == FileKind::Answer
                && let Some(prefix_start) = start.checked_sub(EXPECTED.len() + 1)
                && file[prefix_start..start - 1].eq_ignore_ascii_case(EXPECTED)
            {
                start = prefix_start;
            }
            return Some((&file[..start], kind, &file[end..]));
        }
        end = start;
    }
    None
}

/// Whether the extension, if any, suits a case's file. Sources, archives and backups do not.
pub fn has_data_extension(path: &[u8]) -> bool {
    let is_numbered = |extension: &[u8]| {
        extension.first().is_some_and(u8::is_ascii_digit)
            && extension.iter().all(u8::is_ascii_alphanumeric)
            && extension != b"7z"
    };
    let is_backup = path.ends_with(b"~") || path.ends_with(b"#");
    !is_backup
        && split_extension(without_txt(path)).is_none_or(|(_, extension)| {
            extension == b"dat" || is_numbered(extension) || kind_of_word(extension).is_some()
        })
}

/// Notepad adds `.txt` to a name that it does not know.
fn without_txt(path: &[u8]) -> &[u8] {
    match split_extension(path) {
        Some((stem, extension)) if extension.eq_ignore_ascii_case(b"txt") => without_txt(stem),
        _ => path,
    }
}

fn split_extension(path: &[u8]) -> Option<(&[u8], &[u8])> {
    let (folder, file) = split_file(path);
    let dot = folder.len() + memchr::memrchr(b'.', file).filter(|&dot| dot > 0)?;
    Some((&path[..dot], &path[dot + 1..]))
}

/// Splits `path` into its folder, with the final slash, and its file name.
fn split_file(path: &[u8]) -> (&[u8], &[u8]) {
    path.split_at(memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1))
}

fn trim_separators(part: &[u8]) -> &[u8] {
    let is_kept = |byte: &u8| !SEPARATORS.contains(byte);
    match (part.iter().position(is_kept), part.iter().rposition(is_kept)) {
        (Some(first), Some(last)) => &part[first..=last],
        _ => &[],
    }
}
