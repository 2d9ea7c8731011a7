//! The jobs that a problem's programs do.

use std::fmt::{self, Display};

/// A role displays as the word that the manual uses for it, which is also the stem of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    /// Decides whether an output is right, where more than one can be.
    Checker,
    /// Talks to the solution of an interactive problem.
    Interactor,
    /// Starts the bots of a game, plays them against each other, and prints their scores.
    Referee,
    /// Combines the verdicts and the scores of a group's members.
    Grader,
    /// Decides whether the problem allows an input.
    Validator,
    /// Prints an input for a seed and a size.
    Generator,
    /// A slow solution that is trusted to give answers.
    Brute,
    /// Draws an output for the HTML report.
    Picture,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Referee => "referee",
            Self::Grader => "grader",
            Self::Validator => "validator",
            Self::Generator => "generator",
            Self::Brute => "brute",
            Self::Picture => "picture",
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
