//! Removes the items of a linked bundle's libraries that the solution cannot reach.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use model::KeptLibrary;

use super::link::Linked;
use super::outline::{Outline, SOLUTION_ROOT};
use super::parts::{self, Part, Reason, Role};
use super::reachability::Keep;
use super::usage::Usage;
use crate::edits::Edits;
use crate::syntax::rust::{LexError, Tokens};

/// Returns the bundle's text with only what `keep` asks for, and what that leaves of each library.
pub fn prune(linked: &Linked, keep: Keep) -> Result<(String, Vec<KeptLibrary>), LexError> {
    let mut outline = Outline::default();
    outline.add("", Tokens::of(&linked.text)?);
    let parts = parts::of(&outline, linked.libraries_start);
    let mut pruner =
        Pruner { outline: &outline, is_kept: vec![keep != Keep::Items; parts.len()], parts };
    if keep == Keep::Items {
        pruner.keep_needed();
    }
    Ok((pruner.text(linked.libraries_start), pruner.summary(usize::from(linked.is_wrapped))))
}

struct Pruner<'a> {
    outline: &'a Outline<'a>,
    parts: Vec<Part<'a>>,
    is_kept: Vec<bool>,
}

impl<'a> Pruner<'a> {
    /// Keeps only what the solution needs, and what that needs in turn.
    fn keep_needed(&mut self) {
        let Self { outline, parts, is_kept } = self;
        let mut children = BTreeMap::<Option<usize>, Vec<Range<usize>>>::new();
        for (index, part) in parts.iter().enumerate() {
            children.entry(Some(index)).or_default().extend(part.own_name.map(|at| at..at + 1));
            children.entry(part.parent).or_default().push(part.tokens.clone());
        }
        let mut usage = Usage::new(outline);
        let add_own_code = |usage: &mut Usage<'a>, index: Option<usize>, whole: Range<usize>| {
            let mut start = whole.start;
            for child in children.get(&index).into_iter().flatten() {
                usage.add_code(start..child.start);
                start = child.end;
            }
            usage.add_code(start..whole.end);
        };
        add_own_code(&mut usage, None, outline.modules[SOLUTION_ROOT].contents.clone());

