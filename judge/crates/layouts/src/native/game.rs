//! Reads what makes a folder a game: `[game]`, and a referee that is a helper or a command.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, display_path, folder_of};
use model::{Case, CaseData, Folder, Language, Rules, Source, Task};

use crate::config::{PROBLEM_FILE, ProblemFile};

const PLAYERS: RangeInclusive<usize> = 2..=8;

/// A game with no cases of its own is judged on these seeds.
const DEFAULT_SEEDS: RangeInclusive<u64> = 1..=5;

/// The task of a folder that is a game. `helper` is its file called `referee`, if it has one.
pub fn task(helper: Option<Source>, settings: &ProblemFile, settings_path: &Path) -> Result<Task> {
    let refuse = |fault: &str, help: &str| Err(Error::at(settings_path, fault).help(help));
    let keys = settings.game.clone().unwrap_or_default();
    let players = keys.players.unwrap_or(*PLAYERS.start());
    if !PLAYERS.contains(&players) {
        let fault = format!("a game has from {} to {} players", PLAYERS.start(), PLAYERS.end());
        return refuse(&fault, "correct `players`; a puzzle for one player takes an interactor");
    }
    if settings.score.is_some() {
        return refuse("a game is won or lost, and has no [score]", "remove [score]");
    }
    if settings.settings().limits().turns.is_set() {
        return refuse("in a game, the referee times the turns", "remove `turn` and `first_turn`");
    }
    let referee = match (keys.referee, helper) {
        (None, Some(helper)) => helper,
        (Some(command), None) if !command.is_empty() => ready_made(&command, settings_path),
        (Some(_), Some(helper)) => {
            let fault =
                format!("it names a referee, and {} is one too", display_path(&helper.path));
            return refuse(&fault, "remove one of them");
        }
        (_, None) => {
            return refuse(
                "[game] is set, but there is no referee",
                "add one such as referee.py, or set `referee = [\"java\", \"-jar\", \"referee.jar\"]`",
            );
        }
    };
    Ok(Task::Game { referee, players })
}

pub fn default_cases(rules: &Arc<Rules>) -> Vec<Case> {
    let case = |seed| Case {
        name: format!("seed-{seed}"),
        input: CaseData::Inline(format!("{seed}\n").into()),
        answer: None,
        rules: Arc::clone(rules),
    };
    DEFAULT_SEEDS.map(case).collect()
}

/// A command is a program that needs no build. Its source is the settings file that holds it, with
/// the files that it names, so a change to any of them is a change to the referee.
fn ready_made(command: &[String], settings_path: &Path) -> Source {
    let mut files = vec![settings_path.to_owned()];
    let folder = folder_of(settings_path);
    let run = command.iter().map(|word| with_full_paths(word, folder, &mut files)).collect();
    let language = Language {
        name: "the referee".into(),
        run,
        inherit_env: vec!["HOME".into(), "JAVA_HOME".into()],
        install: format!("install it, or correct `referee` in {PROBLEM_FILE}"),
        ..Language::default()
    };
    let main = settings_path.to_owned();
    let folder =
        Folder { main: main.clone(), other_sources: Vec::new(), files, is_scripted: false };
    Source { folder: Some(Arc::new(folder)), ..Source::file(main, Arc::new(language)) }
}

/// A referee runs in a scratch folder, so whatever `word` names from `folder` gets its full path.
/// It may be a class path such as `classes:lib/*`. The files among them are added to `files`.
fn with_full_paths(word: &str, folder: &Path, files: &mut Vec<PathBuf>) -> String {
    let resolve = |part: &str| {
        let path = paths::absolute(&folder.join(part));
        let named = if path.ends_with("*") { folder_of(&path) } else { &path };
        if part.is_empty() || !named.exists() {
            return part.to_owned();
        }
        if path.is_file() && Path::new(part).is_relative() {
            files.push(path.clone());
        }
        path.to_string_lossy().into_owned()
    };
    Vec::from_iter(word.split(':').map(resolve)).join(":")
}
