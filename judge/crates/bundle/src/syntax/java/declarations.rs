//! Finds the names that a Java source declares, and where each of them holds.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::classes::{self, Class};
use super::tokens::Tokens;

/// One name can mean a type, a variable and a method at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namespace {
    Type,
    Variable,
    Method,
}

pub struct Declaration {
    /// The index of the name.
    pub token: usize,
    pub namespace: Namespace,
    /// The tokens among which the name means this.
    pub scope: Range<usize>,
    /// Whether a static import can bring it in, if it is a member.
    pub is_static: bool,
    pub is_private: bool,
    pub is_enum_constant: bool,
}

impl Declaration {
    /// How many arguments a method takes.
    pub fn arity(&self, tokens: &Tokens) -> RangeInclusive<usize> {
        let count = tokens.count_arguments(self.token + 1);
        let is_variadic = tokens.siblings(self.token + 2).any(|at| tokens.at(at) == "...");
        if is_variadic { count.saturating_sub(1)..=usize::MAX } else { count..=count }
    }
}

/// The declarations of each name. Top-level classes and constructors are not among them.
pub fn all(tokens: &Tokens, classes: &[Class]) -> BTreeMap<String, Vec<Declaration>> {
    let mut found = Vec::new();
    for class in classes {
        if class.name.is_some_and(|name| tokens.before(name, 1) == "enum") {
            found.extend(enum_constants(tokens, class.body));
        }
    }
    let interfaces = classes
        .iter()
        .filter(|class| class.name.is_some_and(|name| tokens.before(name, 1) == "interface"));
    let interfaces = Vec::from_iter(interfaces.map(|class| class.body));
    for at in (0..tokens.len()).filter(|&at| tokens.is_name(at)) {
        let Some((namespace, mut scope)) = declared_at(tokens, at) else { continue };
        let parent = tokens.parent(at);
        if let Some(body) = parent
            && classes.binary_search_by_key(&body, |class| class.body).is_ok()
            && tokens.at(at + 1) != "->"
        {
            scope.start = body;
        }
        let is_in_interface = parent.is_some_and(|body| interfaces.contains(&body));
        let is_static = tokens.has_modifier(at, "static")
            || namespace == Namespace::Type
            || (is_in_interface && namespace == Namespace::Variable);
        let is_private = tokens.has_modifier(at, "private");
        let others =
            if namespace == Namespace::Variable { declared_with(tokens, at) } else { Vec::new() };
        found.extend([at].into_iter().chain(others).map(|token| Declaration {
            token,
            namespace,
            scope: scope.clone(),
            is_static,
            is_private,
            is_enum_constant: false,
        }));
    }
    let mut by_name = BTreeMap::<String, Vec<Declaration>>::new();
    for declaration in found {
        by_name.entry(tokens.at(declaration.token).to_owned()).or_default().push(declaration);
    }
    by_name
}

/// What the name at `at` declares, if anything, and its scope from there on.
fn declared_at(tokens: &Tokens, at: usize) -> Option<(Namespace, Range<usize>)> {
    let group = tokens.parent(at)?;
    let rest_of_group = at..tokens.partner(group);
    let (previous, next) = (tokens.before(at, 1), tokens.at(at + 1));
    let starts_entry = at == group + 1 || previous == ",";
    if classes::is_class_name(tokens, at) {
        return Some((Namespace::Type, rest_of_group));
    }
    if tokens.at(group) == "<" {
        let owner = group.wrapping_sub(1);
        let has_parameters = classes::is_class_name(tokens, owner)
            || !(tokens.is_name(owner) || matches!(tokens.at(owner), "." | "::"))
            || tokens.before(owner, 1) == "@";
        let is_parameter = starts_entry && has_parameters;
        return is_parameter.then(|| (Namespace::Type, at..end_of_statement(tokens, group)));
    }
    let is_typed = tokens.follows_type(at) && !tokens.is_name(at + 1) && !matches!(next, "." | "<");
    if is_typed && next == "(" {
        return Some((Namespace::Method, group..rest_of_group.end));
    }
    if next == "->" && !is_typed && !tokens.is_case_label(at) {
        return Some((Namespace::Variable, at..end_of_lambda(tokens, at)));
    }
    if tokens.at(group) == "(" && tokens.at(tokens.after(group)) == "->" {
        let is_parameter = is_typed || (starts_entry && matches!(next, "," | ")"));
        return is_parameter.then(|| (Namespace::Variable, at..end_of_lambda(tokens, group)));
    }
    if !is_typed {
        return None;
    }
    let end = if tokens.has_modifier(at, "instanceof") {
        // A pattern's variable can outlive its statement.
        let mut groups = std::iter::successors(Some(group), |&group| tokens.parent(group));
        tokens.partner(groups.find(|&group| tokens.at(group) == "{")?)
    } else if tokens.at(group) == "(" {
        end_of_statement(tokens, group)
    } else {
        rest_of_group.end
    };
    Some((Namespace::Variable, at..end))
}

/// The variables that follow the one at `first` in its declaration, as `b` does in `int a = 1, b;`.
fn declared_with(tokens: &Tokens, first: usize) -> Vec<usize> {
    if !matches!(tokens.at(first + 1), "=" | "," | "[") {
        return Vec::new();
    }
    let is_declared = |&at: &usize| {
        let mut rest = tokens.siblings(at + 1).map(|at| tokens.at(at));
        tokens.is_name(at)
            && tokens.before(at, 1) == ","
            && matches!(rest.find(|&word| word != "["), Some("=" | "," | ";"))
    };
    let is_in_declaration =
        |&at: &usize| tokens.at(at) != ";" && !(tokens.is_name(at) && tokens.follows_type(at));
    tokens.siblings(first + 1).take_while(is_in_declaration).filter(is_declared).collect()
}

fn enum_constants(tokens: &Tokens, body: usize) -> impl Iterator<Item = Declaration> {
    let list = tokens.siblings(body + 1).take_while(|&at| tokens.at(at) != ";");
    let names = list.filter(|&at| tokens.is_name(at) && tokens.before(at, 1) != "@");
    names.map(move |token| Declaration {
        token,
        namespace: Namespace::Variable,
        scope: body..tokens.partner(body),
        is_static: true,
        is_private: false,
        is_enum_constant: true,
    })
}

/// The end of the statement or the declaration that the token at `start` is in the head of.
fn end_of_statement(tokens: &Tokens, start: usize) -> usize {
    let is_last = |&at: &usize| {
        // The braces of an array or of a lambda do not end a statement.
        let is_block = tokens.at(at) == "{" && !matches!(tokens.before(at, 1), "]" | "=" | "->");
        (is_block || tokens.at(at) == ";") && tokens.at(tokens.after(at)) != "else"
    };
    tokens.siblings(start).find(is_last).map_or(tokens.end_of_group(start), |at| tokens.after(at))
}

fn end_of_lambda(tokens: &Tokens, start: usize) -> usize {
    let end = tokens.siblings(start).find(|&at| matches!(tokens.at(at), "," | ";"));
    end.unwrap_or(tokens.end_of_group(start))
}
