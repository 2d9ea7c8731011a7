//! Gives a new child a `/dev/shm` of its own, where POSIX semaphores and shared memory are files.

use std::ffi::CStr;
use std::ptr::null;

/// Makes `scratch` appear as `/dev/shm` to this process and its descendants alone. What they put
/// there is then subject to the scratch folder's rule, and is removed with its other files.
///
/// A system may forbid the namespaces or the mount. The real `/dev/shm` then stays, and is denied.
/// This runs between `fork` and `exec`, so it must neither allocate nor lock.
pub fn make_private(scratch: &CStr) {
    // SAFETY: neither namespace affects memory or descriptors, and both paths end in a null byte.
    unsafe {
        // Mounts in the namespace of a new user never spread to the namespace that it came from.
        if libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS) == 0 {
            libc::mount(scratch.as_ptr(), c"/dev/shm".as_ptr(), null(), libc::MS_BIND, null());
        }
    }
}
