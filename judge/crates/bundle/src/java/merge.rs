//! Joins the files of a Java program into one that has no package.
//!
//! Nothing can be imported from a class that has no package, so each name that came from such an
//! import is written with its class. Classes whose names would meet are renamed, or written in
//! full.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use base::error::{Error, Result};
use base::paths::display_path;
use base::text::line_at;

use super::files::{ClassId, File};
use super::references::{Program, Reference, Target};
use super::standard;
use crate::edits::Edits;
use crate::files::error_at;
use crate::syntax::java::declarations::Namespace;
use crate::syntax::java::outline::Import;
use crate::syntax::java::tokens::Tokens;

pub fn merge(program: &Program) -> Result<String> {
    reject_duplicate_classes(program)?;
    reject_rival_static_imports(program)?;
    let names = top_level_names(program);
    let contested = contested_names(program, &names);
    let mut edits = Vec::from_iter(program.files.iter().map(|_| Edits::default()));

    for Reference { file, tokens: range, target } in &program.references {
        let tokens = &program.files[*file].outline.tokens;
        let name = tokens.at(range.start);
        let text = match target {
            Target::Class(class) => path_of(program, &names, *class),
            Target::Member(class) => format!("{}.{name}", path_of(program, &names, *class)),
            Target::Outside(path) if contested.contains(name) => path.clone(),
            Target::Outside(_) | Target::Unknown => continue,
            Target::Overloaded(owners) => {
                let message = format!(
                    "cannot tell whether `{name}` here is that of {}",
                    owners.join(" or of ")
                );
                let error = error_in(&program.files[*file], range.start, &message);
                return Err(error.help("write its class before it"));
            }
        };
        edits[*file].replace(tokens.span(range.clone()), text);
    }

    let mut kept_imports = BTreeSet::new();
    let mut added_imports = String::new();
    for (index, (file, edits)) in program.files.iter().zip(&mut edits).enumerate() {
        let outline = &file.outline;
        let tokens = &outline.tokens;
        let mut removed = Vec::from_iter(outline.package_statement.clone());
        for (number, import) in outline.imports.iter().enumerate() {
            let is_wanted = !program.own_imports[index].contains(&number)
                && (import.is_static || !contested.contains(&*import.name));
            let is_new = is_wanted && kept_imports.insert((import.is_static, import.path()));
            if index > 0 && is_new {
                added_imports.extend([&tokens.text[tokens.span(import.statement.clone())], "\n"]);
            }
            if index > 0 || !is_wanted {
                removed.push(import.statement.clone());
            }
        }
        if index > 0 {
            let classes = outline.top_level();
            let keywords = classes.filter_map(|(class, _)| outline.modifier_of(class, "public"));
            removed.extend(keywords.map(|keyword| keyword..keyword + 1));
        }
        for range in removed {
            edits.remove(&tokens.text, tokens.span(range));
        }
    }

    let mut texts = edits
        .into_iter()
        .zip(&program.files)
        .map(|(edits, file)| edits.apply(&file.outline.tokens.text));
    let solution = with_imports(texts.next().unwrap_or_default(), &added_imports);
    Ok(texts.fold(solution, |bundle, text| format!("{bundle}\n{}", text.trim_start_matches('\n'))))
}

/// Puts `imports` before those of `text`, or else at its start.
fn with_imports(mut text: String, imports: &str) -> String {
    let tokens = Tokens::of(&text);
    if tokens.at(0) == "import" {
        text.insert_str(tokens.span(0..1).start, imports);
    } else if !imports.is_empty() {
        text.insert_str(0, &format!("{imports}\n"));
    }
    text
}

/// The name that each top-level class has in the bundle.
fn top_level_names(program: &Program) -> BTreeMap<ClassId, String> {
    let mut taken = BTreeSet::new();
    let mut hidden = BTreeSet::new();
    for Reference { file, tokens, target } in &program.references {
        let written = program.files[*file].outline.tokens.at(tokens.start);
        match *target {
            Target::Unknown => _ = taken.insert(written.to_owned()),
            Target::Class(class) | Target::Member(class) => {
                // A name that the bundler writes must not be one that means something else there.
                let outermost = outermost(program, class);
                let name = program.files[class.file].outline.name_of(outermost.class);
                let declares = |file: &Rc<File>| {
                    let namespaces = [Namespace::Type, Namespace::Variable];
                    namespaces.iter().any(|&it| file.outline.declared(name, it).next().is_some())
                };
                if (name != written || tokens.len() > 1) && program.files.iter().any(declares) {
                    hidden.insert(outermost);
                }
            }
            _ => {}
        }
    }
    let mut names = BTreeMap::new();
    for (file, source) in program.files.iter().enumerate() {
        for (class, own) in source.outline.top_level() {
            let id = ClassId { file, class };
            let mut name = own.to_owned();
            if hidden.contains(&id) || taken.contains(own) {
                let is_written = |name: &str| {
                    program.files.iter().any(|file| file.outline.tokens.text.contains(name))
                };
                while taken.contains(&name) || is_written(&name) {
                    name.push('_');
                }
            }
            taken.insert(name.clone());
            names.insert(id, name);
        }
    }
    names
}

