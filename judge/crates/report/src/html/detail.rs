//! The details that appear when a case's row is opened, as `detail.html` shows them.

use askama::Template;
use base::escape;
use base::paths::display_path;
use base::text::counted;
use base64::prelude::{BASE64_STANDARD, Engine};
use model::{
    CaseResult, Evidence, Line, Preview, ProblemResult, Seconds, Speaker, Transcript, Verdict,
};

use super::diff::Diff;
use super::stderr::Stderr;
use crate::failure::stderr_rows;

/// This many lines are shown from each end of a transcript.
const TRANSCRIPT_LINES: usize = 60;
const TRANSCRIPT_WIDTH: usize = 200;
/// The markup that lets a row be opened takes no more than this.
const ROW_MARKUP_BYTES: usize = 64;

#[derive(Template)]
#[template(path = "detail.html", whitespace = "suppress")]
pub struct Detail<'a> {
    case: &'a CaseResult,
    rerun: String,
    pub picture: Option<Picture<'a>>,
    diff: Option<Diff>,
    texts: Vec<Text>,
    transcript: Option<&'a Transcript>,
    lacks_transcript: bool,
    stderr: Option<Stderr<'a>>,
    input_file: Option<String>,
    kept: Option<String>,
}

pub enum Picture<'a> {
    /// The SVG is in Base64. As the source of an `img`, it runs no script and loads nothing.
    Drawn(String),
    Failed(&'a str),
    /// There was no room or no time for the picture.
    LeftOut,
}

/// The artifacts that some case of a problem has. Any other case lacks them only because of a
/// limit.
#[derive(Clone, Copy)]
pub struct Artifacts {
    pictures: bool,
    transcripts: bool,
}

struct Text {
    title: &'static str,
    extent: String,
    text: String,
    /// What the Copy button copies. It is in Base64, since HTML would alter some characters.
    whole: Option<String>,
}

impl<'a> Detail<'a> {
    pub fn new(case: &'a CaseResult, rerun: String, artifacts: Artifacts) -> Self {
        let evidence = case.evidence.as_deref();
        let mismatch = evidence.and_then(|evidence| evidence.mismatch.as_ref());
        let transcript = evidence.and_then(|evidence| evidence.transcript.as_ref());
        let picture = evidence.and_then(|evidence| evidence.picture.as_ref());
        let mut texts = Vec::new();
        if let Some(evidence) = evidence {
            texts.push(Text { whole: whole_input(evidence), ..Text::of("Input", &evidence.input) });
            if mismatch.is_none() && transcript.is_none() {
                texts.push(Text::of("Output", &evidence.output));
                if let Some(answer) = &evidence.answer
                    && case.verdict != Verdict::Accepted
                {
                    texts.push(Text::of("Answer", answer));
                }
            }
        }
        Self {
            case,
            rerun,
            picture: match picture {
                Some(Ok(svg)) => Some(Picture::Drawn(BASE64_STANDARD.encode(svg))),
                Some(Err(fault)) => Some(Picture::Failed(fault)),
                None if artifacts.pictures && evidence.is_some() => Some(Picture::LeftOut),
                None => None,
            },
            diff: mismatch.map(Diff::new),
            texts,
            transcript,
            lacks_transcript: artifacts.transcripts && evidence.is_some() && transcript.is_none(),
            stderr: Stderr::new(&case.stderr),
            input_file: evidence.and_then(|it| it.input_file.as_deref()).map(display_path),
            kept: evidence.and_then(|evidence| evidence.output_file.as_deref()).map(display_path),
        }
    }

    /// How many bytes these details add to the page.
    pub fn size(&self) -> askama::Result<usize> {
        Ok(self.render()?.len() + ROW_MARKUP_BYTES)
    }
}

impl Artifacts {
    pub fn of(problem: &ProblemResult) -> Self {
        let cases = problem.solutions.iter().flat_map(|solution| &solution.cases);
        let evidence = cases.filter_map(|case| case.evidence.as_deref());
        Self {
            pictures: evidence.clone().any(|it| it.picture.is_some()),
            transcripts: evidence.clone().any(|it| it.transcript.is_some()),
        }
    }
}

impl Text {
    fn of(title: &'static str, preview: &Preview) -> Self {
        let Preview { start, size } = preview;
        let text = escape::block(start.strip_suffix(b"\n").unwrap_or(start));
        if preview.is_whole() {
            Self { title, extent: size.to_string(), text, whole: None }
        } else {
            Self { title, extent: format!("the start of {size}"), text: text + "…", whole: None }
        }
    }
}

/// A part of an input is never offered, since it would pass for the whole. Nor are bytes that a
/// clipboard cannot hold.
fn whole_input(Evidence { input, whole_input, .. }: &Evidence) -> Option<String> {
    let bytes = if input.is_whole() { &input.start } else { whole_input.as_ref()? };
    let is_text = str::from_utf8(bytes).is_ok_and(|text| !text.is_empty() && !text.contains('\0'));
    is_text.then(|| BASE64_STANDARD.encode(bytes))
}

/// What the solution wrote to standard error between two lines of a transcript.
fn logged_text(line: &Line) -> String {
    stderr_rows(line, TRANSCRIPT_LINES, TRANSCRIPT_WIDTH).join("\n")
}

fn transcript_text(line: &Line) -> String {
    escape::brief(&line.text, TRANSCRIPT_WIDTH)
}
