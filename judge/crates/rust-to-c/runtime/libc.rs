//! Functions that `std` looks for in the C library, and that an old one lacks or a site may forbid.
//! With these defined, the compiler also drops the fallbacks, which open files.

extern "C" {
    pub fn exit(status: i32) -> !;
    pub fn _exit(status: i32) -> !;
    fn __errno_location() -> *mut i32;
    fn gettimeofday(time: *mut [i64; 2], zone: *mut u8) -> i32;
    fn nanosleep(time: *const [i64; 2], left: *mut [i64; 2]) -> i32;
}

/// Gives hash tables the same seed on every run.
#[no_mangle]
unsafe extern "C" fn getrandom(buffer: *mut u8, length: usize, _flags: u32) -> isize {
    buffer.write_bytes(0x5a, length);
    length as isize
}

/// Fails as on an old kernel, so that `std` uses `fstat` on a standard stream.
#[no_mangle]
unsafe extern "C" fn statx(_: i32, _: *const u8, _: i32, _: u32, _: *mut u8) -> i32 {
    const ENOSYS: i32 = 38;
    *__errno_location() = ENOSYS;
    -1
}

/// Reports no frames, so that the compiler can drop the large reader of debugging information.
#[no_mangle]
extern "C" fn _Unwind_Backtrace(_visit: *const u8, _state: *mut u8) -> i32 {
    const END_OF_STACK: i32 = 5;
    END_OF_STACK
}

// An old C library keeps these two in `librt`.

#[no_mangle]
unsafe extern "C" fn clock_gettime(_clock: i32, time: *mut [i64; 2]) -> i32 {
    let status = gettimeofday(time, std::ptr::null_mut());
    (*time)[1] *= 1000;
    status
}

/// `thread::sleep` always asks for a length of time, never for a moment.
#[no_mangle]
unsafe extern "C" fn clock_nanosleep(
    _: i32,
    _: i32,
    time: *const [i64; 2],
    left: *mut [i64; 2],
) -> i32 {
    match nanosleep(time, left) {
        0 => 0,
        _ => *__errno_location(),
    }
}

// An old C library keeps these in `libpthread`. `std` only needs them to free a thread's handle.

#[no_mangle]
unsafe extern "C" fn pthread_key_create(key: *mut u32, _destructor: *const u8) -> i32 {
    key.write(1);
    0
}

#[no_mangle]
extern "C" fn pthread_key_delete(_key: u32) -> i32 {
    0
}

#[no_mangle]
extern "C" fn pthread_setspecific(_key: u32, _value: *const u8) -> i32 {
    0
}
