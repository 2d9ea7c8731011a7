//! Joins the solution and its libraries into one crate, in which each library is a module.

use super::outline::{Outline, SOLUTION, SOLUTION_ROOT};
use super::reachability::{Keep, Reachability};
use super::rewriter::Rewriter;
use super::{macros, relocate};

/// A bundle, and where its libraries are.
pub struct Linked {
    pub text: String,
    /// The byte at which the solution ends and the libraries begin.
    pub libraries_start: usize,
    /// Whether the libraries' modules are inside another.
    pub is_wrapped: bool,
}

pub fn link<'a>(outline: &'a Outline<'a>, keep: Keep) -> Linked {
    let reachability = Reachability::of(outline, keep);
    let mut rewriter = Rewriter::new(outline);
    for &(module, reexport) in &reachability.unused_reexports {
        rewriter.remove(module, reexport.item.whole.clone());
    }
    for (id, module) in outline.modules.iter().enumerate() {
        match &module.parent {
            Some((_, item)) if !reachability.is_kept[id] => rewriter.remove(id, item.whole.clone()),
            _ => relocate::adapt_module(&mut rewriter, id),
        }
    }
    macros::adapt_exports(&mut rewriter, &reachability);
    concatenate(rewriter)
}

/// Applies the edits, and appends the libraries to the solution.
fn concatenate(rewriter: Rewriter<'_>) -> Linked {
    let Rewriter { outline, wrapper, mut edits, root_attributes, root_extern_crates } = rewriter;
    let solution = &outline.crates[SOLUTION].tokens;
    let mut solution_edits = edits.remove(SOLUTION);
    for attribute in root_attributes {
        if !solution.text.contains(attribute) {
            solution_edits.insert(solution.range(0).start, format!("{attribute}\n"));
        }
    }
    let mut bundle = solution_edits.apply(solution.text);
    for name in root_extern_crates {
        if !outline.modules[SOLUTION_ROOT].extern_crates().any(|declared| declared.name == name) {
            bundle += &format!("\nextern crate {name};\n");
        }
    }

    let mut modules = String::new();
    for (edits, library) in edits.into_iter().zip(outline.libraries()) {
        let text = edits.apply(library.tokens.text);
        modules += &format!("\n#[allow(warnings)]\npub mod {} {{\n{text}}}\n", library.name);
    }
    let libraries_start = bundle.len();
    let text = match &wrapper {
        Some(wrapper) => format!("{bundle}\nmod {wrapper} {{{modules}}}\n"),
        None => bundle + &modules,
    };
    Linked { text, libraries_start, is_wrapped: wrapper.is_some() }
}
