//! `judge add`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::run::BuildFlags;
use crate::error::{Context, Error, Result};
use crate::model::{Bytes, Case, Status};
use crate::paths::{self, shown};
use crate::problem::{Overrides, sources};
use crate::process::ScratchRoot;
use crate::report::style::{BAD, FAINT, GOOD, paint};
use crate::report::{self, Console};
use crate::scaffold::{self, Adder, Fate, Offer};
use crate::schedule::Engine;
use crate::text::{counted, escape};

const STREAM_LIMIT: Bytes = Bytes::mib(256);

/// A terminal drops what a line has beyond this, and does not say so.
const TERMINAL_LINE: usize = 4095;

const IGNORED_LISTED: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, its folder, or a source file
    problem: PathBuf,

    /// The case's name [default: the first free number]
    #[arg(long)]
    name: Option<String>,

    /// The case's input [default: standard input, or a paste on the terminal]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The case's answer; - is standard input
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,

    /// Take the answer from the problem's brute
    #[arg(long, conflicts_with = "answer")]
    solve: bool,

    /// Add all the cases in this folder or zip file
    #[arg(long, value_name = "DIR|ZIP", conflicts_with_all = ["name", "input", "answer", "solve"])]
    from: Option<PathBuf>,
}

pub fn add(arguments: &Arguments) -> Result<Status> {
    let name = arguments.name.as_deref().map(scaffold::case_name).transpose()?;
    let (finder, cache) = super::open_workspace()?;
    let problem = finder.find_one(&arguments.problem)?.load(&Overrides::default())?;
    let engine = Engine {
        cache: &cache,
        options: BuildFlags::default().options(),
        stop: &AtomicBool::new(false),
    };
    let mut console = Console::bare();
    let pool = engine.pool(&mut console)?;
    // Building comes first, so that a paste is not lost to a helper that does not compile.
    let mut adder = Adder::new(&engine, &pool, &problem, arguments.solve, &mut console)?;
    drop(console);
    cache.trim();

    if let Some(source) = &arguments.from {
        return add_all(&mut adder, &paths::absolute(source), cache.scratch()?);
    }
    let (input, answer) = arguments.files(cache.scratch()?)?;
    let fate = adder.add(&Case { name: name.unwrap_or_default().into(), input, answer })?;
    show(
        &arguments.input.as_deref().filter(|path| *path != "-").map_or("the input".into(), shown),
        &fate,
    )
}

fn add_all(adder: &mut Adder<'_>, source: &Path, scratch: &ScratchRoot) -> Result<Status> {
    let Offer { cases, faults, others } = Offer::from(source, scratch)?;
    let (mut added, mut refused) = (0, 0);
    for (origin, case) in &cases {
        let fate = adder.add(case)?;
        added += usize::from(matches!(fate, Fate::Added(_) | Fate::Answered(_)));
        refused += usize::from(show(&shown(origin), &fate)? != Status::AsExpected);
    }
    for fault in &faults {
        super::print(&format!(
            "{} {}\n",
            paint(BAD, "unpaired"),
            escape::line(fault.message.as_bytes())
        ))?;
    }
    if !others.is_empty() {
        let listed = Vec::from_iter(others.iter().take(IGNORED_LISTED).map(|path| shown(path)));
        let more = if others.len() > IGNORED_LISTED { ", ..." } else { "" };
        let (count, listed) = (counted(others.len(), "file"), listed.join(", "));
        report::print_notice(&format!("ignored {count} not named like a case: {listed}{more}"));
    }
    if cases.is_empty() {
        return Err(Error::at(source, "no cases").help(
            "the namings are 1.in with 1.out or 1.ans, input1.txt with output1.txt, in/ with out/, \
             and 01 with 01.a",
        ));
    }
    let counts = [
        (cases.len() - added - refused, "already there"),
        (refused, "refused"),
        (faults.len(), "unpaired"),
    ];
    let rest =
        counts.iter().filter(|count| count.0 > 0).map(|(count, what)| format!(", {count} {what}"));
    super::print(&format!("{} added{}\n", counted(added, "case"), String::from_iter(rest)))?;
    Ok(if refused + faults.len() == 0 { Status::AsExpected } else { Status::Unexpected })
}

