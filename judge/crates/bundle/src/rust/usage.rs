//! Records the names that the kept code of a bundle mentions, and answers what they may refer to.
//!
//! A name that no kept code mentions cannot take part in resolving anything. So an item with that
//! name can go, even if it would shadow another item.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::expansion::is_call;
use super::outline::{Module, ModuleId, Outline, SOLUTION_ROOT};
use super::paths::Import;
use super::resolve::Resolver;
use crate::syntax::rust::Kind;

/// The modules that mention each name.
type Mentions<'a> = HashMap<&'a str, BTreeSet<ModuleId>>;

/// Stands for the module in which a macro's definition mentions a name, since that name is resolved
/// wherever the macro is called.
const EVERYWHERE: ModuleId = ModuleId::MAX;

/// These macros of `std` take plain code.
const PLAIN_MACROS: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args matches panic print println thread_local \
    todo unimplemented unreachable vec write writeln";

#[derive(Clone, Copy)]
struct Place {
    module: ModuleId,
    /// The token is in a `use` or a macro's arguments, where its neighbours do not show its role.
    is_ambiguous: bool,
}

pub struct Usage<'a> {
    outline: &'a Outline<'a>,
    /// The place of each token.
    places: Vec<Place>,
    /// For each module, itself and the modules that get its names through globs.
    viewers: Vec<BTreeSet<ModuleId>>,
    /// The names that may be looked up in the scope where they stand.
    plain: Mentions<'a>,
    /// The names that may follow a `::`, after something that may be any module.
    qualified: Mentions<'a>,
    /// For each name that follows a `::`, the words before that, which mean what they say.
    qualifiers: HashMap<&'a str, HashSet<&'a str>>,
    /// The words that may stand for a module of another name.
    aliases: HashSet<&'a str>,
    /// The names that may follow a `.` or a `::`.
    members: Mentions<'a>,
    macros: HashSet<&'a str>,
    /// The names of the functions and constants that the kept code declares.
    declared: HashSet<&'a str>,
    /// The modules in which kept code may call a method or a macro.
    with_code: BTreeSet<ModuleId>,
}

impl<'a> Usage<'a> {
    /// `outline` is that of a linked bundle, which is one crate.
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let aliases = outline.modules.iter().flat_map(Module::imports).filter_map(Import::alias);
        Self {
            outline,
            places: places(outline),
            viewers: viewers(outline),
            plain: Mentions::new(),
            qualified: Mentions::new(),
            qualifiers: HashMap::new(),
            aliases: aliases.chain(["crate", "self", "super"]).collect(),
            members: Mentions::new(),
            macros: HashSet::new(),
            declared: HashSet::new(),
            with_code: BTreeSet::new(),
        }
    }

    /// Records the names among tokens that are kept.
    pub fn add_code(&mut self, code: Range<usize>) {
        let tokens = self.outline.tokens(SOLUTION_ROOT);
        for at in code {
            let Place { module, is_ambiguous } = self.places[at];
            if self.opens_code(at) {
                self.with_code.insert(module);
            } else if tokens.is(at, Kind::Literal) && tokens.in_macro(at) {
                // A format string can capture a constant, as in `{LIMIT}` and `{:WIDTH$}`.
                let fields =
                    tokens.at(at).split('{').skip(1).filter_map(|rest| rest.split('}').next());
                let is_separator = |it: char| !it.is_alphanumeric() && it != '_';
                for name in fields.flat_map(|field| field.split(is_separator)) {
                    mention(&mut self.plain, name, module);
                }
            } else if tokens.is(at, Kind::Word) && tokens.before(at, 1) != "$" {
                if is_ambiguous {
                    self.add_ambiguous(at, module);
                }
                self.add_word(at, module);
            }
        }
    }

    fn add_word(&mut self, at: usize, module: ModuleId) {
        let tokens = self.outline.tokens(SOLUTION_ROOT);
        let name = tokens.name(at);
        if tokens.at(at + 1) == "!" {
            self.macros.insert(name);
        }
        match tokens.before(at, 1) {
            "::" => {
                let is_word = tokens.is_name(at.wrapping_sub(2)) && tokens.before(at, 3) != "$";
                if is_word {
                    self.add_qualified(tokens.name(at - 2), name, module);
                } else if tokens.before(at, 2) != ">" {
                    mention(&mut self.qualified, name, module);
                }
                mention(&mut self.members, name, module);
            }
            "." if tokens.before(at, 2) != "." => mention(&mut self.members, name, module),
            "fn" => _ = self.declared.insert(name),
            "const" if tokens.at(at + 1) == ":" => _ = self.declared.insert(name),
            _ => mention(&mut self.plain, name, module),
        }
    }

    /// Records the path of an import that is kept.
    pub fn add_import(&mut self, segments: &[&'a str], module: ModuleId) {
        mention(&mut self.plain, segments[0], module);
        for pair in segments.windows(2) {
            self.add_qualified(pair[0], pair[1], module);
        }
        self.macros.extend(segments.last());
    }

    fn add_qualified(&mut self, qualifier: &'a str, name: &'a str, module: ModuleId) {
        if self.aliases.contains(qualifier) {
            mention(&mut self.qualified, name, module);
        } else {
            self.qualifiers.entry(name).or_default().insert(qualifier);
        }
    }

    /// Records a name whose role cannot be told from the tokens around it.
    fn add_ambiguous(&mut self, at: usize, module: ModuleId) {
        let tokens = self.outline.tokens(SOLUTION_ROOT);
        let name = tokens.name(at);
        mention(&mut self.plain, name, module);
        mention(&mut self.members, name, module);
        if tokens.before(at, 1) != "::" {
            mention(&mut self.qualified, name, module);
        }
        self.macros.insert(name);
    }

    /// Whether a bracket may be that of a call or a body, and not of a module, a visibility or an
    /// attribute.
    fn opens_code(&self, at: usize) -> bool {
        let tokens = self.outline.tokens(SOLUTION_ROOT);
        tokens.is(at, Kind::Open)
            && !matches!(
                (tokens.before(at, 2), tokens.before(at, 1)),
                ("mod", _) | (_, "pub" | "#") | ("#", "!")
            )
    }

    /// Whether the kept code may name what `module` declares or imports as `name`.
    pub fn has_item(&self, name: &str, module: ModuleId, is_public: bool) -> bool {
        let can_see = |user| is_public || self.outline.ancestors(user).any(|it| it == module);
        let follows_viewer = |qualifiers: &HashSet<&str>| {
            let tokens = self.outline.tokens(SOLUTION_ROOT);
            let mut viewers = self.viewers[module]
                .iter()
                .filter_map(|&it| self.outline.modules[it].parent.as_ref());
            viewers.any(|(_, item)| qualifiers.contains(tokens.name(item.keyword + 1)))
        };
        self.qualifiers.get(name).is_some_and(follows_viewer)
            || self.is_in_view(&self.plain, name, module)
            || self.is_mentioned(&self.qualified, name, can_see)
    }

    /// Whether the kept code may name a method or an associated constant.
    pub fn has_member(&self, name: &str) -> bool {
        self.members.contains_key(name)
    }

    pub fn has_declaration(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    pub fn has_macro(&self, name: &str) -> bool {
        self.macros.contains(name)
    }

    /// Whether the kept code may use a trait without its name, because `module` has it in scope.
    /// `members` is `None` if they are unknown.
    pub fn has_trait_in_scope(&self, members: Option<&[&str]>, module: ModuleId) -> bool {
        let is_used = |name: &&str| self.is_in_view(&self.members, name, module);
        members.map_or_else(
            || !self.viewers[module].is_disjoint(&self.with_code),
            |members| members.iter().any(is_used),
        )
    }

    fn is_in_view(&self, mentions: &Mentions<'a>, name: &str, module: ModuleId) -> bool {
        self.is_mentioned(mentions, name, |user| self.viewers[module].contains(&user))
    }

    /// Whether `name` is mentioned in a module that `counts`, or by a macro that one may call.
    fn is_mentioned(
        &self,
        mentions: &Mentions<'a>,
        name: &str,
        counts: impl Fn(ModuleId) -> bool,
    ) -> bool {
        let Some(users) = mentions.get(name) else { return false };
        let callers = users.contains(&EVERYWHERE).then_some(&self.with_code);
        let mut users = users.iter().chain(callers.into_iter().flatten());
        users.any(|&user| user != EVERYWHERE && counts(user))
    }
}

fn mention<'a>(mentions: &mut Mentions<'a>, name: &'a str, module: ModuleId) {
    mentions.entry(name).or_default().insert(module);
}

