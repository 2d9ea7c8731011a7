//! Works out which class a name means, by Java's rules, and takes in the file that has it.
//!
//! There is one departure from those rules. A folder may hold many unrelated solutions, so a
//! neighbour that has a `main` never takes the place of a class that an import offers.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::files::{ClassId, File, SourceFiles};
use super::standard;
use crate::syntax::java::declarations::{Declaration, Namespace};
use crate::syntax::java::outline::Import;

/// How deep the search for a supertype may lead to other such searches.
const MAX_DEPTH: usize = 100;

/// What the simple name of a type means.
#[derive(Clone)]
pub enum Type {
    /// A member class, a local class or a type parameter, which needs no package and no import.
    InScope(Option<ClassId>),
    Own(ClassId),
    /// A class that is not the user's, by its qualified name.
    Outside(String),
    Unknown,
}

pub struct Resolver {
    pub files: SourceFiles,
    /// Whether a class is also looked for in files that are not named after it.
    pub searches_folders: bool,
    supertypes: BTreeMap<ClassId, Vec<ClassId>>,
    /// What each name means in each file, where nothing in the file hides it.
    types: BTreeMap<(usize, String), Type>,
    depth: usize,
}

impl Resolver {
    pub fn new(files: SourceFiles) -> Self {
        let (supertypes, types) = Default::default();
        Self { files, searches_folders: false, supertypes, types, depth: 0 }
    }

    /// Forgets the meanings found so far, since a file that was taken in later may change them.
    pub fn forget(&mut self) {
        self.supertypes.clear();
        self.types.clear();
    }

    pub fn file(&self, index: usize) -> Rc<File> {
        Rc::clone(&self.files.used[index])
    }

    /// The type that the name at the token `at` of `file` means.
    pub fn type_at(&mut self, file: usize, at: usize) -> Type {
        let outline = &self.file(file).outline;
        let name = outline.tokens.at(at);
        let in_scope = outline.declared(name, Namespace::Type).filter(|it| it.scope.contains(&at));
        if let Some(declaration) = in_scope.max_by_key(|it| it.scope.start) {
            let class = outline.class_declared_at(declaration.token);
            return Type::InScope(class.map(|class| ClassId { file, class }));
        }
        for class in outline.classes_around(at) {
            if let Some(inherited) = self.member_class(ClassId { file, class }, name) {
                return Type::InScope(Some(inherited));
            }
        }
        let key = (file, name.to_owned());
        if let Some(known) = self.types.get(&key) {
            return known.clone();
        }
        let found = self.type_in_file(file, name);
        self.types.insert(key, found.clone());
        found
    }

    fn type_in_file(&mut self, file: usize, name: &str) -> Type {
        let outline = &self.file(file).outline;
        let package = &outline.package;
        if let Some(class) = outline.top_level_named(name) {
            return Type::Own(ClassId { file, class });
        }
        for import in outline.imports.iter().filter(|import| import.name == name) {
            match self.class_named(&import.path()) {
                Some(class) => return Type::Own(class),
                None if import.is_static => {}
                None => return Type::Outside(import.path()),
            }
        }
        if let Some(class) = self.files.used_class(package, name) {
            return Type::Own(class);
        }
        let on_demand = Vec::from_iter(outline.imports.iter().filter(|it| it.is_on_demand()));
        let owners = on_demand.iter().map(|import| &*import.owner);
        let standard = owners.chain(["java.lang"]).find(|owner| standard::has_class(owner, name));
        let neighbour = self.files.named_after(package, name);
        let is_meant = |it: &Rc<File>| {
            !it.outline.has_main() && (standard.is_none() || fits(it, &self.file(file), name))
        };
        let found = match neighbour.clone().filter(is_meant) {
            Some(helper) => self.files.take(helper, name),
            None => on_demand.iter().find_map(|import| self.imported_on_demand(import, name)),
        };
        match (found, standard) {
            (Some(class), _) => Type::Own(class),
            (None, Some(owner)) => Type::Outside(format!("{owner}.{name}")),
            (None, None) => {
                let named = neighbour.and_then(|it| self.files.take(it, name));
                let found = named.or_else(|| self.search_packages(package, &on_demand, name));
                found.map_or(Type::Unknown, Type::Own)
            }
        }
    }

    fn imported_on_demand(&mut self, import: &Import, name: &str) -> Option<ClassId> {
        match self.class_named(&import.owner) {
            Some(owner) => self.member_class(owner, name),
            None => self.top_level_class(&import.owner, name),
        }
    }

