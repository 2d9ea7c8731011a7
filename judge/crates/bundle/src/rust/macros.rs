//! Keeps a library's exported macros at the library's root, once that is a module.
//!
//! `#[macro_export]` would put them at the solution's root, where they clash with its imports and
//! with other libraries. So each loses the attribute, and is handed up from module to module.

use std::collections::BTreeSet;

use super::items;
use super::link::Linker;
use super::outline::{Declared, ModuleId};
use super::tokens::Kind;

struct Exported<'a> {
    krate: usize,
    name: &'a str,
    /// The `#[cfg]`s under which it exists.
    conditions: String,
}

pub fn relink(linker: &mut Linker<'_>) {
    let outline = linker.outline;
    let mut exported = Vec::new();
    for krate in 1..outline.crates.len() {
        let tokens = &outline.crates[krate].tokens;
        let kept = outline.modules_of(krate).filter(|&id| linker.reach.kept[id]);
        let items = kept.flat_map(|id| outline.modules[id].items.iter().map(move |it| (id, it)));
        let items: Vec<_> = items.filter(|(_, declared)| declared.block.is_none()).collect();
        let macros: Vec<_> = items.iter().filter(|(_, it)| it.is_exported_macro(tokens)).collect();
        let names: BTreeSet<&str> = macros.iter().map(|(_, declared)| declared.name).collect();
        for &&(id, declared) in &macros {
            qualify_inner_macros(linker, id, declared, &names);
            let conditions = hand_up(linker, id, declared);
            exported.push(Exported { krate, name: declared.name, conditions });
        }
    }
    narrow_reexports(linker, &exported);
    for krate in 0..outline.crates.len() {
        import_for_macro_use(linker, krate, &exported);
    }
}

/// Only an exported macro can be re-exported with a plain `pub`.
fn narrow_reexports(linker: &mut Linker<'_>, exported: &[Exported<'_>]) {
    let outline = linker.outline;
    let mut names: BTreeSet<&str> = exported.iter().map(|found| found.name).collect();
    let leaves = outline.modules.iter().flat_map(|module| &module.items).flat_map(|it| &it.leaves);
    names.extend(
        leaves.filter_map(|leaf| leaf.name.filter(|name| leaf.path.segments.last() != Some(name))),
    );
    for (id, module) in outline.modules.iter().enumerate() {
        for declared in &module.items {
            let visibility = declared.item.keyword.wrapping_sub(1);
            let mut offered = declared.leaves.iter().filter_map(|leaf| leaf.name);
            if outline.tokens(id).at(visibility) == "pub"
                && offered.any(|name| names.contains(name))
            {
                linker.replace(id, visibility..visibility + 1, "pub(crate)".to_owned());
            }
        }
    }
}

/// Returns the conditions under which the macro exists.
fn hand_up(linker: &mut Linker<'_>, id: ModuleId, declared: &Declared<'_>) -> String {
    let (outline, name) = (linker.outline, linker.outline.tokens(id).at(declared.item.keyword + 2));
    let (tokens, krate) = (outline.tokens(id), outline.modules[id].krate);
    if let Some(word) = declared.item.attribute(tokens, "macro_export") {
        linker.remove(id, items::whole_attribute(tokens, word));
    }
    // In a module of its own, the name cannot mean a function or a type as well.
    let carrier = format!("__{}_{}", declared.name, declared.item.keyword);
    let (mut item, mut conditions) = (&declared.item, declared.item.conditions(tokens));
    let mut line = format!("pub mod {carrier} {{ pub(crate) use {name}; }}");
    let mut path = carrier.clone();
    for module in outline.ancestry(id).map(|id| &outline.modules[id]) {
        let end = tokens.span(item.whole.clone()).end;
        let Some((_, outer)) = &module.parent else {
            if path == carrier {
                linker.edits[krate].insert(end, format!("\n{conditions}{line}"));
            }
            linker.edits[krate]
                .insert(end, format!("\n{conditions}pub(crate) use self::{path}::{name};"));
            break;
        };
        linker.edits[krate].insert(end, format!("\n{conditions}{line}"));
        path = format!("{}::{carrier}", tokens.at(outer.keyword + 1));
        line = format!("pub use self::{path};");
        conditions += &outer.conditions(tokens);
        for word in items::inner_attributes(tokens, module.contents.start) {
            if tokens.at(word) == "cfg" {
                conditions +=
                    &format!("#{} ", &tokens.text[tokens.span(word - 1..tokens.after(word - 1))]);
            }
        }
        item = outer;
    }
    conditions
}

/// Does what `#[macro_export(local_inner_macros)]` did.
fn qualify_inner_macros(
    linker: &mut Linker<'_>,
    id: ModuleId,
    declared: &Declared<'_>,
    names: &BTreeSet<&str>,
) {
    let (krate, item) = (linker.outline.crate_of(id), &declared.item);
    let tokens = &krate.tokens;
    if item
        .attribute(tokens, "macro_export")
        .is_none_or(|word| tokens.at(word + 2) != "local_inner_macros")
    {
        return;
    }
    for at in item.keyword + 3..item.whole.end {
        let is_call = tokens.at(at + 1) == "!" && tokens.is(at + 2, Kind::Open);
        if is_call && names.contains(tokens.name(at)) && !matches!(tokens.before(at, 1), "::" | "$")
        {
            let path = format!("$crate::{}::{}", linker.home(krate.name), tokens.at(at));
            linker.replace(id, at..at + 1, path);
        }
    }
}

/// Does what `#[macro_use] extern crate` did: every module of `krate` gets the macros.
fn import_for_macro_use(linker: &mut Linker<'_>, krate: usize, exported: &[Exported<'_>]) {
    let outline = linker.outline;
    let (tokens, root) = (&outline.crates[krate].tokens, outline.crates[krate].root);
    let is_offered = |found: &&Exported<'_>| {
        let library = outline.crates[found.krate].name;
        let externs = outline.modules[root]
            .items
            .iter()
            .filter(|it| it.keyword == "crate" && it.name == library);
        externs.filter_map(|it| it.item.attribute(tokens, "macro_use")).any(|word| {
            tokens.at(word + 1) != "("
                || tokens.siblings(word + 2).any(|at| tokens.name(at) == found.name)
        })
    };
    let offered: Vec<_> = exported
        .iter()
        .filter(is_offered)
        .filter(|it| linker.reach.invoked.contains(it.name))
        .collect();
    let everywhere = || outline.modules_of(krate).flat_map(|id| &outline.modules[id].items);
    for id in outline.modules_of(krate) {
        let module = &outline.modules[id];
        let leaves =
            || module.items.iter().filter(|it| it.block.is_none()).flat_map(|it| &it.leaves);
        let end = tokens.range(module.contents.end).start;
        for Exported { krate: library, name, conditions } in &offered {
            // A macro of the crate's own hides the library's, and would be ambiguous with an import.
            let is_hidden = everywhere().any(|it| it.keyword == "macro_rules" && it.name == *name);
            if !is_hidden && leaves().all(|leaf| leaf.name != Some(name)) {
                let home = linker.home(outline.crates[*library].name);
                let line =
                    format!("{conditions}#[allow(unused_imports)] use crate::{home}::{name};\n");
                linker.edits[krate].insert(end, line);
            }
        }
    }
}
