//! Divides the libraries of a linked bundle into parts, and says when each part is needed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::expansion::{Expansion, Macros, impl_header, is_call, is_for_local_type, is_inert};
use super::items::outer_attributes;
use super::outline::{Declaration, ModuleId, Outline, SOLUTION_ROOT};
use super::own_types::{OwnTypes, TypeId};
use super::paths::Import;
use super::resolve::Meaning;
use crate::syntax::rust::{Kind, Tokens};

/// A piece of a library that is kept or removed as a whole, apart from the parts inside it.
pub struct Part<'a> {
    pub tokens: Range<usize>,
    pub module: ModuleId,
    /// The index of the module, trait or `impl` that this part is in. It is kept if this part is.
    pub parent: Option<usize>,
    pub role: Role<'a>,
    /// The token of the part's own name, if nothing else has to stay for the sake of that name.
    pub own_name: Option<usize>,
    /// The types and traits that the part declares.
    pub types: Vec<&'a str>,
    /// The part is not needed until all of these are kept.
    pub requires: Vec<TypeId<'a>>,
    /// The part is needed if any of these holds.
    pub reasons: Vec<Reason<'a>>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Module(&'a str),
    /// One of the imports of a `use`. Its tokens are those of the whole `use`.
    Import(&'a Import<'a>),
    Other,
}

