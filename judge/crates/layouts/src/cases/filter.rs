//! Selects cases by name, for `--only`.

use std::path::Path;

use base::error::{Error, Result};
use model::Group;

/// Keeps the cases of `root` that match any of `globs`. A glob that matches none is an error.
pub fn select(root: &Group, globs: &[String]) -> Result<Group> {
    let names: Vec<&str> = root.cases().into_iter().map(|case| case.name.as_str()).collect();
    let mut filters = Vec::new();
    for glob in globs {
        let filter = Filter::new(glob, &names);
        if !names.iter().any(|name| filter.matches(name)) {
            return Err(Error::new(format!("no case matches `{glob}`")).suggest(glob, names));
        }
        filters.push(filter);
    }
    Ok(root.filter_map(&mut |case| {
        let is_selected = filters.iter().any(|filter| filter.matches(&case.name));
        if is_selected { Some(case.clone()) } else { None }
    }))
}

enum Filter<'a> {
    /// A name such as `a[1]` means itself, if there is such a case.
    Name(&'a str),
    /// A glob also matches every case in the folder that it names.
    Glob { text: &'a str, pattern: Option<glob::Pattern> },
}

impl<'a> Filter<'a> {
    fn new(text: &'a str, names: &[&str]) -> Self {
        if text.is_empty() || names.contains(&text) {
            Self::Name(text)
        } else {
            Self::Glob { text, pattern: glob::Pattern::new(text).ok() }
        }
    }

    fn matches(&self, name: &str) -> bool {
        match self {
            Self::Name(wanted) => name == *wanted,
            Self::Glob { text, pattern } => {
                Path::new(name).starts_with(text)
                    || pattern.as_ref().is_some_and(|pattern| pattern.matches(name))
            }
        }
    }
}
