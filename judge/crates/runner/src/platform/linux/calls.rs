//! The sandbox's rules for system calls, enforced by seccomp.

use std::collections::BTreeMap;
use std::error::Error;

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::runner::Confinement;

/// Newer than the `libc` crate on some processors, and the same on all of them.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network, and the ring through which it could be reached without these calls.
    libc::SYS_socket, libc::SYS_io_uring_setup,
    // Changes to a file that Landlock does not see, or not on every kernel.
    libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_utimensat, libc::SYS_truncate, FILE_SETATTR,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SETXATTRAT,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, REMOVEXATTRAT,
    // Other processes.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_getfd,
    // Things that outlive their maker.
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

/// The denied calls that a build is told have worked.
const FEIGNED_FOR_BUILDS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// Makes these calls fail with `EPERM`, in this thread and in all that it starts.
pub fn install_filter(confinement: Confinement) -> Result<(), Box<dyn Error>> {
    let when = |index, operator, value| {
        let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value)?;
        SeccompRule::new(vec![condition])
    };
    let always = DENIED.iter().chain(DENIED_OLDER_FORMS).map(|&call| (call, Vec::new()));
    let mut rules: BTreeMap<_, _> = always.collect();
    rules.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    // Either end of a pair of datagram sockets can send to any address.
    let of_kind = |kind: i32| when(1, SeccompCmpOp::MaskedEq(0xf), kind as u64);
    rules.insert(libc::SYS_socketpair, vec![of_kind(libc::SOCK_DGRAM)?, of_kind(libc::SOCK_RAW)?]);
    apply(rules, libc::EPERM)?;

    // Of two filters that deny a call, the later one chooses the error, and here that is none.
    let feigned = match confinement {
        Confinement::Building => {
            FEIGNED_FOR_BUILDS.iter().map(|&call| (call, Vec::new())).collect()
        }
        Confinement::Strict => {
            // What `touch` does to the file that it has just made: no path, and no times.
            let is_null =
                |at| SeccompCondition::new(at, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0);
            let touch = SeccompRule::new(vec![is_null(1)?, is_null(2)?])?;
            BTreeMap::from([(libc::SYS_utimensat, vec![touch])])
        }
    };
    apply(feigned, 0)
}

/// Tries a small filter on a thread of its own, since only trying tells.
pub fn can_filter() -> bool {
    let probe = || apply(BTreeMap::from([(libc::SYS_socket, Vec::new())]), libc::EPERM).is_ok();
    std::thread::Builder::new().spawn(probe).is_ok_and(|probe| probe.join().unwrap_or(false))
}

fn apply(rules: BTreeMap<i64, Vec<SeccompRule>>, error: i32) -> Result<(), Box<dyn Error>> {
    let denial = SeccompAction::Errno(error as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, denial, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
