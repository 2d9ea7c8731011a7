//! The files that a new problem is to get: all are worked out before the first is written.

use std::fs;
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::files::create_new;
use base::paths::display_path;
use layouts::config::{IoKeys, PROBLEM_FILE, Site, WORKSPACE_FILE, Workspace};
use model::{Language, ScaffoldStep};

use super::manifest;
use super::templates::{self, TemplateKind};

const NEW_WORKSPACE: &str = "\
# Marks the workspace. Every key is optional.

# The language of new solutions: rust, c, cpp, java or python.
# language = \"rust\"
";

pub struct Plan<'a> {
    workspace: &'a Workspace,
    name: &'a Path,
    site: Option<&'a Site>,
    io: &'a IoKeys,
    files: Vec<(PathBuf, Vec<u8>)>,
    rust_solution: Option<PathBuf>,
    remarks: Vec<ScaffoldStep>,
}

impl<'a> Plan<'a> {
    pub fn new(
        workspace: &'a Workspace,
        name: &'a Path,
        site: Option<&'a Site>,
        io: &'a IoKeys,
    ) -> Self {
        Self {
            workspace,
            name,
            site,
            io,
            files: Vec::new(),
            rust_solution: None,
            remarks: Vec::new(),
        }
    }

    /// Plans a solution from the template, unless there is an `existing` one.
    pub fn add_solution(
        &mut self,
        kind: TemplateKind,
        existing: Option<PathBuf>,
        language: &Language,
    ) -> Result<()> {
        let path = match existing {
            Some(path) => {
                self.remarks.push(ScaffoldStep::Kept(path.clone()));
                path
            }
            None => {
                let stem = self.name.file_name().unwrap_or_default().to_string_lossy();
                let file = file_name(&stem.replace('-', "_"), language)?;
                let path =
                    self.workspace.root.join("solutions").join(self.name).with_file_name(file);
                let text = self.template(kind, language)?.unwrap_or_else(|| {
                    let Error { message, help, .. } = templates::missing(kind, language);
                    self.remarks.push(ScaffoldStep::Note(format!(
                        "{message}; {}",
                        help.unwrap_or_default()
                    )));
                    Vec::new()
                });
                self.files.push((path.clone(), text));
                path
            }
        };
        if path.extension().is_some_and(|extension| extension == "rs") {
            self.rust_solution = Some(path);
        }
        Ok(())
    }

    pub fn add_helper(
        &mut self,
        kind: TemplateKind,
        existing: Option<PathBuf>,
        language: &Language,
    ) -> Result<()> {
        if let Some(path) = existing {
            self.remarks.push(ScaffoldStep::Kept(path));
            return Ok(());
        }
        // An empty file will not do for a helper: as a checker, it might accept everything.
        let text = self.template(kind, language)?.filter(|text| !text.trim_ascii().is_empty());
        let text = text.ok_or_else(|| templates::missing(kind, language))?;
        if memchr::memmem::find(&text, b"FINISHED").is_some() {
            let note = format!("the {} fails until you set FINISHED at its top", kind.name());
            self.remarks.push(ScaffoldStep::Note(note));
        }
        self.files.push((self.folder().join(file_name(kind.name(), language)?), text));
        let cases = self.folder().join("cases");
        if kind == TemplateKind::Interactor
            && self.on_site(language).interactor_template.is_none()
            && !cases.exists()
        {
            self.files.push((cases.join("example.in"), templates::INTERACTOR_CASE.into()));
        }
        Ok(())
    }

    pub fn add_settings(&mut self, text: String) {
        self.files.push((self.folder().join(PROBLEM_FILE), text.into_bytes()));
    }

    pub fn write(self, steps: &mut Vec<ScaffoldStep>) -> Result<()> {
        let root = &self.workspace.root;
        let cases = self.folder().join("cases");
        let marker = root.join(WORKSPACE_FILE);
        if create_new(&marker, NEW_WORKSPACE.as_bytes())? {
            steps.push(ScaffoldStep::Created(marker));
        }
        for (path, text) in self.files {
            steps.push(if create_new(&path, &text)? {
                ScaffoldStep::Created(path)
            } else {
                ScaffoldStep::Kept(path)
            });
        }
        fs::create_dir_all(&cases).doing_to("make the folder", &cases)?;
        steps.extend(self.remarks);
        if let Some(solution) = self.rust_solution
            && let Err(Error { message, .. }) = manifest::add_solution(root, &solution, steps)
        {
            steps.push(ScaffoldStep::Warning(format!(
                "Cargo will not see {}: {message}",
                display_path(&solution)
            )));
        }
        Ok(())
    }

    fn folder(&self) -> PathBuf {
        self.workspace.root.join("problems").join(self.name)
    }

    fn template(&self, kind: TemplateKind, language: &Language) -> Result<Option<Vec<u8>>> {
        templates::text_of(kind, &self.on_site(language), self.io)
    }

    fn on_site(&self, language: &Language) -> Language {
        self.site.map_or_else(|| language.clone(), |site| site.configure_language(language))
    }
}

fn file_name(stem: &str, language: &Language) -> Result<String> {
    let extension = language.extensions.first().ok_or_else(|| {
        Error::new(format!("the language `{}` has no extension of its own", language.name))
    })?;
    Ok(format!("{stem}.{extension}"))
}
