//! Decides when a slow header is precompiled.
//!
//! That takes as long as three builds without it. So it comes first only if enough builds are about
//! to use it. Otherwise it waits until the results are out, when it can delay no verdict and
//! disturb no measurement.

use std::collections::HashMap;

use base::threads::lock;

use crate::context::Engine;
use crate::toolchain::{BuildRequest, BuildScripts, Builder, Key, key_of};

/// With this many builds for each job, they all end sooner if their header is precompiled first.
const BUILDS_THAT_REPAY: usize = 4;

/// Precompiles the headers that `requests` would repay, and leaves the others for later.
pub(crate) fn before_builds<'a>(
    engine: &Engine<'_>,
    builder: &Builder<'_>,
    requests: impl Iterator<Item = &'a BuildRequest>,
) {
    let mut users = HashMap::<Key, Vec<&BuildRequest>>::new();
    for request in requests {
        if let Some(key) = builder.missing_header(request) {
            users.entry(key).or_default().push(request);
        }
    }
    for (key, users) in users {
        if users.len() >= BUILDS_THAT_REPAY * engine.options.jobs {
            builder.precompile_header(users[0], &|| engine.is_stopped());
        } else {
            lock(&engine.wanted_headers).entry(key).or_insert_with(|| users[0].clone());
        }
    }
}

/// A header that a build has done without.
pub struct WantedHeader {
    key: Key,
    request: BuildRequest,
}

impl WantedHeader {
    /// Takes the headers that the engine's builds have wanted so far.
    pub fn take_all(engine: &Engine<'_>) -> Vec<Self> {
        lock(&engine.wanted_headers).drain().map(|(key, request)| Self { key, request }).collect()
    }

    pub fn name(&self) -> &str {
        self.request.source.language.precompile.as_ref().map_or("", |it| &it.header)
    }

    /// Leaves the header for the next command that wants it. Returns false if an earlier command
    /// has done so, which makes this one the next.
    pub fn postpone(&self, engine: &Engine<'_>) -> bool {
        let key = key_of(&("postponed", self.key.as_bytes()));
        engine.cache.read_record::<()>(&key).is_none()
            && engine.cache.write_record(&key, &()).is_ok()
    }

    /// Ends early if the engine is stopped.
    pub fn precompile(&self, engine: &Engine<'_>) {
        if let Ok(builder) = Builder::new(engine.cache, 1, BuildScripts::Sandboxed) {
            builder.precompile_header(&self.request, &|| engine.is_stopped());
            engine.cache.trim();
        }
    }
}