pub enum Reason<'a> {
    Always,
    ParentIsKept,
    TypesAreKept(Vec<TypeId<'a>>),
    Named {
        name: &'a str,
        is_public: bool,
    },
    MemberNamed(&'a str),
    /// A trait has a member only if all its `impl`s do, and some are kept whole.
    MemberDeclared(&'a str),
    MacroNamed(&'a str),
    /// The part puts a trait in scope, with these members if they are known.
    TraitInScope(Option<Vec<&'a str>>),
}

/// What stands directly in a module, a trait or an `impl`.
enum Entry<'a> {
    Item(&'a Declaration<'a>),
    /// A macro's call, with the token of the macro's name.
    Call {
        whole: Range<usize>,
        name: usize,
    },
}

/// The parts from the byte `start` on. A part comes after its parent.
pub fn of<'a>(outline: &'a Outline<'a>, start: usize) -> Vec<Part<'a>> {
    let tokens = outline.tokens(SOLUTION_ROOT);
    let declarations = outline.modules.iter().flat_map(|module| &module.items);
    let first =
        tokens.siblings(0).find(|&at| tokens.range(at).start >= start).unwrap_or(tokens.len());
    let mut divider = Divider {
        outline,
        tokens,
        types: OwnTypes::new(outline, first),
        macros: Macros::of(outline),
        declarations: declarations.map(|it| (it.item.whole.start, it)).collect(),
        written_traits: HashMap::new(),
        parts: Vec::new(),
    };
    divider.find_written_types();
    let mut unvisited = vec![(SOLUTION_ROOT, first, None)];
    while let Some((module, first, parent)) = unvisited.pop() {
        for entry in divider.entries(first) {
            divider.add_entry(&entry, module, parent);
            if let Entry::Item(&Declaration { module: Some(inner), .. }) = entry {
                let part = Some(divider.parts.len() - 1);
                unvisited.push((inner, outline.modules[inner].contents.start, part));
            }
        }
    }
    divider.parts
}

struct Divider<'a> {
    outline: &'a Outline<'a>,
    tokens: &'a Tokens<'a>,
    types: OwnTypes<'a>,
    macros: Macros<'a>,
    /// Each item, by its first token.
    declarations: HashMap<usize, &'a Declaration<'a>>,
    /// The members of each trait that a macro writes, if they are known.
    written_traits: HashMap<TypeId<'a>, Option<Vec<&'a str>>>,
    parts: Vec<Part<'a>>,
}

impl<'a> Divider<'a> {
    /// The entries from `at` to the end of its group. Any other token stays with the parent.
    fn entries(&self, mut at: usize) -> Vec<Entry<'a>> {
        let tokens = self.tokens;
        let mut entries = Vec::new();
        while at < tokens.len() && !tokens.is(at, Kind::Close) {
            if let Some(declared) = self.declarations.get(&at) {
                entries.push(Entry::Item(declared));
                at = declared.item.whole.end;
                continue;
            }
            let (_, mut name) = outer_attributes(tokens, at);
            while tokens.at(name) == "::" || tokens.at(name + 1) == "::" {
                name += 1;
            }
            if is_call(tokens, name) {
                let end = tokens.after(name + 2);
                let end = end + usize::from(tokens.at(end) == ";");
                entries.push(Entry::Call { whole: at..end, name });
                at = end;
            } else {
                at = tokens.after(at);
            }
        }
        entries
    }

    fn find_written_types(&mut self) {
        for (id, module) in self.outline.modules.iter().enumerate() {
            for entry in self.entries(module.contents.start) {
                let Entry::Call { name, .. } = entry else { continue };
                let Expansion { names, types, traits, .. } = self.macros.expansion(name);
                self.types.written_names.extend(names);
                self.types.resolver.written_types.extend(types.into_iter().map(|name| (id, name)));
                for (name, members) in traits {
                    if let Some(name) = name {
                        let known = self.written_traits.entry((id, name));
                        known.and_modify(|members| *members = None).or_insert(members);
                    }
                }
            }
        }
    }

    fn add_entry(&mut self, entry: &Entry<'a>, module: ModuleId, parent: Option<usize>) {
        let tokens = self.tokens;
        let mut part = new_part(entry, module, parent);
        let declared = match *entry {
            Entry::Item(declared) => declared,
            Entry::Call { name, .. } => {
                part.types = self.macros.expansion(name).types;
                part.reasons = self
                    .reasons_for_call(name, module, |name| Reason::Named { name, is_public: true });
                return self.parts.push(part);
            }
        };
        let Declaration { item, keyword, name, .. } = declared;
        let named = Reason::Named { name, is_public: item.is_public };
        match *keyword {
            "use" => return self.add_imports(declared, module, parent),
            "impl" => return self.add_impl(declared, part),
            "trait" => return self.add_trait(declared, part),
            "fn" | "const" => part.own_name = Some(item.keyword + 1),
            "mod" => part.role = Role::Module(name),
            "struct" | "enum" | "union" => part.types.push(name),
            _ => {}
        }
        part.reasons.push(match *keyword {
            "macro_rules" => Reason::MacroNamed(name),
            // A licence notice stays as long as any code of its crate does.
            "const" if tokens.matches_at(item.keyword + 1, &["_", ":", "&", "str"]) => {
                Reason::ParentIsKept
            }
            "const" if *name == "_" => Reason::Always,
            _ => named,
        });
        match *keyword {
            "crate" => part.reasons.push(Reason::ParentIsKept),
            "mod" | "macro_rules" => {}
            _ if self.acts_unnamed(item.whole.clone()) => part.reasons.push(Reason::Always),
            _ => {}
        }
        self.parts.push(part);
    }

    fn add_imports(
        &mut self,
        declared: &'a Declaration<'a>,
        module: ModuleId,
        parent: Option<usize>,
    ) {
        for import in &declared.imports {
            let mut part = new_part(&Entry::Item(declared), module, parent);
            part.role = Role::Import(import);
            part.reasons = match import.name {
                None => vec![Reason::ParentIsKept],
                Some("_") => Vec::new(),
                Some(name) => vec![Reason::Named { name, is_public: declared.item.is_public }],
            };
            let meanings = self.types.resolver.meanings(module, &import.path);
            // The resolver does not see values and macros, nor all the items that a macro writes.
            if meanings.is_empty() && !self.imports_value(module, import) {
                part.reasons.push(Reason::TraitInScope(None));
            }
            for meaning in meanings.into_iter().filter(|_| import.name.is_some()) {
                match meaning {
                    Meaning::Module(_) => {}
                    Meaning::Unknown if self.imports_value(module, import) => {}
                    Meaning::Unknown => part.reasons.push(Reason::TraitInScope(None)),
                    Meaning::Type(home, name) => {
                        let written = self.written_traits.get(&(home, name)).cloned();
                        part.reasons.extend(written.map(Reason::TraitInScope));
                        let traits = self.traits((home, name));
                        part.reasons
                            .extend(traits.map(|it| Reason::TraitInScope(self.members(it))));
                    }
                }
            }
            self.parts.push(part);
        }
    }

    /// Whether an import leads to no other crate, and has the name of a value or a macro.
    fn imports_value(&mut self, module: ModuleId, import: &Import<'a>) -> bool {
        let segments = &import.path.segments;
        let is_value = |it: &&Declaration<'_>| {
            segments.last() == Some(&it.name)
                && matches!(it.keyword, "fn" | "const" | "static" | "macro_rules")
        };
        (segments.len() == 1
            || !self.types.resolver.modules_on(module, &import.path).visited.is_empty())
            && self.outline.modules.iter().any(|it| it.top_level_items().any(|it| is_value(&it)))
    }

    fn add_trait(&mut self, declared: &'a Declaration<'a>, mut part: Part<'a>) {
        let Declaration { item, name, .. } = declared;
        part.types.push(name);
        part.reasons.push(Reason::Named { name, is_public: item.is_public });
        part.reasons.push(Reason::TraitInScope(self.members(declared)));
        let own = vec![(part.module, *name)];
        self.add_with_members(declared, part, &own, |_| true);
    }

    fn add_impl(&mut self, declared: &'a Declaration<'a>, mut part: Part<'a>) {
        let tokens = self.tokens;
        let types = self.types.types_in_header(declared.item.keyword, part.module);
        let header = impl_header(tokens, declared.item.keyword);
        if !header.clone().any(|at| tokens.at(at) == "for") {
            return self.add_with_members(declared, part, &types, |_| true);
        }
        // Code outside the bundle may call any member of a trait that is not the bundle's own.
        let own_trait = self.types.type_at(header.start, part.module);
        let members = own_trait.into_iter().flat_map(|id| self.traits(id));
        let members: Vec<_> = members.filter_map(|it| self.members(it)).flatten().collect();
        part.reasons.push(Reason::TypesAreKept(types.clone()));
        self.add_with_members(declared, part, &types, |name| members.contains(&name));
    }

    /// Adds a trait or an `impl`, and its members. Only those for which `needs_mention` holds can
    /// go while it stays.
    fn add_with_members(
        &mut self,
        declared: &'a Declaration<'a>,
        mut part: Part<'a>,
        requires: &[TypeId<'a>],
        needs_mention: impl Fn(&str) -> bool,
    ) {
        let tokens = self.tokens;
        if !declared.item.attributes.iter().all(|&word| is_inert(tokens, word)) {
            part.reasons.push(Reason::Always);
            return self.parts.push(part);
        }
        let is_inherent = part.reasons.is_empty();
        let module = part.module;
        let parent = Some(self.parts.len());
        self.parts.push(part);
        let Some(body) = declared.item.body(tokens) else { return };
        for entry in self.entries(body + 1) {
            let mut member = new_part(&entry, module, parent);
            member.requires = requires.to_vec();
            member.reasons = match entry {
                Entry::Item(it) if self.acts_unnamed(it.item.whole.clone()) => {
                    member.requires.clear();
                    vec![Reason::Always]
                }
                Entry::Item(it) if it.keyword != "type" && needs_mention(it.name) => {
                    member.own_name = Some(it.item.keyword + 1);
                    let mut reasons = vec![Reason::MemberNamed(it.name)];
                    if !is_inherent {
                        reasons.push(Reason::MemberDeclared(it.name));
                    }
                    reasons
                }
                Entry::Call { name, .. } if is_inherent => {
                    self.reasons_for_call(name, module, Reason::MemberNamed)
                }
                _ => vec![Reason::ParentIsKept],
            };
            self.parts.push(member);
        }
    }

    fn reasons_for_call(
        &mut self,
        name: usize,
        module: ModuleId,
        named: impl Fn(&'a str) -> Reason<'a>,
    ) -> Vec<Reason<'a>> {
        let expansion = self.macros.expansion(name);
        if expansion.is_opaque {
            return vec![Reason::Always];
        }
        let mut reasons = Vec::from_iter(expansion.names.into_iter().map(named));
        reasons
            .extend(expansion.traits.into_iter().map(|(_, members)| Reason::TraitInScope(members)));
        for keyword in expansion.impls {
            let types = self.types.types_in_header(keyword, module);
            // Every `impl` names a type or a trait of its own crate, if only through an argument.
            let words =
                impl_header(self.tokens, keyword).chain(expansion.arguments.iter().copied());
            match self.types.all_types_among(words, module) {
                Some(candidates) if types.is_empty() && !candidates.is_empty() => {
                    reasons.extend(candidates.into_iter().map(|it| Reason::TypesAreKept(vec![it])));
                }
                _ => reasons.push(Reason::TypesAreKept(types)),
            }
        }
        reasons
    }

    /// Whether an item may affect the program although nothing names it. It may be for the linker,
    /// or hold an `impl` for an outer type, perhaps by way of a macro.
    fn acts_unnamed(&self, item: Range<usize>) -> bool {
        let tokens = self.tokens;
        let mut seen = HashSet::new();
        let mut unvisited = vec![item];
        while let Some(scope) = unvisited.pop() {
            for at in scope.clone() {
                let acts = match self.declarations.get(&at) {
                    Some(Declaration { item, keyword, .. }) => {
                        let is_impl = *keyword == "impl" && item.body(tokens).is_some();
                        let is_known = |&word: &usize| is_inert(tokens, word);
                        (is_impl && !is_for_local_type(tokens, item.keyword, scope.clone()))
                            || !item.attributes.iter().all(is_known)
                    }
                    None => false,
                };
                if acts {
                    return true;
                }
                if is_call(tokens, at) && seen.insert(tokens.name(at)) {
                    unvisited.extend(self.macros.definitions(tokens.name(at)));
                }
            }
        }
        false
    }

    /// The declarations of a trait. There may be several, under different conditions.
    fn traits(
        &self,
        (module, name): TypeId<'a>,
    ) -> impl Iterator<Item = &'a Declaration<'a>> + use<'a> {
        let items = self.outline.modules[module].top_level_items();
        items.filter(move |it| it.name == name && it.keyword == "trait")
    }

    /// The names of a trait's members, unless a macro writes some of them.
    fn members(&self, declared: &Declaration<'a>) -> Option<Vec<&'a str>> {
        let name = |entry| match entry {
            Entry::Item(member) => Some(member.name),
            Entry::Call { .. } => None,
        };
        self.entries(declared.item.body(self.tokens)? + 1).into_iter().map(name).collect()
    }
}

fn new_part<'a>(entry: &Entry<'a>, module: ModuleId, parent: Option<usize>) -> Part<'a> {
    let tokens = match entry {
        Entry::Item(declared) => declared.item.whole.clone(),
        Entry::Call { whole, .. } => whole.clone(),
    };
    Part {
        tokens,
        module,
        parent,
        role: Role::Other,
        own_name: None,
        types: Vec::new(),
        requires: Vec::new(),
        reasons: Vec::new(),
    }
}
