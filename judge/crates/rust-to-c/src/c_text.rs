//! Writes the C text that both forms need: filled templates, long strings and comments.

use std::fmt::{Display, Write};

pub const HEADING: &str = include_str!("../templates/heading.c");

/// Some sites and editors break a line of more than 1,000 characters.
const MAX_LINE_LENGTH: usize = 960;

/// Strips the comments and indentation from `template`, and replaces each `@NAME@` with its value.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut parts = template.split("/*");
    let mut code = parts.next().unwrap_or_default().to_owned();
    code.extend(parts.filter_map(|part| Some(part.split_once("*/")?.1)));
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    let code: String = lines.flat_map(|line| [line, "\n"]).collect();

    // The names are replaced in one pass, since a value may itself look like a name.
    let mut filled = String::new();
    let mut rest = code.as_str();
    while let Some((before, after)) = rest.split_once('@') {
        filled += before;
        let (name, after_name) = after.split_once('@').unwrap_or_default();
        if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
            filled += &value.to_string();
            rest = after_name;
        } else {
            filled.push('@');
            rest = after;
        }
    }
    filled + rest
}

/// Splits ASCII `text` into a string literal per line, with `before` and `after` inside the quotes.
pub fn literals(text: &[u8], before: &str, after: &str) -> String {
    let literal = |line| format!("\"{before}{}{after}\"", String::from_utf8_lossy(line));
    text.chunks(MAX_LINE_LENGTH).map(literal).collect::<Vec<_>>().join("\n")
}

/// Assembler lines for the addresses of `imports`, which the site's linker fills in.
pub fn import_table(imports: &[String]) -> String {
    let line = |names: &[String]| format!("\".quad {}\\n\"", names.join(","));
    imports.chunks(32).map(line).collect::<Vec<_>>().join("\n")
}

/// Turns `source` into a C comment in printable ASCII.
pub fn comment(source: &str) -> String {
    // The space that starts each line keeps a backslash from joining `*` to `/` across lines.
    let mut comment = String::from("/* The Rust source:\n");
    for line in source.lines() {
        let mut start = comment.len();
        comment.push(' ');
        for character in line.chars() {
            if comment.len() - start >= MAX_LINE_LENGTH {
                start = comment.len() + 1;
                comment += "\n ";
            }
            match (comment.chars().next_back(), character) {
                (Some('*'), '/') | (Some('/'), '*') => comment.extend([' ', character]),
                (_, ' '..='~' | '\t') => comment.push(character),
                _ => _ = write!(comment, "{}", character.escape_unicode()),
            }
        }
        comment.push('\n');
    }
    comment + "*/\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_taken_for_part_of_the_template() {
        let template = "/* why */\n  a@tpoff @A@; /* how */\n\n@B@\n";
        let filled = fill(template, &[("A", &"/* @B@ */"), ("B", &2)]);
        assert_eq!(filled, "a@tpoff /* @B@ */;\n2\n");
    }

    #[test]
    fn no_source_can_end_its_comment() {
        let expected = "/* The Rust source:\n / * / *\\\n / *\\u{d}/ \\u{e9}\n*/\n";
        assert_eq!(comment("/*/ *\\\n/ *\r/ é"), expected);
    }

    #[test]
    fn a_long_line_of_source_is_broken() {
        let comment = comment(&"x".repeat(5000));
        assert!(comment.lines().all(|line| line.len() < 1000));
        assert_eq!(comment.matches('x').count(), 5000);
    }
}
