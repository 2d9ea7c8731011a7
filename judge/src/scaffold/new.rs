//! Starts a problem, or gives one the programs that it lacks.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::save::flaw;
use super::templates::{self, Part};
use super::write::create_new;
use super::{Step, manifest};
use crate::config::{IoKeys, PROBLEM_FILE, ProblemFile, Site, WORKSPACE_FILE, Workspace};
use crate::error::{Context, Error, Result};
use crate::model::Language;
use crate::paths::shown;
use crate::problem::{self, sources};
use crate::text::escape;

/// Folders of these names would change what the folder above them is taken for.
pub const RESERVED: [&str; 2] = ["cases", "problems"];

const NEW_WORKSPACE: &str = "\
# Marks the workspace. Every key is optional.

# The language of new solutions: rust, c, cpp, java or python.
# language = \"rust\"
";

const USUAL_LIMITS: &str = "\
# [limits]
# time = \"2s\"
# memory = \"256MiB\"
";

/// What `judge new` was asked for.
pub struct Wish<'a> {
    pub name: &'a Path,
    pub language: Option<&'a str>,
    pub site: Option<&'a str>,
    pub helpers: &'a [Part],
}

/// Returns the problem's name. Whatever is refused is refused before the first write.
pub fn new_problem(
    workspace: &Workspace,
    wish: &Wish<'_>,
    steps: &mut Vec<Step>,
) -> Result<PathBuf> {
    let name = place_of(workspace, wish.name)?;
    let folder = workspace.root.join("problems").join(&name);
    let settings_path = folder.join(PROBLEM_FILE);
    let (is_new, file) = (!problem::is_problem(&folder), ProblemFile::read(&settings_path)?);
    let site = wish.site.or(file.site.as_deref()).map(|name| workspace.site(name)).transpose()?;

    let mut plan = Plan::new(workspace, &name, site, &file.io);
    let solution = match &file.solution {
        Some(own) => Some(folder.join(own)),
        None => sources::find_solution(workspace, &name)?,
    };
    let language = match (wish.language, solution.as_ref().and_then(|s| workspace.language_of(s))) {
        (None, Some(language)) => language,
        (asked, _) => workspace.language_for_new(asked)?,
    };
    if let Some(solution) = solution.as_ref().filter(|_| !is_new && wish.helpers.is_empty()) {
        let error = Error::new(format!("{} and {} already exist", shown(&folder), shown(solution)));
        return Err(error.help("choose another name, or add helpers to it with --with"));
    }
    if is_new || solution.is_none() {
        plan.solution(solution, language)?;
    }
    let files = sources::children(&folder)?;
    for &part in wish.helpers {
        plan.helper(part, sources::named(workspace, &files, Path::new(part.name()))?, language)?;
    }

    let site_line = site.map(|site| format!("site = {}\n", quoted(&site.name)));
    if !settings_path.exists() && (is_new || wish.site.is_some()) {
        plan.settings(site_line.map_or(USUAL_LIMITS.into(), |line| line + "\n" + USUAL_LIMITS));
    } else if let Some((site, line)) = site.zip(site_line)
        && !file.site.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&site.name))
    {
        let error = Error::at(&settings_path, "--site cannot change a file that exists");
        return Err(error.help(format!("write this at its top: {}", line.trim_end())));
    }
    plan.carry_out(steps)?;
    Ok(name)
}

/// The files that a problem is to get.
pub struct Plan<'a> {
    workspace: &'a Workspace,
    name: &'a Path,
    site: Option<&'a Site>,
    io: &'a IoKeys,
    files: Vec<(PathBuf, Vec<u8>)>,
    rust_solution: Option<PathBuf>,
    remarks: Vec<Step>,
}

impl<'a> Plan<'a> {
    pub fn new(
        workspace: &'a Workspace,
        name: &'a Path,
        site: Option<&'a Site>,
        io: &'a IoKeys,
    ) -> Self {
        let (files, remarks) = (Vec::new(), Vec::new());
        Self { workspace, name, site, io, files, rust_solution: None, remarks }
    }

    /// A solution from the template, unless there is one already.
    pub fn solution(&mut self, existing: Option<PathBuf>, language: &Language) -> Result<()> {
        let path = match existing {
            Some(path) => {
                self.remarks.push(Step::Kept(path.clone()));
                path
            }
            None => {
                let stem = self.name.file_name().unwrap_or_default().to_string_lossy();
                let file = file_name(&stem.replace('-', "_"), language)?;
                let path =
                    self.workspace.root.join("solutions").join(self.name).with_file_name(file);
                let text = self.template(Part::Solution, language)?.unwrap_or_else(|| {
                    let Error { message, help, .. } = templates::missing(Part::Solution, language);
                    self.remarks
                        .push(Step::Note(format!("{message}; {}", help.unwrap_or_default())));
                    Vec::new()
                });
                self.files.push((path.clone(), text));
                path
            }
        };
        self.rust_solution = Some(path).filter(|path| path.extension().is_some_and(|e| e == "rs"));
        Ok(())
    }

