//! Chooses the platform. `JUDGE_PLATFORM=posix` selects the portable one on Linux too, for testing.

use std::path::Path;
use std::sync::LazyLock;

#[cfg(target_os = "linux")]
use super::linux::Linux;
use super::platform::Platform;
use super::posix::Posix;
use crate::system::protections::Protections;

pub fn platform() -> &'static dyn Platform {
    static CURRENT: LazyLock<&dyn Platform> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        if std::env::var_os("JUDGE_PLATFORM").is_none_or(|name| name != "posix") {
            return &Linux;
        }
        &Posix
    });
    *CURRENT
}

pub fn detect_protections() -> Protections {
    platform().protections()
}

/// Lists the cores that a program can be tied to, starting with the one that the judge is on.
pub fn usable_cores() -> Vec<usize> {
    platform().usable_cores()
}

/// Whether a sandboxed program can be allowed to read `path` where it lies.
pub fn is_usable_in_place(path: &Path) -> bool {
    platform().can_grant_access_to(path)
}
