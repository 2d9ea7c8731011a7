//! The ways in which people name a case's files, each as a reading of one path.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
}

/// What one naming makes of a path.
pub struct Reading {
    pub role: Role,
    /// The same for a case's input and its answer: the path, less what tells them apart.
    pub key: Vec<u8>,
    pub name: Vec<u8>,
    pub confidence: Confidence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confidence {
    /// It is a case's file, even with no partner.
    Sure,
    /// With no partner it may be anything, as `input-format.txt` is.
    IfPaired,
    /// Its folder and its extension disagree, as in `out/1.in`.
    Contradicted,
}

/// Reads a path that starts at the folder of cases.
pub type Naming = fn(&[u8]) -> Option<Reading>;

/// The plainest first. `in/all_in.txt` goes with `out/all_in.txt` before `in/all_out.txt`.
pub const NAMINGS: [Naming; 5] = [by_extension, by_folder, by_word, by_folder_and_word, by_polygon];

const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected"];
const SEPARATORS: &[u8] = b"-_. ";

/// Stands in a key for the word that was taken out. No path holds it.
const GAP: &[u8] = b"\0";

/// `1.in`, with `1.out` or `1.ans`.
fn by_extension(path: &[u8]) -> Option<Reading> {
    let (stem, role) = role_by_extension(path)?;
    Some(Reading { role, key: stem.into(), name: stem.into(), confidence: Confidence::Sure })
}

/// `in/1.txt` with `out/1.txt`, and `in/1.in` with `out/1.out`.
fn by_folder(path: &[u8]) -> Option<Reading> {
    let (before, role, after) = role_folder(path)?;
    let (stem, confidence) = match role_by_extension(after) {
        Some((stem, own)) if own == role => (stem, Confidence::Sure),
        Some((stem, _)) => (stem, Confidence::Contradicted),
        None if split_file(after).1.to_ascii_lowercase().starts_with(b"readme") => return None,
        None if is_data(after) => (without_txt(after), Confidence::Sure),
        None => (after, Confidence::IfPaired),
    };
    let key = [before, GAP, stem].concat();
    Some(Reading { role, key, name: [before, stem].concat(), confidence })
}

/// `input1.txt` with `output1.txt`, `sum.in.1` with `sum.out.1`, `1/input` with `1/answer`.
fn by_word(path: &[u8]) -> Option<Reading> {
    let extension = role_by_extension(path);
    let stem = extension.map(|(stem, _)| stem).or(is_data(path).then(|| without_txt(path)))?;
    let (folder, file) = split_file(stem);
    let (before, role, after) = last_role_word(file)?;
    if extension.is_some_and(|(_, own)| own != role) {
        return None;
    }
    let parts = [trimmed(before), trimmed(after)];
    let own = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b'-');
    let is_sure = own.iter().any(u8::is_ascii_digit) || (own.is_empty() && !folder.is_empty());
    let name = match own.is_empty() {
        true => folder.strip_suffix(b"/").unwrap_or(b"input").into(),
        false => [folder, &own].concat(),
    };
    let confidence = if is_sure { Confidence::Sure } else { Confidence::IfPaired };
    Some(Reading { role, key: [folder, before, GAP, after].concat(), name, confidence })
}

/// `input/input00.txt` with `output/output00.txt`.
fn by_folder_and_word(path: &[u8]) -> Option<Reading> {
    let (before, role, after) = role_folder(path)?;
    let inner = by_word(after).filter(|inner| inner.role == role)?;
    let (key, name) = ([before, GAP, &inner.key].concat(), [before, &inner.name].concat());
    Some(Reading { key, name, ..inner })
}

/// `01` with `01.a`.
fn by_polygon(path: &[u8]) -> Option<Reading> {
    let (stem, role) = path.strip_suffix(b".a").map_or((path, Role::Input), |s| (s, Role::Answer));
    let is_number = split_file(stem).1.iter().all(u8::is_ascii_digit);
    let confidence = if is_number { Confidence::Sure } else { Confidence::IfPaired };
    Some(Reading { role, key: stem.into(), name: stem.into(), confidence })
}

fn role_by_extension(path: &[u8]) -> Option<(&[u8], Role)> {
    let (stem, extension) = split_extension(without_txt(path))?;
    match &*extension.to_ascii_lowercase() {
        b"in" => Some((stem, Role::Input)),
        b"out" | b"ans" => Some((stem, Role::Answer)),
        _ => None,
    }
}

fn role_of_word(word: &[u8]) -> Option<Role> {
    let is_among = |words: &[&str]| words.iter().any(|w| word.eq_ignore_ascii_case(w.as_bytes()));
    let role = is_among(&INPUT_WORDS).then_some(Role::Input);
    role.or(is_among(&ANSWER_WORDS).then_some(Role::Answer))
}

/// What comes before and after the outermost folder that is named for a role.
fn role_folder(path: &[u8]) -> Option<(&[u8], Role, &[u8])> {
    let mut start = 0;
    for end in memchr::memchr_iter(b'/', path) {
        if let Some(role) = role_of_word(&path[start..end]) {
            return Some((&path[..start], role, &path[end + 1..]));
        }
        start = end + 1;
    }
    None
}

/// What comes before and after the last whole word that names a role.
fn last_role_word(file: &[u8]) -> Option<(&[u8], Role, &[u8])> {
    const EXPECTED: &[u8] = b"expected";
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let mut end = file.len();
    for word in file.chunk_by(|a, b| is_letter(a) == is_letter(b)).rev() {
        let start = end - word.len();
        if let Some(role) = role_of_word(word) {
            // `expected_output` is one word.
            let longer = start.checked_sub(EXPECTED.len() + 1).filter(|&longer| {
                role == Role::Answer && file[longer..start - 1].eq_ignore_ascii_case(EXPECTED)
            });
            return Some((&file[..longer.unwrap_or(start)], role, &file[end..]));
        }
        end = start;
    }
    None
}

/// Whether the extension, if any, is one that a case has: not a source's, an archive's or a backup's.
fn is_data(path: &[u8]) -> bool {
    let is_numbered = |extension: &[u8]| {
        extension.first().is_some_and(u8::is_ascii_digit)
            && extension.iter().all(u8::is_ascii_alphanumeric)
            && extension != b"7z"
    };
    let is_backup = path.ends_with(b"~") || path.ends_with(b"#");
    !is_backup
        && split_extension(without_txt(path)).is_none_or(|(_, extension)| {
            extension == b"dat" || is_numbered(extension) || role_of_word(extension).is_some()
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

/// The folder with its final slash, and the file's own name.
fn split_file(path: &[u8]) -> (&[u8], &[u8]) {
    path.split_at(memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1))
}

fn trimmed(part: &[u8]) -> &[u8] {
    let is_kept = |byte: &u8| !SEPARATORS.contains(byte);
    match (part.iter().position(is_kept), part.iter().rposition(is_kept)) {
        (Some(first), Some(last)) => &part[first..=last],
        _ => &[],
    }
}