/// The simple names of outside classes that would have two meanings once the imports are shared.
fn contested_names<'a>(program: &'a Program, own: &BTreeMap<ClassId, String>) -> BTreeSet<&'a str> {
    let (on_demand, single): (Vec<&Import>, Vec<&Import>) = outside_imports(program)
        .map(|it| it.1)
        .filter(|it| !it.is_static)
        .partition(|it| it.is_on_demand());
    let mut meanings = BTreeMap::<&str, BTreeSet<String>>::new();
    for Reference { file, tokens, target } in &program.references {
        if let Target::Outside(path) = target {
            let name = program.files[*file].outline.tokens.at(tokens.start);
            meanings.entry(name).or_default().insert(path.clone());
        }
    }
    for (name, paths) in &mut meanings {
        if single.iter().all(|import| import.name != *name) {
            let packages = on_demand.iter().filter(|it| standard::has_class(&it.owner, name));
            paths.extend(packages.map(|import| format!("{}.{name}", import.owner)));
        }
    }
    for import in single {
        meanings.entry(&import.name).or_default().insert(import.path());
    }
    meanings.retain(|name, paths| paths.len() > 1 || own.values().any(|own| own == name));
    meanings.into_keys().collect()
}

/// Each import of something that is not the user's, with the index of its file.
fn outside_imports(program: &Program) -> impl Iterator<Item = (usize, &Import)> {
    program.files.iter().enumerate().flat_map(move |(index, file)| {
        let imports = file.outline.imports.iter().enumerate();
        let outside =
            imports.filter(move |(number, _)| !program.own_imports[index].contains(number));
        outside.map(move |(_, import)| (index, import))
    })
}

fn outermost(program: &Program, class: ClassId) -> ClassId {
    let nesting = program.files[class.file].outline.nesting(class.class);
    ClassId { class: nesting.map_or(class.class, |nesting| nesting[0]), ..class }
}

/// How to name `class` anywhere in the bundle.
fn path_of(program: &Program, names: &BTreeMap<ClassId, String>, class: ClassId) -> String {
    let outline = &program.files[class.file].outline;
    let name = |index| {
        names.get(&ClassId { class: index, ..class }).map_or(outline.name_of(index), String::as_str)
    };
    let nesting = outline.nesting(class.class).unwrap_or(vec![class.class]);
    Vec::from_iter(nesting.into_iter().map(name)).join(".")
}

fn reject_duplicate_classes(program: &Program) -> Result<()> {
    let mut homes = BTreeMap::new();
    for file in &program.files {
        for (class, name) in file.outline.top_level() {
            if let Some(other) = homes.insert((&file.outline.package, name), &file.path) {
                let message =
                    format!("the class `{name}` is also declared in {}", display_path(other));
                let token = file.outline.classes[class].name.unwrap_or_default();
                return Err(error_in(file, token, &message).help("rename or remove one of the two"));
            }
        }
    }
    Ok(())
}

/// Refuses two files that import one name from different classes, as `MAX_VALUE` can be.
fn reject_rival_static_imports(program: &Program) -> Result<()> {
    let imports = Vec::from_iter(outside_imports(program).filter(|(_, import)| import.is_static));
    let has = |file: usize, import: &Import| {
        imports.iter().any(|(own, it)| {
            *own == file
                && it.owner == import.owner
                && (it.is_on_demand() || it.name == import.name)
        })
    };
    for &(file, import) in imports.iter().filter(|(_, import)| !import.is_on_demand()) {
        let is_rival =
            |(other, it): &&(usize, &Import)| it.name == import.name && !has(*other, import);
        if let Some((other, rival)) = imports.iter().find(is_rival) {
            let message = format!(
                "`{}` is imported from {} here, and from {} in {}",
                import.name,
                import.owner,
                rival.owner,
                display_path(&program.files[*other].path)
            );
            let error = error_in(&program.files[file], import.statement.start, &message);
            return Err(
                error.help("remove one of the imports, and write the class before the name")
            );
        }
    }
    Ok(())
}

fn error_in(file: &File, token: usize, message: &str) -> Error {
    let tokens = &file.outline.tokens;
    let line = line_at(tokens.text.as_bytes(), tokens.span(token..token + 1).start);
    error_at(&file.path, line, message)
}
