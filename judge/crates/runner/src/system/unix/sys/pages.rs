//! Shrinks this process's resident memory.

use std::ffi::{c_int, c_void};

/// A released segment is split into mappings of this size.
const MAPPING_SIZE: usize = 256 << 10;

/// Drops the pages of code and constants from this process's resident memory. They come back from
/// the page cache as they are used.
pub fn release_read_only_pages() {
    // SAFETY: the callback makes no use of the null pointer.
    unsafe { libc::dl_iterate_phdr(Some(release_object), std::ptr::null_mut()) };
}

/// The loader calls this for the executable and for each shared library.
extern "C" fn release_object(object: *mut libc::dl_phdr_info, _: usize, _: *mut c_void) -> c_int {
    // SAFETY: the loader passes a valid object, which has `dlpi_phnum` program headers.
    let (base, segments) = unsafe {
        let libc::dl_phdr_info { dlpi_addr, dlpi_phdr, dlpi_phnum, .. } = *object;
        (dlpi_addr as usize, std::slice::from_raw_parts(dlpi_phdr, dlpi_phnum.into()))
    };
    let page_size = rustix::param::page_size();
    for segment in segments {
        let is_read_only = segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0;
        let address = base + segment.p_vaddr as usize;
        let start = address.next_multiple_of(page_size);
        let end = (address + segment.p_filesz as usize) / page_size * page_size;
        if !is_read_only || start >= end {
            continue;
        }
        // One page fault can bring back megabytes of the page cache, but never beyond the edge of a
        // mapping. Setting a harmless flag on every other piece makes each piece its own mapping.
        for piece in (start..end).step_by(2 * MAPPING_SIZE) {
            let length = MAPPING_SIZE.min(end - piece);
            // SAFETY: this advice only leaves the pages out of core dumps.
            unsafe { libc::madvise(piece as *mut c_void, length, libc::MADV_DONTDUMP) };
        }
        // SAFETY: these pages were never writable, so the file holds exactly the same bytes.
        unsafe { libc::madvise(start as *mut c_void, end - start, libc::MADV_DONTNEED) };
    }
    0
}
