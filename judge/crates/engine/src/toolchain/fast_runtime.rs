//! Chooses between a language's own runtime and its fast one, as between CPython and PyPy.

use std::sync::Arc;

use base::paths::folder_of;
use model::{Profile, RuntimeChoice};

use super::cache::Cache;
use super::compilation::BuildRequest;
use super::tool::{Tool, named_program};

/// Gives `request` the runtime that its source prefers, if that works. A version manager may have a
/// launcher for it that does not. A debug build keeps its own, for which there is a debugger.
pub fn use_fast_runtime(request: &mut BuildRequest, cache: &Cache) {
    let RuntimeChoice::Prefers(fast) = request.source.language.runtime.clone() else { return };
    let folder = folder_of(request.source.main_file());
    let works = |command: &[String]| {
        named_program(command).is_none_or(|name| Tool::find(name, &fast, folder, cache).is_ok())
    };
    if request.profile == Profile::Debug {
        Arc::make_mut(&mut request.source.language).runtime = RuntimeChoice::Own;
    } else if works(&fast.build) && works(&fast.run) {
        request.source.language = fast;
    }
}
