//! Hints for a failure that may come from the choice between a language's runtimes.

use model::{Language, RuntimeChoice, Verdict};

/// Python prints this for a library that is installed only for its other runtime.
const MISSING_LIBRARY: &str = "ModuleNotFoundError";

pub fn for_case(language: &Language, verdict: Verdict, stderr: &str) -> Option<String> {
    let name = &language.name;
    match &language.runtime {
        RuntimeChoice::Prefers(fast) if verdict == Verdict::TimeLimit => {
            let cure = if fast.install.is_empty() { "install it" } else { &fast.install };
            Some(format!(
                "the time limit is meant for {}, and this ran on the slower {name}; {cure}",
                fast.name
            ))
        }
        RuntimeChoice::InPlaceOf(own) if stderr.contains(MISSING_LIBRARY) => Some(format!(
            "this ran on {name}, which has its own libraries; `fast_runtime = \"\"` under \
             [languages.{own}] in judge.toml keeps to {own}"
        )),
        _ => None,
    }
}
