//! Moves and links files between the folders of a program's scratch folder, on its behalf.
//!
//! Before Linux 5.19, Landlock denies that everywhere. So there seccomp hands each such call to a
//! thread of the runner, which Landlock does not confine. A call that names anything outside the
//! scratch folder goes back to the kernel, and so to Landlock.

use std::ffi::{CStr, OsStr, OsString, c_long};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};

use base::threads::lock;
use rustix::fs::{AtFlags, Mode, OFlags, RenameFlags};

use crate::system::unix::sys::intercept::{Call, Interceptor};

/// Of the architectures that have the sandbox, only x86-64 has all the older calls.
const CALLS: &[c_long] = &[
    libc::SYS_renameat2,
    libc::SYS_linkat,
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_env = "gnu")))]
    libc::SYS_renameat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_rename,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_link,
];

/// The scratch folder of the runner's current program.
static SCRATCH: Mutex<Option<PathBuf>> = Mutex::new(None);

pub fn allow_within(scratch: &Path) {
    *lock(&SCRATCH) = Some(scratch.to_owned());
}

/// Serves every program that the calling thread starts from now on.
pub fn serve() -> io::Result<()> {
    // The thread starts first, so that its own calls are not intercepted.
    let (sender, receiver) = mpsc::channel::<Interceptor>();
    std::thread::Builder::new().spawn(move || {
        let Ok(interceptor) = receiver.recv() else { return };
        loop {
            match interceptor.next_call() {
                Ok(call) => interceptor.answer(&call, carry_out(&call)),
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Interrupted) => {}
                Err(_) => return,
            }
        }
    })?;
    sender.send(Interceptor::install(CALLS)?).map_err(io::Error::other)
}

/// Returns `None` if the call is for the kernel to decide.
fn carry_out(call: &Call) -> Option<rustix::io::Result<()>> {
    let [a, b, c, d, e, _] = call.arguments;
    let (is_link, [old_base, old, new_base, new], flags) = match call.number {
        libc::SYS_renameat2 => (false, [a, b, c, d], e as u32),
        libc::SYS_linkat if e as u32 == 0 => (true, [a, b, c, d], 0),
        libc::SYS_linkat => return None,
        #[cfg(target_arch = "x86_64")]
        number @ (libc::SYS_rename | libc::SYS_link) => {
            let current = libc::AT_FDCWD as u64;
            (number == libc::SYS_link, [current, a, current, b], 0)
        }
        _ => (false, [a, b, c, d], 0),
    };
    let flags = RenameFlags::from_bits_retain(flags);
    if flags.contains(RenameFlags::WHITEOUT) {
        return None;
    }
    let (old_folder, old) = entry_in_scratch(call.thread, old_base as i32, old)?;
    let (new_folder, new) = entry_in_scratch(call.thread, new_base as i32, new)?;
    Some(if is_link {
        rustix::fs::linkat(old_folder, old, new_folder, new, AtFlags::empty())
    } else {
        rustix::fs::renameat_with(old_folder, old, new_folder, new, flags)
    })
}

/// The folder and the last name of the path at `address` in `thread`, which is relative to its
/// descriptor `base`. The open folder is what is checked, so no link can lead out of the scratch.
fn entry_in_scratch(thread: u32, base: i32, address: u64) -> Option<(OwnedFd, OsString)> {
    let process = PathBuf::from(format!("/proc/{thread}"));
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(process.join("mem")).ok()?.read_at(&mut bytes, address).ok()?;
    let path = CStr::from_bytes_until_nul(&bytes[..length]).ok()?;
    let path = Path::new(OsStr::from_bytes(path.to_bytes()));
    let name = path.file_name()?;

    let base = if base == libc::AT_FDCWD { "cwd".to_owned() } else { format!("fd/{base}") };
    let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC;
    let folder = process.join(base).join(path.parent()?);
    let folder = rustix::fs::open(folder, flags, Mode::empty()).ok()?;
    let real = fs::read_link(format!("/proc/self/fd/{}", folder.as_raw_fd())).ok()?;
    if real.starts_with(lock(&SCRATCH).as_ref()?) { Some((folder, name.to_owned())) } else { None }
}
