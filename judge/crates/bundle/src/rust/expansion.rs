//! Tells which items a call of a `macro_rules` macro may write, without expanding it.

use std::collections::HashMap;
use std::ops::Range;

use super::arguments::{Bindings, bind, known_arguments};
use super::items::Item;
use super::outline::{Outline, SOLUTION_ROOT};
use crate::syntax::rust::{Kind, Tokens};

/// A macro that calls macros more often than this is taken to write anything.
const MAX_CALLS: usize = 64;

/// All that the rules which may match a call write, with the macros that they call for items.
#[derive(Default)]
pub struct Expansion<'a> {
    /// The names that its items may have.
    pub names: Vec<&'a str>,
    /// The types and traits whose names are certain.
    pub types: Vec<&'a str>,
    /// Each trait's name if that is certain, and the names of its members if they are.
    pub traits: Vec<(Option<&'a str>, Option<Vec<&'a str>>)>,
    /// The words in the arguments of the call, and of the calls that it leads to.
    pub arguments: Vec<usize>,
    /// Whether an item is named by an argument that could not be told from the others.
    has_unknown_name: bool,
    /// The keyword of each `impl`, unless it is for a type or a trait that its own rule declares.
    pub impls: Vec<usize>,
    /// Whether the macro writes anything that the other fields do not describe.
    pub is_opaque: bool,
}

pub struct Macros<'a> {
    tokens: &'a Tokens<'a>,
    definitions: HashMap<&'a str, Vec<&'a Item>>,
}

impl<'a> Macros<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Self {
        let mut definitions = HashMap::<_, Vec<_>>::new();
        let items = outline.modules.iter().flat_map(|module| &module.items);
        for declared in items.filter(|it| it.keyword == "macro_rules") {
            definitions.entry(declared.name).or_default().push(&declared.item);
        }
        Self { tokens: outline.tokens(SOLUTION_ROOT), definitions }
    }

    /// The tokens of each macro called `name`.
    pub fn definitions(&self, name: &str) -> impl Iterator<Item = Range<usize>> {
        self.definitions.get(name).into_iter().flatten().map(|item| item.whole.clone())
    }

    /// What the call whose macro's name is at `call` may write.
    pub fn expansion(&self, call: usize) -> Expansion<'a> {
        let tokens = self.tokens;
        let mut expansion = Expansion::default();
        // Each call comes with the bindings of the rule that it is in.
        let mut calls = vec![(call, Bindings::new())];
        let mut visited = 0;
        while let Some((call, outer)) = calls.get(visited).cloned() {
            visited += 1;
            let all = call + 2..tokens.after(call + 2);
            let is_active = |at| tokens.matches_at(at, &["#", "["]) && !is_inert(tokens, at + 2);
            if visited > MAX_CALLS || all.clone().any(is_active) {
                expansion.is_opaque = true;
                break;
            }
            expansion.arguments.extend(all.filter(|&at| tokens.is_name(at)));
            let Some(definitions) = self.definitions.get(tokens.name(call)) else {
                expansion.is_opaque |= tokens.at(call) != "thread_local";
                for at in tokens.siblings(call + 3).filter(|&at| tokens.at(at) == "static") {
                    expansion.add_name(tokens, at + 1, &outer);
                }
                continue;
            };
            let arguments = known_arguments(tokens, call, &outer);
            for definition in definitions {
                let rules = tokens.siblings(definition.keyword + 4);
                for pattern in rules.filter(|&at| tokens.at(tokens.after(at)) == "=>") {
                    let Some(bindings) = bind(tokens, pattern, &arguments) else { continue };
                    for inner in expansion.add_rule(tokens, pattern, &bindings) {
                        let inner = (inner, bindings.clone());
                        if !calls.contains(&inner) {
                            calls.push(inner);
                        }
                    }
                }
            }
        }
        if expansion.has_unknown_name || expansion.is_opaque {
            expansion.names.extend(expansion.arguments.iter().map(|&at| tokens.name(at)));
        }
        expansion
    }
}

