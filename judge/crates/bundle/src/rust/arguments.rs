//! Matches the start of a macro's arguments against one of its rules.
//!
//! The names of the items that a macro writes nearly always come first. So matching stops at the
//! first fragment whose end only a parser could find.

use std::collections::HashMap;

use crate::syntax::rust::{Kind, Tokens};

/// The tokens that each of a rule's variables stands for. A group is given by its opening bracket.
pub type Bindings<'a> = HashMap<&'a str, Vec<usize>>;

/// The arguments of the call whose macro's name is at `call`, up to the first that is unknown.
/// `bindings` are those of the rule that the call is in.
pub fn known_arguments(tokens: &Tokens<'_>, call: usize, bindings: &Bindings<'_>) -> Vec<usize> {
    let mut known = Vec::new();
    let mut arguments = tokens.siblings(call + 3);
    while let Some(at) = arguments.next() {
        if tokens.at(at) != "$" {
            known.push(at);
        } else if let Some(value) = arguments.next().and_then(|name| bindings.get(tokens.at(name)))
        {
            known.extend(value);
        } else {
            break;
        }
    }
    known
}

/// Binds the first variables of the pattern that opens at `pattern`. Returns `None` if the
/// arguments are certain not to match it.
pub fn bind<'a>(
    tokens: &Tokens<'a>,
    pattern: usize,
    mut arguments: &[usize],
) -> Option<Bindings<'a>> {
    let mut bindings = Bindings::new();
    let mut at = pattern + 1;
    while let Some(&next) = arguments.first()
        && !tokens.is(at, Kind::Close)
    {
        let is_variable = tokens.at(at) == "$" && tokens.at(at + 2) == ":";
        let length = match tokens.at(at + 3) {
            // A macro sees a doc comment as an attribute.
            _ if tokens.is(next, Kind::Doc) => break,
            _ if tokens.at(at) != "$" && tokens.at(at) != tokens.at(next) => return None,
            _ if tokens.at(at) != "$" => 1,
            "ident" if is_variable && tokens.is(next, Kind::Word) => 1,
            "vis" if is_variable && tokens.matches_at(next, &["pub", "("]) => 2,
            "vis" if is_variable => usize::from(tokens.at(next) == "pub"),
            // A fragment of one word ends at a comma.
            "ty" | "path" | "expr" | "tt" if is_variable && is_lone_word(tokens, arguments) => 1,
            _ => break,
        };
        let Some((value, rest)) = arguments.split_at_checked(length) else { break };
        if is_variable {
            bindings.insert(tokens.at(at + 1), value.to_vec());
        }
        at = if is_variable { at + 4 } else { tokens.after(at) };
        arguments = rest;
    }
    Some(bindings)
}

fn is_lone_word(tokens: &Tokens<'_>, arguments: &[usize]) -> bool {
    matches!(*arguments, [word, next, ..] if tokens.is(word, Kind::Word) && tokens.at(next) == ",")
}
