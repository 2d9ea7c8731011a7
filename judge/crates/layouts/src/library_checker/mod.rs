//! Loads a problem of Library Checker, whose `info.toml` names the generators of its cases.

mod info;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, RealPath, display_path, is_file_name};
use model::{
    Assembly, Bytes, Case, CaseData, Checker, Folder, Generation, Group, Part, Rules, Skipped,
    Solution, Source, is_header,
};
use walkdir::WalkDir;

use self::info::{DeclaredSolution, Info, Tests, parameters_header};
use crate::cases::search::{MAX_CASES, over_limit};
use crate::config::{LimitKeys, PROBLEM_FILE, Settings, Site, read_settings_file, read_toml};
use crate::loaded_problem::{Detection, LoadedProblem, no_place_for_cases, rules_from};
use crate::sources;
use crate::target::Target;

const INFO_FILE: &str = "info.toml";
const CORRECT_SOLUTION: &str = "sol/correct.cpp";
/// The site's own tool leaves the inputs and the answers in these folders.
const DATA_FOLDERS: [&str; 2] = ["in", "out"];
const MEMORY: Bytes = Bytes::mib(1024);
const OUTPUT: Bytes = Bytes::mib(512);
const MAX_SOURCE_FILES: usize = 1000;

pub fn detect(folder: &Path) -> Detection {
    let has = |name| folder.join(name).exists();
    if has(INFO_FILE) && has(CORRECT_SOLUTION) && !has(PROBLEM_FILE) && !has("cases") {
        Detection::Certain
    } else {
        Detection::No
    }
}

pub fn load(target: &Target, site: Option<&Site>) -> Result<LoadedProblem> {
    let folder = &target.path;
    let loader = Loader::new(target)?;
    let info = &loader.info;
    let only_limits = |limits| Settings { limits, ..Settings::default() };
    let own = LimitKeys {
        time: info.timelimit,
        memory: Some(MEMORY),
        output: Some(OUTPUT),
        ..LimitKeys::default()
    };
    let settings = target.workspace.settings_stack(only_limits(own), site);
    let correct = loader.program(Path::new(CORRECT_SOLUTION))?;
    let cases = loader.cases(&correct, &rules_from(&settings));
    let mut loaded = LoadedProblem::new(target, site, settings, cases);
    loaded.solution = target.shared.solutions.find(&target.workspace, target.path_in_workspace());

    let problem = &mut loaded.problem;
    problem.case_folder = Err(no_place_for_cases(folder));
    problem.hidden_paths = Vec::from_iter(folder.join("out").real_path());
    let source = loader.program(info.checker.as_deref().unwrap_or(Path::new("checker.cpp")))?;
    problem.helpers.checker = Some(Checker { source, needs_answer: true });
    let verifier = info.verifier.as_deref().unwrap_or(Path::new("verifier.cpp"));
    problem.helpers.validators = vec![loader.program(verifier)?];
    let mut solutions = vec![Solution::accepted(correct)];
    for declared in &info.solutions {
        let expectation = declared.expectation();
        let name = Path::new("sol").join(&declared.name);
        match loader.program(&name) {
            Ok(source) => solutions.push(Solution::expecting(source, expectation)),
            Err(error) => problem.skipped.push(Skipped {
                path: folder.join(name),
                reason: error.message,
                expectation: Some(expectation),
            }),
        }
    }
    problem.alternatives = Ok(solutions);
    problem.skips_missing_languages = true;
    Ok(loaded)
}

/// One of the problem's own solutions may use its parameters and its headers.
pub fn solution(target: &Target, path: &Path, site: Option<&Site>) -> Result<Source> {
    match path.strip_prefix(&target.path) {
        Ok(name) if name.starts_with("sol") => Loader::new(target)?.program(name),
        _ => sources::load_source(&target.workspace, path, site),
    }
}

struct Loader<'a> {
    target: &'a Target,
    info: Info,
    /// The problem's C++ files, with `params.h`, from which each of its programs is built.
    parts: BTreeMap<PathBuf, Part>,
    /// The repository's folder of shared headers.
    common: Option<PathBuf>,
}

