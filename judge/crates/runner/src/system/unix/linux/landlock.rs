//! Builds a Landlock ruleset from as many rights as the kernel knows.
//!
//! A ruleset denies every right that it *handles*, except where one of its rules allows it. The
//! kernel refuses a right that is newer than its ABI, so such rights are left out, and stay
//! allowed.

use std::io;
use std::ops::BitOr;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::LazyLock;

use rustix::fs::FileType;

use crate::system::unix::sys;

/// A set of `LANDLOCK_ACCESS_FS_*` rights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rights(u64);

impl Rights {
    pub const EXECUTE: Self = Self(1 << 0);
    pub const WRITE_FILE: Self = Self(1 << 1);
    pub const READ_FILE: Self = Self(1 << 2);
    pub const READ_DIR: Self = Self(1 << 3);
    pub const MAKE_CHAR: Self = Self(1 << 6);
    pub const MAKE_BLOCK: Self = Self(1 << 11);
    pub const REFER: Self = Self(1 << 13);
    pub const TRUNCATE: Self = Self(1 << 14);
    pub const IOCTL_DEV: Self = Self(1 << 15);

    /// Every right up to ABI 6. The bits with no name here make and remove entries of a folder.
    pub const ALL: Self = Self((1 << 16) - 1);

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The rights that the kernel accepts in a rule for anything but a folder.
    fn for_files() -> Self {
        Self::EXECUTE | Self::WRITE_FILE | Self::READ_FILE | Self::TRUNCATE | Self::IOCTL_DEV
    }
}

impl BitOr for Rights {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A scope keeps a program from reaching processes outside its sandbox in that way.
const SCOPE_ABSTRACT_UNIX_SOCKET: u64 = 1 << 0;
const SCOPE_SIGNAL: u64 = 1 << 1;

/// A version of Landlock's interface. The first is 1.
#[derive(Clone, Copy, Debug)]
pub struct Abi(u32);

impl Abi {
    /// Returns `None` if the kernel lacks Landlock or has it turned off. For testing,
    /// `JUDGE_LANDLOCK_ABI` can name an older version than the kernel's.
    pub fn of_kernel() -> Option<Self> {
        static VERSION: LazyLock<Option<u32>> = LazyLock::new(|| {
            let older = std::env::var("JUDGE_LANDLOCK_ABI").ok().and_then(|it| it.parse().ok());
            Some(sys::landlock::abi_version().ok()?.min(older.unwrap_or(u32::MAX)).max(1))
        });
        VERSION.map(Self)
    }

    pub fn can_create_ruleset(self) -> bool {
        Ruleset::new(self).is_ok()
    }

    pub fn can_allow_moves(self) -> bool {
        self.rights().intersection(Rights::REFER) == Rights::REFER
    }

    pub fn can_scope_signals(self) -> bool {
        self.scopes() & SCOPE_SIGNAL != 0
    }

    fn rights(self) -> Rights {
        match self.0 {
            ..=1 => Rights::ALL.without(Rights::REFER | Rights::TRUNCATE | Rights::IOCTL_DEV),
            2 => Rights::ALL.without(Rights::TRUNCATE | Rights::IOCTL_DEV),
            3 | 4 => Rights::ALL.without(Rights::IOCTL_DEV),
            5.. => Rights::ALL,
        }
    }

    fn scopes(self) -> u64 {
        if self.0 >= 6 { SCOPE_ABSTRACT_UNIX_SOCKET | SCOPE_SIGNAL } else { 0 }
    }
}

pub struct Ruleset {
    descriptor: OwnedFd,
    handled: Rights,
}

impl Ruleset {
    /// Creates a ruleset that allows nothing yet. `abi` must be no newer than the kernel's.
    pub fn new(abi: Abi) -> io::Result<Self> {
        let handled = abi.rights();
        let descriptor = sys::landlock::create_ruleset(handled.0, abi.scopes())
            .map_err(|cause| io::Error::other(format!("cannot create a ruleset: {cause}")))?;
        Ok(Self { descriptor, handled })
    }

    /// Allows those of `rights` that apply to `file`. A folder's rule covers all that is beneath
    /// it.
    pub fn allow(&mut self, file: BorrowedFd<'_>, rights: Rights) -> io::Result<()> {
        let mut rights = rights.intersection(self.handled);
        if FileType::from_raw_mode(rustix::fs::fstat(file)?.st_mode) != FileType::Directory {
            rights = rights.intersection(Rights::for_files());
        }
        // The kernel refuses a rule that allows nothing.
        if rights == Rights(0) {
            return Ok(());
        }
        sys::landlock::add_path_rule(self.descriptor.as_fd(), file, rights.0)
            .map_err(|cause| io::Error::other(format!("cannot add a rule: {cause}")))
    }

