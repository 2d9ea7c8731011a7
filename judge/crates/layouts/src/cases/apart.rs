//! Picks one problem's cases out of a folder that holds many problems', for `--find-cases`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::{display_path, folder_of};
use model::MatchedBy;

use super::beside::{Neighbours, bearing, is_case_file, normalised, stem_of};
use super::contests::{Contests, ListFolder};
use super::naming::{
    FileKind, cgtest_puzzle, is_cgtest_output, is_kind_word, is_separator, may_be_case_file,
    split_cgtest,
};
use super::problem_number::ProblemNumber;
use super::search::{OwnFiles, list_files};

/// A source with one of these stems goes by the name of its folder.
const GENERIC_STEMS: [&str; 4] = ["main", "sol", "solution", "solve"];
/// These words may follow a problem's name in the name of one of its cases.
const CASE_WORDS: [&str; 7] = ["", "txt", "dat", "sample", "example", "test", "case"];

/// The files under one folder, by the names and the numbers in their paths.
#[derive(Debug, Default)]
pub struct CaseIndex {
    root: PathBuf,
    by_name: BTreeMap<String, Vec<Mention>>,
    by_number: HashMap<u64, Vec<(ProblemNumber, Mention)>>,
    /// These subfolders count their files from 0 or 1, so a number there is a case's.
    counting_folders: HashSet<PathBuf>,
}

/// A file, and one part of its path that may name a problem.
#[derive(Clone, Debug)]
struct Mention {
    file: PathBuf,
    /// The folders between the root and that part, other than those like `input/`.
    place: Vec<String>,
    /// The part holds a problem's name and nothing more, as a folder's does.
    is_whole_name: bool,
    /// The part is a file's name that starts with a digit.
    is_numbered_file: bool,
}

impl CaseIndex {
    pub fn read(root: &Path) -> Result<Self> {
        let mut index = Self { root: root.to_owned(), ..Self::default() };
        for file in list_files(root)? {
            index.add(&file);
        }
        Ok(index)
    }

    fn add(&mut self, file: &Path) {
        let parts = file.strip_prefix(&self.root).unwrap_or(file).iter();
        let parts = Vec::from_iter(parts.map(|part| normalised(&part.to_string_lossy())));
        let Some((name, folders)) = parts.split_last() else { return };
        // A folder that is named for the problem may hold its source as well.
        if !may_be_case_file(name.as_bytes()) && !name.ends_with(".a") {
            return;
        }
        let mut mention = Mention {
            file: file.to_owned(),
            place: Vec::new(),
            is_whole_name: true,
            is_numbered_file: false,
        };
        for folder in folders.iter().filter(|folder| !is_kind_word(folder)) {
            self.add_mention(folder, folder, &mention);
            mention.place.push(folder.clone());
        }
        if let Some(puzzle) = cgtest_puzzle(name) {
            self.by_name.entry(puzzle.into()).or_default().push(mention);
        } else if is_case_file(file) && !is_cgtest_output(name) {
            let stem = name.split('.').next().unwrap_or_default();
            if !mention.place.is_empty() && matches!(stem.parse(), Ok(0_u8 | 1)) {
                self.counting_folders.insert(folder_of(file).to_owned());
            }
            mention.is_whole_name = false;
            mention.is_numbered_file = stem.starts_with(|c: char| c.is_ascii_digit());
            self.add_mention(name, stem, &mention);
        }
    }

    fn add_mention(&mut self, name: &str, stem: &str, mention: &Mention) {
        self.by_name.entry(name.into()).or_default().push(mention.clone());
        if let Some(number) = ProblemNumber::of(stem) {
            self.by_number.entry(number.value).or_default().push((number, mention.clone()));
        }
    }

