//! Links the pieces that the entry point can reach, and drops the rest.

use std::collections::BTreeSet;

use base::error::{Error, Result};

use crate::image::Image;
use crate::optimised::Optimised;
use crate::piece::{Pieces, Target};
use crate::{imports, layout};

pub fn link(pieces: &Pieces, optimised: Optimised) -> Result<Image> {
    let (kept, imports) = reachable(pieces)?;
    imports::check(&imports)?;
    layout::lay_out(&pieces.all, &kept, imports, optimised)
}

/// Returns the indices of the reachable pieces, with the entry point's first, and the sorted names
/// of the functions that they import.
fn reachable(Pieces { all, entry }: &Pieces) -> Result<(Vec<usize>, Vec<String>)> {
    let mut seen = BTreeSet::from([*entry]);
    let mut imports = BTreeSet::new();
    let mut worklist = vec![*entry];
    while let Some(index) = worklist.pop() {
        if let Some(link_error) = &all[index].link_error {
            return Err(Error::new(link_error));
        }
        for relocation in &all[index].relocations {
            match &relocation.target {
                Target::Piece { index, .. } if seen.insert(*index) => worklist.push(*index),
                Target::Import(name) | Target::ImportSlot(name) => _ = imports.insert(name.clone()),
                _ => {}
            }
        }
    }
    seen.remove(entry);
    Ok(([*entry].into_iter().chain(seen).collect(), imports.into_iter().collect()))
}
