//! Resolves a crate's features in one of its files, since a site passes none to the compiler.

use std::ops::Range;

use model::ThirdParty;

use super::items::{self, Item};
use crate::edits::Edits;
use crate::syntax::rust::{Kind, Tokens};

/// These are never set in a build for a site.
const NEVER_SET: [&str; 5] = ["doc", "docsrs", "doctest", "miri", "test"];

/// A predicate that is nested deeper is left for the compiler.
const MAX_NESTING: usize = 32;

/// How one crate is built.
#[derive(Clone, Copy, Default)]
pub struct Configuration<'a> {
    pub features: &'a [String],
    /// Another author's crate also loses its documentation, and its imports of procedural macros.
    pub third_party: Option<&'a ThirdParty>,
}

impl Configuration<'_> {
    /// Returns `text` without the code that is off. A text that is not Rust is left as it is.
    pub fn apply(self, text: String) -> String {
        // With no feature on, every test of one already has the value that it will have on the
        // site.
        if self.features.is_empty() && self.third_party.is_none() {
            return text;
        }
        let Ok(tokens) = Tokens::of(&text) else { return text };
        let mut edits = Edits::default();
        let mut items = items::all(&tokens).into_iter().peekable();
        let mut at = 0;
        while at < tokens.len() {
            while items.next_if(|item| item.whole.start < at).is_some() {}
            let item = items.next_if(|item| item.whole.start == at);
            if let Some(item) = item.filter(|item| self.is_left_out(&tokens, item)) {
                edits.remove(&text, tokens.span(item.whole.clone()));
                at = item.whole.end;
                continue;
            }
            if self.third_party.is_some() && tokens.is(at, Kind::Doc) && !tokens.in_macro(at) {
                edits.remove(&text, tokens.range(at));
            }
            self.resolve_condition(&tokens, at, &mut edits);
            at += 1;
        }
        edits.apply(&text)
    }

    fn is_left_out(self, tokens: &Tokens<'_>, item: &Item) -> bool {
        let is_off = |&word: &usize| {
            tokens.matches_at(word, &["cfg", "("]) && self.value(tokens, word + 2) == Some(false)
        };
        let first_name = item.keyword + if tokens.at(item.keyword + 1) == "::" { 2 } else { 1 };
        let mut macro_crates = self.third_party.iter().flat_map(|it| &it.macro_crates);
        let imports_macros = matches!(tokens.at(item.keyword), "use" | "crate")
            && macro_crates.any(|name| name == tokens.at(first_name));
        imports_macros || (item.attributes.iter().any(is_off) && !tokens.in_macro(item.keyword))
    }

    /// Resolves the `cfg`, `cfg_attr` or `cfg!` at `word`, if there is one.
    fn resolve_condition(self, tokens: &Tokens<'_>, word: usize, edits: &mut Edits) {
        let open = word + if tokens.at(word + 1) == "!" { 2 } else { 1 };
        if !matches!(tokens.at(word), "cfg" | "cfg_attr") || !tokens.is(open, Kind::Open) {
            return;
        }
        // A macro may match on the attribute itself, so there it has to stay.
        let is_plain_attribute = tokens.before(word, 1) == "["
            && matches!(tokens.before(word, 2), "#" | "!")
            && !tokens.in_macro(word);
        match (tokens.at(word), self.value(tokens, open + 1)) {
            ("cfg", Some(true)) | ("cfg_attr", Some(false)) if is_plain_attribute => {
                edits.remove(tokens.text, tokens.span(items::whole_attribute(tokens, word)));
            }
            ("cfg_attr", Some(true)) if is_plain_attribute => {
                let whole = items::whole_attribute(tokens, word);
                let opening = &tokens.text[tokens.span(whole.start..word)];
                let attributes = list(tokens, open).into_iter().skip(1);
                let attributes =
                    attributes.map(|it| format!("{opening}{}]", &tokens.text[tokens.span(it)]));
                edits.replace(tokens.span(whole), Vec::from_iter(attributes).join(" "));
            }
            _ => {
                for at in open..tokens.after(open) {
                    if let Some(is_on) = self.feature_at(tokens, at) {
                        edits.replace(
                            tokens.span(at..at + 3),
                            if is_on { "all()" } else { "any()" },
                        );
                    }
                }
            }
        }
    }

    /// The value of the predicate that starts at `at`, unless that depends on the site's platform.
    fn value(self, tokens: &Tokens<'_>, at: usize) -> Option<bool> {
        self.value_within(tokens, at, MAX_NESTING)
    }

    fn value_within(self, tokens: &Tokens<'_>, at: usize, levels: usize) -> Option<bool> {
        let name = tokens.at(at);
        if !tokens.is(at + 1, Kind::Open) {
            return if NEVER_SET.contains(&name) {
                Some(false)
            } else {
                self.feature_at(tokens, at)
            };
        }
        let levels = levels.checked_sub(1)?;
        let parts = list(tokens, at + 1).into_iter();
        let values: Vec<_> =
            parts.map(|part| self.value_within(tokens, part.start, levels)).collect();
        // One part with the `deciding` value settles the whole, whatever the others are.
        let combine = |deciding: bool| {
            if values.contains(&Some(deciding)) {
                Some(deciding)
            } else if values.contains(&None) {
                None
            } else {
                Some(!deciding)
            }
        };
        match name {
            "all" => combine(false),
            "any" => combine(true),
            "not" => Some(!(*values.first()?)?),
            _ => None,
        }
    }

    /// Whether the feature is on, if `feature = "name"` starts at `at`.
    fn feature_at(self, tokens: &Tokens<'_>, at: usize) -> Option<bool> {
        if !tokens.matches_at(at, &["feature", "="]) {
            return None;
        }
        Some(self.features.contains(&tokens.string(at + 2)?))
    }
}

/// The tokens of each part of the list that opens at `open`.
fn list(tokens: &Tokens<'_>, open: usize) -> Vec<Range<usize>> {
    let commas = tokens.siblings(open + 1).filter(|&at| tokens.at(at) == ",");
    let mut start = open + 1;
    let mut parts = Vec::new();
    for end in commas.chain([tokens.after(open) - 1]) {
        if start < end {
            parts.push(start..end);
        }
        start = end + 1;
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_condition_on_features_is_resolved_and_one_on_the_platform_is_kept() {
        let configuration = Configuration { features: &["on".into()], third_party: None };
        for (written, resolved) in [
            (r#"#[cfg(feature = "on")] fn a() {}"#, "fn a() {}"),
            (r#"#[cfg(all(unix, feature = "off"))] mod a; fn b() {}"#, "fn b() {}"),
            (r#"#[cfg(all(unix, feature = "on"))] mod a;"#, "#[cfg(all(unix, all()))] mod a;"),
            (r#"#![cfg_attr(not(feature = "on"), no_std)] mod a;"#, "mod a;"),
            (r#"#[cfg_attr(feature = "on", a, b(c, d),)] mod a;"#, "#[a] #[b(c, d)] mod a;"),
            (r#"const A: bool = cfg!(feature = "off");"#, "const A: bool = cfg!(any());"),
            (r#"m! { if #[cfg(feature = "on")] {} }"#, "m! { if #[cfg(all())] {} }"),
        ] {
            assert_eq!(configuration.apply(written.into()), resolved);
        }
    }
}
