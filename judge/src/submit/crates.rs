//! Carries the crates that a Rust solution uses, and its site does not provide, into the bundle.

use std::collections::BTreeSet;
use std::sync::Arc;

use base::error::{Error, Result};
use engine::toolchain::{BuildRequest, CrateSources, sources_of};
use model::{CompileFailure, Source};

use super::submission::Submission;

pub struct CarriedCrates {
    /// The solution, with the sources of those crates among its libraries.
    pub source: Source,
    /// The crates that the user's own code names. There are none for most solutions.
    pub names: Vec<String>,
    macro_crates: BTreeSet<String>,
}

impl CarriedCrates {
    pub fn of(
        Submission { engine, request, source, links_crates, .. }: &Submission<'_>,
    ) -> Result<Self> {
        let crates = &source.language.crates;
        let is_provided = |key: &String| crates.dependencies[key].is_from_site;
        // Reading a large library takes time, and is needless if there is no crate that it could
        // name.
        let read = if crates.dependencies.keys().all(is_provided) {
            Vec::new()
        } else {
            bundle::crates(source)?
        };
        let named = read.into_iter().flat_map(|krate| krate.dependencies);
        let keys: BTreeSet<String> = named.filter(|key| !is_provided(key)).collect();
        let mut source = Source::clone(source);
        if keys.is_empty() || *links_crates {
            return Ok(Self { source, names: Vec::new(), macro_crates: BTreeSet::new() });
        }
        let profile = engine.options.profile;
        let deadline = request.limits.build_time;
        let build = BuildRequest { source: source.clone(), profile, deadline };
        let CrateSources { libraries, macro_crates } = sources_of(&build, &keys, engine.cache)?;
        let language = Arc::make_mut(&mut source.language);
        for (name, library) in libraries {
            if !crates.key_of(&name).is_some_and(is_provided) {
                language.libraries.entry(name).or_insert(library);
            }
        }
        Ok(Self { source, names: keys.into_iter().collect(), macro_crates })
    }

    /// The error for a solution that compiles with these crates, and not with their sources.
    pub fn refusal(&self, failure: &CompileFailure) -> Error {
        let quoted = |name: &String| format!("`{name}`");
        let names = Vec::from_iter(self.names.iter().map(quoted)).join(", ");
        let mut reason = "the source does not compile as a part of one file".to_owned();
        if !self.macro_crates.is_empty() {
            let macros = Vec::from_iter(self.macro_crates.iter().map(quoted)).join(", ");
            reason += &format!(", which also lacks the procedural macros of {macros}");
        }
        let first_error = failure.output.lines().find(|line| line.starts_with("error"));
        let message = format!(
            "its use of {names} cannot be bundled: {reason}\n{}",
            first_error.unwrap_or_default()
        );
        Error::at(&self.source.path, message.trim_end())
            .help("do without that part of the crate, or name a site that provides it")
    }
}
