//! The utilities that the judge's other crates share. This crate depends on none of them.
//!
//! | Module | Takes | Gives |
//! |---|---|---|
//! | [`error`] | A failure, and what was being done | A message with advice for the user |
//! | [`escape`] | Arbitrary bytes | Text that is safe to print |
//! | [`files`] | A path and its contents | An atomic write |
//! | [`heading`] | The lines of an output | Those that number its tests, such as `Case #51:` |
//! | [`paths`] | A path | Its absolute form, or its short form for a message |
//! | [`text`] | A file as any editor saved it | UTF-8 with LF line endings |
//! | [`threads`] | A number of tasks, and a worker | The tasks done in parallel |
//! | [`units`] | Text such as `1500ms` or `256MB` | A time or a size |

pub mod error;
pub mod escape;
pub mod files;
pub mod heading;
pub mod paths;
pub mod text;
pub mod threads;
pub mod units;
