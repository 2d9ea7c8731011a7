//! Reads a Java source: its `tokens`, its `classes`, its other `declarations`, and its `entry`.

pub(crate) mod classes;
pub(crate) mod declarations;
mod entry;
pub(crate) mod outline;
pub(crate) mod tokens;

pub use entry::Names;
pub use outline::Outline;
