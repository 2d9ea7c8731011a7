//! What a case opens to, as `detail.html` shows it.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::diff::{self, Cell};
use crate::model::{CaseResult, Line, Sample, Seconds, Speaker, Transcript, Verdict};
use crate::paths::shown;
use crate::text::{counted, escape};

/// Lines shown from each end of a transcript.
const TALK_LINES: usize = 60;
const TALK_WIDTH: usize = 200;
/// More than the markup that makes a row one that opens.
const FRAME_BYTES: usize = 64;

#[derive(Template)]
#[template(path = "../src/report/html/detail.html", whitespace = "suppress")]
pub struct Detail<'a> {
    case: &'a CaseResult,
    rerun: String,
    /// The SVG in Base64, or why there is none. As the source of an `img`, it runs no script and
    /// loads nothing.
    pub picture: Option<Result<String, &'a str>>,
    diff: Vec<[Cell; 2]>,
    /// How many lines of the answer and of the output follow the diff.
    more_lines: Option<[String; 2]>,
    texts: Vec<Text>,
    transcript: Option<&'a Transcript>,
    kept: Option<String>,
}

struct Text {
    title: &'static str,
    extent: String,
    text: String,
}

impl<'a> Detail<'a> {
    pub fn new(case: &'a CaseResult, rerun: String) -> Self {
        let evidence = case.evidence.as_deref();
        let mismatch = evidence.and_then(|evidence| evidence.mismatch.as_ref());
        let transcript = evidence.and_then(|evidence| evidence.transcript.as_ref());
        let picture = evidence.and_then(|evidence| evidence.picture.as_ref());
        let mut texts = Vec::new();
        if let Some(evidence) = evidence {
            texts.push(Text::of("Input", &evidence.input));
            let is_shown = |_: &_| mismatch.is_none() && transcript.is_none();
            texts.extend(Some(&evidence.output).filter(is_shown).map(|it| Text::of("Output", it)));
            let answer = evidence.answer.as_ref().filter(|_| case.verdict != Verdict::Accepted);
            texts.extend(answer.filter(is_shown).map(|it| Text::of("Answer", it)));
        }
        Self {
            case,
            rerun,
            picture: picture.map(|picture| match picture {
                Ok(svg) => Ok(BASE64_STANDARD.encode(svg)),
                Err(fault) => Err(fault.as_str()),
            }),
            diff: mismatch.map(diff::rows).unwrap_or_default(),
            more_lines: mismatch
                .map(|it| [it.answer.hidden_lines, it.output.hidden_lines])
                .filter(|counts| *counts != [0; 2])
                .map(|counts| counts.map(|count| counted(count as usize, "more line"))),
            texts,
            transcript,
            kept: evidence.and_then(|evidence| evidence.kept.as_deref()).map(shown),
        }
    }

    /// What it adds to the page.
    pub fn size(&self) -> askama::Result<usize> {
        Ok(self.render()?.len() + FRAME_BYTES)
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
