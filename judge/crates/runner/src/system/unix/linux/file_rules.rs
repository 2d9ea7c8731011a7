//! The sandbox's rules for files, which Landlock enforces.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use rustix::fs::{FileType, Mode, OFlags};

use super::landlock::{Abi, Rights, Ruleset};
use crate::system::request::{AllowedPaths, ProgramStreams};
use crate::system::unix::files::SYSTEM_FOLDERS;

const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// Nearly every ruleset names these paths, so they are opened only once.
static COMMON_PATHS: LazyLock<Vec<(&Path, OwnedFd)>> = LazyLock::new(|| {
    let paths = SYSTEM_FOLDERS.iter().chain(&DEVICES).map(Path::new);
    paths.filter_map(|path| Some((path, open_path(path).ok()?))).collect()
});

/// A rule is tied to an inode, and these file systems may show the kernel a new one for the same
/// file. They are 9P, as under `/mnt/c` in WSL 2, and FUSE and `fakeowner`, as in Docker Desktop.
const UNSTABLE_FILE_SYSTEMS: [u32; 3] = [0x0102_1997, 0x6573_5546, 0x6a65_6a63];

/// Whether a rule for `path` is sure to take effect.
pub fn hold_for(path: &Path) -> bool {
    !rustix::fs::statfs(path).is_ok_and(|it| UNSTABLE_FILE_SYSTEMS.contains(&(it.f_type as u32)))
}

pub fn ruleset(
    abi: Abi,
    paths: &AllowedPaths,
    scratch: &File,
    streams: &ProgramStreams,
) -> io::Result<OwnedFd> {
    let read = Rights::READ_FILE | Rights::READ_DIR | Rights::EXECUTE;
    let write = Rights::WRITE_FILE | Rights::TRUNCATE;
    let mut ruleset = Ruleset::new(abi)?;

    for path in &paths.readable {
        allow_path(&mut ruleset, path, read)?;
    }
    for folder in &paths.listable {
        allow_path(&mut ruleset, folder, Rights::READ_DIR)?;
    }
    for device in DEVICES {
        let rights =
            if device == "/dev/null" { Rights::READ_FILE | write } else { Rights::READ_FILE };
        allow_path(&mut ruleset, Path::new(device), rights)?;
    }
    ruleset.allow(scratch.as_fd(), Rights::ALL.without(Rights::MAKE_BLOCK | Rights::MAKE_CHAR))?;

    // Correct programs open their own streams by name, as `/dev/stdin` or `/dev/stdout`.
    if takes_rules(&streams.stdin) {
        ruleset.allow(streams.stdin.as_fd(), Rights::READ_FILE)?;
    }
    for output in [&streams.stdout, &streams.stderr] {
        if streams.outputs_are_inherited && takes_rules(output) {
            // A file that no folder holds, such as a memfd, takes no rule and needs none.
            _ = ruleset.allow(output.as_fd(), write);
        }
    }
    Ok(ruleset.into_descriptor())
}

/// A path that cannot be opened gets no rule, so it stays denied.
fn allow_path(ruleset: &mut Ruleset, path: &Path, rights: Rights) -> io::Result<()> {
    if let Some((_, file)) = COMMON_PATHS.iter().find(|(common, _)| *common == path) {
        ruleset.allow(file.as_fd(), rights)
    } else if let Ok(file) = open_path(path) {
        ruleset.allow(file.as_fd(), rights)
    } else {
        Ok(())
    }
}

/// Opens a descriptor that only identifies the file, which needs no permission to read it.
fn open_path(path: &Path) -> rustix::io::Result<OwnedFd> {
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    rustix::io::retry_on_intr(|| rustix::fs::open(path, flags, Mode::empty()))
}

/// Landlock does not restrict pipes and sockets, and it refuses rules for them.
fn takes_rules(stream: &File) -> bool {
    let kind = rustix::fs::fstat(stream).map(|stat| FileType::from_raw_mode(stat.st_mode));
    matches!(kind, Ok(FileType::RegularFile | FileType::CharacterDevice))
}