    /// Finds the files that bear the name of `source`, or else its number. There may be none.
    pub fn files_of(&self, source: &Path, list: ListFolder<'_>) -> Result<(OwnFiles, MatchedBy)> {
        let neighbours = &list(folder_of(source))?;
        let folders = folder_of(source).iter().map(|name| normalised(&name.to_string_lossy()));
        let folders = Vec::from_iter(folders);
        let (name, problem) = match (stem_of(source), folders.last()) {
            (stem, Some(folder)) if GENERIC_STEMS.contains(&&*stem) => {
                (folder.clone(), folder_of(source))
            }
            (stem, _) => (stem, source),
        };
        let contests = Contests::new(source, problem, &self.root, list);
        let number = ProblemNumber::of(&name);
        let shared_folders =
            |mention: &Mention| mention.place.iter().filter(|it| folders.contains(it)).count();
        // Every contest has an `a`, and every large problem has a case `100`.
        let is_plausible = |mention: &&Mention| {
            let is_case_number = mention.is_numbered_file
                && self.counting_folders.contains(folder_of(&mention.file));
            let is_common = name.len() <= 2 || is_case_number;
            !is_common || mention.place.last().is_none_or(|folder| folders.contains(folder))
        };

        let is_another_contests =
            |mention: &mut &Mention| self.place_of(mention).any(|it| contests.is_another(it));

        let (mut mentions, mut doubtful) = self.by_name(&name, number.as_ref(), neighbours);
        mentions.retain(is_plausible);
        let mut foreign = Vec::from_iter(mentions.extract_if(.., is_another_contests));
        let mut matched_by = MatchedBy::Name;
        if mentions.is_empty()
            && let Some(number) = number
        {
            for (other, mention) in self.by_number.get(&number.value).into_iter().flatten() {
                if number.solves(other) {
                    mentions.push(mention);
                }
            }
            mentions.retain(is_plausible);
            foreign.extend(mentions.extract_if(.., is_another_contests));
            matched_by = MatchedBy::Number(number.value);
        }
        if mentions.is_empty() {
            doubtful.append(&mut foreign);
        }
        // In `100/100.in`, the folder and the file are one mention.
        mentions.sort_by_key(|mention| (&mention.file, mention.place.len()));
        mentions.dedup_by_key(|mention| &mention.file);
        let most_shared = mentions.iter().map(|mention| shared_folders(mention)).max();
        mentions.retain(|mention| Some(shared_folders(mention)) == most_shared);
        if let Some(other) = mentions.iter().find(|other| other.place != mentions[0].place) {
            let (first, other) = (display_path(&mentions[0].file), display_path(&other.file));
            let error = Error::at(source, format!("{first} and {other} may be for two problems"));
            return Err(error.help("give --find-cases the folder that has this one's cases"));
        }

        let mut files = BTreeSet::from_iter(mentions.iter().map(|mention| mention.file.clone()));
        doubtful.retain(|mention| !files.contains(&mention.file) && is_plausible(mention));
        let warning = doubtful.first().map(|mention| {
            format!("{} is not judged, as it may be another problem's", display_path(&mention.file))
        });
        let skipped = remove_skipped_answers(&mut files).map(|answer| {
            format!("{} has no input, so that case is not judged", display_path(&answer))
        });
        Ok((OwnFiles { files: Vec::from_iter(files), warning: skipped.or(warning) }, matched_by))
    }

    /// The folders of a mention's place, as they are spelt on disk.
    fn place_of<'a>(&self, mention: &'a Mention) -> impl Iterator<Item = &'a Path> {
        let parts = mention.file.strip_prefix(&self.root).unwrap_or(&mention.file).iter();
        let folders = parts.filter(|part| !is_kind_word(&normalised(&part.to_string_lossy())));
        folders.take(mention.place.len()).map(Path::new)
    }

    /// Returns the mentions of `name`, and then those of a longer name such as `two_sum_ii`.
    fn by_name<'a>(
        &'a self,
        name: &'a str,
        number: Option<&ProblemNumber>,
        neighbours: &Neighbours,
    ) -> (Vec<&'a Mention>, Vec<&'a Mention>) {
        let (mut certain, mut doubtful) = (Vec::new(), Vec::new());
        for (longer, mentions) in bearing(&self.by_name, name) {
            if neighbours.owner_of(longer).is_some_and(|(owner, _)| owner.len() > name.len()) {
                continue;
            }
            let rest = &longer[name.len()..];
            // The last word is the extension.
            let label = rest.rsplit_once('.').map_or(rest, |(label, _)| label);
            let mut words = label.split(|c: char| is_separator(c) || c.is_ascii_digit());
            let is_case_label = number.is_some_and(ProblemNumber::is_long)
                || words.all(|word| CASE_WORDS.contains(&word) || is_kind_word(word));
            for mention in mentions {
                match (mention.is_whole_name, is_case_label) {
                    (true, _) if !rest.is_empty() => {}
                    (true, _) | (false, true) => certain.push(mention),
                    (false, false) => doubtful.push(mention),
                }
            }
        }
        (certain, doubtful)
    }
}

/// A user of cgtest turns a case off by renaming its input, and leaves the answer. This removes
/// such answers from one puzzle's `files`, and returns the first.
fn remove_skipped_answers(files: &mut BTreeSet<PathBuf>) -> Option<PathBuf> {
    let number_of = |file: &Path, wanted: FileKind| {
        let (_, kind, number) = split_cgtest(file.file_name()?.as_encoded_bytes())?;
        (kind == wanted).then(|| number.to_vec())
    };
    let inputs: HashSet<_> = files.iter().filter_map(|it| number_of(it, FileKind::Input)).collect();
    let is_skipped =
        |file: &PathBuf| number_of(file, FileKind::Answer).is_some_and(|it| !inputs.contains(&it));
    let first = files.iter().find(|file| is_skipped(file)).cloned();
    files.retain(|file| !is_skipped(file));
    first
}
