//! All that one Java source declares and imports.

use std::collections::BTreeMap;
use std::ops::Range;

use super::classes::{self, Class};
use super::declarations::{self, Declaration, Namespace};
use super::tokens::Tokens;

pub struct Outline {
    pub(crate) tokens: Tokens,
    /// The package's dotted name, which is empty if there is none.
    pub(crate) package: String,
    pub(crate) package_statement: Option<Range<usize>>,
    pub(crate) imports: Vec<Import>,
    /// The index of the first token after the package and the imports.
    pub(crate) code_start: usize,
    pub(crate) classes: Vec<Class>,
    pub(crate) declarations: BTreeMap<String, Vec<Declaration>>,
}

pub struct Import {
    pub statement: Range<usize>,
    pub is_static: bool,
    /// The package or the class that it imports from.
    pub owner: String,
    /// The name that it imports, or `*`.
    pub name: String,
}

impl Import {
    pub fn is_on_demand(&self) -> bool {
        self.name == "*"
    }

    pub fn path(&self) -> String {
        format!("{}.{}", self.owner, self.name)
    }
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let tokens = Tokens::of(text);
        let mut package = String::new();
        let mut package_statement = None;
        let mut imports = Vec::new();
        let mut start = 0;
        while matches!(tokens.at(start), "package" | "import" | ";")
            && let Some(end) = tokens.siblings(start).find(|&at| tokens.at(at) == ";")
        {
            let is_static = tokens.at(start + 1) == "static";
            let path: String =
                (start + 1 + usize::from(is_static)..end).map(|at| tokens.at(at)).collect();
            let statement = start..end + 1;
            if tokens.at(start) == "package" {
                package = path;
                package_statement = Some(statement);
            } else if let Some((owner, name)) = path.rsplit_once('.') {
                imports.push(Import {
                    statement,
                    is_static,
                    owner: owner.into(),
                    name: name.into(),
                });
            }
            start = end + 1;
        }
        let classes = classes::all(&tokens);
        let declarations = declarations::all(&tokens, &classes);
        Self {
            tokens,
            package,
            package_statement,
            imports,
            code_start: start,
            classes,
            declarations,
        }
    }

    /// The index in `classes` and the name of each top-level class.
    pub(crate) fn top_level(&self) -> impl Iterator<Item = (usize, &str)> {
        let classes = self.classes.iter().enumerate();
        let outermost = classes.filter(|(_, class)| self.tokens.parent(class.body).is_none());
        outermost.filter_map(|(index, class)| Some((index, self.tokens.at(class.name?))))
    }

    pub(crate) fn top_level_named(&self, name: &str) -> Option<usize> {
        self.top_level().find(|&(_, own)| own == name).map(|(index, _)| index)
    }

    /// The class whose name is declared at the token `name`.
    pub(crate) fn class_declared_at(&self, name: usize) -> Option<usize> {
        self.classes.iter().position(|class| class.name == Some(name))
    }

    /// The class whose body directly holds the token.
    pub(crate) fn owner_of(&self, token: usize) -> Option<usize> {
        self.class_with_body(self.tokens.parent(token)?)
    }

    /// The classes around the token, from the innermost.
    pub(crate) fn classes_around(&self, token: usize) -> impl Iterator<Item = usize> {
        let groups = std::iter::successors(self.tokens.parent(token), |&at| self.tokens.parent(at));
        groups.filter_map(|group| self.class_with_body(group))
    }

    fn class_with_body(&self, body: usize) -> Option<usize> {
        self.classes.binary_search_by_key(&body, |class| class.body).ok()
    }

    /// A class and those that it is a member of, from the top-level one. A local class has none.
    pub(crate) fn nesting(&self, mut class: usize) -> Option<Vec<usize>> {
        let mut nesting = vec![class];
        while self.tokens.parent(self.classes[class].name?).is_some() {
            class = self.owner_of(self.classes[class].body)?;
            nesting.push(class);
        }
        nesting.reverse();
        Some(nesting)
    }

    pub(crate) fn name_of(&self, class: usize) -> &str {
        self.classes[class].name.map_or("", |name| self.tokens.at(name))
    }

    /// The token of this `modifier` of a class.
    pub(crate) fn modifier_of(&self, class: usize, modifier: &str) -> Option<usize> {
        self.tokens.leading(self.classes[class].name?).find(|&at| self.tokens.at(at) == modifier)
    }

    pub(crate) fn declared(
        &self,
        name: &str,
        namespace: Namespace,
    ) -> impl Iterator<Item = &Declaration> {
        let all = self.declarations.get(name).into_iter().flatten();
        all.filter(move |declaration| declaration.namespace == namespace)
    }
}
