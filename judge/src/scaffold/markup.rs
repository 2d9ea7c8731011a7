//! Notices HTML that was left in a sample when it was taken from its page.

/// The characters that a page shows as a plain space or as nothing, and their entities.
const INVISIBLE: [(char, &str); 7] = [
    ('\u{a0}', "&nbsp;"),
    ('\u{2002}', "&ensp;"),
    ('\u{2003}', "&emsp;"),
    ('\u{2007}', "&numsp;"),
    ('\u{2009}', "&thinsp;"),
    ('\u{200b}', "&ZeroWidthSpace;"),
    ('\u{202f}', "&#x202F;"),
];

/// A tag, an entity or an invisible character that the page's markup has left in `text`.
pub fn html_in(text: &str) -> Option<&str> {
    let invisible = || INVISIBLE.iter().find(|(character, _)| text.contains(*character));
    tag_or_entity_in(text).or_else(|| Some(invisible()?.1))
}

fn tag_or_entity_in(text: &str) -> Option<&str> {
    const TAGS: [&str; 11] =
        ["br", "div", "span", "pre", "p", "code", "var", "sub", "sup", "em", "font"];
    const ENTITIES: [&str; 6] = ["lt", "gt", "amp", "quot", "apos", "nbsp"];
    text.match_indices(['<', '&']).find_map(|(start, opening)| {
        let rest = &text[start + 1..];
        let rest = rest.strip_prefix(if opening == "<" { '/' } else { '#' }).unwrap_or(rest);
        let (word, after) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let is_html = if opening == "<" {
            // `a<p b` is a comparison, so a tag with attributes must be a longer one.
            let is_closed =
                after.starts_with(['>', '/']) || (word.len() > 1 && after.starts_with(' '));
            is_closed && TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(word))
        } else {
            let is_numeric = text[start..].starts_with("&#") && !word.is_empty();
            after.starts_with(';') && (is_numeric || ENTITIES.contains(&word))
        };
        is_html.then(|| &text[start..=text.len() - after.len()])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_told_from_comparisons_and_arrows() {
        for markup in ["<br>", "<BR/", "</p>", "<div ", "&lt;", "&#39;"] {
            assert_eq!(html_in(&format!("1 < 2{markup}é")), Some(markup));
        }
        assert_eq!(html_in("1\u{a0}2"), Some("&nbsp;"));
        for text in ["a<b c>d", "<<>>", "a<p q", "x&y;", "&#;", "<é", "&", "<brr>"] {
            assert_eq!(html_in(text), None, "{text}");
        }
    }
}