impl<'a> Loader<'a> {
    fn new(target: &'a Target) -> Result<Self> {
        let folder = &target.path;
        let info: Info = read_toml(&folder.join(INFO_FILE))?;
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        let walk = walk.filter_entry(|it| {
            it.depth() != 1 || !DATA_FOLDERS.iter().any(|data| it.file_name() == *data)
        });
        let is_code =
            |path: &PathBuf| is_header(path) || path.extension().is_some_and(|it| it == "cpp");
        let files = walk.flatten().map(walkdir::DirEntry::into_path).filter(is_code);
        let mut parts = BTreeMap::new();
        for file in files {
            if parts.len() == MAX_SOURCE_FILES {
                return Err(Error::at(
                    folder,
                    format!("it has more than {MAX_SOURCE_FILES} C++ files"),
                ));
            }
            parts.insert(
                file.strip_prefix(folder).unwrap_or(&file).to_owned(),
                Part::File(file.clone()),
            );
        }
        let header =
            parameters_header(&info.params).map_err(|it| Error::at(&folder.join(INFO_FILE), it))?;
        parts.insert("params.h".into(), Part::Text(header.into()));
        let common =
            folder.ancestors().map(|it| it.join("common")).find(|it| it.join("testlib.h").exists());
        Ok(Self { target, info, parts, common })
    }

    /// Loads the program whose path in the problem's folder is `name`.
    fn program(&self, name: &Path) -> Result<Source> {
        let path = paths::absolute(&self.target.path.join(name));
        let mut source = sources::load_source(&self.target.workspace, &path, None)?;
        if !self.parts.contains_key(name) {
            return Ok(source);
        }
        let is_function =
            |it: &DeclaredSolution| it.function && name == Path::new("sol").join(&it.name);
        let mut other_sources = Vec::new();
        let language = Arc::make_mut(&mut source.language);
        language.include.splice(..0, self.common.clone());
        if self.info.solutions.iter().any(is_function) {
            other_sources.push("grader/grader.cpp".into());
            language.include.insert(0, self.target.path.join("grader"));
        }
        let files = self.parts.keys().cloned().collect();
        let folder = Folder { main: name.to_owned(), other_sources, files, is_scripted: false };
        let assembly = Assembly { parts: self.parts.clone(), folder, working_files: Vec::new() };
        Ok(Source { assembly: Some(Arc::new(assembly)), ..source })
    }

    fn cases(&self, correct: &Source, rules: &Arc<Rules>) -> Result<Group> {
        let folder = &self.target.path;
        let info_path = folder.join(INFO_FILE);
        let hashes = self.hashes()?;
        let generated = |program: &Source, arguments, file: String| {
            let sha256 = hashes.get(&file).cloned();
            let generation =
                Generation { program: program.clone(), arguments, output_file: None, sha256 };
            CaseData::Generated(Arc::new(generation))
        };
        let mut cases = BTreeMap::new();
        for Tests { name, number } in &self.info.tests {
            let stem = name.file_stem().unwrap_or_default().to_string_lossy();
            if cases.len().saturating_add(*number) > MAX_CASES {
                return Err(over_limit(folder, format!("{MAX_CASES} cases")));
            } else if !is_file_name(&name.to_string_lossy()) {
                return Err(Error::at(
                    &info_path,
                    format!("{} is not a file in gen/", display_path(name)),
                ));
            }
            let is_given = name.extension().is_some_and(|extension| extension == "in");
            let generator =
                if is_given { None } else { Some(self.program(&Path::new("gen").join(name))?) };
            for index in 0..*number {
                let name = base::escape::line(format!("{stem}_{index:02}").as_bytes());
                let input = match &generator {
                    Some(program) => {
                        generated(program, vec![index.to_string()], format!("{name}.in"))
                    }
                    None => CaseData::File(folder.join(format!("gen/{name}.in"))),
                };
                let answer = Some(generated(correct, Vec::new(), format!("{name}.out")));
                let order = cases.len();
                let case = Case { name: name.clone(), input, answer, rules: Arc::clone(rules) };
                if cases.insert(name.clone(), (order, case)).is_some() {
                    return Err(Error::at(&info_path, format!("two cases are called {name}")));
                }
            }
        }
        if cases.is_empty() {
            return Err(Error::at(&info_path, "it lists no tests"));
        }
        let in_order = BTreeMap::from_iter(cases.into_values());
        Ok(Group::of_cases(in_order.into_values()))
    }

    /// The SHA-256 of each input and answer, by its file's name.
    fn hashes(&self) -> Result<HashMap<String, String>> {
        let path = self.target.path.join("hash.json");
        match read_settings_file(&path)?.trim() {
            "" => Ok(HashMap::new()),
            text => serde_json::from_str(text).map_err(|cause| Error::at(&path, cause.to_string())),
        }
    }
}
