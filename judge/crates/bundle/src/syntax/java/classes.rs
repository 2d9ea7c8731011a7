//! Finds the classes of a Java source, which include its interfaces, enums and records.

use super::tokens::Tokens;

/// A class, by the indices of its tokens.
pub struct Class {
    /// An anonymous class has no name.
    pub name: Option<usize>,
    /// The opening brace.
    pub body: usize,
    /// Where the name of each class that it extends or implements starts.
    pub supertypes: Vec<usize>,
}

/// Every class at any depth, in the order of their bodies.
pub fn all(tokens: &Tokens) -> Vec<Class> {
    let mut classes = Vec::from_iter((0..tokens.len()).filter_map(|at| match tokens.at(at) {
        "new" => anonymous(tokens, at),
        _ if is_class_name(tokens, at) => named(tokens, at),
        _ => None,
    }));
    classes.sort_by_key(|class| class.body);
    classes
}

/// Whether the token is the name in a class's declaration.
pub fn is_class_name(tokens: &Tokens, at: usize) -> bool {
    tokens.is_name(at)
        && match tokens.before(at, 1) {
            // A keyword after a dot, as in `Sum.class`, declares nothing.
            "class" | "enum" | "interface" => tokens.before(at, 2) != ".",
            "record" => matches!(tokens.at(at + 1), "(" | "<"),
            _ => false,
        }
}

fn named(tokens: &Tokens, name: usize) -> Option<Class> {
    let is_end = |&at: &usize| matches!(tokens.at(at), "{" | ";") || is_class_name(tokens, at);
    let body = tokens.siblings(name + 1).find(is_end).filter(|&at| tokens.at(at) == "{")?;
    let header = tokens.siblings(name).take_while(|&at| at < body && tokens.at(at) != "permits");
    let is_supertype = |&at: &usize| matches!(tokens.before(at, 1), "extends" | "implements" | ",");
    Some(Class { name: Some(name), body, supertypes: header.filter(is_supertype).collect() })
}

fn anonymous(tokens: &Tokens, keyword: usize) -> Option<Class> {
    let is_in_type = |&at: &usize| tokens.is_name(at) || matches!(tokens.at(at), "." | "<");
    let arguments = tokens.siblings(keyword + 1).find(|at| !is_in_type(at))?;
    let body = tokens.after(arguments);
    if tokens.at(arguments) != "(" || tokens.at(body) != "{" {
        return None;
    }
    Some(Class { name: None, body, supertypes: vec![keyword + 1] })
}
