//! Follows paths through modules and imports, far enough to tell a crate from a local name.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::outline::{Declaration, ModuleId, Outline};
use super::paths::{self, Path};

/// The longest chain of imports that is followed.
const MAX_DEPTH: usize = 64;

/// What a name can mean at the start of a longer path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning<'a> {
    Module(ModuleId),
    /// A type, an alias or a trait, by the module that declares it and its name there.
    Type(ModuleId, &'a str),
    /// Something inside a type, or in a crate that is not bundled.
    Unknown,
}

impl Meaning<'_> {
    fn of(module: Option<ModuleId>) -> Self {
        module.map_or(Self::Unknown, Self::Module)
    }

    fn module(&self) -> Option<ModuleId> {
        if let Self::Module(id) = *self { Some(id) } else { None }
    }
}

type Meanings<'a> = BTreeSet<Meaning<'a>>;

/// A name to look up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Query<'a> {
    name: &'a str,
    /// The module to look in.
    module: ModuleId,
    /// The module that asks, which decides what is visible.
    viewer: ModuleId,
    /// The name's token, if it begins a path. The items of the blocks around it are then in scope.
    token: Option<usize>,
}

/// The modules that a path may involve.
pub struct PathModules {
    /// The modules that the path may pass through or end at.
    pub visited: Vec<ModuleId>,
    /// The modules that the path may end at.
    pub targets: Vec<ModuleId>,
}

/// Finds the paths in `module` that begin with a library. Returns the library for each path's first
/// token.
pub fn library_references<'a>(
    outline: &'a Outline<'a>,
    module: ModuleId,
    is_library: impl Fn(&str) -> bool,
) -> BTreeMap<usize, &'a str> {
    let mut resolver = Resolver::new(outline);
    let imported = outline.modules[module].imports().map(|import| &import.path);
    let mut references = BTreeMap::new();
    for path in imported.chain(&outline.modules[module].paths) {
        let name = resolver.crate_named(module, path);
        if is_library(name) && !resolver.is_local(module, path) {
            references.insert(path.head, name);
        }
    }
    references
}