fn show(origin: &str, fate: &Fate) -> Result<Status> {
    let answer = |case: &Case| case.answer.as_deref().map_or("no answer".into(), shown);
    let (style, verb, rest) = match fate {
        Fate::Added(case) => {
            (GOOD, "added", format!("{}, with {}", shown(&case.input), answer(case)))
        }
        Fate::Answered(case) => {
            (GOOD, "added", format!("{}, for the input that was there", answer(case)))
        }
        Fate::Duplicate(twin) => {
            (FAINT, "skipped", format!("{origin}: a duplicate of the case `{twin}`"))
        }
        Fate::Conflict(twin) => (
            BAD,
            "refused",
            format!("{origin}: the case `{twin}` has this input, and another answer"),
        ),
        Fate::Invalid(reason) => {
            (BAD, "invalid", format!("{origin}: {}", escape::block(reason.as_bytes())))
        }
    };
    super::print(&format!("{} {rest}\n", paint(style, format!("{verb:>8}"))))?;
    Ok(if style == BAD { Status::Unexpected } else { Status::AsExpected })
}

impl Arguments {
    /// The input and the answer, each as a regular file.
    fn files(&self, scratch: &ScratchRoot) -> Result<(PathBuf, Option<PathBuf>)> {
        let named = |path: &Option<PathBuf>| path.clone().filter(|path| path != "-");
        let (input, answer) = (named(&self.input), named(&self.answer));
        let answer_is_piped = self.answer.is_some() && answer.is_none();
        let is_pasted = input.is_none() && io::stdin().is_terminal();
        if input.is_none() && answer_is_piped && !is_pasted {
            return Err(Error::new("standard input cannot be both the input and the answer"));
        }
        let answer = answer.map(|path| regular(&path, scratch)).transpose()?;
        let input = match input {
            Some(path) => regular(&path, scratch)?,
            None => paste("the input, then press Ctrl-D", scratch)?.ok_or_else(|| {
                Error::new("no input was given")
                    .help("for a case with an empty input, give --input an empty file")
            })?,
        };
        if answer_is_piped || (is_pasted && answer.is_none() && !self.solve) {
            return Ok((input, paste("the answer, if you have one, then press Ctrl-D", scratch)?));
        }
        Ok((input, answer))
    }
}

/// The file itself, or a copy of what a pipe gives.
fn regular(path: &Path, scratch: &ScratchRoot) -> Result<PathBuf> {
    if path.is_file() {
        return Ok(paths::absolute(path));
    }
    if !path.exists() || path.is_dir() {
        let error = sources::missing(&paths::absolute(path), "no such file");
        return Err(if path.is_dir() { error.help("--from takes a folder") } else { error });
    }
    store(&read_stream(File::open(path).doing_to("read", path)?, &shown(path))?, scratch)
}

/// A file with what standard input gives, unless that is nothing.
fn paste(what: &str, scratch: &ScratchRoot) -> Result<Option<PathBuf>> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        report::print_notice(&format!("paste {what} on a line of its own"));
    }
    let bytes = read_stream(io::stdin(), "standard input")?;
    if is_terminal && bytes.last().is_some_and(|&byte| byte != b'\n') {
        // The cursor is still at the end of the paste.
        _ = writeln!(io::stderr());
    }
    if is_terminal && bytes.split(|&byte| byte == b'\n').any(|line| line.len() >= TERMINAL_LINE) {
        let error = Error::new(format!("the terminal has cut a line at {TERMINAL_LINE} bytes"));
        return Err(error.help("give such a case as files, with --input and --answer"));
    }
    (!bytes.is_empty()).then(|| store(&bytes, scratch)).transpose()
}

fn read_stream(stream: impl Read, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(STREAM_LIMIT.0 + 1).read_to_end(&mut bytes).doing(&format!("read {name}"))?;
    if bytes.len() as u64 > STREAM_LIMIT.0 {
        let error = Error::new(format!("{name} is over the limit of {STREAM_LIMIT}"));
        return Err(error.help("a regular file may be of any size"));
    }
    Ok(bytes)
}

fn store(bytes: &[u8], scratch: &ScratchRoot) -> Result<PathBuf> {
    let path = scratch.new_path();
    std::fs::write(&path, bytes).doing_to("write", &path).map(|()| path)
}
