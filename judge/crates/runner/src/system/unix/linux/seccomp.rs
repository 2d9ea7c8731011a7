//! The sandbox's rules for system calls, which seccomp enforces.

use std::collections::BTreeMap;
use std::error::Error;

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::system::request::Confinement;

/// A call matches if any of its rules does, or always if it has none.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

// The `libc` crate lacks these numbers for some processors. They are the same on all of them.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // These calls reach the network. An io_uring could open a socket without calling `socket`.
    libc::SYS_socket, libc::SYS_io_uring_setup,
    // These change a file in ways that Landlock does not restrict, at least on some kernels.
    libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_utimensat, libc::SYS_truncate, FILE_SETATTR,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SETXATTRAT,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, REMOVEXATTRAT,
    // These reach into other processes.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_getfd,
    // These create or reach kernel objects that outlive the program.
    libc::SYS_shmget, libc::SYS_msgget, libc::SYS_semget, libc::SYS_mq_open,
    libc::SYS_add_key, libc::SYS_keyctl, libc::SYS_request_key,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const DENIED_OLDER_FORMS: &[c_long] = &[
    libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const DENIED_OLDER_FORMS: &[c_long] = &[];

/// In a build, these denied calls do nothing but report success.
const IGNORED_IN_BUILDS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// Makes the denied calls fail with `EPERM`, in this thread and in all that it starts.
pub fn install_filters(confinement: Confinement) -> Result<(), Box<dyn Error>> {
    install_filter(denied_calls()?, libc::EPERM)?;
    // When two filters deny a call, the later one chooses the error. An error of 0 reads as
    // success.
    install_filter(ignored_calls(confinement)?, 0)
}

/// Tries a small filter on a thread of its own, since there is no other reliable way to find out.
pub fn is_available() -> bool {
    let probe = || install_filter(unconditional(&[libc::SYS_socket]), libc::EPERM).is_ok();
    std::thread::Builder::new().spawn(probe).is_ok_and(|thread| thread.join().unwrap_or(false))
}

fn denied_calls() -> Result<Rules, Box<dyn Error>> {
    let when_argument = |index, operator, value| {
        let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value)?;
        SeccompRule::new(vec![condition])
    };
    let mut rules = unconditional(DENIED.iter().chain(DENIED_OLDER_FORMS));
    // A program may use `prlimit` only on itself, which it names as process 0.
    rules.insert(libc::SYS_prlimit64, vec![when_argument(0, SeccompCmpOp::Ne, 0)?]);
    // Either end of a pair of datagram sockets can send to any address.
    let of_kind = |kind: i32| when_argument(1, SeccompCmpOp::MaskedEq(0xf), kind as u64);
    rules.insert(libc::SYS_socketpair, vec![of_kind(libc::SOCK_DGRAM)?, of_kind(libc::SOCK_RAW)?]);
    Ok(rules)
}

/// Returns the denied calls that report success instead of an error.
fn ignored_calls(confinement: Confinement) -> Result<Rules, Box<dyn Error>> {
    if confinement == Confinement::Build {
        return Ok(unconditional(IGNORED_IN_BUILDS));
    }
    // `touch` calls `utimensat` with no path and no times on the file that it has just created.
    let is_null =
        |index| SeccompCondition::new(index, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0);
    let touch = SeccompRule::new(vec![is_null(1)?, is_null(2)?])?;
    Ok(Rules::from([(libc::SYS_utimensat, vec![touch])]))
}

fn unconditional<'a>(calls: impl IntoIterator<Item = &'a c_long>) -> Rules {
    calls.into_iter().map(|&call| (call, Vec::new())).collect()
}

fn install_filter(rules: Rules, error: i32) -> Result<(), Box<dyn Error>> {
    let denial = SeccompAction::Errno(error as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, denial, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