    pub fn into_descriptor(self) -> OwnedFd {
        self.descriptor
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::path::Path;
    use std::process::{Command, Stdio};

    use rustix::process::Pid;

    use super::*;

    /// A kernel enforces each older ABI as a kernel of that age did. Without Landlock there are
    /// none.
    fn supported_abis() -> impl Iterator<Item = Abi> {
        (1..=Abi::of_kernel().map_or(0, |newest| newest.0)).map(Abi)
    }

    /// Runs `action` on a thread of its own, which is confined to `rules`.
    fn confined<T: Send>(
        abi: Abi,
        rules: &[(&Path, Rights)],
        action: impl FnOnce() -> T + Send,
    ) -> T {
        let mut ruleset = Ruleset::new(abi).unwrap();
        for &(path, rights) in rules {
            ruleset.allow(File::open(path).unwrap().as_fd(), rights).unwrap();
        }
        let confine_and_act = || {
            rustix::thread::set_no_new_privs(true).unwrap();
            sys::landlock::restrict_self(ruleset.into_descriptor().as_fd()).unwrap();
            action()
        };
        std::thread::scope(|scope| scope.spawn(confine_and_act).join().unwrap())
    }

    #[test]
    fn each_abi_handles_the_rights_and_scopes_of_the_kernels_header() {
        let handled = [1, 2, 3, 4, 5, 6, 99].map(|n| (Abi(n).rights().0, Abi(n).scopes()));
        let expected = [
            (0x1fff, 0),
            (0x3fff, 0),
            (0x7fff, 0),
            (0x7fff, 0),
            (0xffff, 0),
            (0xffff, 3),
            (0xffff, 3),
        ];
        assert_eq!(handled, expected);
    }

    #[test]
    fn a_rule_for_a_folder_allows_only_its_rights_and_only_beneath_it() {
        let allowed = tempfile::tempdir().unwrap();
        let inside = tempfile::NamedTempFile::new_in(&allowed).unwrap();
        let outside = tempfile::NamedTempFile::new().unwrap();
        for abi in supported_abis() {
            confined(abi, &[(allowed.path(), Rights::READ_FILE)], || {
                assert!(fs::read(&inside).is_ok(), "{abi:?}");
                assert!(fs::read(&outside).is_err(), "{abi:?}");
                assert!(fs::write(&inside, "").is_err(), "{abi:?}");
                assert!(fs::remove_file(&inside).is_err(), "{abi:?}");
                assert!(fs::read_dir(&allowed).is_err(), "{abi:?}");
            });
        }
    }

    #[test]
    fn a_rule_for_a_file_drops_the_rights_that_only_folders_have() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for abi in supported_abis() {
            let write = |rights| confined(abi, &[(file.path(), rights)], || fs::write(&file, ""));
            assert!(write(Rights::ALL).is_ok(), "{abi:?}");
            assert!(write(Rights::READ_DIR).is_err(), "{abi:?}");
        }
    }

    #[test]
    fn a_file_can_move_between_allowed_folders_from_abi_2() {
        for abi in supported_abis() {
            let folder = tempfile::tempdir().unwrap();
            let root = folder.path();
            fs::create_dir(root.join("inner")).unwrap();
            fs::write(root.join("file"), "").unwrap();
            let rename = || fs::rename(root.join("file"), root.join("inner/file"));
            assert_eq!(
                confined(abi, &[(root, Rights::ALL)], rename).is_ok(),
                abi.0 >= 2,
                "{abi:?}"
            );
        }
    }

    #[test]
    fn truncating_needs_its_own_right_from_abi_3() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for abi in supported_abis() {
            let created =
                confined(abi, &[(file.path(), Rights::WRITE_FILE)], || File::create(&file));
            assert_eq!(created.is_err(), abi.0 >= 3, "{abi:?}");
        }
    }

    #[test]
    fn a_process_outside_the_sandbox_cannot_be_signalled_from_abi_6() {
        let mut outsider = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let pid = Pid::from_child(&outsider);
        for abi in supported_abis() {
            let signalled = confined(abi, &[], || rustix::process::test_kill_process(pid));
            assert_eq!(signalled.is_err(), abi.0 >= 6, "{abi:?}");
            assert_eq!(signalled.is_err(), abi.can_scope_signals(), "{abi:?}");
        }
        outsider.wait().unwrap();
    }
}
