//! Finds the cases that BAPCtools' `generators.yaml` lists, and that have not been generated.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::{display_path, exists, folder_of};
use base::text::counted;

use crate::listing::MAX_ENTRIES;
use crate::yaml::{self, Node};

/// An entry with one of these keys describes a case with an input.
const INPUT_KEYS: [&str; 5] = ["generate", "copy", "in", "input", "link"];

pub const FILE: &str = "generators/generators.yaml";
pub const CURE: &str = "run BAPCtools' `bt generate` there first";

/// It is a fault if the file lists cases under the `groups` of `data` that are not among `inputs`.
pub fn ungenerated<'a>(
    data: &Path,
    groups: &[&str],
    inputs: impl Iterator<Item = &'a PathBuf> + Clone,
) -> Option<Error> {
    let path = folder_of(data).join(FILE);
    if !exists(&path) {
        return None;
    }
    let count_missing = || -> Result<usize> {
        let root = yaml::read_tree(&path)?;
        let mut missing = 0;
        for (name, group) in children(&root).filter(|(name, _)| groups.contains(name)) {
            let mut listed = Listed::default();
            listed.add_group(group)?;
            let folder = data.join(name);
            inputs
                .clone()
                .filter(|input| input.starts_with(&folder))
                .for_each(|it| listed.tick(it));
            missing += listed.counts.values().sum::<usize>();
        }
        Ok(missing)
    };
    let message = match count_missing() {
        Ok(0) => return None,
        Ok(missing) => format!(
            "{} lists {} that the package does not hold",
            display_path(&path),
            counted(missing, "case")
        ),
        Err(error) => format!("{}, so cases may be missing from the package", error.message),
    };
    Some(Error::new(message).help(CURE))
}

/// The cases of one group and of those inside it.
#[derive(Default)]
struct Listed<'a> {
    /// How many cases of each name have not been found. BAPCtools adds numbers to these names.
    counts: HashMap<&'a str, usize>,
    /// With aliases, a short file can list entries without end.
    entries_seen: usize,
}

impl<'a> Listed<'a> {
    fn add_group(&mut self, group: &'a Node) -> Result<()> {
        for (name, entry) in children(group) {
            self.entries_seen += 1;
            if self.entries_seen > MAX_ENTRIES {
                return Err(entry.error(format!("over the limit of {MAX_ENTRIES} entries")));
            }
            if !entry.is_map() || INPUT_KEYS.iter().any(|key| entry.get(key).is_some()) {
                *self.counts.entry(name).or_default() += entry.get("count").map_or(1, copies);
            } else {
                self.add_group(entry)?;
            }
        }
        Ok(())
    }

    /// Counts `input` as found. The case `big` may be in `big.in`, `07-big.in` or `07-big-2.in`.
    fn tick(&mut self, input: &Path) {
        let name = input.file_stem().unwrap_or_default().to_string_lossy();
        let is_digit = |letter: char| letter.is_ascii_digit();
        let unnumbered = name.trim_start_matches(is_digit);
        let forms = [&*name, unnumbered.strip_prefix('-').unwrap_or(unnumbered)];
        let without_count = forms.map(|form| form.trim_end_matches(is_digit).trim_end_matches('-'));
        for form in forms.into_iter().chain(without_count) {
            if let Some(count @ 1..) = self.counts.get_mut(form) {
                *count -= 1;
                return;
            }
        }
    }
}

/// A group's `data` is a map, or a list of maps whose entries are to be numbered.
fn children(group: &Node) -> impl Iterator<Item = (&str, &Node)> {
    group.get("data").into_iter().flat_map(Node::items).flat_map(Node::pairs)
}

/// A `count` is a number, a range such as `2..=5`, or a list.
fn copies(count: &Node) -> usize {
    let Ok(text) = count.text() else { return count.items().len() };
    let (first, last) = text.split_once("..=").unwrap_or(("1", text));
    match (first.trim().parse::<i32>(), last.trim().parse::<i32>()) {
        (Ok(first), Ok(last)) => (first.abs_diff(last) as usize).min(MAX_ENTRIES) + 1,
        _ => 1,
    }
}
