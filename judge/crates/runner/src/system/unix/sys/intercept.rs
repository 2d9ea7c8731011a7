//! Has seccomp hand chosen system calls to another thread, as `seccomp_unotify(2)` describes.

use std::ffi::c_long;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};

/// A system call whose thread waits for an answer.
pub struct Call {
    id: u64,
    pub thread: u32,
    pub number: c_long,
    pub arguments: [u64; 6],
}

pub struct Interceptor(OwnedFd);

impl Interceptor {
    /// Intercepts these calls of the calling thread and of all that it starts. The thread must have
    /// set `no_new_privs`.
    pub fn install(numbers: &[c_long]) -> io::Result<Self> {
        let step = |code: u32, jf, k| libc::sock_filter { code: code as u16, jt: 0, jf, k };
        let mut steps = vec![step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0)];
        for &number in numbers {
            steps.push(step(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, 1, number as u32));
            steps.push(step(libc::BPF_RET | libc::BPF_K, 0, libc::SECCOMP_RET_USER_NOTIF));
        }
        steps.push(step(libc::BPF_RET | libc::BPF_K, 0, libc::SECCOMP_RET_ALLOW));
        let program = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // SAFETY: `program` and its steps outlive the call, which only reads them.
        let listener = unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) };
        if listener < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call succeeded, so this is a new descriptor that nothing else owns.
        Ok(Self(unsafe { OwnedFd::from_raw_fd(listener as RawFd) }))
    }

    /// Waits for a call. It fails with `NotFound` if the caller was killed in the meantime.
    pub fn next_call(&self) -> io::Result<Call> {
        // SAFETY: the structure holds only integers, and the kernel wants it zeroed.
        let mut call = unsafe { MaybeUninit::<libc::seccomp_notif>::zeroed().assume_init() };
        let request = libc::SECCOMP_IOCTL_NOTIF_RECV;
        // SAFETY: this request fills in a structure of this type.
        if unsafe { libc::ioctl(self.0.as_raw_fd(), request, &raw mut call) } < 0 {
            return Err(io::Error::last_os_error());
        }
        let libc::seccomp_notif { id, pid: thread, data, .. } = call;
        Ok(Call { id, thread, number: data.nr.into(), arguments: data.args })
    }

    /// Gives the caller this result. With `None`, the kernel carries out the call as usual.
    pub fn answer(&self, call: &Call, result: Option<rustix::io::Result<()>>) {
        let (error, flags) = match result {
            Some(Ok(())) => (0, 0),
            Some(Err(error)) => (-error.raw_os_error(), 0),
            None => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
        };
        let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error, flags };
        // SAFETY: this request reads a structure of this type. It fails only if the caller is gone.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) };
    }
}
