//! Hints for a failure that may come from a way in which the site differs from the user's machine.

use model::{Comparison, Language, Mode, OnSite, Verdict};

use crate::toolchain::Program;

pub fn for_case(program: &Program, comparison: Comparison, verdict: Verdict) -> Option<String> {
    let language = program.language();
    let on_site = language.on_site.as_ref()?;
    let site = &on_site.site;
    let mentions = |word: &str| memchr::memmem::find(program.text(), word.as_bytes()).is_some();
    let is_exact = on_site.compares_exactly && comparison.mode == Mode::Exact;
    if verdict == Verdict::PresentationError && is_exact {
        return Some(format!(
            "{site} compares exactly, so a space at the end of a line or a blank line counts"
        ));
    }
    if let Some(define) = on_site.missing_defines.iter().find(|define| mentions(define)) {
        return Some(missing_define(language, on_site, define));
    }
    let is_unoptimised = language.flags.iter().any(|flag| flag == "-O0");
    if verdict == Verdict::TimeLimit && is_unoptimised && !mentions("GCC optimize") {
        return Some(format!(
            "{site} builds with -O0; put `#pragma GCC optimize(\"O3,inline\")` on the first line"
        ));
    }
    None
}

/// Adds to a compiler's `errors` how the site's build differs from the user's own.
pub fn explain_errors(language: &Language, mut errors: String) -> String {
    let Some(on_site) = &language.on_site else { return errors };
    let site = &on_site.site;
    let mut differences = Vec::new();
    if on_site.has_other_flags {
        let mut flags = Vec::new();
        for (name, own) in [("{flags}", &language.flags), ("{build_flags}", &language.build_flags)]
        {
            if language.build.iter().any(|argument| argument == name) {
                flags.extend_from_slice(own);
            }
        }
        if !flags.is_empty() {
            differences.push(format!("with {}", flags.join(" ")));
        }
    }
    if !on_site.missing_defines.is_empty() {
        differences.push(format!("without {}", on_site.missing_defines.join(" or ")));
    }
    // gcc and clang name a header that they cannot find in these two ways.
    let is_missing = |header: &&String| {
        ["fatal error: ", "fatal error: '"]
            .iter()
            .any(|it| errors.contains(&format!("{it}{header}")))
    };
    let hint = if let Some(header) = on_site.headers.iter().find(is_missing) {
        format!(
            "{site} has the headers under {header}; get a copy, and add the folder above them to \
             `include` in judge.toml"
        )
    } else if differences.is_empty() {
        return errors;
    } else {
        format!("it was built for {site}, {}", differences.join(", and "))
    };
    errors.truncate(errors.trim_end().len());
    format!("{errors}\nhint: {hint}")
}

fn missing_define(language: &Language, OnSite { site, .. }: &OnSite, define: &str) -> String {
    let cure = match language.defines.first() {
        Some(other) => format!("test for {other} instead"),
        None => format!("put local code under {}, which --debug defines", Language::DEBUG_DEFINE),
    };
    format!("{site} does not define {define}, so it runs other code than your own build; {cure}")
}
