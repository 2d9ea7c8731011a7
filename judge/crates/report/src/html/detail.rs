//! The details that appear when a case's row is opened, as `detail.html` shows them.

use askama::Template;
use base::escape;
use base::paths::display_path;
use base::text::counted;
use base64::prelude::{BASE64_STANDARD, Engine};
use model::{CaseResult, Line, Preview, ProblemResult, Seconds, Speaker, Transcript, Verdict};

use super::diff::Diff;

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
}

impl<'a> Detail<'a> {
    pub fn new(case: &'a CaseResult, rerun: String, artifacts: Artifacts) -> Self {
        let evidence = case.evidence.as_deref();
        let mismatch = evidence.and_then(|evidence| evidence.mismatch.as_ref());
        let transcript = evidence.and_then(|evidence| evidence.transcript.as_ref());
        let picture = evidence.and_then(|evidence| evidence.picture.as_ref());
        let mut texts = Vec::new();
        if let Some(evidence) = evidence {
            texts.push(Text::of("Input", &evidence.input));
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
    fn of(title: &'static str, Preview { start, size }: &Preview) -> Self {
        let is_whole = size.0 <= start.len() as u64;
        let text = escape::block(start.strip_suffix(b"\n").unwrap_or(start));
        if is_whole {
            Self { title, extent: size.to_string(), text }
        } else {
            Self { title, extent: format!("the start of {size}"), text: text + "…" }
        }
    }
}

fn transcript_text(line: &Line) -> String {
    escape::brief(&line.text, TRANSCRIPT_WIDTH)
}
