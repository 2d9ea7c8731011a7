//! Lists the names in a Java program whose meaning depends on a package or an import.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use model::Source;

use super::files::{ClassId, File, SourceFiles};
use super::resolve::{Resolver, Type};
use super::standard;
use crate::syntax::java::Outline;
use crate::syntax::java::declarations::{Declaration, Namespace};
use crate::syntax::java::outline::Import;
use crate::syntax::java::tokens::Tokens;

pub struct Program {
    /// The solution, and then the files that it uses.
    pub files: Vec<Rc<File>>,
    pub references: Vec<Reference>,
    /// For each file, the indices of its imports of the user's own code.
    pub own_imports: Vec<BTreeSet<usize>>,
    pub unused_packages: Vec<String>,
    pub passed_over: Vec<PathBuf>,
}

pub struct Reference {
    pub file: usize,
    pub tokens: Range<usize>,
    pub target: Target,
}

pub enum Target {
    Class(ClassId),
    /// A member of this class, which a static import brings in.
    Member(ClassId),
    /// A class that is not the user's, by its qualified name.
    Outside(String),
    /// A method of one of these classes. Only the types of its arguments tell which.
    Overloaded(Vec<String>),
    Unknown,
}

impl Program {
    pub fn of(source: &Source, text: &str) -> Self {
        let mut resolver = Resolver::new(SourceFiles::new(source, text));
        loop {
            let known = resolver.files.used.len();
            let program = Self::read(&mut resolver);
            if program.files.len() == known && resolver.searches_folders {
                return program;
            }
            // Whole folders are searched only for what the files in use turn out to lack.
            resolver.searches_folders = program.files.len() == known;
            resolver.forget();
        }
    }

    fn read(resolver: &mut Resolver) -> Self {
        let mut references = Vec::new();
        let mut own_imports = Vec::new();
        let mut packages = BTreeSet::new();
        while own_imports.len() < resolver.files.used.len() {
            let file = own_imports.len();
            let outline = &resolver.file(file).outline;
            let mut own = BTreeSet::new();
            for (index, import) in outline.imports.iter().enumerate() {
                let names_class = !import.is_static && !import.is_on_demand();
                let class = if names_class { import.path() } else { import.owner.clone() };
                if resolver.class_named(&class).is_some() {
                    own.insert(index);
                } else if is_of_own_package(resolver, import) {
                    own.insert(index);
                    packages.insert(class);
                }
            }
            own_imports.push(own);
            let declarations = outline.declarations.values().flatten();
            let declared = BTreeSet::from_iter(declarations.map(|it| it.token));
            for at in outline.code_start..outline.tokens.len() {
                if outline.tokens.is_name(at) && !declared.contains(&at) {
                    references.extend(reference_at(resolver, outline, file, at));
                }
            }
        }
        let files = resolver.files.used.clone();
        packages.retain(|package| files.iter().all(|file| file.outline.package != *package));
        let passed_over = resolver.files.passed_over();
        Self {
            files,
            references,
            own_imports,
            unused_packages: Vec::from_iter(packages),
            passed_over,
        }
    }
}

fn is_of_own_package(resolver: &Resolver, import: &Import) -> bool {
    import.is_on_demand()
        && !import.is_static
        && resolver.files.folders_of(&import.owner).iter().any(|folder| folder.is_dir())
}

fn reference_at(
    resolver: &mut Resolver,
    outline: &Outline,
    file: usize,
    at: usize,
) -> Option<Reference> {
    let tokens = &outline.tokens;
    let name = tokens.at(at);
    let reference = |length, target| Some(Reference { file, tokens: at..at + length, target });
    let (previous, next) = (tokens.before(at, 1), tokens.at(at + 1));
    let is_label = matches!(previous, "break" | "continue")
        || (next == ":" && matches!(previous, ";" | "{" | "}"));
    let is_annotation_key =
        next == "=" && tokens.parent(at).is_some_and(|it| tokens.before(it, 2) == "@");
    if matches!(previous, "." | "::")
        || is_label
        || is_annotation_key
        || matches!(name, "var" | "record") && tokens.is_name(at + 1)
    {
        return None;
    }
    let is_constructor =
        next == "(" && outline.owner_of(at).is_some_and(|it| outline.name_of(it) == name);
    if !is_constructor && !must_be_type(tokens, at) {
        let namespace = if next == "(" { Namespace::Method } else { Namespace::Variable };
        if is_in_scope(resolver, outline, file, at, namespace) {
            return None;
        }
        if let Some(target) = statically_imported(resolver, outline, at, namespace) {
            return reference(1, target);
        }
        let may_be_type = namespace == Namespace::Variable
            && !tokens.is_case_label(at)
            && matches!(next, "." | "::" | "," | ")" | ">" | "{" | ";" | "&" | "|");
        if !may_be_type {
            return None;
        }
    }
    match resolver.type_at(file, at) {
        Type::InScope(_) => None,
        Type::Own(class) => reference(1, Target::Class(class)),
        Type::Outside(path) => reference(1, Target::Outside(path)),
        Type::Unknown => match resolver.qualified_class(&tokens.dotted_name(at)) {
            Some((class, parts)) => reference(2 * parts - 1, Target::Class(class)),
            None => reference(1, Target::Unknown),
        },
    }
}

