//! The choice between fast code and small code.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimised {
    ForSpeed,
    ForSize,
    /// This can be much slower, so it is the last resort.
    ForLeastSize,
}

impl Optimised {
    /// The value to pass to rustc's `-C`.
    pub fn option(self) -> &'static str {
        match self {
            Self::ForSpeed => "opt-level=3",
            Self::ForSize => "opt-level=s",
            Self::ForLeastSize => "opt-level=z",
        }
    }
}
