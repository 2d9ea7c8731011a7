//! `judge new`.

use std::path::PathBuf;

use base::error::Result;
use clap::builder::PossibleValue;
use layouts::Overrides;
use model::{Request, Status};
use report::CommandPrefix;

use crate::scaffold::{self, NewProblem, TemplateKind};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem's name, such as two-sum or round-9/a
    name: PathBuf,

    /// rust, c, cpp, java, python, or one that judge.toml adds
    #[arg(long, value_name = "L")]
    language: Option<String>,

    /// The site whose ways the problem follows
    #[arg(long)]
    site: Option<String>,

    /// Add these helpers too; the problem may exist already
    #[arg(long, value_name = "HELPERS", value_delimiter = ',')]
    with: Vec<TemplateKind>,
}

impl clap::ValueEnum for TemplateKind {
    fn value_variants<'a>() -> &'a [Self] {
        Self::HELPERS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

pub fn new(arguments: &Arguments, prefix: CommandPrefix) -> Result<Status> {
    let mut helpers = arguments.with.clone();
    helpers.sort();
    helpers.dedup();
    let wanted = NewProblem {
        name: &arguments.name,
        language: arguments.language.as_deref(),
        site: arguments.site.as_deref(),
        helpers: &helpers,
    };

    let finder = super::workspace::finder()?;
    let mut steps = Vec::new();
    let made = scaffold::new_problem(&finder.workspace, &wanted, &mut steps);
    report::print_steps(&steps)?;
    let request = finder.find_one(&made?).and_then(|it| layouts::load(&it, &Overrides::default()));
    if let Ok(Request { problem, cases: Err(_), .. }) = request {
        let [add, run] = ["add", "run"].map(|verb| prefix.command(&[verb, &problem.target]));
        report::print_notice(&format!("add a case with `{add}`, and judge with `{run}`"));
    }
    Ok(Status::AsExpected)
}
