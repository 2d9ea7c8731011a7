//! Keeps a library's exported macros at the library's root, once the library is a module.
//!
//! `#[macro_export]` would put them at the solution's root, where they could clash with its imports
//! and with other libraries. So each macro loses the attribute, and is instead re-exported by every
//! module from its own up to the library's root.

use std::collections::BTreeSet;

use super::items;
use super::outline::{Declaration, ModuleId};
use super::reachability::Reachability;
use super::rewriter::Rewriter;
use crate::syntax::rust::Kind;

struct ExportedMacro<'a> {
    krate: usize,
    name: &'a str,
    /// The `#[cfg]` attributes under which the macro exists.
    conditions: String,
}

pub fn adapt_exports(rewriter: &mut Rewriter<'_>, reachability: &Reachability<'_>) {
    let outline = rewriter.outline;
    let mut exported = Vec::new();
    for krate in 1..outline.crates.len() {
        let tokens = &outline.crates[krate].tokens;
        let mut macros = Vec::new();
        for id in outline.modules_of(krate).filter(|&id| reachability.is_kept[id]) {
            let items = outline.modules[id].top_level_items();
            macros.extend(items.filter(|it| it.is_exported_macro(tokens)).map(|it| (id, it)));
        }
        let names: BTreeSet<&str> = macros.iter().map(|(_, declared)| declared.name).collect();
        for (id, declared) in macros {
            qualify_inner_macros(rewriter, id, declared, &names);
            let conditions = reexport_from_root(rewriter, id, declared);
            exported.push(ExportedMacro { krate, name: declared.name, conditions });
        }
    }
    narrow_reexports(rewriter, &exported);
    exported.retain(|it| reachability.used_macros.contains(it.name));
    for krate in 0..outline.crates.len() {
        import_for_macro_use(rewriter, krate, &exported);
    }
}

/// Turns `pub use` into `pub(crate) use` wherever it may name one of the macros, because only a
/// macro with `#[macro_export]` may be re-exported with a plain `pub`.
fn narrow_reexports(rewriter: &mut Rewriter<'_>, exported: &[ExportedMacro<'_>]) {
    let outline = rewriter.outline;
    let mut names: BTreeSet<&str> = exported.iter().map(|it| it.name).collect();
    // Any alias might be a macro's.
    names.extend(outline.modules.iter().flat_map(|it| it.imports()).filter_map(|it| it.alias()));
    for (id, module) in outline.modules.iter().enumerate() {
        for declared in &module.items {
            let visibility = declared.item.keyword.wrapping_sub(1);
            let mut imported = declared.imports.iter().filter_map(|import| import.name);
            if outline.tokens(id).at(visibility) == "pub"
                && imported.any(|name| names.contains(name))
            {
                rewriter.replace(id, visibility..visibility + 1, "pub(crate)".to_owned());
            }
        }
    }
}

/// Replaces a macro's `#[macro_export]` with a chain of re-exports up to its library's root.
/// Returns the `#[cfg]` attributes under which the macro exists there.
fn reexport_from_root(
    rewriter: &mut Rewriter<'_>,
    id: ModuleId,
    declared: &Declaration<'_>,
) -> String {
    let outline = rewriter.outline;
    let tokens = outline.tokens(id);
    if let Some(word) = declared.item.attribute(tokens, "macro_export") {
        rewriter.remove(id, items::whole_attribute(tokens, word));
    }
    let edits = &mut rewriter.edits[outline.modules[id].krate];
    let mut add_after = |item: &items::Item, conditions: &str, line: &str| {
        edits.insert(tokens.span(item.whole.clone()).end, format!("\n{conditions}{line}"));
    };

    // The macro gets a module to itself, where its name cannot also mean a function or a type.
    let name = tokens.at(declared.item.keyword + 2);
    let holder = format!("__{}_{}", declared.name, declared.item.keyword);
    let mut item = &declared.item;
    let mut conditions = item.conditions(tokens);
    add_after(item, &conditions, &format!("pub mod {holder} {{ pub(crate) use {name}; }}"));

    let mut path = holder.clone();
    let mut module = &outline.modules[id];
    while let Some((parent, mod_item)) = &module.parent {
        item = mod_item;
        path = format!("{}::{holder}", tokens.at(item.keyword + 1));
        conditions += &item.conditions(tokens);
        conditions += &items::inner_conditions(tokens, module.contents.start);
        module = &outline.modules[*parent];
        if module.parent.is_some() {
            add_after(item, &conditions, &format!("pub use self::{path};"));
        }
    }
    add_after(item, &conditions, &format!("pub(crate) use self::{path}::{name};"));
    conditions
}

/// Does what `#[macro_export(local_inner_macros)]` did: a call in the macro's body to another of
/// the library's macros, which are `names`, gets a full path.
fn qualify_inner_macros(
    rewriter: &mut Rewriter<'_>,
    id: ModuleId,
    declared: &Declaration<'_>,
    names: &BTreeSet<&str>,
) {
    let krate = rewriter.outline.crate_of(id);
    let tokens = &krate.tokens;
    let attribute = declared.item.attribute(tokens, "macro_export");
    if attribute.is_none_or(|word| tokens.at(word + 2) != "local_inner_macros") {
        return;
    }
    for at in declared.item.keyword + 3..declared.item.whole.end {
        let is_call = tokens.at(at + 1) == "!" && tokens.is(at + 2, Kind::Open);
        let is_bare = !matches!(tokens.before(at, 1), "::" | "$");
        if is_call && is_bare && names.contains(tokens.name(at)) {
            let path = format!("$crate::{}::{}", rewriter.library_path(krate.name), tokens.at(at));
            rewriter.replace(id, at..at + 1, path);
        }
    }
}

/// Does what `#[macro_use] extern crate` did: every module of `krate` imports the macros.
fn import_for_macro_use(rewriter: &mut Rewriter<'_>, krate: usize, exported: &[ExportedMacro<'_>]) {
    let outline = rewriter.outline;
    let tokens = &outline.crates[krate].tokens;
    let root = &outline.modules[outline.crates[krate].root];
    let is_requested = |exported: &ExportedMacro<'_>| {
        let library = outline.crates[exported.krate].name;
        let declarations = root.extern_crates().filter(|it| it.name == library);
        declarations.filter_map(|it| it.item.attribute(tokens, "macro_use")).any(|word| {
            let takes_all = tokens.at(word + 1) != "(";
            takes_all || tokens.siblings(word + 2).any(|at| tokens.name(at) == exported.name)
        })
    };
    // A macro of the crate's own shadows the library's, and would be ambiguous with an import.
    let is_shadowed = |name: &str| {
        let mut items = outline.modules_of(krate).flat_map(|id| &outline.modules[id].items);
        items.any(|it| it.keyword == "macro_rules" && it.name == name)
    };
    let needed =
        Vec::from_iter(exported.iter().filter(|it| is_requested(it) && !is_shadowed(it.name)));

    for id in outline.modules_of(krate) {
        let module = &outline.modules[id];
        let end = tokens.range(module.contents.end).start;
        for ExportedMacro { krate: library, name, conditions } in &needed {
            let mut imports = module.top_level_items().flat_map(|it| &it.imports);
            if imports.all(|import| import.name != Some(name)) {
                let library = rewriter.library_path(outline.crates[*library].name);
                let line =
                    format!("{conditions}#[allow(unused_imports)] use crate::{library}::{name};\n");
                rewriter.edits[krate].insert(end, line);
            }
        }
    }
}
