//! Starts a process inside a job object, waits for it, and reads what it has used.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    FILETIME, HANDLE_FLAG_INHERIT, SetHandleInformation, WAIT_OBJECT_0, WAIT_TIMEOUT,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_UNICODE_ENVIRONMENT, CreateProcessW,
    DeleteProcThreadAttributeList, EXTENDED_STARTUPINFO_PRESENT, GetExitCodeProcess,
    GetProcessTimes, InitializeProcThreadAttributeList, OpenProcess,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION,
    PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ, STARTF_USESTDHANDLES,
    STARTUPINFOEXW, UpdateProcThreadAttribute, WaitForSingleObject,
};

use super::command_line::push_argument;
use super::errors::check;
use super::job_object::JobObject;

pub struct Start<'a> {
    /// The first argument is the program's path.
    pub arguments: &'a [OsString],
    pub environment: &'a [(OsString, OsString)],
    pub folder: &'a Path,
    pub streams: [&'a File; 3],
    pub job: &'a JobObject,
}

/// The bytes of a process that are resident, which Windows calls its working set.
pub struct Memory {
    pub current: u64,
    pub peak: u64,
}

pub struct Process {
    pub id: u32,
    handle: OwnedHandle,
}

impl Process {
    /// The process is in the job from its first moment, so it cannot outlive a judge that is killed
    /// now. It inherits only its streams, and Ctrl-C reaches the judge alone.
    pub fn start(start: &Start<'_>) -> io::Result<Self> {
        let program = start.arguments.first().ok_or(io::ErrorKind::InvalidInput)?;
        // `cmd.exe` would run a batch file, and expand its arguments.
        if !Path::new(program).extension().is_some_and(|it| it.eq_ignore_ascii_case("exe")) {
            return Err(io::Error::other("on Windows a program must be an .exe file"));
        }
        let program = [wide(program)?, vec![0]].concat();
        let folder = [wide(start.folder.as_os_str())?, vec![0]].concat();
        let mut line = Vec::new();
        for argument in start.arguments {
            push_argument(&mut line, &wide(argument)?);
        }
        line.push(0);
        let mut environment = Vec::new();
        for (name, value) in start.environment {
            environment.extend([wide(name)?, vec![b'='.into()], wide(value)?, vec![0]].concat());
        }
        environment.extend([0, 0]);

        let [stdin, stdout, stderr] = start.streams.map(inheritable_copy);
        let copies = [stdin?, stdout?, stderr?];
        let streams = copies.each_ref().map(File::as_raw_handle);
        let jobs = [start.job.handle()];
        let mut attributes = Attributes::new(&[
            (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &streams),
            (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs),
        ])?;
        let mut startup =
            STARTUPINFOEXW { lpAttributeList: attributes.pointer(), ..Default::default() };
        let basics = &mut startup.StartupInfo;
        basics.cb = size_of::<STARTUPINFOEXW>() as u32;
        basics.dwFlags = STARTF_USESTDHANDLES;
        [basics.hStdInput, basics.hStdOutput, basics.hStdError] = streams;

        let mut created = PROCESS_INFORMATION::default();
        // SAFETY: each string ends with a zero, and all that the arguments point to outlives the
        // call. On success, both handles are new and nothing else owns them.
        unsafe {
            check(CreateProcessW(
                program.as_ptr(),
                line.as_mut_ptr(),
                null(),
                null(),
                true.into(),
                CREATE_NEW_PROCESS_GROUP
                    | CREATE_UNICODE_ENVIRONMENT
                    | EXTENDED_STARTUPINFO_PRESENT,
                environment.as_ptr().cast(),
                folder.as_ptr(),
                (&raw const startup).cast(),
                &raw mut created,
            ))?;
            drop(OwnedHandle::from_raw_handle(created.hThread));
            let handle = OwnedHandle::from_raw_handle(created.hProcess);
            Ok(Self { id: created.dwProcessId, handle })
        }
    }

