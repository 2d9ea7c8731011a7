//! Reads a YAML file into values that know their line. Scalars stay text, so `1e-6` is never respelt.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;
use std::str::{Chars, FromStr};

use base::error::{Error, Result};
use base::escape;
use base::paths::{self, shown};
use base::text::{self};
use model::Bytes;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

const SIZE_LIMIT: Bytes = Bytes::mib(1);
const MAX_DEPTH: usize = 32;
const MAX_ITEMS: usize = 4000;

/// An alias shares its anchor's value, so a small file cannot grow into a large tree.
#[derive(Clone)]
pub struct Node {
    file: Rc<Path>,
    line: usize,
    value: Rc<Value>,
}

enum Value {
    Null,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// A text file of settings, or nothing if there is no such file.
pub fn read_text(path: &Path) -> Result<String> {
    if !paths::exists(path) {
        return Ok(String::new());
    }
    Ok(String::from_utf8_lossy(&text::decode(&text::read_limited(path, SIZE_LIMIT)?)).into_owned())
}

impl Node {
    /// A file that is missing reads as an empty one.
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let mut reader = Reader {
            parser: Parser::new_from_str(&text),
            file: path.into(),
            anchors: HashMap::new(),
        };
        reader.only_document().map_err(|error| match text::has_non_ascii_space(&text) {
            true => {
                error.help("retype the spaces near there: the file has one that is no plain space")
            }
            false => error,
        })
    }

    pub fn error(&self, fault: impl Display) -> Error {
        let fault = escape::brief(fault.to_string().as_bytes(), 200);
        Error::new(format!("{}:{}: {fault}", shown(&self.file), self.line))
    }

    pub fn is_map(&self) -> bool {
        matches!(*self.value, Value::Map(_))
    }

    /// The keys and values of a map.
    pub fn entries(&self) -> Result<Vec<(&str, &Self)>> {
        match &*self.value {
            Value::Null => Ok(Vec::new()),
            Value::Map(pairs) => {
                pairs.iter().map(|(key, value)| Ok((key.text()?, value))).collect()
            }
            _ => Err(self.error("expected lines of the form `key: value`")),
        }
    }

    /// Checks that this is a map, with no key twice and none outside `known`, a list of words.
    pub fn with_keys(&self, known: &str) -> Result<&Self> {
        let entries = self.entries()?;
        for (index, (key, value)) in entries.iter().enumerate() {
            if !known.split_whitespace().any(|word| word == *key) {
                let error = value.error(format!("unknown key `{key}`"));
                return Err(error.suggest(key, known.split_whitespace()));
            }
            if entries[..index].iter().any(|earlier| earlier.0 == *key) {
                return Err(value.error(format!("`{key}` is set twice")));
            }
        }
        Ok(self)
    }

    /// The value of `key` in a map, unless it is left empty.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let value = self.entries().ok()?.into_iter().find(|entry| entry.0 == key)?.1;
        (!matches!(*value.value, Value::Null)).then_some(value)
    }

    pub fn text(&self) -> Result<&str> {
        match &*self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.error("expected a single value")),
        }
    }

    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<T> {
        self.text()?.parse().map_err(|fault| self.error(fault))
    }

    /// The items of a list, or the words of a text.
    pub fn words(&self) -> Result<Vec<String>> {
        match &*self.value {
            Value::Null => Ok(Vec::new()),
            Value::Text(text) => Ok(text.split_whitespace().map(Into::into).collect()),
            Value::List(items) => {
                let size: usize = items.iter().map(|item| item.text().map_or(0, str::len)).sum();
                if size as u64 > SIZE_LIMIT.0 {
                    return Err(self.error(format!("this list is over the {SIZE_LIMIT} limit")));
                }
                items.iter().map(|item| item.text().map(Into::into)).collect()
            }
            Value::Map(_) => Err(self.error("expected a list, or words")),
        }
    }
}

struct Reader<'a> {
    parser: Parser<Chars<'a>>,
    file: Rc<Path>,
    anchors: HashMap<usize, Node>,
}

impl Reader<'_> {
    fn only_document(&mut self) -> Result<Node> {
        let Some(document) = self.next(0)? else { return Ok(self.node(1, Value::Null)) };
        match self.next(0)? {
            Some(second) => Err(second.error("a second document begins here")),
            None => Ok(document),
        }
    }

    fn node(&self, line: usize, value: Value) -> Node {
        Node { file: Rc::clone(&self.file), line, value: Rc::new(value) }
    }

    /// The next value, or `None` at the end of the list, the map or the file.
    fn next(&mut self, depth: usize) -> Result<Option<Node>> {
        let (event, line) = loop {
            match self.parser.next_token() {
                Ok((Event::StreamStart | Event::DocumentStart | Event::DocumentEnd, _)) => {}
                Ok((event, mark)) => break (event, mark.line()),
                Err(fault) => {
                    return Err(self.node(fault.marker().line(), Value::Null).error(fault.info()));
                }
            }
        };
        let here = self.node(line, Value::Null);
        if depth > MAX_DEPTH {
            return Err(here.error(format!("over the limit of {MAX_DEPTH} levels")));
        }
        let mut items = || -> Result<Vec<Node>> {
            let items = std::iter::from_fn(|| self.next(depth + 1).transpose());
            let items: Vec<Node> = items.take(MAX_ITEMS + 1).collect::<Result<_>>()?;
            if items.len() > MAX_ITEMS {
                return Err(here.error(format!("over the limit of {MAX_ITEMS} keys and values")));
            }
            Ok(items)
        };
        let (value, anchor) = match event {
            Event::Scalar(text, TScalarStyle::Plain, anchor, _)
                if matches!(&*text, "" | "~" | "null") =>
            {
                (Value::Null, anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Value::Text(text), anchor),
            Event::SequenceStart(anchor, _) => (Value::List(items()?), anchor),
            Event::MappingStart(anchor, _) => {
                // A value takes its key's line, which is where a reader would look.
                let pair = |[key, value]: &[Node; 2]| {
                    (key.clone(), Node { line: key.line, ..value.clone() })
                };
                (Value::Map(items()?.as_chunks().0.iter().map(pair).collect()), anchor)
            }
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).cloned();
                return node
                    .map(Some)
                    .ok_or_else(|| here.error("this alias is inside its own anchor"));
            }
            _ => return Ok(None),
        };
        let node = self.node(line, value);
        self.anchors.insert(anchor, node.clone());
        Ok(Some(node))
    }
}
