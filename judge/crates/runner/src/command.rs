//! A program's command line, environment and bounds.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::bounds::Bounds;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    /// The first argument is the program's absolute path.
    pub arguments: Vec<OsString>,
    /// The program gets only these variables, and one that names its temporary folder.
    pub environment: Vec<(OsString, OsString)>,
    pub bounds: Bounds,
}