fn places(outline: &Outline<'_>) -> Vec<Place> {
    let tokens = outline.tokens(SOLUTION_ROOT);
    let mut places = vec![Place { module: SOLUTION_ROOT, is_ambiguous: false }; tokens.len()];
    for (id, module) in outline.modules.iter().enumerate() {
        places[module.contents.clone()].iter_mut().for_each(|place| place.module = id);
    }
    for declared in outline.modules.iter().flat_map(|module| &module.items) {
        let places = places[declared.item.whole.clone()].iter_mut();
        match declared.keyword {
            "use" => places.for_each(|place| place.is_ambiguous = true),
            "macro_rules" => places.for_each(|place| place.module = EVERYWHERE),
            _ => {}
        }
    }
    let mut arguments = 0..0;
    for (at, place) in places.iter_mut().enumerate() {
        let is_plain = || {
            let is_redefined = |module: &Module<'_>| {
                module
                    .items
                    .iter()
                    .any(|it| it.keyword == "macro_rules" && it.name == tokens.at(at))
            };
            PLAIN_MACROS.split(' ').any(|name| name == tokens.at(at))
                && !outline.modules.iter().any(is_redefined)
        };
        if at >= arguments.end && is_call(tokens, at) && !is_plain() {
            arguments = at + 2..tokens.after(at + 2);
        }
        place.is_ambiguous |= arguments.contains(&at);
    }
    places
}

fn viewers<'a>(outline: &'a Outline<'a>) -> Vec<BTreeSet<ModuleId>> {
    let all = 0..outline.modules.len();
    let mut resolver = Resolver::new(outline);
    let mut importers = vec![Vec::new(); all.len()];
    for (id, module) in outline.modules.iter().enumerate() {
        for glob in module.imports().filter(|import| import.name.is_none()) {
            // A glob in a macro takes effect wherever the macro is called.
            let is_in_macro = outline.tokens(id).in_macro(glob.path.head);
            for source in resolver.modules_on(id, &glob.path).targets {
                importers[source].extend(if is_in_macro { all.clone() } else { id..id + 1 });
            }
        }
    }
    let viewers_of = |id: ModuleId| {
        let mut viewers = BTreeSet::from([id]);
        let mut unvisited = vec![id];
        while let Some(source) = unvisited.pop() {
            unvisited.extend(importers[source].iter().filter(|&&it| viewers.insert(it)));
        }
        viewers
    };
    all.map(viewers_of).collect()
}
