//! Asks Windows about files and their names.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_TYPE_DISK, FileBasicInfo,
    GetFileInformationByHandle, GetFileInformationByHandleEx, GetFileType,
};

use super::errors::check;
use crate::system::file_status::FileStatus;

pub fn file_status(file: &File) -> io::Result<FileStatus> {
    let handle = file.as_raw_handle();
    let mut identity = BY_HANDLE_FILE_INFORMATION::default();
    let mut times = FILE_BASIC_INFO::default();
    let size = size_of_val(&times) as u32;
    // SAFETY: the handle is open, and each call fills in the structure that it is given.
    unsafe {
        check(GetFileInformationByHandle(handle, &raw mut identity))?;
        check(GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size))?;
    }
    let joined = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    Ok(FileStatus {
        id: joined(identity.nFileIndexHigh, identity.nFileIndexLow),
        size: joined(identity.nFileSizeHigh, identity.nFileSizeLow),
        modified: since_1970(times.LastWriteTime),
        // FAT keeps no time of change.
        changed: since_1970(if times.ChangeTime == 0 {
            times.LastWriteTime
        } else {
            times.ChangeTime
        }),
    })
}

/// Windows counts tenths of a microsecond since 1601.
fn since_1970(ticks: i64) -> (i64, i64) {
    (ticks / 10_000_000 - 11_644_473_600, ticks % 10_000_000 * 100)
}

pub fn is_on_disk(file: &File) -> bool {
    // SAFETY: the handle is open.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

pub fn decode_in_code_page(bytes: &[u8]) -> OsString {
    let mut wide = vec![0; bytes.len()];
    let size = i32::try_from(bytes.len()).unwrap_or(0);
    // SAFETY: both buffers have `size` elements.
    let length =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), size, wide.as_mut_ptr(), size) };
    OsString::from_wide(&wide[..length as usize])
}
