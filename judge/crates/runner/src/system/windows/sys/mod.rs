//! Safe wrappers for the calls of Windows that `std` lacks.
//!
//! All of the back end's `unsafe` code is in this folder. The compiler denies it everywhere else.

mod command_line;
mod errors;
mod files;
mod job_object;
mod pipes;
mod process;

pub use errors::suppress_error_dialogs;
pub use files::{decode_in_code_page, file_status, is_on_disk};
pub use job_object::JobObject;
pub use pipes::{create_pipe, stop_waiting, unread_bytes};
pub use process::{Process, Start};
