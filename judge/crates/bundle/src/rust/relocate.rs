//! Adapts a module's paths and attributes to a bundle in which the libraries are modules.

use super::items;
use super::outline::{Declaration, ModuleId};
use super::paths::is_global;
use super::resolve::library_references;
use super::rewriter::Rewriter;
use crate::syntax::rust::Kind;

/// Only a crate's root may have these inner attributes, so they move to the solution.
const HOISTED: [&str; 2] = ["feature", "recursion_limit"];
/// These inner attributes mean nothing in a module, or are lints that a pruned library would fail.
const DROPPED: [&str; 7] = ["no_std", "crate_name", "crate_type", "doc", "warn", "deny", "forbid"];

pub fn adapt_module(rewriter: &mut Rewriter<'_>, id: ModuleId) {
    let module = &rewriter.outline.modules[id];
    adapt_library_paths(rewriter, id);
    for declared in module.extern_crates() {
        adapt_extern_crate(rewriter, id, declared);
    }
    if module.is_in_library() {
        adapt_crate_paths(rewriter, id);
        adapt_inner_attributes(rewriter, id);
    }
}

/// Rewrites each path that starts with a library, so that `algo::gcd` becomes `crate::algo::gcd`.
fn adapt_library_paths(rewriter: &mut Rewriter<'_>, id: ModuleId) {
    let outline = rewriter.outline;
    let tokens = outline.tokens(id);
    for (head, library) in library_references(outline, id, |name| outline.library(name).is_some()) {
        let is_global = is_global(tokens, head);
        let is_alias = tokens.name(head) != library;
        let is_in_scope = rewriter.declares_libraries(id) && !tokens.in_macro(head);
        if is_in_scope && !is_global && !is_alias {
            continue;
        }
        let mut path = format!("crate::{}", rewriter.library_path(library));
        if is_alias && !matches!(tokens.at(head + 1), "::" | "as") {
            path = format!("{path} as {}", tokens.at(head));
        }
        let start = if is_global { head - 1 } else { head };
        // In `impl::algo::Trait`, the new path must not run into the keyword.
        if is_global && tokens.is(start.wrapping_sub(1), Kind::Word) {
            path.insert(0, ' ');
        }
        rewriter.replace(id, start..head + 1, path);
    }
}

/// Makes `crate` in a library mean the library's module. In an exported macro, a plain `crate`
/// means the caller's crate, so it stays.
fn adapt_crate_paths(rewriter: &mut Rewriter<'_>, id: ModuleId) {
    let module = &rewriter.outline.modules[id];
    let krate = rewriter.outline.crate_of(id);
    let tokens = &krate.tokens;
    let library = rewriter.library_path(krate.name);
    let exported: Vec<_> = module.items.iter().filter(|it| it.is_exported_macro(tokens)).collect();
    // `module.code` leaves out the `use` items and the headers of the `mod` items.
    let left_out = module.items.iter().filter(|it| it.keyword == "use" || it.module.is_some());
    let left_out = left_out
        .flat_map(|it| it.item.whole.start..it.item.body(tokens).unwrap_or(it.item.whole.end));
    for at in module.code.iter().copied().chain(left_out).filter(|&at| tokens.at(at) == "crate") {
        let path = match tokens.before(at, 1) {
            "extern" => continue,
            "$" => format!("crate::{library}"),
            _ if exported.iter().any(|declared| declared.item.whole.contains(&at)) => continue,
            "(" if tokens.before(at, 2) == "pub" && tokens.at(at + 1) == ")" => {
                format!("in crate::{library}")
            }
            _ => format!("crate::{library}"),
        };
        rewriter.replace(id, at..at + 1, path);
    }
}

fn adapt_inner_attributes(rewriter: &mut Rewriter<'_>, id: ModuleId) {
    let tokens = rewriter.outline.tokens(id);
    for word in items::inner_attributes(tokens, rewriter.outline.modules[id].contents.start) {
        let name = tokens.at(word);
        let attribute = items::whole_attribute(tokens, word);
        if HOISTED.contains(&name) {
            rewriter.root_attributes.insert(&tokens.text[tokens.span(attribute.clone())]);
        }
        if HOISTED.contains(&name) || DROPPED.contains(&name) {
            rewriter.remove(id, attribute);
        }
    }
}

/// Turns the `extern crate` of a bundled library into a `use`, or removes it where none is needed.
fn adapt_extern_crate<'a>(rewriter: &mut Rewriter<'a>, id: ModuleId, declared: &Declaration<'a>) {
    let krate = rewriter.outline.crate_of(id);
    let tokens = &krate.tokens;
    let item = &declared.item;
    let name = if declared.name == "self" { krate.name } else { declared.name };
    let is_in_library = rewriter.outline.modules[id].is_in_library();
    let is_bundled = rewriter.outline.library(name).is_some();
    let is_renamed = tokens.at(item.keyword + 2) == "as";
    if is_bundled && rewriter.declares_libraries(id) && !is_renamed {
        rewriter.remove(id, item.whole.clone());
        return;
    }
    if is_bundled {
        let import = format!("use crate::{}", rewriter.library_path(name));
        rewriter.replace(id, item.keyword - 1..item.keyword + 2, import);
    } else if is_in_library && id == krate.root && name == "alloc" {
        rewriter.root_extern_crates.insert(name);
    }
    if (is_bundled || is_in_library)
        && let Some(word) = item.attribute(tokens, "macro_use")
    {
        rewriter.remove(id, items::whole_attribute(tokens, word));
    }
}
