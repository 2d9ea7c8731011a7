//! Converts [`Node`]s into Rust types.

use std::fmt::Display;
use std::marker::PhantomData;
use std::rc::Rc;

use base::error::{Error, Result};
use model::{Bytes, Seconds, Tolerance};

use super::node::{Entry, Node, Value};
use crate::config::SETTINGS_SIZE_LIMIT;

pub trait FromYaml: Sized {
    fn from_yaml(node: &Node) -> Result<Self>;
}

/// A struct that is read from a map with a fixed set of keys. [`mapping!`] implements this trait.
pub trait Mapping: Sized {
    const KEYS: &[&str];

    /// Reads the fields in the order of their declaration, and ignores any other entry.
    fn from_entries(entries: &[Entry<'_>]) -> Result<Self>;
}

/// Declares a [`Mapping`]. Each `key: Type` becomes a field of type `Option<Type>`, which is `None`
/// if the key is absent or its value is empty. A key without a type is accepted and ignored.
macro_rules! mapping {
    ($(#[$attribute:meta])* struct $name:ident { $($key:ident $(: $type:ty)?,)* }) => {
        $(#[$attribute])*
        struct $name {
            $($($key: Option<$type>,)?)*
        }

        impl $crate::yaml::decode::Mapping for $name {
            const KEYS: &[&str] = &[$($crate::yaml::decode::key_name!($key)),*];

            fn from_entries(
                entries: &[(&std::rc::Rc<str>, &$crate::yaml::node::Node)],
            ) -> base::error::Result<Self> {
                use $crate::yaml::decode::{field, key_name};
                Ok(Self { $($($key: field::<$type>(entries, key_name!($key))?,)?)* })
            }
        }
    };
}

/// Gives the YAML key for a field. A field that is a Rust keyword is spelt differently.
macro_rules! key_name {
    (r#type) => {
        "type"
    };
    (r#in) => {
        "in"
    };
    (r#match) => {
        "match"
    };
    ($field:ident) => {
        stringify!($field)
    };
}

pub(crate) use key_name;
pub(crate) use mapping;

/// Converts the value of `key`, unless the key is absent or its value is empty.
pub fn field<T: FromYaml>(entries: &[Entry<'_>], key: &str) -> Result<Option<T>> {
    match entries.iter().find(|(name, _)| name.as_ref() == key) {
        None | Some((_, Node { value: Value::Null, .. })) => Ok(None),
        Some((_, node)) => T::from_yaml(node).map(Some),
    }
}

/// The fields are read before the keys are checked, so that a file in an unsupported version is
/// refused for its version, and not for a key that the version introduced.
impl<T: Mapping> FromYaml for T {
    fn from_yaml(node: &Node) -> Result<Self> {
        let entries = node.entries()?;
        let mapping = T::from_entries(&entries)?;
        check_keys(&entries, T::KEYS)?;
        Ok(mapping)
    }
}

/// Reads a map as [`FromYaml`] does, but only warns of an unknown key that `is_harmless`.
pub fn leniently<T: Mapping>(
    node: &Node,
    is_harmless: fn(&str) -> bool,
    warnings: &mut Vec<String>,
) -> Result<T> {
    let mut entries = node.entries()?;
    let mapping = T::from_entries(&entries)?;
    entries.retain(|&(key, value)| {
        let is_ignored = !T::KEYS.contains(&key.as_ref()) && is_harmless(key);
        if is_ignored {
            warnings.push(value.error(format!("the unknown key `{key}` is ignored")).message);
        }
        !is_ignored
    });
    check_keys(&entries, T::KEYS)?;
    Ok(mapping)
}

/// Refuses the first key that is unknown or repeated.
fn check_keys(entries: &[Entry<'_>], known: &[&str]) -> Result<()> {
    for (index, &(key, value)) in entries.iter().enumerate() {
        if !known.contains(&key.as_ref()) {
            let error = value.error(format!("unknown key `{key}`"));
            return Err(error.suggest(key, known.iter().copied()));
        }
        if entries[..index].iter().any(|&(earlier, _)| earlier == key) {
            return Err(value.error(format!("`{key}` is set twice")));
        }
    }
    Ok(())
}

/// The value in the row of `choices` that has the node's word.
pub fn one_of<T: Copy>(node: &Node, choices: &[(&str, T)]) -> Result<T> {
    let word = node.text()?;
    let found = choices.iter().find(|(name, _)| *name == &**word).map(|(_, value)| *value);
    found.ok_or_else(|| {
        node.error(format!("unknown value `{word}`")).suggest(word, choices.iter().map(|it| it.0))
    })
}

/// A value that keeps its location, for errors that are found after the file has been read.
#[derive(Clone)]
pub struct Located<T> {
    pub value: T,
    node: Node,
}

impl<T> Located<T> {
    pub fn error(&self, message: impl Display) -> Error {
        self.node.error(message)
    }
}

impl<T: FromYaml> FromYaml for Located<T> {
    fn from_yaml(node: &Node) -> Result<Self> {
        Ok(Self { value: T::from_yaml(node)?, node: node.clone() })
    }
}

/// A value that is converted only on demand. While it is unused, it costs nothing and cannot fail.
pub struct Lazy<T> {
    node: Node,
    target: PhantomData<T>,
}

impl<T: FromYaml> Lazy<T> {
    pub fn get(&self) -> Result<T> {
        T::from_yaml(&self.node)
    }

    pub fn error(&self, message: impl Display) -> Error {
        self.node.error(message)
    }
}

impl<T> FromYaml for Lazy<T> {
    fn from_yaml(node: &Node) -> Result<Self> {
        Ok(Self { node: node.clone(), target: PhantomData })
    }
}

/// A map whose keys the author chooses. The values are lazy, because each could be an alias of the
/// same large value.
pub type Entries<T> = Vec<(Rc<str>, Lazy<T>)>;

impl<T> FromYaml for Entries<T> {
    fn from_yaml(node: &Node) -> Result<Self> {
        let convert = |(key, value): Entry<'_>| Ok((Rc::clone(key), Lazy::from_yaml(value)?));
        node.entries()?.into_iter().map(convert).collect()
    }
}

/// The items of a list, or the words of a string.
pub type Words = Vec<String>;

impl FromYaml for Words {
    fn from_yaml(node: &Node) -> Result<Self> {
        match &node.value {
            Value::Null => Ok(Vec::new()),
            Value::Text(text) => Ok(text.split_whitespace().map(Into::into).collect()),
            Value::List(items) => {
                // Aliases can make a list far larger than its file.
                let sizes = items.iter().map(|item| item.text().map_or(0, |text| text.len()));
                if sizes.sum::<usize>() as u64 > SETTINGS_SIZE_LIMIT.0 {
                    let message = format!("this list is over the {SETTINGS_SIZE_LIMIT} limit");
                    return Err(node.error(message));
                }
                items.iter().map(|item| Ok(item.text()?.to_string())).collect()
            }
            Value::Map(_) => Err(node.error("expected a list, or words")),
        }
    }
}

impl<T: Mapping> FromYaml for Vec<Located<T>> {
    fn from_yaml(node: &Node) -> Result<Self> {
        node.items().iter().map(Located::from_yaml).collect()
    }
}

impl FromYaml for Tolerance {
    fn from_yaml(node: &Node) -> Result<Self> {
        node.text()?.parse().map_err(|message| node.error(message))
    }
}

impl FromYaml for f64 {
    fn from_yaml(node: &Node) -> Result<Self> {
        let number = node.text()?.parse().ok().filter(|number: &Self| number.is_finite());
        number.ok_or_else(|| node.error("expected a number"))
    }
}

impl FromYaml for Rc<str> {
    fn from_yaml(node: &Node) -> Result<Self> {
        node.text().cloned()
    }
}

impl FromYaml for Seconds {
    fn from_yaml(node: &Node) -> Result<Self> {
        node.text()?.parse().map_err(|message| node.error(message))
    }
}

impl FromYaml for Bytes {
    fn from_yaml(node: &Node) -> Result<Self> {
        node.text()?.parse().map_err(|message| node.error(message))
    }
}
