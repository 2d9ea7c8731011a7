//! What all the work of one command shares: the cache, the options, and the flag that stops it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use base::error::Result;
use model::{Limits, Notice, Profile, Reporter, SandboxGap};
use runner::{Confinement, Pool, Protections};

use crate::toolchain::{BuildRequest, BuildSnapshot, Cache, Key};

/// How the engine works, whichever problems it is given.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How many programs run at once.
    pub jobs: usize,
    pub profile: Profile,
    pub sandbox: bool,
    /// Each solution stops at its first case with a verdict that it should not get.
    pub fail_fast: bool,
    /// Cases get the excerpts, transcripts and pictures that an HTML report shows.
    pub report_artifacts: bool,
}

impl Options {
    pub(crate) fn confinement(self) -> Confinement {
        if self.sandbox { Confinement::Strict } else { Confinement::Unconfined }
    }
}

#[derive(Clone)]
pub struct Engine<'a> {
    pub cache: &'a Cache,
    pub options: Options,
    /// Any thread may set this to end the work early. Cases that were cut short are SKIPPED.
    pub stop: Arc<AtomicBool>,
    /// This is told of each source that was built, found in the cache, or failed to build.
    pub on_build: Option<&'a (dyn Fn(BuildSnapshot) + Sync)>,
    /// The headers that are left to be precompiled, each with a build that wanted it.
    pub(crate) wanted_headers: Arc<Mutex<HashMap<Key, BuildRequest>>>,
}

impl<'a> Engine<'a> {
    pub fn new(cache: &'a Cache, options: Options) -> Self {
        Self {
            cache,
            options,
            stop: Arc::default(),
            on_build: None,
            wanted_headers: Arc::default(),
        }
    }

    /// Returns an engine with other options, which stops when this one does.
    pub fn with_options(&self, options: Options) -> Self {
        Self { options, ..self.clone() }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The limits that a solution really runs under, given those of its request.
    pub fn solution_limits(&self, limits: Limits) -> Limits {
        match self.options.profile {
            Profile::Judged => limits,
            Profile::Debug => limits.for_debug(),
        }
    }

    /// Starts the runners for solutions and helpers, and says what they cannot guard or measure.
    pub fn pool(&self, reporter: &mut dyn Reporter) -> Result<Pool> {
        // A watch or a submission starts several pools, and one notice is enough.
        static HAS_NAMED_GAP: AtomicBool = AtomicBool::new(false);
        let pool = Pool::new(self.options.jobs, self.options.confinement())?;
        pool.warm_up();
        if self.options.profile == Profile::Debug {
            reporter.notice(Notice::DebugBuild)?;
        }
        if self.options.sandbox
            && let Some(gap) = sandbox_gap()
            && !HAS_NAMED_GAP.swap(true, Ordering::Relaxed)
        {
            reporter.notice(Notice::SandboxIncomplete(gap))?;
        }
        Ok(pool)
    }
}

fn sandbox_gap() -> Option<SandboxGap> {
    match Protections::detect() {
        Protections { files: true, system_calls: true, .. } => None,
        Protections { files: true, .. } => Some(SandboxGap::Network),
        Protections { system_calls: true, .. } => Some(SandboxGap::Files),
        Protections { .. } => Some(SandboxGap::Everything),
    }
}
