//! A problem as Competitive Companion sends it, and the `problem.toml` that says the same.

use std::fmt::Write;
use std::str::FromStr;

use base::escape;
use layouts::config::{IoKeys, Site, quoted};
use model::{Bytes, ScaffoldStep, Seconds};
use serde::Deserialize;

use super::templates::is_plain_file_name;

const LONGEST_TEXT: usize = 4096;
const MAX_SAMPLES: usize = 1000;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    pub group: Option<String>,
    pub url: Option<String>,
    pub tests: Vec<Sample>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Debug, Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Batch {
    size: usize,
}

impl Task {
    /// The error says what is wrong with `body`.
    pub fn parse(body: &[u8]) -> Result<Self, String> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let mut task: Self = serde_json::from_slice(body).map_err(|cause| {
            format!(
                "its body is not a problem: {}",
                escape::brief(cause.to_string().as_bytes(), 200)
            )
        })?;
        if task.name.len().max(task.url.as_ref().map_or(0, String::len)) > LONGEST_TEXT {
            return Err(format!("its name or URL is over the limit of {LONGEST_TEXT} bytes"));
        }
        if task.tests.len() > MAX_SAMPLES {
            return Err(format!("it is over the limit of {MAX_SAMPLES} samples"));
        }
        // An exchange is no answer: a program that printed it would pass.
        if task.interactive == Some(true) {
            task.tests.iter_mut().for_each(|sample| sample.output = None);
        }
        Ok(task)
    }

    pub fn is_of_a_contest(&self) -> bool {
        self.batch.as_ref().is_some_and(|batch| batch.size > 1)
    }

    /// The files that it reads and writes in place of the standard streams.
    pub fn io(&self, steps: &mut Vec<ScaffoldStep>) -> IoKeys {
        // A pattern is for an input that the user downloads, and runs the solution on by hand.
        if self.input.as_ref().is_some_and(|input| input.r#type == "regex") {
            steps.push(ScaffoldStep::Note(
                "the site deals in files; here, the standard streams are used".into(),
            ));
            return IoKeys::default();
        }
        let names = [&self.input, &self.output].map(|stream| {
            let file = stream.as_ref().filter(|stream| stream.r#type == "file")?;
            Some(file.file_name.clone().unwrap_or_default())
        });
        let is_usable = names.iter().flatten().all(|name| is_plain_file_name(name))
            && (names[0].is_none() || names[0] != names[1]);
        if !is_usable {
            let warning = "its file names cannot be used, so it is set to use the standard streams";
            steps.push(ScaffoldStep::Warning(warning.into()));
            return IoKeys::default();
        }
        for (verb, name) in ["read", "write"].iter().zip(&names) {
            steps.extend(
                name.iter()
                    .map(|name| ScaffoldStep::Note(format!("a solution must {verb} `{name}`"))),
            );
        }
        let [input_file, output_file] = names;
        IoKeys { input_file, output_file, raw: false }
    }

    /// The text of its `problem.toml`.
    pub fn settings(
        &self,
        site: Option<&Site>,
        io: &IoKeys,
        steps: &mut Vec<ScaffoldStep>,
    ) -> String {
        if self.interactive == Some(true) {
            let warning = "it is interactive: it needs an interactor, and cases written for that. \
                           Its samples only show an exchange, so their answers are left out";
            steps.push(ScaffoldStep::Warning(warning.into()));
        }
        let memory = self
            .memory_limit
            .filter(|_| site.is_none_or(|site| site.imports_memory_limit != Some(false)));
        let time = limit::<Seconds>(
            "time",
            self.time_limit.map(|time| format!("{}s", time / 1000.0)),
            steps,
        );
        let memory = limit::<Bytes>("memory", memory.map(|memory| format!("{memory}MiB")), steps);
        let (title, site) = (Some(self.name.clone()), site.map(|site| site.name.clone()));
        let url = self.url.clone().filter(|url| !url.is_empty());
        [
            table("", &[("title", &title), ("url", &url), ("site", &site)]),
            table("\n[limits]\n", &[("time", &time), ("memory", &memory)]),
            table("\n[io]\n", &[("input_file", &io.input_file), ("output_file", &io.output_file)]),
        ]
        .concat()
    }
}

/// `value`, if the judge would take it.
fn limit<T: FromStr>(
    kind: &str,
    value: Option<String>,
    steps: &mut Vec<ScaffoldStep>,
) -> Option<String> {
    let value = value?;
    if value.parse::<T>().is_err() {
        let value = escape::brief(value.as_bytes(), 40);
        steps.push(ScaffoldStep::Warning(format!(
            "its {kind} limit of {value} is left out, as out of range"
        )));
        return None;
    }
    Some(value)
}

/// Nothing, if no key has a value.
fn table(heading: &str, keys: &[(&str, &Option<String>)]) -> String {
    let mut text = String::new();
    for (key, value) in keys.iter().filter_map(|&(key, value)| Some((key, value.as_ref()?))) {
        _ = writeln!(
            text,
            "{}{key} = {}",
            if text.is_empty() { heading } else { "" },
            quoted(value)
        );
    }
    text
}

/// The start of a tag or an entity that the page's markup has left in `text`.
pub fn html_in(text: &str) -> Option<&str> {
    const TAGS: [&str; 11] =
        ["br", "div", "span", "pre", "p", "code", "var", "sub", "sup", "em", "font"];
    const ENTITIES: [&str; 6] = ["lt", "gt", "amp", "quot", "apos", "nbsp"];
    text.match_indices(['<', '&']).find_map(|(start, opening)| {
        let rest = &text[start + 1..];
        let rest = rest.strip_prefix(if opening == "<" { '/' } else { '#' }).unwrap_or(rest);
        let (word, after) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let is_html = if opening == "<" {
            // `a<p b` is a comparison, so a tag with attributes must be a longer one.
            let is_closed =
                after.starts_with(['>', '/']) || (word.len() > 1 && after.starts_with(' '));
            is_closed && TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(word))
        } else {
            let is_numeric = text[start..].starts_with("&#") && !word.is_empty();
            after.starts_with(';') && (is_numeric || ENTITIES.contains(&word))
        };
        is_html.then(|| &text[start..=text.len() - after.len()])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_told_from_comparisons_and_arrows() {
        for markup in ["<br>", "<BR/", "</p>", "<div ", "&lt;", "&#39;"] {
            assert_eq!(html_in(&format!("1 < 2{markup}é")), Some(markup));
        }
        for text in ["a<b c>d", "<<>>", "a<p q", "x&y;", "&#;", "<é", "&", "<brr>"] {
            assert_eq!(html_in(text), None, "{text}");
        }
    }
}
