//! Starts a program inside its Landlock ruleset, with Linux's `clone`.

use std::convert::Infallible;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;

use rustix::process::{Pid, Signal};
use rustix::thread::CpuSet;

use super::plan::{SpawnPlan, set_up_child};
use super::processes::reap;
use super::{landlock, shared_memory};

const CHILD_STACK_SIZE: usize = 64 << 10;

/// How a child gets the memory that it uses until `exec`.
#[derive(Clone, Copy)]
pub enum ChildMemory {
    /// The child uses the runner's memory. It starts a tenth sooner, but its peak memory begins at
    /// the runner's.
    Shared,
    Copied,
}

struct ChildContext<'a> {
    plan: &'a SpawnPlan<'a>,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    /// A child with shared memory reports a failure here.
    error: Option<io::Error>,
    /// A child with copied memory reports a failure by writing its number to this pipe.
    error_pipe: Option<PipeWriter>,
}

/// Only a runner may call this, since it relies on having one thread and no signal handlers.
pub fn clone_and_exec(plan: &SpawnPlan<'_>, memory: ChildMemory) -> io::Result<Pid> {
    let mut context = ChildContext {
        plan,
        arguments: null_terminated(&plan.arguments),
        environment: null_terminated(&plan.environment),
        error: None,
        error_pipe: None,
    };
    let mut flags = libc::CLONE_VFORK | libc::SIGCHLD;
    let mut error_reader = None;
    match memory {
        ChildMemory::Shared => flags |= libc::CLONE_VM,
        ChildMemory::Copied => {
            let (reader, writer) = io::pipe()?;
            error_reader = Some(reader);
            context.error_pipe = Some(writer);
        }
    }
    // The elements are `u128` because a stack must be aligned to 16 bytes.
    let mut stack = Vec::<u128>::with_capacity(CHILD_STACK_SIZE / size_of::<u128>());
    let stack_top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    // SAFETY: the runner has one thread and no signal handlers, and `CLONE_VFORK` suspends it until
    // the child execs or exits. The child runs on `stack`, and neither allocates nor unwinds.
    let pid =
        unsafe { libc::clone(child_main, stack_top.cast(), flags, (&raw mut context).cast()) };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;

    // The read below would block if the runner still held the pipe's writing end.
    drop(context.error_pipe);
    if let Some(error) = context.error.or(error_reader.and_then(read_error)) {
        reap(pid)?;
        return Err(error);
    }
    Ok(pid)
}

fn null_terminated(texts: &[CString]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect()
}

/// Returns `None` if the pipe closed with nothing in it, as it does when `exec` succeeds.
fn read_error(pipe: PipeReader) -> Option<io::Error> {
    let mut number = [0; 4];
    if rustix::io::read(pipe, &mut number) != Ok(number.len()) {
        return None;
    }
    Some(io::Error::from_raw_os_error(i32::from_ne_bytes(number)))
}

extern "C" fn child_main(context: *mut c_void) -> c_int {
    // SAFETY: `clone_and_exec` passes its `ChildContext`, and is suspended while the child uses it.
    let context = unsafe { &mut *context.cast::<ChildContext<'_>>() };
    let Err(error) = exec(context);
    if let Some(pipe) = &context.error_pipe {
        _ = rustix::io::write(pipe, &error.raw_os_error().unwrap_or(0).to_ne_bytes());
    }
    context.error = Some(error);
    127
}

fn exec(context: &ChildContext<'_>) -> io::Result<Infallible> {
    let ChildContext { plan, arguments, environment, .. } = context;
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::chdir(&*plan.folder)?;
    for (target, stream) in (0..).zip(plan.streams) {
        // SAFETY: the child has its own table of descriptors, so this closes none of the runner's.
        if unsafe { libc::dup2(stream.as_raw_fd(), target) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    if let Some(ruleset) = plan.ruleset {
        if let Some(folder) = &plan.shared_memory {
            shared_memory::make_private(folder);
        }
        landlock::restrict_self(ruleset)?;
    }
    if let Some(core) = plan.bounds.core {
        let mut cores = CpuSet::new();
        cores.set(core);
        // This fails if the judge may no longer use the core, and that only costs speed.
        _ = rustix::thread::sched_setaffinity(None, &cores);
    }
    set_up_child(plan.bounds)?;
    // SAFETY: both lists end in a null pointer, and point into `plan`, which outlives the call.
    unsafe { libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr()) };
    Err(io::Error::last_os_error())
}
