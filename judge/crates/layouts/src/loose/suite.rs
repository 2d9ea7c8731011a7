//! Reads one of cargo-compete's test suites: its limit, its comparison and its cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use base::error::{Error, Result};
use base::escape;
use base::paths::{self, RealPath, display_path, folder_of};
use model::{Bytes, Case, CaseData, Mode, Rules, Seconds, Tolerance};

use crate::cases::search::{FoundCases, list_files};
use crate::config::{CompareKeys, LimitKeys, Settings, SettingsStack};
use crate::loaded_problem::rules_from;
use crate::yaml::{self, FromYaml, Located, Node, mapping};

/// Aliases can make the cases far larger than their file.
const INLINE_LIMIT: Bytes = Bytes::mib(64);

mapping! {
    struct SuiteKeys {
        r#type: Located<Rc<str>>,
        timelimit: TimeLimit,
        r#match: Match,
        cases: Vec<Located<CaseKeys>>,
        extend: Vec<Located<ExtendKeys>>,
    }
}

mapping! {
    struct CaseKeys {
        name: Rc<str>,
        r#in: Rc<str>,
        out: Rc<str>,
        timelimit: Located<TimeLimit>,
        r#match: Match,
    }
}

mapping! {
    struct ExtendKeys {
        r#type: Rc<str>,
        path: Rc<str>,
        r#in: Rc<str>,
        out: Rc<str>,
        timelimit: Located<TimeLimit>,
        r#match: Match,
        problem,
    }
}

mapping! {
    struct FloatKeys {
        absolute_error: Tolerance,
        relative_error: Tolerance,
    }
}

pub struct Suite {
    path: PathBuf,
    keys: SuiteKeys,
}

