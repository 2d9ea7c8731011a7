//! Landlock's three system calls, with the structures of `<linux/landlock.h>`.

use std::ffi::c_long;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};

const NO_FLAGS: u32 = 0;
const CREATE_RULESET_VERSION: u32 = 1;
const RULE_PATH_BENEATH: u32 = 1;

/// A kernel that predates a field accepts this structure as long as that field is zero.
#[repr(C)]
struct RulesetAttr {
    handled_access_fs: u64,
    handled_access_net: u64,
    scoped: u64,
}

#[repr(C, packed)]
struct PathBeneathAttr {
    allowed_access: u64,
    parent_fd: RawFd,
}

/// Returns the newest ABI version that the kernel supports. It fails if Landlock is missing or off.
pub fn abi_version() -> io::Result<u32> {
    let call = libc::SYS_landlock_create_ruleset;
    let no_attr = std::ptr::null::<RulesetAttr>();
    // SAFETY: with this flag and a size of zero, the kernel reads no memory.
    let version = check(unsafe { libc::syscall(call, no_attr, 0_usize, CREATE_RULESET_VERSION) })?;
    Ok(version as u32)
}

/// Creates a ruleset. The kernel sets close-on-exec on its descriptor.
pub fn create_ruleset(handled_access_fs: u64, scoped: u64) -> io::Result<OwnedFd> {
    let call = libc::SYS_landlock_create_ruleset;
    let attr = RulesetAttr { handled_access_fs, handled_access_net: 0, scoped };
    let size = size_of::<RulesetAttr>();
    // SAFETY: the kernel reads `size` bytes from `attr`, which outlives the call.
    let ruleset = check(unsafe { libc::syscall(call, &raw const attr, size, NO_FLAGS) })?;
    // SAFETY: the call succeeded, so this is a new descriptor that nothing else owns.
    Ok(unsafe { OwnedFd::from_raw_fd(ruleset as RawFd) })
}

/// Allows `allowed_access` to `file`, and to everything beneath it if it is a folder.
pub fn add_path_rule(
    ruleset: BorrowedFd<'_>,
    file: BorrowedFd<'_>,
    allowed_access: u64,
) -> io::Result<()> {
    let call = libc::SYS_landlock_add_rule;
    let attr = PathBeneathAttr { allowed_access, parent_fd: file.as_raw_fd() };
    // SAFETY: `attr` is the structure that this type of rule takes, and it outlives the call.
    check(unsafe {
        libc::syscall(call, ruleset.as_raw_fd(), RULE_PATH_BENEATH, &raw const attr, NO_FLAGS)
    })?;
    Ok(())
}

/// Confines the calling thread and all that it starts. The thread must have set `no_new_privs`.
///
/// This does not allocate, so a new child may call it before `exec`.
pub fn restrict_self(ruleset: BorrowedFd<'_>) -> io::Result<()> {
    let call = libc::SYS_landlock_restrict_self;
    // SAFETY: the call takes a descriptor and flags, and no memory.
    check(unsafe { libc::syscall(call, ruleset.as_raw_fd(), NO_FLAGS) })?;
    Ok(())
}

fn check(result: c_long) -> io::Result<c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
