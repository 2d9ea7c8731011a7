//! A job object, which holds a program and all the processes that it starts.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicAndIoAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};

use super::errors::check;

const MOST_IDS: usize = 512;

/// This is `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_IDS],
}

/// The system kills the job's processes when this is dropped, or the judge ends.
pub struct JobObject(OwnedHandle);

impl JobObject {
    pub fn new(most_processes: u32) -> io::Result<Self> {
        // SAFETY: the job has neither attributes nor a name, so the call reads no memory.
        let handle = unsafe { CreateJobObjectW(null(), null()) };
        check((!handle.is_null()).into())?;
        // SAFETY: this is a new handle that nothing else owns.
        let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.ActiveProcessLimit = most_processes;
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the call reads `size` bytes, which are this class's structure.
        check(unsafe { SetInformationJobObject(handle, class, (&raw const limits).cast(), size) })?;
        Ok(job)
    }

    pub(super) fn handle(&self) -> RawHandle {
        self.0.as_raw_handle()
    }

    /// The CPU time of all the processes that the job has had.
    pub fn cpu(&self) -> Duration {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this is the class's structure, and it holds only integers.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) };
        Duration::from_nanos((totals.TotalUserTime + totals.TotalKernelTime) as u64 * 100)
    }

    /// How much the job has written to files and pipes. It is the most possible if that is unknown.
    pub fn bytes_written(&self) -> u64 {
        let mut totals = JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION::default();
        totals.IoInfo.WriteTransferCount = u64::MAX;
        // SAFETY: this is the class's structure, and it holds only integers.
        unsafe { self.query(JobObjectBasicAndIoAccountingInformation, &mut totals) };
        totals.IoInfo.WriteTransferCount
    }

    pub fn process_ids(&self) -> Vec<u32> {
        let mut list = IdList { assigned: 0, listed: 0, ids: [0; MOST_IDS] };
        // SAFETY: this is the class's structure, and it holds only integers.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Starts to end every process, with this exit status.
    pub fn terminate(&self, status: u32) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), status) };
    }

    /// Leaves `value` as it is if the system cannot answer.
    ///
    /// # Safety
    ///
    /// Any bytes must be a valid `T`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, value: &mut T) {
        let size = size_of::<T>() as u32;
        let value = std::ptr::from_mut(value).cast();
        // SAFETY: the call writes at most `size` bytes, and the caller vouches for them.
        unsafe { QueryInformationJobObject(self.handle(), class, value, size, null_mut()) };
    }
}
