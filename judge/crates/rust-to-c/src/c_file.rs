//! The finished C file: a heading, the Rust source if it fits, and the program in one of two forms.

use std::fmt::{self, Display};

use crate::image::Image;
use crate::optimised::Optimised;
use crate::{c_text, packed, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    Packed,
}

/// A generated C file. Its `Display` form is a phrase that says how it was made.
#[derive(Clone, Debug)]
pub struct CFile {
    pub text: String,
    form: Form,
    optimised: Optimised,
    includes_source: bool,
}

impl CFile {
    pub(crate) fn new(image: &Image, form: Form, optimised: Optimised) -> Self {
        let body = match form {
            Form::Plain => plain::emit(image),
            Form::Packed => packed::emit(image),
        };
        Self { text: c_text::HEADING.to_owned() + &body, form, optimised, includes_source: false }
    }

    /// Adds the Rust source as a comment after the heading, if the file then stays within `budget`.
    pub(crate) fn with_source(mut self, rust: &str, budget: usize) -> Self {
        let comment = c_text::comment(rust);
        self.includes_source = self.text.len() + comment.len() <= budget;
        if self.includes_source {
            self.text.insert_str(c_text::HEADING.len(), &comment);
        }
        self
    }
}

impl Display for CFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = match self.form {
            Form::Plain => "plain",
            Form::Packed => "packed",
        };
        let source = if self.includes_source { "with" } else { "with no room for" };
        write!(f, "{form}, at {}, {source} the Rust source", self.optimised.option())
    }
}
