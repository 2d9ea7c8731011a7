//! Reads the elements of `problem.xml`, with the file and the line in every error.

use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use base::error::{Error, Result};
use base::escape;
use base::paths::{display_path, folder_of};

use crate::config::read_settings_file;
use crate::loaded_problem::unsupported;

/// Calls `with_root` on the outermost element of `file`.
pub fn read<T>(file: &Path, with_root: impl FnOnce(Element<'_>) -> Result<T>) -> Result<T> {
    let text = read_settings_file(file)?;
    let document =
        roxmltree::Document::parse(&text).map_err(|cause| Error::at(file, cause.to_string()))?;
    with_root(Element { file, node: document.root_element() })
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub file: &'a Path,
    pub node: roxmltree::Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn error(self, message: impl Display) -> Error {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        let message = escape::brief(message.to_string().as_bytes(), 200);
        Error::new(format!("{}:{line}: {message}", display_path(self.file)))
    }

    pub fn unsupported(self, what: impl Display) -> Error {
        unsupported(self.error(what))
    }

    /// The elements at `path` below this one, such as `tests/test`.
    pub fn all(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.iter().flat_map(|parent| parent.node.children());
            children.filter(|it| it.has_tag_name(name)).map(|node| Self { node, ..self }).collect()
        })
    }

    pub fn one(self, path: &str) -> Result<Self> {
        let first = self.all(path).into_iter().next();
        first
            .ok_or_else(|| self.error(format!("<{}> has no <{path}>", self.node.tag_name().name())))
    }

    /// An empty attribute counts as missing.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    pub fn parse<T: FromStr>(self, text: &str) -> Result<T> {
        text.parse().map_err(|_| self.error(format!("`{text}` is not a number that fits here")))
    }

    /// The file that `relative` names, which must be in the package.
    pub fn file_at(self, relative: &str) -> Result<PathBuf> {
        let path = Path::new(relative);
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(self.error(format!("`{relative}` leads outside the package")));
        }
        Ok(folder_of(self.file).join(path))
    }
}
