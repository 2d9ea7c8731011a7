//! Names the folder of a received problem after its title and its contest.

use std::path::{Path, PathBuf};

use base::error::Result;
use layouts::{listing, sources};

use super::companion::Task;
use super::names::{RESERVED, fault_in_name};

const MAX_SLUG_BYTES: usize = 60;

/// An unused path under `problems`. A problem sent alone joins its contest, if that has a folder.
pub fn free_name(problems: &Path, task: &Task) -> Result<PathBuf> {
    let contest = slug(task.group.as_deref().unwrap_or_default(), "contest");
    let is_for_contests = |path: &Path| path.is_dir() && !layouts::is_problem(path);
    let contest = first_free(problems, &contest, is_for_contests)?;
    let joins = task.is_part_of_contest() || problems.join(&contest).is_dir();
    let folder = if joins { PathBuf::from(contest) } else { PathBuf::new() };
    let name = first_free(&problems.join(&folder), &slug(&task.name, "problem"), |_| false)?;
    Ok(folder.join(name))
}

/// The first of `slug`, `slug-2` and so on that names nothing in `folder`, or something to `reuse`.
fn first_free(folder: &Path, slug: &str, reuse: impl Fn(&Path) -> bool) -> Result<String> {
    let children = listing::children(folder)?;
    let names = Vec::from_iter(
        children.iter().filter_map(|child| Some(child.file_name()?.to_ascii_lowercase())),
    );
    let mut name = slug.to_owned();
    let mut count = 1;
    while RESERVED.contains(&&*name)
        || fault_in_name(name.as_ref()).is_some()
        || (names.iter().any(|own| sources::names_match(own, &name)) && !reuse(&folder.join(&name)))
    {
        count += 1;
        name = format!("{slug}-{count}");
    }
    Ok(name)
}

/// The words of `title` in lower case, with hyphens between, or `otherwise` if it has none.
fn slug(title: &str, otherwise: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    while slug.len() > MAX_SLUG_BYTES || slug.ends_with('-') {
        slug.pop();
    }
    if slug.is_empty() { otherwise.into() } else { slug }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_becomes_one_plain_name() {
        for (title, name) in [
            ("A. Knight's Tour", "a-knights-tour"),
            ("../../a/b", "a-b"),
            ("B. Ёлка", "b-ёлка"),
            ("-\u{202e}\0?", "problem"),
            (&"数".repeat(99), &"数".repeat(20)),
        ] {
            assert_eq!(slug(title, "problem"), name);
        }
    }
}
