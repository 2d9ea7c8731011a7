//! How much a report prints while a run goes on.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    /// A problem is printed once all its cases are judged.
    Normal,
    /// Each case is printed too, as soon as it is judged.
    EveryCase,
}