    /// Returns `None` if the process has gone.
    pub fn open(id: u32) -> Option<Self> {
        let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        // SAFETY: the call takes numbers, and on success returns a handle that nothing else owns.
        unsafe {
            let handle = OpenProcess(access, false.into(), id);
            (!handle.is_null()).then(|| Self { id, handle: OwnedHandle::from_raw_handle(handle) })
        }
    }

    /// Returns the exit status, or `None` if the process still runs after `timeout`.
    pub fn wait(&self, timeout: Duration) -> io::Result<Option<u32>> {
        let handle = self.handle.as_raw_handle();
        let mut status = 0;
        // SAFETY: the handle is open, and the second call writes only the status.
        unsafe {
            match WaitForSingleObject(handle, timeout.as_millis() as u32) {
                WAIT_OBJECT_0 => check(GetExitCodeProcess(handle, &raw mut status))?,
                WAIT_TIMEOUT => return Ok(None),
                _ => return Err(io::Error::last_os_error()),
            }
        }
        Ok(Some(status))
    }

    /// The time is zero if the system cannot tell.
    pub fn cpu(&self) -> Duration {
        let mut times = [FILETIME::default(); 4];
        let [created, exited, kernel, user] = &mut times;
        // SAFETY: the handle is open, and the call writes only the four times.
        unsafe { GetProcessTimes(self.handle.as_raw_handle(), created, exited, kernel, user) };
        let ticks =
            |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        Duration::from_nanos((ticks(kernel) + ticks(user)) * 100)
    }

    /// The figures are zero if the system cannot tell.
    pub fn memory(&self) -> Memory {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the call writes at most `size` bytes.
        unsafe { K32GetProcessMemoryInfo(self.handle.as_raw_handle(), &raw mut counters, size) };
        Memory { current: counters.WorkingSetSize as u64, peak: counters.PeakWorkingSetSize as u64 }
    }
}

fn wide(text: &OsStr) -> io::Result<Vec<u16>> {
    let units = Vec::from_iter(text.encode_wide());
    if units.contains(&0) { Err(io::ErrorKind::InvalidInput.into()) } else { Ok(units) }
}

fn inheritable_copy(stream: &File) -> io::Result<File> {
    let copy = stream.try_clone()?;
    // SAFETY: the handle is open, and the call takes no memory.
    check(unsafe {
        SetHandleInformation(copy.as_raw_handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
    })?;
    Ok(copy)
}

/// A list of attributes for a new process. It points to the lists of handles that it was made from.
struct Attributes<'a> {
    buffer: Vec<usize>,
    _handles: std::marker::PhantomData<&'a [RawHandle]>,
}

impl<'a> Attributes<'a> {
    fn new(attributes: &[(u32, &'a [RawHandle])]) -> io::Result<Self> {
        let count = attributes.len() as u32;
        let mut size = 0;
        // SAFETY: with no buffer, the call fails and writes only the size that it needs.
        unsafe { InitializeProcThreadAttributeList(null_mut(), count, 0, &raw mut size) };
        let mut buffer = vec![0_usize; size.div_ceil(size_of::<usize>())];
        // SAFETY: the buffer has that size.
        check(unsafe {
            InitializeProcThreadAttributeList(buffer.as_mut_ptr().cast(), count, 0, &raw mut size)
        })?;
        let mut list = Self { buffer, _handles: std::marker::PhantomData };
        for &(attribute, handles) in attributes {
            let (value, size) = (handles.as_ptr().cast(), size_of_val(handles));
            // SAFETY: the list has room for the attribute, and does not outlive the handles.
            check(unsafe {
                UpdateProcThreadAttribute(
                    list.pointer(),
                    0,
                    attribute as usize,
                    value,
                    size,
                    null_mut(),
                    null(),
                )
            })?;
        }
        Ok(list)
    }

    fn pointer(&mut self) -> *mut std::ffi::c_void {
        self.buffer.as_mut_ptr().cast()
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was initialised, and is not used again.
        unsafe { DeleteProcThreadAttributeList(self.pointer()) };
    }
}
