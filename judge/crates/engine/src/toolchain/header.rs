//! Precompiles a slow header once, for every source that opens with it.

use base::error::Result;
use runner::Cancel;

use super::compilation::Compilation;
use super::compiler::Compiler;
use super::depfile;
use super::lookups::Lookups;
use super::recipe::Recipe;
use super::source_files::write_new;

/// Adds an entry to the cache whose `include` folder holds the compiled form of the header that
/// the source opens with. If that cannot be made, the source's own build says why.
pub fn precompile(compiler: &Compiler<'_>, recipe: &Recipe, cancel: Cancel<'_>) -> Result<()> {
    let Some((precompile, key)) = recipe.header() else { return Ok(()) };
    if compiler.cache.find(&key).is_some() {
        return Ok(());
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
        return Ok(());
    }
    let lookups = Lookups::in_folders(recipe.language.include.clone());
    match depfile::read(&placeholders.depfile()).and_then(|read| entry.record(read, lookups)) {
        Some(inputs) => compiler.cache.publish(&key, &mut entry, inputs),
        None => Ok(()),
    }
}
