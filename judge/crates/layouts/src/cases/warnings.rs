//! Warns of files in a folder of cases that look like cases but are not judged.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use base::paths::display_path;

use super::naming::{Extensions, FileKind, by_extension, has_data_extension};

/// Warns of two `ignored` files with one stem, unless they are backups of one of the `inputs`.
/// `answer_extension` is the one that the layout prefers.
pub fn unknown_naming_warning<'a>(
    ignored: &[PathBuf],
    inputs: impl Iterator<Item = &'a Path>,
    answer_extension: &str,
) -> Option<String> {
    let mut ignored = Vec::from_iter(ignored.iter().map(|file| (stem(file), file)));
    ignored.sort();
    let pairs: Vec<_> =
        ignored.chunk_by(|(a, _), (b, _)| a == b).filter(|files| files.len() > 1).collect();
    // Most folders have no such pair, and need not pay for the stems of all their inputs.
    if pairs.is_empty() {
        return None;
    }
    let input_stems: HashSet<PathBuf> = inputs.map(stem).collect();
    pairs.into_iter().find_map(|files| match files {
        [(stem, first), (_, second), ..] if !input_stems.contains(stem) => Some(format!(
            "{} and {} are not judged; a case is named like 1.in and 1.{answer_extension}",
            display_path(first),
            display_path(second)
        )),
        _ => None,
    })
}

/// Warns of an `ignored` file that is named after one of the inputs that have no answer.
pub fn unread_answer_warning<'a>(
    ignored: impl Iterator<Item = &'a PathBuf>,
    unanswered: impl Iterator<Item = &'a Path>,
    answer_extension: &str,
) -> Option<String> {
    let inputs: HashMap<PathBuf, &Path> =
        unanswered.flat_map(|input| stems(input).take(2).map(move |stem| (stem, input))).collect();
    let mut found =
        ignored.filter_map(|file| Some((file, stems(file).find_map(|it| inputs.get(&it))?)));
    let (file, input) = found.next()?;
    let others = match found.count() {
        0 => String::new(),
        count => format!(" (and so for {count} more)"),
    };
    Some(format!(
        "{} has no answer, and {} is not read as one{others}; an answer is named like 1.{answer_extension}",
        display_path(input),
        display_path(file)
    ))
}

/// Warns of an `ignored` file that has one of the rarer extensions of an answer, and no input.
pub fn missing_input_warning<'a>(
    ignored: &[PathBuf],
    inputs: impl Iterator<Item = &'a Path>,
) -> Option<String> {
    let is_answer = |file: &&PathBuf| {
        let parsed = by_extension(file.as_os_str().as_encoded_bytes(), Extensions::ALL);
        parsed.is_some_and(|parsed| parsed.kind == FileKind::Answer)
    };
    let mut answers = ignored.iter().filter(is_answer).peekable();
    answers.peek()?;
    let input_stems: HashSet<PathBuf> = inputs.flat_map(stems).collect();
    let answer = answers.find(|answer| !input_stems.contains(&stem(answer)))?;
    Some(format!("{} looks like an answer, and has no input", display_path(answer)))
}

/// Warns of an `ignored` file that looks more like the answer than the `.out` file that is taken
/// for it, which may be a program's own output.
pub fn rival_answer_warning(ignored: &[PathBuf]) -> Option<String> {
    let is_answer = |file: &&PathBuf| {
        ["exp", "ok", "sol"].iter().any(|it| file.extension() == Some(it.as_ref()))
    };
    let rival =
        ignored.iter().filter(is_answer).find(|file| file.with_extension("out").exists())?;
    Some(format!(
        "{} is not read, since {} is the answer; if that is a program's output, remove it",
        display_path(rival),
        display_path(&rival.with_extension("out"))
    ))
}

/// Warns of an `ignored` data file under `folder` that bears the same number as another, or as one
/// of the inputs that have no answer: `q2.txt` and `a2.txt` are a case under names of their own.
pub fn same_number_warning<'a>(
    folder: &Path,
    ignored: &'a [PathBuf],
    unanswered: impl Iterator<Item = &'a Path>,
) -> Option<String> {
    let relative =
        |file: &'a Path| file.strip_prefix(folder).unwrap_or(file).as_os_str().as_encoded_bytes();
    let digits =
        |file: &'a Path| Vec::from_iter(relative(file).iter().filter(|it| it.is_ascii_digit()));
    let mut numbered: HashMap<_, &Path> = unanswered.map(|input| (digits(input), input)).collect();
    let mut data = ignored.iter().filter(|file| has_data_extension(relative(file)));
    data.find_map(|file| {
        let number = Some(digits(file)).filter(|number| !number.is_empty())?;
        let other = numbered.insert(number, file)?;
        Some(format!(
            "{} and {} are not read as a case; a case is named like 1.in and 1.out",
            display_path(other),
            display_path(file)
        ))
    })
}

/// `file` itself, and then `file` with one extension less each time.
fn stems(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let shorter = |file: &PathBuf| file.extension().map(|_| file.with_extension(""));
    std::iter::successors(Some(file.to_owned()), shorter)
}

/// Removes the extension, and for a compressed file also the one before it.
fn stem(file: &Path) -> PathBuf {
    let stem = file.with_extension("");
    let is_compressed =
        ["gz", "xz", "zst", "bz2"].iter().any(|suffix| file.extension() == Some(suffix.as_ref()));
    if is_compressed { stem.with_extension("") } else { stem }
}

pub fn broken_link_warning(path: &Path) -> String {
    format!("{} is a broken link, so any cases behind it are not judged", display_path(path))
}
