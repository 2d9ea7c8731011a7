//! What a back end is told in order to start a program.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::command::Command;

pub struct StartRequest<'a, FolderHandle> {
    pub command: &'a Command,
    /// The program starts in this folder.
    pub folder: &'a Path,
    /// The scratch folder is the program's temporary folder, and it may always write there.
    pub scratch_path: &'a Path,
    #[cfg_attr(windows, expect(dead_code, reason = "only a sandbox needs it"))]
    pub scratch_handle: &'a FolderHandle,
    /// With `None`, the program's access to files is not restricted.
    #[cfg_attr(windows, expect(dead_code, reason = "only a sandbox needs it"))]
    pub allowed_paths: Option<&'a AllowedPaths>,
    pub streams: ProgramStreams,
    /// A program that runs by itself has no side.
    pub side: Option<Side>,
}

/// A program's part in a dialogue.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Solution,
    Interactor,
}

/// The program's own ends of its standard streams.
pub struct ProgramStreams {
    pub stdin: File,
    pub stdout: File,
    pub stderr: File,
    /// The two outputs are the judge's own, so they may be files or a terminal and not pipes.
    #[cfg_attr(windows, expect(dead_code, reason = "only Unix treats a terminal apart"))]
    pub outputs_are_inherited: bool,
}

#[derive(Clone, Debug)]
#[allow(dead_code, reason = "a system without a sandbox reads none of the fields")]
pub struct AllowedPaths {
    /// The program may read these files, and all that is in these folders.
    pub readable: Vec<PathBuf>,
    /// The program may list the names in these folders.
    pub listable: Vec<PathBuf>,
    /// The program may make semaphores and shared memory, which no other program can see.
    pub has_shared_memory: bool,
}

/// Which system calls are denied to all the programs of a pool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confinement {
    Unconfined,
    /// Programs are denied the network, other processes, and changes to a file's attributes.
    Strict,
    /// The same calls are denied, but changing a file's mode or times reports success, since
    /// linkers and scripts fail otherwise.
    Build,
}
