//! The passes that read an input as a whole, and drop a test or an element from it.
//!
//! An *element* is what a count counts: a vertex, an item of an array, a letter of a string. It
//! goes together with all that is indexed by it, such as its value, and whatever refers to it, such
//! as an edge or a query, is dropped or pointed at another element.

mod format;
mod guesses;
mod references;
mod removal;

pub use format::test_starts;
pub use guesses::{drop_any_elements, drop_likely_elements, drop_tests};
