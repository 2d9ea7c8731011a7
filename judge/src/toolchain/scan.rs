//! What can be told about a source without its compiler.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::paths::folder_of;

/// `text`, in a language of C's family, with each comment and literal made a space.
fn code_only(mut text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    while let Some(start) = text.find(['/', '"', '\'']) {
        code.push_str(&text[..start]);
        text = &text[start..];
        let spans = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        let Some((open, close)) = spans.into_iter().find(|span| text.starts_with(span.0)) else {
            code.push('/');
            text = &text[1..];
            continue;
        };
        let mut rest = text[open.len()..].chars();
        while !rest.as_str().is_empty() && !rest.as_str().starts_with(close) {
            if rest.next() == Some('\\') && open == close {
                rest.next();
            }
        }
        text = rest.as_str().strip_prefix(close).unwrap_or_default();
        code.push(if close == "\n" { '\n' } else { ' ' });
    }
    code + text
}

/// Whether the first thing in `text` is to include `header`. Anything before it, such as a macro
/// or a pragma, could change what the header means.
pub fn opens_with_include(text: &str, header: &str) -> bool {
    let code = code_only(text);
    let first: String =
        code.trim_start().lines().next().unwrap_or_default().split_whitespace().collect();
    first == format!("#include<{header}>")
}

/// The names that a Java source gives itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JavaNames {
    /// What `javac` wants the file to be called, without the extension.
    pub file: String,
    /// The class that has `main`, as `java` wants it.
    pub main: String,
}

pub fn java_names(text: &str) -> JavaNames {
    let code = code_only(text);
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    let spaced: String = code
        .chars()
        .flat_map(|c| match is_in_word(c) {
            true => [Some(c), None, None],
            false => [Some(' '), Some(c), Some(' ')],
        })
        .flatten()
        .collect();
    let words: Vec<&str> = spaced.split_whitespace().collect();

    // For each open brace, the class that it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    for (index, &word) in words.iter().enumerate() {
        match (word, &words[index + 1..]) {
            ("package", [name, ..]) if scopes.is_empty() => package = format!("{name}."),
            ("public", _) if scopes.is_empty() => is_public = true,
            ("class" | "enum" | "interface", [name, ..]) | ("record", [name, "(" | "<", ..]) => {
                declared = Some(*name);
                public = public.or(declared.filter(|_| is_public && scopes.is_empty()));
            }
            ("void", ["main", "(", ..]) if scopes.iter().all(Option::is_some) => {
                mains.push(scopes.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            ("{", _) => scopes.push(declared.take()),
            ("}", _) => _ = scopes.pop(),
            _ => {}
        }
    }
    let file = public.unwrap_or("Main").to_owned();
    let main = match mains.first() {
        Some(main) if !main.is_empty() && !mains.contains(&file) => main,
        _ => &file,
    };
    JavaNames { main: format!("{package}{main}"), file }
}

/// The files of its own language that `source` may import: those beside it, or in a folder beside
/// it, that it or another of them names. For languages that do not list what they read.
pub fn neighbours(source: &Path) -> Vec<PathBuf> {
    const MOST: usize = 200;
    let entries = folder_of(source).read_dir().into_iter().flatten().flatten();
    let mut unnamed: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    unnamed
        .retain(|path| path != source && (path.extension() == source.extension() || path.is_dir()));
    let mut found = vec![source.to_owned()];
    let mut next = 0;
    while next < found.len().min(MOST) && !unnamed.is_empty() {
        let text = crate::text::read_limited(&found[next], super::recipe::SOURCE_LIMIT);
        let text = String::from_utf8_lossy(&text.unwrap_or_default()).into_owned();
        let words: BTreeSet<&str> =
            text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_named = |path: &mut PathBuf| {
            path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| words.contains(stem))
        };
        for named in unnamed.extract_if(.., is_named) {
            let files = WalkDir::new(named).max_depth(4).into_iter().flatten().take(10 * MOST);
            let files = files.map(walkdir::DirEntry::into_path);
            found.extend(
                files.filter(|file| file.extension() == source.extension() && file.is_file()),
            );
        }
        next += 1;
    }
    found.truncate(MOST);
    found.split_off(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> [String; 2] {
        let JavaNames { file, main } = java_names(text);
        [file, main]
    }

    #[test]
    fn the_public_class_names_the_file_and_the_one_with_main_is_run() {
        let text =
            "package a.b; public final class Tool {} class Go { static void main(String[] a) {} }";
        assert_eq!(names(text), ["Tool", "a.b.Go"]);
        assert_eq!(names("class A { static class B { void main() {} } }"), ["Main", "A$B"]);
    }

    #[test]
    fn comments_and_literals_declare_nothing() {
        let text = r#"// public class No
            /* class Nor { */ class Sum { char c = '{'; String s = "\" class Not {";
                Object o = Sum.class; public static void main(String... a) {} }"#;
        assert_eq!(names(text), ["Main", "Sum"]);
    }

    #[test]
    fn only_comments_may_precede_a_precompiled_header() {
        assert!(opens_with_include("// a\n/* b */\n# include <x.h> // c\n", "x.h"));
        assert!(!opens_with_include("#define DEBUG\n#include <x.h>\n", "x.h"));
        assert!(!opens_with_include("// #include <x.h>\n", "x.h"));
    }
}