pub struct Resolver<'a> {
    outline: &'a Outline<'a>,
    /// A query has no meanings here while it is being answered, which ends any cycle of imports.
    cache: HashMap<Query<'a>, Meanings<'a>>,
    depth: usize,
    /// The types and traits that macros write in each module, as far as the caller knows them.
    pub written_types: BTreeSet<(ModuleId, &'a str)>,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        Self { outline, cache: HashMap::new(), depth: 0, written_types: BTreeSet::new() }
    }

    /// The crate that `path` would begin with, if no local name hides it.
    fn crate_named(&self, module: ModuleId, path: &Path<'a>) -> &'a str {
        let krate = self.outline.crate_of(module);
        match krate.aliases.get(path.segments[0]) {
            Some(&"self") => krate.name,
            Some(name) => name,
            None => path.segments[0],
        }
    }

    /// Whether `path` begins with something that is declared or imported where it stands.
    fn is_local(&mut self, module: ModuleId, path: &Path<'a>) -> bool {
        self.cache.clear();
        !self.local_meanings(module, path).is_empty()
    }

    /// Whether `module` declares or imports a type or a module called `name`.
    pub fn has_type_or_module(&mut self, module: ModuleId, name: &'a str) -> bool {
        self.cache.clear();
        !self.look_up(Query { name, module, viewer: module, token: None }).is_empty()
    }

    pub fn modules_on(&mut self, module: ModuleId, path: &Path<'a>) -> PathModules {
        self.cache.clear();
        let mut visited = Vec::new();
        let targets =
            self.follow(module, path, &mut visited).iter().filter_map(Meaning::module).collect();
        PathModules { visited, targets }
    }

    /// What `path` may mean, other than a value or a macro.
    pub fn meanings(&mut self, module: ModuleId, path: &Path<'a>) -> Meanings<'a> {
        self.cache.clear();
        self.follow(module, path, &mut Vec::new())
    }

    fn local_meanings(&mut self, module: ModuleId, path: &Path<'a>) -> Meanings<'a> {
        if paths::is_global(self.outline.tokens(module), path.head) {
            return Meanings::new();
        }
        let name = path.segments[0];
        self.look_up(Query { name, module, viewer: module, token: Some(path.head) })
    }

    /// Returns the meanings of the whole of `path`, and adds the modules on the way to `visited`.
    fn follow(
        &mut self,
        viewer: ModuleId,
        path: &Path<'a>,
        visited: &mut Vec<ModuleId>,
    ) -> Meanings<'a> {
        let outline = self.outline;
        let mut meanings = match path.segments[0] {
            "crate" => [Meaning::Module(outline.crate_of(viewer).root)].into(),
            "self" => [Meaning::Module(viewer)].into(),
            "super" => [Meaning::of(outline.ancestors(viewer).nth(1))].into(),
            _ => self.local_meanings(viewer, path),
        };
        if meanings.is_empty() {
            let library = outline.library(self.crate_named(viewer, path));
            meanings.insert(Meaning::of(library.map(|found| found.root)));
        }
        for &name in &path.segments[1..] {
            visited.extend(meanings.iter().filter_map(Meaning::module));
            for meaning in std::mem::take(&mut meanings) {
                meanings.extend(match meaning.module() {
                    Some(module) if name == "super" => {
                        [Meaning::of(outline.ancestors(module).nth(1))].into()
                    }
                    Some(module) => self.member(name, module, viewer),
                    None => [Meaning::Unknown].into(),
                });
            }
        }
        visited.extend(meanings.iter().filter_map(Meaning::module));
        meanings
    }

    /// Looks up a later segment of a path. At a crate's root, that may name an `extern crate`.
    fn member(&mut self, name: &'a str, module: ModuleId, viewer: ModuleId) -> Meanings<'a> {
        let mut meanings = self.look_up(Query { name, module, viewer, token: None });
        let krate = self.outline.crate_of(module);
        if meanings.is_empty() && krate.root == module {
            let name = krate.aliases.get(name).unwrap_or(&name);
            let declared =
                self.outline.modules[module].extern_crates().filter(|it| it.name == *name);
            let root = self.outline.library(name).map(|found| found.root);
            meanings.extend(declared.map(|_| Meaning::of(root)));
        }
        meanings
    }

    fn look_up(&mut self, query: Query<'a>) -> Meanings<'a> {
        if let Some(meanings) = self.cache.get(&query) {
            return meanings.clone();
        }
        self.cache.insert(query, Meanings::new());
        self.depth += 1;
        let meanings = if self.depth < MAX_DEPTH { self.search(query) } else { Meanings::new() };
        self.depth -= 1;
        self.cache.insert(query, meanings.clone());
        meanings
    }

    /// Answers a query from the module's own types and named imports, or else from its globs.
    fn search(&mut self, Query { name, module, viewer, token }: Query<'a>) -> Meanings<'a> {
        let outline = self.outline;
        let is_inside = outline.ancestors(viewer).any(|ancestor| ancestor == module);
        let is_same_crate = outline.modules[viewer].krate == outline.modules[module].krate;
        let is_visible = |declared: &&Declaration<'_>| match &declared.block {
            Some(block) => token.is_some_and(|token| block.contains(&token)),
            None if declared.item.is_restricted => is_same_crate,
            None => is_inside || declared.item.is_public,
        };
        let visible = || outline.modules[module].items.iter().filter(is_visible);
        // An import cannot be what the first segment of its own path refers to.
        let imports = || {
            visible().flat_map(|it| &it.imports).filter(|import| Some(import.path.head) != token)
        };

        let types = visible().filter(|declared| declared.name == name && declared.is_type());
        let mut meanings: Meanings<'a> = types
            .map(|it| it.module.map_or(Meaning::Type(module, name), Meaning::Module))
            .collect();
        if self.written_types.contains(&(module, name)) {
            meanings.insert(Meaning::Type(module, name));
        }
        for import in imports().filter(|import| import.name == Some(name)) {
            meanings.extend(self.follow(module, &import.path, &mut Vec::new()));
        }
        if meanings.is_empty() {
            for glob in imports().filter(|import| import.name.is_none()) {
                let sources = self.follow(module, &glob.path, &mut Vec::new());
                for source in sources.iter().filter_map(Meaning::module) {
                    let query = Query { name, module: source, viewer: module, token: None };
                    meanings.extend(self.look_up(query));
                }
            }
        }
        meanings
    }
}
