//! The events of `judge submit`, in the order in which they can happen.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;

use crate::limits::Limits;
use crate::results::{ProblemResult, Usage};
use crate::rust_version::{RustEdition, RustVersion};
use crate::source_size::SourceSize;
use crate::verdict::Verdict;

#[derive(Clone, Debug, Serialize)]
pub enum SubmitEvent<'a> {
    Bundled {
        source: &'a Path,
        /// The solution's own other files, without those of its libraries.
        other_files: usize,
        libraries: &'a [KeptLibrary],
        /// The modules that the source names did not compile without the rest.
        has_whole_libraries: bool,
    },
    /// These crates, which the site does not provide, are in the file.
    CratesBundled(&'a [String]),
    /// Comments and indentation were dropped, to fit the site's limit.
    Minified {
        before: SourceSize,
        after: SourceSize,
        /// The solution's own text is as it was written.
        is_libraries_only: bool,
    },
    /// Rust was compiled into a C file, in the way that `method` describes.
    TranslatedToC {
        method: &'a str,
    },
    /// No site is named, so there were no rules to check.
    Measured(SourceSize),
    Checked(SiteCheck<'a>),
    RustTooNew {
        site: &'a str,
        version: RustVersion,
        reason: RustTooNew,
    },
    Accepted {
        cases: usize,
        unchecked: usize,
        worst: Usage,
        limits: Limits,
    },
    AcceptedUnoptimised {
        worst: Usage,
        limits: Limits,
    },
    /// The generated file did not pass the cases.
    Rejected(&'a ProblemResult),
    /// The text of the file, which `-o -` prints.
    Output(&'a str),
    Written(&'a Path),
    Copied {
        command: &'a str,
    },
    /// The site wants the solution's output for an input of its own, and not only its source.
    AnswerWanted {
        target: &'a str,
        solution: Option<&'a Path>,
    },
    LanguageToChoose {
        site: &'a str,
        label: &'a str,
    },
    ProblemUrl(&'a str),
    SiteUrl(&'a str),
    Warning(SubmitWarning<'a>),
}

/// What was checked of a file that keeps a site's rules.
#[derive(Clone, Debug, Serialize)]
pub struct SiteCheck<'a> {
    pub site: &'a str,
    /// The language, as the site's menu names it.
    pub language: &'a str,
    pub size: SourceSize,
    pub limit: Option<SourceSize>,
    /// Only a file in Rust has an edition and a check of its version.
    pub edition: Option<RustEdition>,
    pub rust: Option<RustCheck>,
}

/// How far it is known that the site's compiler would build a Rust file.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum RustCheck {
    SiteVersionUnknown,
    BuiltWith(RustVersion),
    BuiltWithOlder {
        used: RustVersion,
        site: RustVersion,
    },
    /// Clippy found no call that is newer than this version.
    Linted(RustVersion),
    /// Neither this version nor clippy is installed.
    NotChecked(RustVersion),
}

/// What in a Rust file is newer than the site's compiler.
#[derive(Clone, Debug, Serialize)]
pub enum RustTooNew {
    Edition(RustEdition),
    Calls(Vec<NewerCall>),
}

#[derive(Clone, Debug, Serialize)]
pub enum NewerCall {
    At {
        line: usize,
        since: String,
        code: String,
    },
    /// Clippy's own words, which are used where they could not be parsed.
    Reported(String),
}

#[derive(Clone, Debug, Serialize)]
pub enum SubmitWarning<'a> {
    /// The file is over a limit that is only a guess.
    OverLimit(Oversize<'a>),
    /// The generated C is larger than any that the site is known to have taken.
    COverBudget {
        site: &'a str,
        size: SourceSize,
        budget: SourceSize,
    },
    /// This is the first case that was accepted with a hint.
    AcceptedWithNote {
        case: &'a str,
        note: &'a str,
    },
    MayCountAsObfuscated {
        site: &'a str,
    },
    /// The generated C holds machine code that this machine cannot run.
    NotRun,
    /// `failure` is the first failing case and its verdict, unless the build could not be judged.
    FailsUnoptimised {
        site: &'a str,
        failure: Option<(&'a str, Verdict)>,
    },
    /// The file uses `long`, which has fewer bits on the site than here.
    NarrowLong {
        site: &'a str,
        line: usize,
    },
    /// `compiles` is `None` if that could not be found out.
    Forced {
        compiles: Option<bool>,
    },
    NothingWritten,
    AmongPackageSubmissions,
}

/// A file that is over a site's limit. That is an error or a warning, in the same words.
#[derive(Clone, Debug, Serialize)]
pub struct Oversize<'a> {
    pub site: &'a str,
    pub form: SubmissionForm,
    pub size: SourceSize,
    pub limit: SourceSize,
}

/// What a bundle holds of one library.
#[derive(Clone, Debug, Serialize)]
pub struct KeptLibrary {
    pub name: String,
    /// The number of its functions, methods, types, traits, `impl`s, constants and macros.
    pub items: usize,
    /// The paths of the modules below its root that hold those, the one with the most first.
    pub modules: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum SubmissionForm {
    AsWritten,
    Minified,
    TranslatedToC,
}

impl Display for Oversize<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { site, form, size, limit } = self;
        match form {
            SubmissionForm::AsWritten => write!(f, "it is {size}")?,
            SubmissionForm::Minified => {
                write!(f, "it is {size} even without comments and indentation")?
            }
            SubmissionForm::TranslatedToC => write!(f, "as C it is {size}")?,
        }
        write!(f, ", and the limit on {site} is {limit}")
    }
}
