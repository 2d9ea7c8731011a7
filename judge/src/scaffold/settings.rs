//! Writes the `problem.toml` that says what Competitive Companion said of a problem.

use std::fmt::Write;
use std::str::FromStr;

use base::escape;
use layouts::config::{ImportedLimits, IoKeys, Site, quoted};
use model::{Bytes, ScaffoldStep, Seconds};

use super::companion::Task;
use super::templates::is_plain_file_name;

/// The files that a solution to `task` reads and writes in place of the standard streams.
pub fn io_of(task: &Task, steps: &mut Vec<ScaffoldStep>) -> IoKeys {
    // A pattern names an input that the user downloads, and runs the solution on by hand.
    if task.input.as_ref().is_some_and(|input| input.r#type == "regex") {
        steps.push(ScaffoldStep::Note(
            "the site deals in files; here, the standard streams are used".into(),
        ));
        return IoKeys::default();
    }
    let names = [&task.input, &task.output].map(|stream| {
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
        if let Some(name) = name {
            steps.push(ScaffoldStep::Note(format!("a solution must {verb} `{name}`")));
        }
    }
    let [input_file, output_file] = names;
    IoKeys { input_file, output_file, ..IoKeys::default() }
}

/// The text of the `problem.toml` for `task`.
pub fn text_of(
    task: &Task,
    site: Option<&Site>,
    io: &IoKeys,
    steps: &mut Vec<ScaffoldStep>,
) -> String {
    if task.interactive == Some(true) {
        let warning = "it is interactive: it needs an interactor, and cases written for that. \
                       Its samples only show an exchange, so their answers are left out";
        steps.push(ScaffoldStep::Warning(warning.into()));
    }
    let limits = ImportedLimits { milliseconds: task.time_limit, mib: task.memory_limit };
    let limits = limits.without_placeholders(task.url.as_deref(), site);
    if limits.milliseconds != task.time_limit {
        let note = "its page states no time limit, so the default applies";
        steps.push(ScaffoldStep::Note(note.into()));
    }
    let time = limits.milliseconds.map(|time| format!("{}s", time / 1000.0));
    let time = checked_limit::<Seconds>("time", time, steps);
    let memory = if site.is_some_and(|site| site.imports_memory_limit == Some(false)) {
        None
    } else {
        let memory = limits.mib.map(|memory| format!("{memory}MiB"));
        checked_limit::<Bytes>("memory", memory, steps)
    };
    let title = Some(task.name.clone());
    let site = site.map(|site| site.name.clone());
    let url = task.url.clone().filter(|url| !url.is_empty());
    [
        table("", &[("title", &title), ("url", &url), ("site", &site)]),
        table("\n[limits]\n", &[("time", &time), ("memory", &memory)]),
        table("\n[io]\n", &[("input_file", &io.input_file), ("output_file", &io.output_file)]),
    ]
    .concat()
}

/// Returns `value` if the judge can read it as a `T`, and otherwise warns that it is left out.
fn checked_limit<T: FromStr>(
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

/// The keys that have a value, under `heading`. If none has, the heading is left out too.
fn table(heading: &str, keys: &[(&str, &Option<String>)]) -> String {
    let mut lines = String::new();
    for (key, value) in keys {
        if let Some(value) = value {
            _ = writeln!(lines, "{key} = {}", quoted(value));
        }
    }
    if lines.is_empty() { lines } else { format!("{heading}{lines}") }
}
