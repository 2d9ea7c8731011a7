//! Parses one YAML document into [`Node`]s, within limits on its depth and length.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;
use std::str::Chars;

use base::error::{Error, Result};
use base::text::has_non_ascii_space;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::node::{Node, Value};

const MAX_DEPTH: usize = 32;
/// The most items in one list, or keys and values in one map.
const MAX_ITEMS: usize = 4000;

/// Parses `text`, which is the contents of the file at `path`.
pub fn parse(text: &str, path: &Path) -> Result<Node> {
    let mut builder = TreeBuilder {
        parser: Parser::new_from_str(text),
        file: path.into(),
        anchors: HashMap::new(),
    };
    builder.single_document().map_err(|error| {
        if has_non_ascii_space(text) {
            error.help("retype the spaces near there: the file has one that is no plain space")
        } else {
            error
        }
    })
}

struct TreeBuilder<'a> {
    parser: Parser<Chars<'a>>,
    file: Rc<Path>,
    anchors: HashMap<usize, Node>,
}

impl TreeBuilder<'_> {
    fn single_document(&mut self) -> Result<Node> {
        let Some(document) = self.next_node(0)? else { return Ok(self.node(1, Value::Null)) };
        match self.next_node(0)? {
            Some(second) => Err(second.error("a second document begins here")),
            None => Ok(document),
        }
    }

    /// Returns the next value, or `None` at the end of the list, the map or the file.
    fn next_node(&mut self, depth: usize) -> Result<Option<Node>> {
        let (event, line) = self.next_event()?;
        if depth > MAX_DEPTH {
            return Err(self.error(line, format!("over the limit of {MAX_DEPTH} levels")));
        }
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => (scalar(text, style), anchor),
            Event::SequenceStart(anchor, _) => {
                (Value::List(self.items(line, depth + 1)?.into()), anchor)
            }
            Event::MappingStart(anchor, _) => (map(&self.items(line, depth + 1)?), anchor),
            Event::Alias(anchor) => {
                return match self.anchors.get(&anchor) {
                    Some(node) => Ok(Some(node.clone())),
                    None => Err(self.error(line, "this alias is inside its own anchor")),
                };
            }
            _ => return Ok(None),
        };
        let node = self.node(line, value);
        self.anchors.insert(anchor, node.clone());
        Ok(Some(node))
    }

    /// Returns the next event and its line, skipping the boundaries of documents.
    fn next_event(&mut self) -> Result<(Event, usize)> {
        loop {
            match self.parser.next_token() {
                Ok((Event::StreamStart | Event::DocumentStart | Event::DocumentEnd, _)) => {}
                Ok((event, marker)) => return Ok((event, marker.line())),
                Err(error) => return Err(self.error(error.marker().line(), error.info())),
            }
        }
    }

    /// Reads to the end of the list or map that starts at `line`.
    fn items(&mut self, line: usize, depth: usize) -> Result<Vec<Node>> {
        let mut items = Vec::new();
        while let Some(item) = self.next_node(depth)? {
            if items.len() == MAX_ITEMS {
                let message = format!("over the limit of {MAX_ITEMS} keys and values");
                return Err(self.error(line, message));
            }
            items.push(item);
        }
        Ok(items)
    }

    fn node(&self, line: usize, value: Value) -> Node {
        Node { file: Rc::clone(&self.file), line, value }
    }

    fn error(&self, line: usize, message: impl Display) -> Error {
        self.node(line, Value::Null).error(message)
    }
}

fn scalar(text: String, style: TScalarStyle) -> Value {
    if style == TScalarStyle::Plain && matches!(&*text, "" | "~" | "null") {
        Value::Null
    } else {
        Value::Text(text.into())
    }
}

/// Pairs alternating keys and values. A value takes its key's line, where a reader would look.
fn map(items: &[Node]) -> Value {
    let pair = |[key, value]: &[Node; 2]| (key.clone(), Node { line: key.line, ..value.clone() });
    Value::Map(items.as_chunks().0.iter().map(pair).collect())
}
