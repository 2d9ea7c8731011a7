//! What a case opens to, as `detail.html` shows it.

use askama::Template;
use base::escape;
use base::paths::shown;
use base::text::counted;
use base64::prelude::{BASE64_STANDARD, Engine};
use model::{CaseResult, Line, ProblemResult, Sample, Seconds, Speaker, Transcript, Verdict};

use super::diff::Diff;

/// Lines shown from each end of a transcript.
const TALK_LINES: usize = 60;
const TALK_WIDTH: usize = 200;
/// More than the markup that makes a row one that opens.
const FRAME_BYTES: usize = 64;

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
    /// The SVG in Base64. As the source of an `img`, it runs no script and loads nothing.
    Drawn(String),
    Failed(&'a str),
    /// For lack of room or time.
    LeftOut,
}

/// What some case of a problem has, and so any other case lacks only because of a cap.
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
                let answer = evidence.answer.as_ref().filter(|_| case.verdict != Verdict::Accepted);
                texts.extend(answer.map(|answer| Text::of("Answer", answer)));
            }
        }
        Self {
            case,
            rerun,
            picture: match picture {
                Some(Ok(svg)) => Some(Picture::Drawn(BASE64_STANDARD.encode(svg))),
                Some(Err(fault)) => Some(Picture::Failed(fault)),
                None => (artifacts.pictures && evidence.is_some()).then_some(Picture::LeftOut),
            },
            diff: mismatch.map(Diff::new),
            texts,
            transcript,
            lacks_transcript: artifacts.transcripts && evidence.is_some() && transcript.is_none(),
            kept: evidence.and_then(|evidence| evidence.kept.as_deref()).map(shown),
        }
    }

    /// What it adds to the page.
    pub fn size(&self) -> askama::Result<usize> {
        Ok(self.render()?.len() + FRAME_BYTES)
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
    fn of(title: &'static str, Sample { start, size }: &Sample) -> Self {
        let is_whole = size.0 <= start.len() as u64;
        let text = escape::block(start.strip_suffix(b"\n").unwrap_or(start));
        match is_whole {
            true => Self { title, extent: size.to_string(), text },
            false => Self { title, extent: format!("the start of {size}"), text: text + "…" },
        }
    }
}

fn said(line: &Line) -> String {
    escape::brief(&line.text, TALK_WIDTH)
}
