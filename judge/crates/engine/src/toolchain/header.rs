//! Precompiles a slow header once, for every source that opens with it.

use base::error::Result;
use base::threads::lock;
use runner::Cancel;

use super::cache::Entry;
use super::recipe::Recipe;
use super::{Builder, inputs, write_new};

impl Builder<'_> {
    /// An entry whose `include` folder holds the compiled form of the header that the source opens
    /// with. If that cannot be made, the source's own build will say why.
    pub(super) fn precompiled_header(
        &self,
        recipe: &Recipe,
        cancel: Cancel<'_>,
    ) -> Result<Option<Entry>> {
        let Some((precompile, key)) = recipe.header() else { return Ok(None) };
        let _alone = lock(&self.precompiling);
        if let Some(entry) = self.cache.find(&key) {
            return Ok(Some(entry));
        }
        let mut entry = self.cache.begin()?;
        let header = &precompile.header;
        let mut values = recipe.values(entry.folder());
        values.source = entry.folder().join("header.h");
        // The stand-in serves a second inclusion, and any build that cannot use the compiled form.
        let stand_in = entry.folder().join("include").join(header);
        values.binary = entry.folder().join("include").join(format!("{header}.gch"));
        write_new(&values.source, format!("#include <{header}>\n").as_bytes())?;
        write_new(&stand_in, format!("#include_next <{header}>\n").as_bytes())?;
        if self.compile(recipe, recipe.command(&precompile.build, &values), None, cancel)?.is_err()
        {
            return Ok(None);
        }
        let inputs = inputs::read_depfile(&values.depfile())
            .and_then(|read| entry.record(read, recipe.language.include.clone()));
        let Some(inputs) = inputs else { return Ok(None) };
        self.cache.publish(&key, &mut entry, inputs)?;
        Ok(Some(entry))
    }
}
