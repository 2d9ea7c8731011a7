//! Follows paths through modules and imports, far enough to tell a crate from a local name.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::outline::{Declaration, ModuleId, Outline};
use super::paths::{self, Path};

/// The longest chain of imports that is followed.
const MAX_DEPTH: usize = 64;

/// What a name can mean at the start of a longer path. A meaning of `None` stands for a type, or
/// for a module of a crate that is not bundled.
type Meanings = BTreeSet<Option<ModuleId>>;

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
    cache: HashMap<Query<'a>, Meanings>,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        Self { outline, cache: HashMap::new(), depth: 0 }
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
        let targets = self.follow(module, path, &mut visited).into_iter().flatten().collect();
        PathModules { visited, targets }
    }

    fn local_meanings(&mut self, module: ModuleId, path: &Path<'a>) -> Meanings {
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
    ) -> Meanings {
        let outline = self.outline;
        let mut meanings = match path.segments[0] {
            "crate" => [Some(outline.crate_of(viewer).root)].into(),
            "self" => [Some(viewer)].into(),
            "super" => [outline.ancestors(viewer).nth(1)].into(),
            _ => self.local_meanings(viewer, path),
        };
        if meanings.is_empty() {
            meanings
                .insert(outline.library(self.crate_named(viewer, path)).map(|found| found.root));
        }
        for &name in &path.segments[1..] {
            visited.extend(meanings.iter().flatten());
            for meaning in std::mem::take(&mut meanings) {
                meanings.extend(match meaning {
                    Some(module) if name == "super" => [outline.ancestors(module).nth(1)].into(),
                    Some(module) => self.member(name, module, viewer),
                    None => [None].into(),
                });
            }
        }
        visited.extend(meanings.iter().flatten());
        meanings
    }

    /// Looks up a later segment of a path. At a crate's root, that may name an `extern crate`.
    fn member(&mut self, name: &'a str, module: ModuleId, viewer: ModuleId) -> Meanings {
        let mut meanings = self.look_up(Query { name, module, viewer, token: None });
        let krate = self.outline.crate_of(module);
        if meanings.is_empty() && krate.root == module {
            let name = krate.aliases.get(name).unwrap_or(&name);
            let declared =
                self.outline.modules[module].extern_crates().filter(|it| it.name == *name);
            meanings.extend(declared.map(|_| self.outline.library(name).map(|found| found.root)));
        }
        meanings
    }

    fn look_up(&mut self, query: Query<'a>) -> Meanings {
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
    fn search(&mut self, Query { name, module, viewer, token }: Query<'a>) -> Meanings {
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
        let mut meanings: Meanings = types.map(|declared| declared.module).collect();
        for import in imports().filter(|import| import.name == Some(name)) {
            meanings.extend(self.follow(module, &import.path, &mut Vec::new()));
        }
        if meanings.is_empty() {
            for glob in imports().filter(|import| import.name.is_none()) {
                for source in self.follow(module, &glob.path, &mut Vec::new()).into_iter().flatten()
                {
                    let query = Query { name, module: source, viewer: module, token: None };
                    meanings.extend(self.look_up(query));
                }
            }
        }
        meanings
    }
}