    fn helper(&mut self, part: Part, existing: Option<PathBuf>, language: &Language) -> Result<()> {
        if let Some(path) = existing {
            self.remarks.push(Step::Kept(path));
            return Ok(());
        }
        // An empty file is no stand-in here: as a checker, it might accept everything.
        let text = self.template(part, language)?.filter(|text| !text.trim_ascii().is_empty());
        let text = text.ok_or_else(|| templates::missing(part, language))?;
        if memchr::memmem::find(&text, b"FINISHED").is_some() {
            let note = format!("the {} fails until you set FINISHED at its top", part.name());
            self.remarks.push(Step::Note(note));
        }
        self.files.push((self.folder().join(file_name(part.name(), language)?), text));
        Ok(())
    }

    pub fn settings(&mut self, text: String) {
        self.files.push((self.folder().join(PROBLEM_FILE), text.into_bytes()));
    }

    pub fn carry_out(self, steps: &mut Vec<Step>) -> Result<()> {
        let (root, cases) = (&self.workspace.root, self.folder().join("cases"));
        let marker = root.join(WORKSPACE_FILE);
        if create_new(&marker, NEW_WORKSPACE.as_bytes())? {
            steps.push(Step::Created(marker));
        }
        for (path, text) in self.files {
            steps.push(if create_new(&path, &text)? {
                Step::Created(path)
            } else {
                Step::Kept(path)
            });
        }
        fs::create_dir_all(&cases).doing_to("make the folder", &cases)?;
        steps.extend(self.remarks);
        if let Some(solution) = self.rust_solution
            && let Err(Error { message, .. }) = manifest::list(root, &solution, steps)
        {
            steps
                .push(Step::Warning(format!("Cargo will not see {}: {message}", shown(&solution))));
        }
        Ok(())
    }

    fn folder(&self) -> PathBuf {
        self.workspace.root.join("problems").join(self.name)
    }

    fn template(&self, part: Part, language: &Language) -> Result<Option<Vec<u8>>> {
        let on_site = self.site.map(|site| site.build_of(language));
        templates::text_of(part, on_site.as_ref().unwrap_or(language), self.io)
    }
}

fn file_name(stem: &str, language: &Language) -> Result<String> {
    let extension = language.extensions.first().ok_or_else(|| {
        Error::new(format!("the language `{}` has no extension of its own", language.name))
    })?;
    Ok(format!("{stem}.{extension}"))
}

/// The problem's path under `problems/`, in the spelling of the folders that exist.
fn place_of(workspace: &Workspace, wanted: &Path) -> Result<PathBuf> {
    let refusal = |why: &str| {
        let name = escape::brief(wanted.as_os_str().as_encoded_bytes(), 80);
        Error::new(format!("`{name}` cannot be a problem's name: {why}"))
            .help("a name is like `two-sum`, or `round-9/a` for a problem of a contest")
    };
    let problems = workspace.root.join("problems");
    let mut name = PathBuf::new();
    for part in wanted.strip_prefix("problems").unwrap_or(wanted).components() {
        let Component::Normal(part) = part else {
            return Err(refusal("it must be a path inside problems/"));
        };
        if let Some(why) = flaw(part) {
            return Err(refusal(why));
        }
        if RESERVED.iter().any(|word| part == *word) {
            return Err(refusal("that word has a meaning of its own there"));
        }
        let above = problems.join(&name);
        if above != problems && problem::is_problem(&above) {
            return Err(refusal(&format!("{} is a problem itself", shown(&above))));
        }
        let folders = sources::children(&above)?;
        let mut names = folders.iter().filter_map(|folder| folder.file_name());
        let twin =
            names.find(|own| sources::alike(own, part)).filter(|_| !above.join(part).exists());
        name.push(twin.unwrap_or(part));
    }
    let folder = problems.join(&name);
    if folder == problems {
        return Err(refusal("it is empty"));
    }
    if folder.symlink_metadata().is_ok() && !folder.is_dir() {
        return Err(refusal(&format!("{} is not a folder", shown(&folder))));
    }
    if problem::is_package(&folder) {
        return Err(refusal("that is a package, and nothing is written into one"));
    }
    if let Some(language) = workspace.language_of(&name).filter(|_| !folder.exists()) {
        let help = format!("leave out the extension, and add `--language {}`", language.name);
        return Err(refusal("it reads as a source file's").help(help));
    }
    if !problem::is_problem(&folder) && !problem::problems_in(&folder)?.is_empty() {
        return Err(refusal("that folder holds other problems"));
    }
    Ok(name)
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    // JSON's escapes are all TOML's too, and TOML wants one more.
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
