//! Chooses a language's debugger, and makes the command that starts it.

use std::ffi::OsString;
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::folder_of;
use model::{Language, Source};
use runner::{Bounds, Command};

use super::placeholders::Placeholders;
use super::recipe::Recipe;
use super::{environment, tool};

/// `source`, with a debug build in which a debugger can see every line and variable.
pub fn unoptimised(mut source: Source) -> Source {
    let language = Arc::make_mut(&mut source.language);
    language.debug.extend(language.unoptimised.clone());
    source
}

/// The command of the first of the language's debuggers that is installed.
pub fn find_debugger(language: &Language) -> Result<&[String]> {
    let Language { name, debuggers, debugger_commands, .. } = language;
    let mut missing = Vec::new();
    for debugger in debuggers {
        let command = debugger_commands.get(debugger).ok_or_else(|| {
            Error::new(format!("the language `{name}` names the unknown debugger `{debugger}`"))
                .suggest(debugger, debugger_commands.keys().map(String::as_str))
        })?;
        match tool::named_program(command) {
            Some(program) if tool::on_path(program).is_none() => missing.push(program),
            _ => return Ok(command),
        }
    }
    Err(if missing.is_empty() {
        Error::new(format!("no debugger is set for {name}")).help(format!(
            "put its command under [debuggers] in judge.toml, and its name in `debuggers` under \
             [languages.{name}]"
        ))
    } else {
        Error::new(format!("no debugger for {name} is installed"))
            .help(format!("install {}", missing.join(" or ")))
    })
}

/// Paths also reach the debugger in variables, since a script would need them quoted.
pub(super) fn command(recipe: &Recipe, placeholders: &Placeholders) -> Result<Command> {
    let variables: [(&str, OsString); 3] = [
        ("JUDGE_INPUT", placeholders.input.clone().into()),
        ("JUDGE_LANGUAGE", recipe.language.name.clone().into()),
        ("JUDGE_SOURCE_FOLDER", folder_of(&placeholders.source).join("").into()),
    ];
    let mut environment = environment::for_run(&recipe.language, recipe.profile);
    environment.extend(variables.map(|(name, value)| (name.into(), value)));
    let arguments = recipe.command(find_debugger(&recipe.language)?, placeholders);
    Ok(Command { arguments, environment, bounds: Bounds::default() })
}
