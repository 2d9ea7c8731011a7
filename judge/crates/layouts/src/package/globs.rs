//! The globs of `submissions.yaml`, which have `*` and braces, and no other special character.

use std::path::Path;

use glob::{MatchOptions, Pattern};

const MAX_ALTERNATIVES: usize = 1000;

pub struct Glob(Vec<Pattern>);

impl Glob {
    pub fn new(text: &str) -> Result<Self, String> {
        let pattern = |text: String| {
            let literals =
                Vec::from_iter(text.trim_end_matches('/').split('*').map(Pattern::escape));
            Pattern::new(&literals.join("*"))
                .map_err(|_| "`**` is not allowed in a glob".to_owned())
        };
        expand_braces(text)?.into_iter().map(pattern).collect::<Result<_, _>>().map(Self)
    }

    /// Whether the glob matches `path` itself.
    pub fn names(&self, path: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        self.0.iter().any(|pattern| pattern.matches_path_with(path, options))
    }

    /// Whether the glob matches `path`, or a folder that it is in.
    pub fn covers(&self, path: &Path) -> bool {
        path.ancestors().any(|path| path != Path::new("") && self.names(path))
    }
}

fn expand_braces(text: &str) -> Result<Vec<String>, String> {
    let mut pending = vec![text.to_owned()];
    let mut expanded = Vec::new();
    for _ in 0..2 * MAX_ALTERNATIVES {
        let Some(text) = pending.pop() else { return Ok(expanded) };
        // The first closing brace belongs to an innermost pair.
        let pair =
            text.split_once('}').and_then(|(head, after)| Some((head.rsplit_once('{')?, after)));
        match pair {
            Some(((before, choices), after)) if pending.len() < MAX_ALTERNATIVES => {
                let choices = choices.split(',').take(2 * MAX_ALTERNATIVES);
                pending.extend(choices.map(|it| format!("{before}{}{after}", it.trim())));
            }
            Some(_) => break,
            None => expanded.push(text),
        }
    }
    Err(format!("this glob is over the limit of {MAX_ALTERNATIVES} alternatives"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_covers_what_it_names_and_all_that_is_inside() {
        let covers = |glob, path| Glob::new(glob).unwrap().covers(Path::new(path));
        assert!(covers("accepted", "accepted/a.py"));
        assert!(covers("*/{a,b{,2}}.{py,cpp}", "wrong/b2.cpp"));
        assert!(covers("secret/*-easy", "secret/1-easy/3"));
        assert!(covers("a[1]?", "a[1]?"));
        assert!(!covers("*.py", "accepted/a.py"));
        assert!(!covers("accept", "accepted/a.py"));
    }

    #[test]
    fn a_glob_with_too_many_alternatives_is_refused() {
        assert!(Glob::new(&"{a,b}".repeat(40)).is_err());
    }
}