        let mut types = HashSet::new();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (index, part) in parts.iter().enumerate() {
                let holds = |reason: &Reason<'_>| match reason {
                    Reason::Always => true,
                    Reason::ParentIsKept => part.parent.is_none_or(|parent| is_kept[parent]),
                    Reason::TypesAreKept(all) => all.iter().all(|it| types.contains(it)),
                    Reason::Named { name, is_public } => {
                        usage.has_item(name, part.module, *is_public)
                    }
                    Reason::MemberNamed(name) => usage.has_member(name),
                    Reason::MemberDeclared(name) => usage.has_declaration(name),
                    Reason::MacroNamed(name) => usage.has_macro(name),
                    Reason::TraitInScope(members) => {
                        usage.has_trait_in_scope(members.as_deref(), part.module)
                    }
                };
                let is_possible = || part.requires.iter().all(|it| types.contains(it));
                if is_kept[index] || !is_possible() || !part.reasons.iter().any(holds) {
                    continue;
                }
                has_grown = true;
                for index in std::iter::successors(Some(index), |&it| parts[it].parent) {
                    if std::mem::replace(&mut is_kept[index], true) {
                        break;
                    }
                    let Part { tokens, module, role, types: declared, .. } = &parts[index];
                    match *role {
                        Role::Import(import) => usage.add_import(&import.path.segments, *module),
                        _ => add_own_code(&mut usage, Some(index), tokens.clone()),
                    }
                    types.extend(declared.iter().map(|&name| (*module, name)));
                }
            }
        }
    }

    /// The bundle's text, with only the kept parts. Nothing before the byte `start` changes.
    fn text(&self, start: usize) -> String {
        let tokens = self.outline.tokens(SOLUTION_ROOT);
        let kept_imports = self.kept().filter_map(|part| match part.role {
            Role::Import(import) => Some(import.last),
            _ => None,
        });
        let kept_imports: HashSet<usize> = kept_imports.collect();
        let has_kept_import = |mut range: Range<usize>| range.any(|at| kept_imports.contains(&at));

        let mut edits = Edits::default();
        let mut removed = Vec::new();
        for (part, _) in self.parts.iter().zip(&self.is_kept).filter(|(_, is_kept)| !**is_kept) {
            if matches!(part.role, Role::Import(_)) && has_kept_import(part.tokens.clone()) {
                let branches = branches(tokens, part.tokens.clone());
                for branch in branches.filter(|branch| !has_kept_import(branch.clone())) {
                    let bytes = tokens.range(branch.start).start..tokens.range(branch.end).start;
                    edits.replace(bytes, "");
                }
            } else {
                removed.push(part.tokens.clone());
            }
        }
        // Neighbours go as one, so that the blank lines between them go too.
        removed.sort_by_key(|range| range.start);
        removed.dedup_by(|next, run| {
            let touches = next.start <= run.end;
            if touches {
                run.end = run.end.max(next.end);
            }
            touches
        });
        for run in removed {
            let bytes = with_comments(tokens, run);
            edits.remove(tokens.text, bytes.start.max(start)..bytes.end);
        }
        edits.apply(tokens.text)
    }

    /// What is kept of each library. Their modules lie `depth` modules below the bundle's root.
    fn summary(&self, depth: usize) -> Vec<KeptLibrary> {
        let mut libraries = BTreeMap::<&str, BTreeMap<String, usize>>::new();
        for part in self.kept().filter(|it| matches!(it.role, Role::Other)) {
            let ancestors = std::iter::successors(part.parent, |&it| self.parts[it].parent);
            let names = ancestors.filter_map(|it| match self.parts[it].role {
                Role::Module(name) => Some(name),
                _ => None,
            });
            let mut path = Vec::from_iter(names);
            path.reverse();
            if let Some([library, inner @ ..]) = path.get(depth..) {
                *libraries.entry(library).or_default().entry(inner.join("::")).or_default() += 1;
            }
        }
        let describe = |(name, counts): (&str, BTreeMap<String, usize>)| {
            let items = counts.values().sum();
            let mut modules = Vec::from_iter(counts.keys().filter(|it| !it.is_empty()).cloned());
            modules.sort_by_key(|module| std::cmp::Reverse(counts[module]));
            KeptLibrary { name: name.to_owned(), items, modules }
        };
        libraries.into_iter().map(describe).collect()
    }

    fn kept(&self) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter().zip(&self.is_kept).filter_map(|(part, is_kept)| is_kept.then_some(part))
    }
}

/// The branches of a `use` tree at every depth, each with the comma that follows it.
fn branches(tokens: &Tokens<'_>, item: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let groups = item.filter(|&at| tokens.at(at) == "{");
    groups.flat_map(move |open| {
        let is_start = move |&at: &usize| matches!(tokens.before(at, 1), "{" | ",");
        tokens.siblings(open + 1).filter(is_start).map(move |start| {
            let comma = tokens.siblings(start).find(|&at| tokens.at(at) == ",");
            start..comma.map_or(tokens.after(open) - 1, |comma| comma + 1)
        })
    })
}

/// The bytes of some items, with the line comments directly above them and at the end of them.
fn with_comments(tokens: &Tokens<'_>, items: Range<usize>) -> Range<usize> {
    let Range { mut start, mut end } = tokens.span(items.clone());
    let is_comment = |line: &str| line.trim_start().starts_with("//") && !line.contains("*/");
    let gap_start = tokens.range(items.start.wrapping_sub(1)).end.min(start);
    let mut above = &tokens.text[gap_start..start];
    above = above.trim_end_matches([' ', '\t']);
    while let Some((rest, line)) = above.strip_suffix('\n').and_then(|it| it.rsplit_once('\n'))
        && is_comment(line)
    {
        above = &above[..=rest.len()];
        start = gap_start + above.len();
    }
    let below = &tokens.text[end..tokens.range(items.end).start];
    if let Some((line, _)) = below.split_once('\n')
        && is_comment(line)
    {
        end += line.len();
    }
    start..end
}
