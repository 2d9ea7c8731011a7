//! Precompiles a slow header once, for every source that opens with it.

use std::sync::Mutex;

use base::error::Result;
use base::threads::lock;
use runner::Cancel;

use super::cache::CacheEntry;
use super::compilation::Compilation;
use super::compiler::Compiler;
use super::depfile;
use super::recipe::Recipe;
use super::source_files::write_new;

/// Returns an entry whose `include` folder holds the compiled form of the header that the source
/// opens with. If that cannot be made, the source's own build will say why.
pub fn precompile(
    compiler: &Compiler<'_>,
    recipe: &Recipe,
    precompile_lock: &Mutex<()>,
    cancel: Cancel<'_>,
) -> Result<Option<CacheEntry>> {
    let Some((precompile, key)) = recipe.header() else { return Ok(None) };
    let _lock = lock(precompile_lock);
    if let Some(entry) = compiler.cache.find(&key) {
        return Ok(Some(entry));
    }
    let mut entry = compiler.cache.begin()?;
    let header = &precompile.header;
    let mut placeholders = recipe.placeholders(entry.folder());
    placeholders.source = entry.folder().join("header.h");
    // The plain header serves a second inclusion, and any build that cannot use the compiled form.
    let plain_header = entry.folder().join("include").join(header);
    placeholders.binary = entry.folder().join("include").join(format!("{header}.gch"));
    write_new(&placeholders.source, format!("#include <{header}>\n").as_bytes())?;
    write_new(&plain_header, format!("#include_next <{header}>\n").as_bytes())?;
    let command = recipe.command(&precompile.build, &placeholders);
    if let Compilation::Failed(_) = compiler.run(recipe, command, None, cancel)? {
        return Ok(None);
    }
    let inputs = depfile::read(&placeholders.depfile())
        .and_then(|read| entry.record(read, recipe.language.include.clone()));
    let Some(inputs) = inputs else { return Ok(None) };
    compiler.cache.publish(&key, &mut entry, inputs)?;
    Ok(Some(entry))
}
