//! The environment variables of compilers and programs.
//!
//! Most of the user's variables are withheld, so that they cannot affect a build without being in
//! its key.

use std::collections::BTreeMap;
use std::ffi::OsString;

use model::{Language, Profile};

/// Every compiler inherits these. They only say where to find tools, so they are in no key.
const SEARCH_VARIABLES: [&str; 2] = ["PATH", "HOME"];
/// Every compiler inherits these too, since on macOS they choose the SDK.
const SDK_VARIABLES: [&str; 2] = ["SDKROOT", "DEVELOPER_DIR"];

type Environment = Vec<(OsString, OsString)>;

pub fn for_build(language: &Language, profile: Profile) -> Environment {
    let mut environment =
        inheriting(&[SEARCH_VARIABLES, SDK_VARIABLES].concat(), language, profile);
    let of_package = language.crates.variables.iter();
    environment.extend(of_package.map(|(name, value)| (name.into(), value.clone())));
    environment
}

/// The part of a build's environment that goes into its toolchain's key.
pub fn for_key(language: &Language, profile: Profile) -> Environment {
    inheriting(&SDK_VARIABLES, language, profile)
}

pub fn for_run(language: &Language, profile: Profile) -> Environment {
    inheriting(&["PATH"], language, profile)
}

fn inheriting(names: &[&str], language: &Language, profile: Profile) -> Environment {
    let names = names.iter().copied().chain(language.inherit_env.iter().map(String::as_str));
    let inherited = names.filter_map(|name| Some((name, std::env::var_os(name)?)));
    let mut all: BTreeMap<&str, OsString> = inherited.collect();
    all.insert("LANG", "C.UTF-8".into());
    let defines = language.defines_in(profile);
    all.extend(defines.iter().map(|define| (define.as_str(), "1".into())));
    all.extend(language.env.iter().map(|(name, value)| (name.as_str(), value.into())));
    if profile == Profile::Debug {
        all.extend(language.debug_env.iter().map(|(name, value)| (name.as_str(), value.into())));
    }
    all.into_iter().map(|(name, value)| (name.into(), value)).collect()
}
