//! The sandbox's rules for files, enforced by Landlock.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::fs::FileType;

use crate::Sandbox;
use crate::platform::Reopenable;
use crate::sandbox::SYSTEM;

/// The newest rights that are handled. An older kernel enforces those that it knows.
const VERSION: ABI = ABI::V6;

const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// The paths that nearly every ruleset names, opened once.
static OPENED: LazyLock<Vec<(&Path, PathFd)>> = LazyLock::new(|| {
    let paths = SYSTEM.iter().chain(&DEVICES).map(Path::new);
    paths.filter_map(|path| Some((path, PathFd::new(path).ok()?))).collect()
});

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub fn can_confine() -> bool {
    strict().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
}

pub fn can_scope_signals() -> bool {
    strict().scope(Scope::Signal).is_ok()
}

/// `None` on a kernel without Landlock.
pub fn ruleset(
    sandbox: &Sandbox,
    scratch: BorrowedFd<'_>,
    streams: Reopenable<'_>,
) -> Result<Option<OwnedFd>, RulesetError> {
    let all = AccessFs::from_all(VERSION);
    let write = AccessFs::WriteFile | AccessFs::Truncate;
    let mut ruleset =
        Ruleset::default().handle_access(all)?.scope(Scope::from_all(VERSION))?.create()?;
    let mut allow = |file: BorrowedFd<'_>, access: BitFlags<AccessFs>| {
        (&mut ruleset).add_rule(PathBeneath::new(file, access)).map(drop)
    };
    let mut allow_path = |path: &Path, access| match OPENED.iter().find(|known| known.0 == path) {
        Some((_, file)) => allow(file.as_fd(), access),
        None => PathFd::new(path).map_or(Ok(()), |file| allow(file.as_fd(), access)),
    };

    for path in &sandbox.readable {
        allow_path(path, AccessFs::from_read(VERSION))?;
    }
    for folder in &sandbox.listable {
        allow_path(folder, AccessFs::ReadDir.into())?;
    }
    for device in DEVICES {
        let writable = if device == "/dev/null" { write } else { BitFlags::empty() };
        allow_path(Path::new(device), writable | AccessFs::ReadFile)?;
    }
    allow(scratch, all & !(AccessFs::MakeBlock | AccessFs::MakeChar))?;
    for input in streams.input.into_iter().filter(is_file) {
        allow(input, AccessFs::ReadFile.into())?;
    }
    for output in streams.outputs.iter().copied().filter(is_file) {
        // A file that no folder holds, such as a memfd, takes no rule and needs none.
        _ = allow(output, write);
    }
    Ok(ruleset.into())
}

/// Pipes and sockets are outside Landlock's reach, and it refuses rules for them.
fn is_file(stream: &BorrowedFd<'_>) -> bool {
    let kind = rustix::fs::fstat(stream).map(|stat| FileType::from_raw_mode(stat.st_mode));
    matches!(kind, Ok(FileType::RegularFile | FileType::CharacterDevice))
}
