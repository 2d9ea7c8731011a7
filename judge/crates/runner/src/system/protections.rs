//! What a back end reports about the strength of its sandbox.

/// Each field is true if the system offers that protection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Protections {
    /// A program can read and write only what its sandbox allows.
    pub files: bool,
    /// A program is denied the network, and the system calls that would bypass the rules for files.
    pub system_calls: bool,
    /// A program cannot signal processes outside its sandbox.
    pub signals: bool,
    /// Every descendant of a program is found, however it detaches itself.
    pub orphans: bool,
}