/// Whether the name stands where no variable and no method can.
fn must_be_type(tokens: &Tokens, at: usize) -> bool {
    let last = at + 2 * (tokens.dotted_name(at).len() - 1);
    let keywords = ["new", "extends", "implements", "instanceof", "throws", "permits", "@"];
    keywords.contains(&tokens.before(at, 1))
        || tokens.is_name(last + 1)
        || match (tokens.at(last + 1), tokens.at(last + 2)) {
            ("[", "]") | ("...", _) | (".", "class" | "this") => true,
            ("<", _) => tokens.partner(last + 1) > last + 1,
            _ => false,
        }
}

/// Whether the name is declared around the token `at`, or is inherited by a class around it.
fn is_in_scope(
    resolver: &mut Resolver,
    outline: &Outline,
    file: usize,
    at: usize,
    namespace: Namespace,
) -> bool {
    let name = outline.tokens.at(at);
    outline.declared(name, namespace).any(|it| it.scope.contains(&at))
        || outline.classes_around(at).any(|class| {
            resolver
                .find_member(ClassId { file, class }, name, namespace, |_, _, _| Some(()))
                .is_some()
        })
}

/// What the name at `at` means, if it may come from a static import of the user's own class.
fn statically_imported(
    resolver: &mut Resolver,
    outline: &Outline,
    at: usize,
    namespace: Namespace,
) -> Option<Target> {
    let tokens = &outline.tokens;
    let name = tokens.at(at);
    let is_call = namespace == Namespace::Method;
    let arguments = if is_call { tokens.count_arguments(at + 1) } else { 0 };
    let is_meant = |file: &File, index: usize, member: &Declaration| {
        let fits = if is_call {
            member.arity(&file.outline.tokens).contains(&arguments)
        } else {
            // An enum's constant needs no import after `case`, and must not be qualified there.
            !(member.is_enum_constant && tokens.is_case_label(at))
        };
        (member.is_static && fits).then_some((index, member.token))
    };
    let mut imports = Vec::from_iter(outline.imports.iter().filter(|import| import.is_static));
    // A variable that is imported by name hides any other, while methods overload each other.
    let hides_others = !is_call && imports.iter().any(|import| import.name == name);
    imports.retain(|import| import.name == name || (import.is_on_demand() && !hides_others));

    let mut own = None;
    let mut members = BTreeSet::new();
    let mut owners = BTreeSet::new();
    for Import { owner, name: imported, .. } in imports {
        if let Some(class) = resolver.class_named(owner) {
            let declaring = &resolver.file(class.file).outline;
            let is_implicit =
                matches!((name, is_call, arguments), ("values", true, 0) | ("valueOf", true, 1))
                    && declaring.modifier_of(class.class, "enum").is_some();
            let implicit = is_implicit.then_some((class.file, declaring.classes[class.class].body));
            let member = resolver.find_member(class, name, namespace, is_meant).or(implicit);
            if member.is_some_and(|member| members.insert(member)) {
                own = Some(class);
                owners.insert(owner.clone());
            }
        } else if is_call
            && (standard::has_method(owner, name, arguments)
                || (imported == name && !standard::is_listed(owner)))
        {
            owners.insert(owner.clone());
        }
    }
    let class = own?;
    Some(if owners.len() == 1 {
        Target::Member(class)
    } else {
        Target::Overloaded(Vec::from_iter(owners))
    })
}
