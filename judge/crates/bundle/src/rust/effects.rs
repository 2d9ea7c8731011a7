//! Finds the ways in which a module can affect a program although no path leads to it.
//!
//! The compiler would not catch a mistake here. Without an `impl Drop`, or without a method that
//! shadows a trait's, the program still builds, but it does something else.

use std::collections::BTreeSet;

use super::outline::{Declaration, Module, ModuleId, Outline};
use super::paths::Import;
use crate::syntax::rust::{Kind, Tokens};

pub type Words<'a> = BTreeSet<&'a str>;

/// An item with one of these attributes is used by the linker or the runtime.
const LINKER_ATTRIBUTES: [&str; 5] =
    ["global_allocator", "no_mangle", "export_name", "used", "unsafe"];

#[derive(Default)]
pub struct Effects<'a> {
    /// Whether the module must be kept whatever else is.
    pub is_always_needed: bool,
    /// The macros that the module offers to other modules.
    pub macros: Words<'a>,
    /// The types and traits of other modules that the module may have an `impl` for.
    pub impl_targets: Words<'a>,
    /// The words of each macro call in the place of an item, starting with the macro's name.
    pub calls: Vec<Vec<&'a str>>,
}

impl<'a> Effects<'a> {
    /// `is_declared` says whether any library declares a name.
    pub fn of(outline: &Outline<'a>, id: ModuleId, is_declared: impl Fn(&str) -> bool) -> Self {
        let module = &outline.modules[id];
        let tokens = outline.tokens(id);
        let names = |wanted: &dyn Fn(&Declaration<'_>) -> bool| -> Words<'a> {
            module.items.iter().filter(|it| wanted(it)).map(|it| it.name).collect()
        };
        let own_types = names(&|it| it.is_type() && !matches!(it.keyword, "type" | "mod"));
        let own_macros = names(&|it| it.keyword == "macro_rules");
        let mut aliases = names(&|it| it.keyword == "type" && it.block.is_none());
        aliases.extend(module.imports().filter_map(Import::alias));
        let has_macro_use =
            module.parent.iter().any(|(_, it)| it.attribute(tokens, "macro_use").is_some());
        let mut attributes = module.items.iter().flat_map(|declared| &declared.item.attributes);
        let mut effects = Self {
            is_always_needed: attributes.any(|&word| LINKER_ATTRIBUTES.contains(&tokens.at(word))),
            macros: names(&|it| {
                it.keyword == "macro_rules" && (has_macro_use || it.is_exported_macro(tokens))
            }),
            ..Self::default()
        };

        // An `impl` that names one of the module's own types is of no use without the module.
        let names_own_type = |words: &[&str]| words.iter().any(|word| own_types.contains(word));
        let mut add_impl = |words: &[&'a str]| {
            // The target cannot be tracked if it is behind an alias, or if no library declares it.
            let is_untrackable = words.iter().any(|word| aliases.contains(word))
                || !words.iter().any(|word| is_declared(word) && !own_macros.contains(word));
            effects.is_always_needed |= is_untrackable && !names_own_type(words);
            effects.impl_targets.extend(words);
        };
        let calls = macro_calls(module, tokens);
        let mut impls_in_macros = Vec::new();
        for declared in module.items.iter().filter(|declared| declared.keyword == "impl") {
            match impl_header(tokens, declared) {
                header if names_own_type(&header) => {}
                _ if tokens.in_macro(declared.item.keyword) && calls.is_empty() => {}
                header if header.contains(&"$") => impls_in_macros.push(declared.item.keyword),
                header => add_impl(&header),
            }
        }
        // A macro may add an `impl` if it has one for its argument, or if it calls another macro.
        let may_add_impl = |definition: &Declaration<'_>| {
            definition.item.whole.clone().any(|at| {
                let name = tokens.name(at);
                impls_in_macros.contains(&at)
                    || (tokens.at(at + 1) == "!" && name != definition.name && is_declared(name))
            })
        };
        let macros_without_impls =
            &own_macros - &names(&|it| it.keyword == "macro_rules" && may_add_impl(it));
        let mut has_unknown_call = false;
        for call in calls.iter().filter(|call| !macros_without_impls.contains(call[0])) {
            has_unknown_call |= !names_own_type(call);
            add_impl(call);
        }
        Self { is_always_needed: effects.is_always_needed || has_unknown_call, calls, ..effects }
    }
}

/// The words of each macro call that stands in the place of an item.
fn macro_calls<'a>(module: &Module<'a>, tokens: &Tokens<'a>) -> Vec<Vec<&'a str>> {
    let is_call = |&at: &usize| {
        tokens.is_name(at)
            && tokens.at(at + 1) == "!"
            && tokens.is(at + 2, Kind::Open)
            && tokens.at(at) != "thread_local"
            && !module.items.iter().any(|declared| declared.item.whole.contains(&at))
    };
    let words = |call: usize| {
        (call..tokens.after(call + 2)).filter(|&at| tokens.is_name(at)).map(|at| tokens.name(at))
    };
    tokens.siblings(module.contents.start).filter(is_call).map(|at| words(at).collect()).collect()
}

/// The words that say which trait an `impl` is of, and for which type, without its bounds.
/// A `$` among them is a macro's parameter.
fn impl_header<'a>(tokens: &Tokens<'a>, declared: &Declaration<'a>) -> Vec<&'a str> {
    let end = declared.item.body(tokens).unwrap_or(declared.item.whole.end);
    let mut angles = 0_usize;
    let past_generics = (declared.item.keyword + 1..end).skip_while(|&at| {
        let was_inside = angles > 0;
        match tokens.at(at) {
            "<" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            _ => {}
        }
        was_inside || angles > 0
    });
    let words = past_generics.take_while(|&at| tokens.at(at) != "where");
    let words = words
        .filter(|&at| tokens.is_name(at) || (tokens.at(at) == "$" && tokens.at(at + 1) != "crate"));
    words.map(|at| tokens.name(at)).collect()
}
