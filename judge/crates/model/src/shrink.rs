//! What `judge shrink` found out about a case.

use std::ops::Range;
use std::path::PathBuf;

use crate::compile_failure::CompileFailure;
use crate::results::CaseResult;
use crate::stress::Counterexample;

#[derive(Clone, Debug)]
pub struct ShrinkResult {
    pub name: String,
    /// What to type after `judge run` to reach this problem.
    pub target: String,
    pub solution: PathBuf,
    pub case: String,
    pub finding: Finding,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Passes,
    /// The user stopped the command before the case was judged.
    Interrupted,
    DoesNotCompile(CompileFailure),
    /// The input was edited into a smaller one, or was found to be as small as edits can make it.
    Shrunk(Box<Counterexample>),
    /// The wrong lines come from this test. The file holds an input of that test alone.
    Test {
        result: Box<CaseResult>,
        test: Box<FailingTest>,
        file: PathBuf,
    },
    /// The solution crashes or breaks a limit at this test. The file holds its input.
    Abort {
        result: Box<CaseResult>,
        test: Box<AbortingTest>,
        file: PathBuf,
    },
    /// Nothing smaller than the whole case can be shown.
    WholeCase {
        result: Box<CaseResult>,
        reason: NotLocated,
    },
}

/// The one test, of many in an input, that gives the first wrong line.
#[derive(Clone, Debug)]
pub struct FailingTest {
    /// The test's place from 1, if a count in the input or a heading in the output tells it.
    pub number: Option<usize>,
    pub input: Passage,
    pub expected: Passage,
    pub got: Passage,
    /// A whole input that holds only this test.
    pub standalone_input: Vec<u8>,
    /// The solution is right on the test alone, so an earlier test must affect it.
    pub passes_alone: bool,
}

/// The first test, of many in an input, at which the solution crashes or breaks a limit.
#[derive(Clone, Debug)]
pub struct AbortingTest {
    /// The test's place, from 1.
    pub number: usize,
    /// A few lines from its start. Where it ends is unknown.
    pub input: Passage,
    /// A whole input with a count of 1, which goes on from this test to the end.
    pub standalone_input: Vec<u8>,
}

/// Consecutive lines of a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// The lines' numbers, from 1.
    pub lines: Range<usize>,
    pub text: Vec<u8>,
}

/// Why no single test can be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotLocated {
    /// There is no answer to compare lines with, and no validator to allow edits.
    NeedsValidator,
    /// A checker or an interactor decides, so no line is known to be the wrong one.
    NoWrongLine,
    /// No way to cut the input leaves the output as it was.
    NoSeparateTests,
    /// Lines are missing or extra at a place that either of two tests could own.
    BetweenTests,
    /// The likely test does not behave by itself as it did among the others.
    Unconfirmed,
    /// The time ran out, or the user stopped the search.
    Stopped,
}
