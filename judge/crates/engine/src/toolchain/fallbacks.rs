//! Replaces the flags of a site that the user's compiler does not take, such as a newer standard.

use std::fs;
use std::sync::Arc;

use base::error::{Context, Result};
use model::{Language, ReplacedFlag};

use super::cache::{self, Cache};
use super::compilation::BuildRequest;
use super::placeholders::Placeholders;
use super::query::query;
use super::recipe::Recipe;

/// Each flag that the compiler refuses, with its replacement. An empty one leaves the flag out.
type Replacements = Vec<(String, String)>;

/// Gives `request` the nearest flags to its site's that its compiler takes, and says which changed.
/// If the compiler cannot be asked, nothing changes, and the build reports why.
pub fn use_nearest_flags(request: &mut BuildRequest, cache: &Cache) -> Vec<ReplacedFlag> {
    let language = Arc::clone(&request.source.language);
    let Some(on_site) = &language.on_site else { return Vec::new() };
    if doubtful_flags(&language).next().is_none() {
        return Vec::new();
    }
    let replacements = known_replacements(request, cache).unwrap_or_default();
    if !replacements.is_empty() {
        let own = Arc::make_mut(&mut request.source.language);
        own.flags = replaced(&own.flags, &replacements);
        own.build_flags = replaced(&own.build_flags, &replacements);
    }
    let describe = |(flag, replacement): (String, String)| ReplacedFlag {
        site: on_site.site.clone(),
        language: language.name.clone(),
        flag,
        replacement: Some(replacement).filter(|replacement| !replacement.is_empty()),
    };
    replacements.into_iter().map(describe).collect()
}

fn doubtful_flags(language: &Language) -> impl Iterator<Item = &String> {
    let flags = language.flags.iter().chain(&language.build_flags);
    flags.filter(|flag| language.fallbacks.contains_key(*flag))
}

fn replaced(flags: &[String], replacements: &Replacements) -> Vec<String> {
    let replacement_of = |flag| replacements.iter().find(|(refused, _)| refused == flag);
    let flags = flags.iter().map(|flag| replacement_of(flag).map_or(flag, |(_, other)| other));
    flags.filter(|flag| !flag.is_empty()).cloned().collect()
}

/// The compiler is asked once, and again only when it or the flags change.
fn known_replacements(request: &BuildRequest, cache: &Cache) -> Result<Replacements> {
    let recipe = Recipe::new(request, cache)?;
    let Language { build, flags, build_flags, fallbacks, probe, .. } = &*recipe.language;
    let debug = recipe.placeholders("".as_ref()).debug;
    let key =
        cache::key_of(&(build, flags, build_flags, debug, fallbacks, probe, recipe.toolchain()));
    if let Some(known) = cache.read_record(&key) {
        return Ok(known);
    }
    let Some(found) = find_replacements(&recipe, cache)? else { return Ok(Vec::new()) };
    cache.write_record(&key, &found)?;
    Ok(found)
}

/// Returns `None` if the compiler fails for some other reason than these flags.
fn find_replacements(recipe: &Recipe, cache: &Cache) -> Result<Option<Replacements>> {
    let language = &recipe.language;
    if builds_probe(recipe, &Vec::new(), cache)? {
        return Ok(Some(Vec::new()));
    }
    // All the doubtful flags are left out at first, and each is then put back as well as it can be.
    let mut found: Replacements =
        doubtful_flags(language).map(|flag| (flag.clone(), String::new())).collect();
    if !builds_probe(recipe, &found, cache)? {
        return Ok(None);
    }
    for index in 0..found.len() {
        let flag = Some(found[index].0.clone());
        let nearer = std::iter::successors(flag, |flag| language.fallbacks.get(flag).cloned());
        // The count ends a chain of fallbacks that leads back to itself.
        for candidate in nearer.take(language.fallbacks.len() + 1).chain([String::new()]) {
            found[index].1 = candidate;
            if found[index].1.is_empty() || builds_probe(recipe, &found, cache)? {
                break;
            }
        }
    }
    found.retain(|(flag, replacement)| flag != replacement);
    Ok(Some(found))
}

/// Whether the language's `probe` program builds, with these `replacements` made in its flags.
fn builds_probe(recipe: &Recipe, replacements: &Replacements, cache: &Cache) -> Result<bool> {
    let language = &recipe.language;
    let scratch = cache.scratch()?.new_scratch()?;
    let folder = scratch.path();
    let source = folder.join("probe").with_extension(recipe.path().extension().unwrap_or_default());
    fs::write(&source, &language.probe).doing_to("write", &source)?;
    let placeholders = Placeholders {
        source,
        flags: replaced(&language.flags, replacements),
        build_flags: replaced(&language.build_flags, replacements),
        ..recipe.placeholders(folder)
    };
    let command = recipe.command(&language.build, &placeholders);
    let [compiler, arguments @ ..] = &command[..] else { return Ok(true) };
    let arguments: Vec<String> =
        arguments.iter().map(|argument| argument.to_string_lossy().into_owned()).collect();
    Ok(query(compiler.as_ref(), &arguments, folder, cache)?.succeeded)
}
