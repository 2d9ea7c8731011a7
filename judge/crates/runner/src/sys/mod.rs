//! The system calls that have no safe wrapper. All of the crate's `unsafe` is here.

#[cfg(target_os = "linux")]
pub mod landlock;

use std::ffi::{CString, OsStr, c_int};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use super::protocol::Request;
use super::{Bounds, Ending};

/// All that a new child needs, made beforehand since the child may not allocate.
pub struct Plan<'a> {
    pub bounds: Bounds,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has two ways"))]
    pub is_hurried: bool,
    arguments: Vec<CString>,
    environment: Vec<CString>,
    folder: CString,
    streams: [BorrowedFd<'a>; 3],
    ruleset: Option<BorrowedFd<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(
        Request { command, folder, scratch, is_hurried }: &Request,
        streams: [BorrowedFd<'a>; 3],
        ruleset: Option<BorrowedFd<'a>>,
    ) -> io::Result<Self> {
        let text = |text: &OsStr| CString::new(text.as_bytes());
        let variable = |(name, value): (&OsStr, &OsStr)| {
            CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())
        };
        let environment = command.environment.iter().map(|(name, value)| (&**name, &**value));
        let environment = environment.chain([("TMPDIR".as_ref(), &**scratch)]);
        if command.arguments.is_empty() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        Ok(Self {
            bounds: command.bounds,
            is_hurried: *is_hurried,
            arguments: command.arguments.iter().map(|a| text(a)).collect::<Result<_, _>>()?,
            environment: environment.map(variable).collect::<Result<_, _>>()?,
            folder: text(folder)?,
            streams,
            ruleset,
        })
    }
}

/// In a new child: gives it its own process group, its resource limits and its signals back.
fn enter_bounds(bounds: Bounds) -> io::Result<()> {
    rustix::process::setpgid(None, None)?;
    // The runner enforces time and memory. This only ends a program that has outlived its runner.
    let cpu = bounds.cpu.map(|cpu| cpu.as_secs() + 3);
    for (resource, value) in [
        (Resource::Stack, bounds.stack),
        (Resource::Fsize, bounds.output.map(|bound| bound + 1)),
        (Resource::Cpu, cpu),
        (Resource::Core, Some(0)),
    ] {
        let Some(value) = value else { continue };
        let maximum = getrlimit(resource).maximum;
        setrlimit(
            resource,
            Rlimit { current: Some(value.min(maximum.unwrap_or(value))), maximum },
        )?;
    }
    set_signal_mask(libc::sigemptyset);
    Ok(())
}

fn set_signal_mask(fill: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `fill` is `sigemptyset` or `sigfillset`, which initialise the set.
    unsafe {
        fill(set.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr(), std::ptr::null_mut());
    }
}

