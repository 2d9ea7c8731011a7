//! A YAML value and its location. Scalars stay text, so `1e-6` and `007` keep their spelling.

use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use base::error::{Error, Result};
use base::escape;
use base::paths::display_path;

/// A clone shares its value, so aliases cannot expand a small file into a large tree.
#[derive(Clone)]
pub struct Node {
    pub(super) file: Rc<Path>,
    pub(super) line: usize,
    pub(super) value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    Null,
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[(Node, Node)]>),
}

/// A key of a map, and its value.
pub type Entry<'a> = (&'a Rc<str>, &'a Node);

impl Node {
    /// Makes an error that starts with this node's file and line.
    pub fn error(&self, message: impl Display) -> Error {
        let message = escape::brief(message.to_string().as_bytes(), 200);
        Error::new(format!("{}:{}: {message}", display_path(&self.file), self.line))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn text(&self) -> Result<&Rc<str>> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.error("expected a single value")),
        }
    }

    /// The value under `key`, if this is a map that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(pairs) = &self.value else { return None };
        pairs.iter().find(|(own, _)| own.text().is_ok_and(|own| **own == *key)).map(|pair| &pair.1)
    }

    /// The items of a list. Any other value counts as a list of itself.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The keys and values of a map, in which a key may be empty. Any other value has none.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Self)> {
        let pairs = if let Value::Map(pairs) = &self.value { &pairs[..] } else { &[] };
        pairs.iter().map(|(key, value)| (key.text().map_or("", |key| &**key), value))
    }

    /// Returns the keys and values of a map. An empty value counts as an empty map.
    pub fn entries(&self) -> Result<Vec<Entry<'_>>> {
        match &self.value {
            Value::Null => Ok(Vec::new()),
            Value::Map(pairs) => {
                pairs.iter().map(|(key, value)| Ok((key.text()?, value))).collect()
            }
            _ => Err(self.error("expected lines of the form `key: value`")),
        }
    }
}
