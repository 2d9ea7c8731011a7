//! A package's `constants`, which its programs and its groups' arguments use as `{{name}}`.

use std::collections::HashMap;
use std::rc::Rc;

use base::error::Result;

use crate::config::SETTINGS_SIZE_LIMIT;
use crate::yaml::{FromYaml, Node};

const MAX_CONSTANTS: usize = 10_000;

/// Each value is keyed by what may stand between the braces: `name`, or `name.variant`.
#[derive(Default)]
pub struct Constants(HashMap<String, Rc<str>>);

impl FromYaml for Constants {
    fn from_yaml(node: &Node) -> Result<Self> {
        let mut values = HashMap::new();
        for (name, constant) in node.entries()? {
            let value = if constant.is_map() { constant.get("value") } else { Some(constant) };
            let value = value.ok_or_else(|| constant.error(format!("`{name}` has no `value`")))?;
            values.insert(name.to_string(), Rc::clone(value.text()?));
            for (variant, value) in constant.pairs().chain([("value", value)]) {
                values.insert(format!("{name}.{variant}"), Rc::clone(value.text()?));
            }
            if values.len() > MAX_CONSTANTS {
                return Err(node.error(format!("over the limit of {MAX_CONSTANTS} constants")));
            }
        }
        Ok(Self(values))
    }
}

impl Constants {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `text` with the value of each constant in place of its name. Other braces stay as they are.
    pub fn substitute(&self, text: &str) -> Result<String, String> {
        let mut result = String::new();
        for piece in text.split_inclusive("}}") {
            let braced = piece.strip_suffix("}}").and_then(|it| it.rsplit_once("{{"));
            match braced.and_then(|(before, name)| Some((before, self.0.get(name)?))) {
                Some((before, value)) => result.extend([before, value]),
                None => result.push_str(piece),
            }
            if result.len() as u64 > text.len() as u64 + SETTINGS_SIZE_LIMIT.0 {
                return Err(format!("its constants add over {SETTINGS_SIZE_LIMIT} to it"));
            }
        }
        Ok(result)
    }
}
