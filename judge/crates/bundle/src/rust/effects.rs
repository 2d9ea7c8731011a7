//! How a module can matter to a program although no path leads to it.
//!
//! The compiler is no guard here: without an `impl Drop`, or a method that hides a trait's, the
//! program still builds, and does something else.

use std::collections::BTreeSet;

use super::outline::{Declared, Module, ModuleId, Outline};
use super::tokens::{Kind, Tokens};

pub type Words<'a> = BTreeSet<&'a str>;

/// An item with one of these is used by the linker or the runtime.
const LINKED: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "unsafe"];

#[derive(Default)]
pub struct Effects<'a> {
    /// It matters whatever else is kept.
    pub is_certain: bool,
    /// The macros that it offers to other modules.
    pub macros: Words<'a>,
    /// The types and traits of other modules that it may have an `impl` for.
    pub extended: Words<'a>,
    /// The words of each macro call that stands for items, the macro's name first.
    pub calls: Vec<Vec<&'a str>>,
}

impl<'a> Effects<'a> {
    /// `is_declared` says whether any library declares a name.
    pub fn of(outline: &Outline<'a>, id: ModuleId, is_declared: impl Fn(&str) -> bool) -> Self {
        let (module, tokens) = (&outline.modules[id], outline.tokens(id));
        let names = |wanted: &dyn Fn(&Declared<'_>) -> bool| -> Words<'a> {
            module.items.iter().filter(|it| wanted(it)).map(|it| it.name).collect()
        };
        let own = names(&|it| it.is_type() && !matches!(it.keyword, "type" | "mod"));
        let own_macros = names(&|it| it.keyword == "macro_rules");
        let mut aliases = names(&|it| it.keyword == "type" && it.block.is_none());
        let leaves = module.items.iter().flat_map(|declared| &declared.leaves);
        aliases.extend(
            leaves.filter_map(|leaf| {
                leaf.name.filter(|name| leaf.path.segments.last() != Some(name))
            }),
        );
        let is_shared =
            module.parent.iter().any(|(_, it)| it.attribute(tokens, "macro_use").is_some());
        let mut attributes = module.items.iter().flat_map(|declared| &declared.item.attributes);
        let mut effects = Self {
            is_certain: attributes.any(|&word| LINKED.contains(&tokens.at(word))),
            macros: names(&|it| {
                it.keyword == "macro_rules" && (is_shared || it.is_exported_macro(tokens))
            }),
            ..Self::default()
        };

        // An `impl` that names one of the module's own types is of no use without the module.
        let is_own = |words: &[&str]| words.iter().any(|word| own.contains(word));
        let mut extend = |words: &[&'a str]| {
            let is_opaque = words.iter().any(|word| aliases.contains(word))
                || !words.iter().any(|word| is_declared(word) && !own_macros.contains(word));
            effects.is_certain |= is_opaque && !is_own(words);
            effects.extended.extend(words);
        };
        let calls = macro_calls(module, tokens);
        let mut templates = Vec::new();
        for declared in module.items.iter().filter(|declared| declared.keyword == "impl") {
            match header(tokens, declared) {
                header if is_own(&header) => {}
                _ if tokens.in_macro(declared.item.keyword) && calls.is_empty() => {}
                header if header.contains(&"$") => templates.push(declared.item.keyword),
                header => extend(&header),
            }
        }
        // A macro that writes an `impl` for its argument, or that leaves the work to another macro.
        let may_extend = |definition: &Declared<'_>| {
            definition.item.whole.clone().any(|at| {
                let name = tokens.name(at);
                templates.contains(&at)
                    || (tokens.at(at + 1) == "!" && name != definition.name && is_declared(name))
            })
        };
        let harmless = &own_macros - &names(&|it| it.keyword == "macro_rules" && may_extend(it));
        let mut is_unknown = false;
        for call in calls.iter().filter(|call| !harmless.contains(call[0])) {
            is_unknown |= !is_own(call);
            extend(call);
        }
        Self { is_certain: effects.is_certain || is_unknown, calls, ..effects }
    }
}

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
fn header<'a>(tokens: &Tokens<'a>, declared: &Declared<'a>) -> Vec<&'a str> {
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
