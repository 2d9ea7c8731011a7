//! `judge add`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::{self, display_path};
use engine::Engine;
use layouts::Overrides;
use model::{CaseFiles, Status};
use report::{Additions, Console};
use runner::ScratchRoot;

use super::flags::BuildFlags;
use super::paste::{as_regular_file, paste};
use super::workspace::open_workspace;
use crate::scaffold::{self, Adder, Answers, CaseImport};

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

    /// Add all the cases in this folder, zip file or CodinGame JSON file
    #[arg(long, value_name = "DIR|ZIP|JSON", conflicts_with_all = ["name", "input", "answer", "solve"])]
    from: Option<PathBuf>,
}

pub fn add(arguments: &Arguments) -> Result<Status> {
    let name = arguments.name.as_deref().map(scaffold::case_name).transpose()?;
    let (finder, cache) = open_workspace()?;
    let request = layouts::load(&finder.find_one(&arguments.problem)?, &Overrides::default())?;
    let answers = if arguments.solve { Answers::FromBrute } else { Answers::Given };
    let engine = Engine::new(&cache, BuildFlags::default().options());
    let mut console = Console::bare();
    let pool = engine.pool(&mut console)?;
    // Building comes first, so that a paste is not lost to a helper that does not compile.
    let mut adder = Adder::new(&engine, &pool, &request.problem, answers, &mut console)?;
    drop(console);
    cache.trim();

    if let Some(source) = &arguments.from {
        return add_all(&mut adder, &paths::absolute(source), cache.scratch()?);
    }
    let (input, answer) = arguments.files(cache.scratch()?)?;
    let outcome = adder.add(&CaseFiles { name: name.unwrap_or_default().into(), input, answer })?;
    let file = arguments.input.as_deref().filter(|path| *path != "-");
    let mut additions = Additions::default();
    additions.print_outcome(&file.map_or("the input".into(), display_path), &outcome)?;
    Ok(additions.status())
}

fn add_all(adder: &mut Adder<'_>, source: &Path, scratch: &ScratchRoot) -> Result<Status> {
    let CaseImport { cases, unpaired, ignored } = CaseImport::read(source, scratch)?;
    let mut additions = Additions::default();
    for case in &cases {
        additions.print_outcome(&display_path(&case.origin), &adder.add(&case.files)?)?;
    }
    additions.print_leftovers(&unpaired, &ignored)?;
    if cases.is_empty() {
        return Err(Error::at(source, "no cases").help(
            "the namings are 1.in with 1.out or 1.ans, input1.txt with output1.txt, in/ with out/, \
             and 01 with 01.a",
        ));
    }
    additions.print_totals()?;
    Ok(additions.status())
}

impl Arguments {
    /// The input and the answer, each as a regular file.
    fn files(&self, scratch: &ScratchRoot) -> Result<(PathBuf, Option<PathBuf>)> {
        let named = |path: &Option<PathBuf>| path.clone().filter(|path| path != "-");
        let input = named(&self.input);
        let answer = named(&self.answer);
        let answer_is_piped = self.answer.is_some() && answer.is_none();
        let is_pasted = input.is_none() && io::stdin().is_terminal();
        if input.is_none() && answer_is_piped && !is_pasted {
            return Err(Error::new("standard input cannot be both the input and the answer"));
        }
        let answer = answer.map(|path| as_regular_file(&path, scratch)).transpose()?;
        let input = match input {
            Some(path) => as_regular_file(&path, scratch)?,
            None => paste("the input", scratch)?.ok_or_else(|| {
                Error::new("no input was given")
                    .help("for a case with an empty input, give --input an empty file")
            })?,
        };
        if answer_is_piped || (is_pasted && answer.is_none() && !self.solve) {
            return Ok((input, paste("the answer, if you have one", scratch)?));
        }
        Ok((input, answer))
    }
}
