//! The two commands that report verdicts, and the words in which they differ.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportKind {
    /// Each problem has one solution, which should be accepted.
    Run,
    /// A problem's solutions are shown side by side, against what is expected of each.
    Verify,
}

impl ReportKind {
    pub(crate) fn command(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Verify => "verify",
        }
    }

    /// What is said of a problem that passed.
    pub(crate) fn passed(self) -> &'static str {
        match self {
            Self::Run => "accepted",
            Self::Verify => "as expected",
        }
    }

    /// What the report counts. `verify` runs each case several times.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Run => "case",
            Self::Verify => "run",
        }
    }
}