    fn search_packages(&mut self, own: &str, on_demand: &[&Import], name: &str) -> Option<ClassId> {
        // A package whose classes are not known may well have this one.
        let may_be_outside = on_demand
            .iter()
            .any(|import| import.owner.starts_with("java") && !standard::is_listed(&import.owner));
        let mut packages = [own].into_iter().chain(on_demand.iter().map(|import| &*import.owner));
        packages.find_map(|package| self.search(package, name, !may_be_outside))
    }

    /// Finds a class in a file of another name, if only one such file could be meant.
    fn search(&mut self, package: &str, name: &str, allows_solutions: bool) -> Option<ClassId> {
        if !self.searches_folders || !name.starts_with(char::is_uppercase) {
            return None;
        }
        let mut files = self.files.search(package, name);
        if files.len() > 1 || !allows_solutions {
            files.retain(|file| !file.outline.has_main());
        }
        let [file] = <[_; 1]>::try_from(files).ok()?;
        self.files.take(file, name)
    }

    fn top_level_class(&mut self, package: &str, name: &str) -> Option<ClassId> {
        self.files.used_class(package, name).or_else(|| {
            let file = self.files.named_after(package, name)?;
            self.files.take(file, name)
        })
    }

    /// The user's top-level class that `path` opens with, and how many parts of it name that.
    pub fn qualified_class(&mut self, path: &[&str]) -> Option<(ClassId, usize)> {
        (1..path.len().min(MAX_DEPTH)).find_map(|at| {
            let package = path[..at].join(".");
            let class = self.top_level_class(&package, path[at]);
            Some((class.or_else(|| self.search(&package, path[at], true))?, at + 1))
        })
    }

    /// The user's class that has this qualified name.
    pub fn class_named(&mut self, dotted: &str) -> Option<ClassId> {
        let path = Vec::from_iter(dotted.split('.'));
        let (class, length) = self.qualified_class(&path)?;
        self.descend(class, &path[length..])
    }

    fn descend(&mut self, class: ClassId, members: &[&str]) -> Option<ClassId> {
        members.iter().try_fold(class, |class, name| self.member_class(class, name))
    }

    fn member_class(&mut self, class: ClassId, name: &str) -> Option<ClassId> {
        self.find_member(class, name, Namespace::Type, |file, owner, member| {
            Some(ClassId { file: owner, class: file.outline.class_declared_at(member.token)? })
        })
    }

    /// The first result of `pick` among the members called `name` that `class` has or inherits. It
    /// is given each member with its file and that file's index.
    pub fn find_member<T>(
        &mut self,
        class: ClassId,
        name: &str,
        namespace: Namespace,
        pick: impl Fn(&File, usize, &Declaration) -> Option<T>,
    ) -> Option<T> {
        let mut visited = BTreeSet::new();
        let mut waiting = vec![class];
        while let Some(next) = waiting.pop() {
            if !visited.insert(next) {
                continue;
            }
            let file = self.file(next.file);
            let mut members = file
                .outline
                .declared(name, namespace)
                .filter(|it| file.outline.owner_of(it.token) == Some(next.class) && !it.is_private);
            if let Some(found) = members.find_map(|member| pick(&file, next.file, member)) {
                return Some(found);
            }
            waiting.extend(self.supertypes_of(next));
        }
        None
    }

    /// Those that are the user's own.
    fn supertypes_of(&mut self, class: ClassId) -> Vec<ClassId> {
        if let Some(known) = self.supertypes.get(&class) {
            return known.clone();
        }
        if self.depth == MAX_DEPTH {
            return Vec::new();
        }
        // This entry ends the search if the class is among its own supertypes.
        self.supertypes.insert(class, Vec::new());
        self.depth += 1;
        let outline = &self.file(class.file).outline;
        let starts = outline.classes[class.class].supertypes.iter();
        let found = Vec::from_iter(starts.filter_map(|&start| {
            let path = outline.tokens.dotted_name(start);
            match self.type_at(class.file, start) {
                Type::InScope(Some(first)) | Type::Own(first) => {
                    self.descend(first, path.get(1..)?)
                }
                _ => self.class_named(&path.join(".")),
            }
        }));
        self.depth -= 1;
        self.supertypes.insert(class, found.clone());
        found
    }
}

/// Whether `user` can mean the class `name` of `helper`, which it cannot if it gives that class
/// type arguments that it does not take.
fn fits(helper: &File, user: &File, name: &str) -> bool {
    let has_arguments = |file: &File| {
        let tokens = &file.outline.tokens;
        (0..tokens.len()).any(|at| tokens.at(at) == name && tokens.at(at + 1) == "<")
    };
    has_arguments(helper) || !has_arguments(user)
}