impl<'a> Expansion<'a> {
    /// Adds the items of the rule whose pattern opens at `pattern`, and returns the calls among
    /// them.
    fn add_rule(
        &mut self,
        tokens: &Tokens<'a>,
        pattern: usize,
        bindings: &Bindings<'a>,
    ) -> Vec<usize> {
        let open = tokens.after(pattern) + 1;
        let is_visibility =
            |name| (pattern..open).any(|at| tokens.matches_at(at, &[name, ":", "vis"]));
        let mut calls = Vec::new();
        let mut at = open + 1;
        while at + 1 < tokens.after(open) {
            let keyword = tokens.at(at);
            let end = || {
                let has_body = !matches!(keyword, "const" | "static");
                let is_last =
                    |&it: &usize| tokens.at(it) == ";" || (tokens.at(it) == "{" && has_body);
                tokens.siblings(at).find(is_last).unwrap_or(tokens.after(open))
            };
            at = match keyword {
                // A repetition is entered, since its contents stand in the place of items too.
                "$" if matches!(tokens.at(at + 1), "(" | "crate") => at + 2,
                "$" if is_visibility(tokens.at(at + 1)) => at + 2,
                "#" if is_inert(tokens, at + 2) => tokens.after(at + 1),
                "pub" if tokens.at(at + 1) == "(" => tokens.after(at + 1),
                "const" if matches!(tokens.at(at + 1), "fn" | "unsafe") => at + 1,
                ")" | "*" | "+" | "?" | ";" | "::" | "pub" | "unsafe" => at + 1,
                "impl" => {
                    if !is_for_local_type(tokens, at, open..tokens.after(open)) {
                        self.impls.push(at);
                    }
                    tokens.after(end())
                }
                "fn" | "const" | "static" | "type" => {
                    let name = at + 1 + usize::from(tokens.at(at + 1) == "mut");
                    self.is_opaque |= tokens.at(name) == "_";
                    self.add_name(tokens, name, bindings);
                    tokens.after(end())
                }
                "struct" | "enum" | "trait" => {
                    let name = self.add_name(tokens, at + 1, bindings);
                    self.types.extend(name);
                    if keyword == "trait" {
                        self.traits.push((name, literal_members(tokens, end())));
                    }
                    tokens.after(end())
                }
                _ if tokens.is(at, Kind::Doc) || tokens.at(at + 1) == "::" => at + 1,
                _ if is_call(tokens, at) => {
                    calls.push(at);
                    tokens.after(at + 2)
                }
                // A rule with a statement in it is not the one that a call for items matches.
                "<" | "{" | "(" | "let" | "if" | "for" | "match" | "while" | "loop" => break,
                _ => {
                    self.is_opaque = true;
                    break;
                }
            };
        }
        calls
    }

    /// Adds the name or the variable at `at`, and returns the name if it is certain.
    fn add_name(
        &mut self,
        tokens: &Tokens<'a>,
        at: usize,
        bindings: &Bindings<'a>,
    ) -> Option<&'a str> {
        let token = match tokens.at(at) {
            "$" => bindings.get(tokens.at(at + 1)).and_then(|value| value.first().copied()),
            _ => Some(at),
        };
        let name = token.map(|token| tokens.name(token));
        self.has_unknown_name |= name.is_none();
        self.names.extend(name);
        name
    }
}

/// The members of the trait whose body opens at `body`, if the macro spells all of them out.
fn literal_members<'a>(tokens: &Tokens<'a>, body: usize) -> Option<Vec<&'a str>> {
    let mut members = Vec::new();
    for at in tokens.siblings(body + 1) {
        let begins_member = matches!(tokens.before(at, 1), "{" | "}" | ";" | "]");
        let is_name = matches!(tokens.before(at, 1), "fn" | "const");
        if is_call(tokens, at) || (tokens.at(at) == "$" && (begins_member || is_name)) {
            return None;
        }
        if is_name {
            members.push(tokens.name(at));
        }
    }
    Some(members)
}

pub fn is_call(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.is_name(at) && tokens.at(at + 1) == "!" && tokens.is(at + 2, Kind::Open)
}

/// The tokens of an `impl` between its generic parameters and its `where` clause or its body.
pub fn impl_header(tokens: &Tokens<'_>, keyword: usize) -> Range<usize> {
    let mut start = keyword + 1;
    let mut end = start;
    let mut angles = 0_usize;
    let mut in_generics = tokens.at(start) == "<";
    for at in tokens.siblings(start) {
        end = at;
        match tokens.at(at) {
            "<" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            "where" | "{" | ";" if angles == 0 => break,
            _ => {}
        }
        if in_generics && angles == 0 {
            in_generics = false;
            start = at + 1;
        }
    }
    start..end.max(start)
}

/// Whether the `impl` at `keyword` names a type or a trait that is declared within `scope`.
pub fn is_for_local_type(tokens: &Tokens<'_>, keyword: usize, scope: Range<usize>) -> bool {
    let name_at = |at: usize| match tokens.at(at) {
        "$" => (true, tokens.name(at + 1)),
        _ => (false, tokens.name(at)),
    };
    let header = impl_header(tokens, keyword);
    let mut declarations = scope.filter(|&at| {
        matches!(tokens.at(at), "struct" | "enum" | "trait") && tokens.before(at, 1) != "$"
    });
    declarations.any(|declaration| {
        let mut heads = header.clone().filter(|&at| !matches!(tokens.before(at, 1), "::" | "$"));
        heads.any(|at| name_at(at) == name_at(declaration + 1))
    })
}

/// Whether the attribute at `word` is known to give its item no effect that needs no mention. Any
/// other may be for the linker, as `no_mangle` is, or a procedural macro. One that a macro
/// is given counts where it is written.
pub fn is_inert(tokens: &Tokens<'_>, word: usize) -> bool {
    const INERT: &str = "allow automatically_derived cfg clippy cold deny deprecated derive doc \
        expect forbid inline macro_export macro_use must_use non_exhaustive path repr rustfmt \
        target_feature track_caller warn $";
    let is_listed = |at| INERT.split(' ').any(|name| name == tokens.at(at));
    if tokens.at(word) != "cfg_attr" {
        return is_listed(word);
    }
    let commas = tokens.siblings(word + 2).filter(|&at| tokens.at(at) == ",");
    commas.map(|comma| comma + 1).all(|at| is_listed(at) || tokens.at(at) == ")")
}