impl Suite {
    pub fn read(path: &Path) -> Result<Self> {
        let keys: SuiteKeys = yaml::read(path)?;
        match &keys.r#type {
            Some(kind) if &*kind.value == "Batch" => Ok(Self { path: path.to_owned(), keys }),
            Some(kind) if &*kind.value == "Interactive" => {
                Err(needs_helper(kind.error("this problem needs an interactor")))
            }
            Some(kind) => Err(kind.error(format!("the type is `{}`, and not `Batch`", kind.value))),
            None => Err(Error::at(path, "this suite lacks the line `type: Batch`")),
        }
    }

    pub fn settings(&self) -> Settings {
        let time = self.keys.timelimit.map(|limit| limit.0);
        Settings {
            limits: LimitKeys { time, ..LimitKeys::default() },
            compare: self.keys.r#match.map(|keys| keys.0).unwrap_or_default(),
        }
    }

    /// `settings` are the problem's, with this suite's own among them.
    pub fn cases(&self, settings: &SettingsStack) -> FoundCases {
        let mut found = FoundCases::of(Ok(Vec::new()));
        found.hidden_paths.extend(self.path.real_path());
        found.cases = self.inline_cases(settings).and_then(|mut cases| {
            for extend in self.keys.extend.iter().flatten() {
                cases.extend(self.extended_cases(extend, settings, &mut found)?);
            }
            Ok(cases)
        });
        found
    }

    fn inline_cases(&self, settings: &SettingsStack) -> Result<Vec<Case>> {
        let mut size = 0;
        let cases = (1..).zip(self.keys.cases.iter().flatten()).map(|(number, case)| {
            let CaseKeys { name, r#in, out, timelimit, r#match } = &case.value;
            let input = r#in.as_ref().ok_or_else(|| case.error("this case has no `in`"))?;
            size += (input.len() + out.as_ref().map_or(0, |out| out.len())) as u64;
            if size > INLINE_LIMIT.0 {
                return Err(case.error(format!("the cases are over the {INLINE_LIMIT} limit")));
            }
            let name = name.as_deref().filter(|name| !name.is_empty());
            Ok(Case {
                name: name.map_or(format!("{number}"), |name| {
                    escape::brief(name.replace('/', "_").as_bytes(), 100)
                }),
                input: CaseData::Inline((**input).into()),
                answer: out.as_deref().map(|out| CaseData::Inline(out.into())),
                rules: self.rules(settings, *r#match, timelimit.as_ref())?,
            })
        });
        cases.collect()
    }

    /// Pairs the files that `extend` names by their stems.
    fn extended_cases(
        &self,
        extend: &Located<ExtendKeys>,
        settings: &SettingsStack,
        found: &mut FoundCases,
    ) -> Result<Vec<Case>> {
        let ExtendKeys { r#type, path, r#in, out, timelimit, r#match } = &extend.value;
        let (path, inputs, answers) = match (r#type.as_deref(), path, r#in, out) {
            (Some("Text"), Some(path), Some(inputs), Some(answers)) => (path, inputs, answers),
            (Some("SystemTestCases"), ..) => {
                let suite = display_path(&self.path);
                found.warnings.push(format!("the system tests that {suite} names are not judged"));
                return Ok(Vec::new());
            }
            _ => return Err(extend.error("expected `type: Text`, with `path`, `in` and `out`")),
        };
        let folder = paths::absolute(&folder_of(&self.path).join(&**path));
        // Git keeps no empty folder.
        let files = if paths::exists(&folder) { list_files(&folder)? } else { Vec::new() };
        found.hidden_paths.push(folder.real_path().unwrap_or_else(|_| folder.clone()));
        let select = |glob| by_stem(&files, &folder, glob).map_err(|fault| extend.error(fault));
        let (inputs, mut answers) = (select(inputs)?, select(answers)?);
        let rules = self.rules(settings, *r#match, timelimit.as_ref())?;
        let mut cases = Vec::from_iter(inputs.into_iter().map(|(name, input)| Case {
            input: CaseData::File(input),
            answer: answers.remove(&name).map(CaseData::File),
            name,
            rules: Arc::clone(&rules),
        }));
        cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        match answers.into_values().next() {
            Some(answer) => Err(Error::at(&answer, "an answer with no input")),
            None => Ok(cases),
        }
    }

    fn rules(
        &self,
        settings: &SettingsStack,
        comparison: Option<Match>,
        time: Option<&Located<TimeLimit>>,
    ) -> Result<Arc<Rules>> {
        if let Some(time) = time
            && self.keys.timelimit.is_none_or(|limit| limit.0.0 != time.value.0.0)
        {
            let error = time.error("a time limit for only some cases is not supported");
            return Err(error.help("set `timelimit` at the top of the file"));
        }
        let compare = comparison.map(|keys| keys.0).unwrap_or_default();
        let mut comparison =
            rules_from(&settings.with_overrides(Settings { compare, ..Settings::default() }))
                .comparison;
        // A case's own `match` replaces the suite's, tolerance and all.
        if compare.is_set() {
            comparison.tolerance = compare.tolerance;
        }
        Ok(Arc::new(Rules { comparison, ..Rules::default() }))
    }
}

/// Selects `files` by a glob as `.gitignore` reads it: with no slash, it matches at any depth.
fn by_stem(
    files: &[PathBuf],
    folder: &Path,
    glob: &str,
) -> Result<BTreeMap<String, PathBuf>, String> {
    let anchored =
        if glob.contains('/') { glob.trim_start_matches('/').into() } else { format!("**/{glob}") };
    let pattern = glob::Pattern::new(&anchored).map_err(|error| format!("`{glob}`: {error}"))?;
    let options =
        glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    let mut selected = BTreeMap::new();
    for file in files {
        if pattern.matches_path_with(file.strip_prefix(folder).unwrap_or(file), options) {
            let stem = escape::line(file.file_stem().unwrap_or_default().as_encoded_bytes());
            if !file.is_file() {
                return Err(format!("{} is no regular file", display_path(file)));
            }
            if selected.insert(stem.clone(), file.clone()).is_some() {
                return Err(format!("`{glob}` matches two files named `{stem}`"));
            }
        }
    }
    Ok(selected)
}

fn needs_helper(error: Error) -> Error {
    error.help("make it a problem of the workspace, with that program in its folder")
}

/// A time in parts, such as `1s 500ms`.
#[derive(Clone, Copy)]
struct TimeLimit(Seconds);

impl FromYaml for TimeLimit {
    fn from_yaml(node: &Node) -> Result<Self> {
        let part = |word: &str| match word.strip_suffix('m').map(str::parse::<u16>) {
            Some(Ok(minutes)) => Ok(Duration::from_secs(u64::from(minutes) * 60)),
            _ => word.parse().map(|Seconds(time)| time),
        };
        let total: Result<Duration, String> = node.text()?.split_whitespace().map(part).sum();
        let limit = total.and_then(|total| format!("{}ms", total.as_millis()).parse());
        limit.map(Self).map_err(|message| node.error(message))
    }
}

#[derive(Clone, Copy)]
struct Match(CompareKeys);

impl FromYaml for Match {
    fn from_yaml(node: &Node) -> Result<Self> {
        let in_mode = |mode, optional_final_newline| CompareKeys {
            mode: Some(mode),
            optional_final_newline: Some(optional_final_newline),
            ignore_case: Some(false),
            ..CompareKeys::default()
        };
        if let Some(float) = node.get("Float") {
            let FloatKeys { absolute_error, relative_error } = FloatKeys::from_yaml(float)?;
            let tolerance = Some(Tolerance {
                absolute: absolute_error.map_or(0.0, |error| error.absolute),
                relative: relative_error.map_or(0.0, |error| error.relative),
            });
            return Ok(Self(CompareKeys { tolerance, ..in_mode(Mode::Tokens, false) }));
        }
        if node.get("Checker").is_some() {
            return Err(needs_helper(node.error("this problem needs a checker")));
        }
        match &**node.text()? {
            "Exact" => Ok(Self(in_mode(Mode::Exact, false))),
            // Unlike our mode of that name, this one minds spaces at line ends.
            "Lines" => Ok(Self(in_mode(Mode::Exact, true))),
            "SplitWhitespace" => Ok(Self(in_mode(Mode::Tokens, false))),
            other => Err(node
                .error(format!("unknown match `{other}`"))
                .suggest(other, ["Exact", "Lines", "SplitWhitespace", "Float"])),
        }
    }
}