/// Blocks every signal, and undoes any ignoring of one, which children would inherit.
pub fn block_signals() {
    set_signal_mask(libc::sigfillset);
    for signal in 1..32 {
        // SAFETY: the default action involves no handler of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// Keeps descriptors that the judge's own parent left open from reaching programs.
pub fn close_inherited_on_exec() {
    let open = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open = open.filter_map(|entry| entry.file_name().to_str()?.parse::<RawFd>().ok());
    for descriptor in open.filter(|&descriptor| descriptor > 2) {
        // SAFETY: this sets a flag, and fails harmlessly on a descriptor that is not open.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

/// Starts the program by `fork`, on any POSIX system.
pub fn fork_and_exec(plan: &Plan<'_>) -> io::Result<Pid> {
    if plan.ruleset.is_some() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    fn text(text: &CString) -> &OsStr {
        OsStr::from_bytes(text.as_bytes())
    }
    let environment = plan.environment.iter().filter_map(|variable| {
        let (name, value) =
            variable.as_bytes().split_at(memchr::memchr(b'=', variable.as_bytes())?);
        Some((OsStr::from_bytes(name), OsStr::from_bytes(&value[1..])))
    });
    let mut command = std::process::Command::new(text(&plan.arguments[0]));
    command.args(plan.arguments[1..].iter().map(text)).current_dir(text(&plan.folder));
    command.env_clear().envs(environment);
    let [input, output, error] = plan.streams.map(|stream| stream.try_clone_to_owned());
    command.stdin(input?).stdout(output?).stderr(error?);
    let bounds = plan.bounds;
    // SAFETY: `enter_bounds` only makes system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(move || enter_bounds(bounds)) };
    command.spawn().map(|child| Pid::from_child(&child))
}

/// Starts the program inside its Landlock ruleset. A child that `borrows_memory` from the runner
/// starts a tenth sooner than one that gets a copy, but its peak begins at the runner's.
#[cfg(target_os = "linux")]
pub fn clone_and_exec(plan: &Plan<'_>, borrows_memory: bool) -> io::Result<Pid> {
    use std::convert::Infallible;
    use std::ffi::{c_char, c_void};
    use std::os::fd::AsRawFd;

    struct Shared<'a> {
        plan: &'a Plan<'a>,
        arguments: Vec<*const c_char>,
        environment: Vec<*const c_char>,
        failure: Option<io::Error>,
        /// How a child with its own memory reports that.
        complaints: Option<io::PipeWriter>,
    }

    fn exec(Shared { plan, arguments, environment, .. }: &Shared<'_>) -> io::Result<Infallible> {
        let checked =
            |status: i64| if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        rustix::process::chdir(&*plan.folder)?;
        for (target, stream) in (0..).zip(plan.streams) {
            // SAFETY: the child has its own table of descriptors.
            checked(unsafe { libc::dup2(stream.as_raw_fd(), target) }.into())?;
        }
        if let Some(ruleset) = plan.ruleset {
            landlock::restrict_self(ruleset)?;
        }
        if let Some(core) = plan.bounds.core {
            let mut cores = rustix::thread::CpuSet::new();
            cores.set(core);
            // The core may have been taken from the judge since, which only costs speed.
            _ = rustix::thread::sched_setaffinity(None, &cores);
        }
        enter_bounds(plan.bounds)?;
        // SAFETY: both lists end in a null pointer, and point into `plan`, which outlives the call.
        unsafe { libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr()) };
        Err(io::Error::last_os_error())
    }

    extern "C" fn child(shared: *mut c_void) -> c_int {
        // SAFETY: this is the `Shared` below, whose owner is suspended while the child uses it.
        let shared = unsafe { &mut *shared.cast::<Shared<'_>>() };
        shared.failure = exec(shared).err();
        if let (Some(pipe), Some(failure)) = (&shared.complaints, &shared.failure) {
            _ = rustix::io::write(pipe, &failure.raw_os_error().unwrap_or(0).to_ne_bytes());
        }
        127
    }

    let pointers = |texts: &[CString]| {
        texts.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect()
    };
    let (arguments, environment) = (pointers(&plan.arguments), pointers(&plan.environment));
    let (listener, complaints) = (!borrows_memory).then(io::pipe).transpose()?.unzip();
    let mut shared = Shared { plan, arguments, environment, failure: None, complaints };
    let mut stack = Vec::<u128>::with_capacity(4096);
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VFORK | libc::SIGCHLD | if borrows_memory { libc::CLONE_VM } else { 0 };
    // SAFETY: the runner has one thread and no signal handlers, and `CLONE_VFORK` suspends it until
    // the child execs or exits. The child runs on `stack`, and neither allocates nor unwinds.
    let pid = unsafe { libc::clone(child, top.cast(), flags, (&raw mut shared).cast()) };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    drop(shared.complaints);
    let mut number = [0; 4];
    let has_complained = listener.is_some_and(|pipe| rustix::io::read(pipe, &mut number) == Ok(4));
    let complaint =
        has_complained.then(|| io::Error::from_raw_os_error(i32::from_ne_bytes(number)));
    match shared.failure.or(complaint) {
        Some(error) => reap(pid).and(Err(error)),
        None => Ok(pid),
    }
}

/// Drops the pages of code and constants from this process's resident memory. They come back from
/// the page cache as they are used.
#[cfg(target_os = "linux")]
pub fn release_read_only_pages() {
    use std::ffi::c_void;

    const STRIPE: usize = 256 << 10;

    extern "C" fn release(object: *mut libc::dl_phdr_info, _: usize, _: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid object, with that many program headers.
        let (base, headers) = unsafe {
            let libc::dl_phdr_info { dlpi_addr, dlpi_phdr, dlpi_phnum, .. } = *object;
            (dlpi_addr as usize, std::slice::from_raw_parts(dlpi_phdr, dlpi_phnum.into()))
        };
        let page = rustix::param::page_size();
        for segment in headers {
            let start = base + segment.p_vaddr as usize;
            let end = (start + segment.p_filesz as usize) / page * page;
            let start = start.next_multiple_of(page);
            if segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0 && start < end {
                // One fault can bring back megabytes of the page cache, but never past the edge of a
                // mapping. Giving every other stripe a harmless flag makes each a mapping of its own.
                let stripes = (start..end)
                    .step_by(2 * STRIPE)
                    .map(|at| (at, STRIPE.min(end - at), libc::MADV_DONTDUMP));
                for (at, length, advice) in
                    stripes.chain([(start, end - start, libc::MADV_DONTNEED)])
                {
                    // SAFETY: these pages were never writable, so the file holds their very bytes.
                    unsafe { libc::madvise(at as *mut c_void, length, advice) };
                }
            }
        }
        0
    }
    // SAFETY: the callback makes no use of the pointer.
    unsafe { libc::dl_iterate_phdr(Some(release), std::ptr::null_mut()) };
}

/// `None` also for a process with no session that can be seen, on which `rustix` would panic.
pub fn session_of(pid: Pid) -> Option<Pid> {
    // SAFETY: the call takes a number, and no memory.
    Pid::from_raw(unsafe { libc::getsid(pid.as_raw_pid()) }.max(0))
}

/// Whether two processes have one address space. False if the kernel will not say.
#[cfg(target_os = "linux")]
pub fn share_memory(first: Pid, second: Pid) -> bool {
    const KCMP_VM: c_int = 1;
    // SAFETY: the call takes numbers, and no memory.
    unsafe {
        libc::syscall(libc::SYS_kcmp, first.as_raw_pid(), second.as_raw_pid(), KCMP_VM, 0, 0) == 0
    }
}

/// A child that has ended, with the usage of the descendants that it waited for.
pub struct Reaped {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: u64,
}

/// Waits for the child `pid`.
pub fn reap(pid: Pid) -> io::Result<Reaped> {
    wait4(pid.as_raw_pid(), 0)?.ok_or_else(|| io::ErrorKind::WouldBlock.into())
}

/// A child that has already ended, if any has. It is an error to have no children.
pub fn reap_any_finished() -> io::Result<Option<Reaped>> {
    wait4(-1, libc::WNOHANG)
}

fn wait4(pid: libc::pid_t, options: c_int) -> io::Result<Option<Reaped>> {
    const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers are to live values, and zeroes are a valid `rusage`.
    let (found, usage) = unsafe {
        (libc::wait4(pid, &raw mut status, options, usage.as_mut_ptr()), usage.assume_init())
    };
    if found < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok((found > 0).then(|| Reaped {
        ending: match libc::WIFSIGNALED(status) {
            true => Ending::Crashed(crate::Crash { signal: libc::WTERMSIG(status) }),
            false => Ending::Exited(libc::WEXITSTATUS(status)),
        },
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * MAXRSS_UNIT,
    }))
}
