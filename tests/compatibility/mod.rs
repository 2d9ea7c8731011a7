//! Holds today's judge to every release: scripts keep working, and stored files keep opening.
//!
//! Each `version-N/` is frozen once that version is released. Its `files/` are what users had on
//! disk, and its `transcripts/` are commands with what they gave. `README.md` has the formats.

mod json;
mod release;
mod sessions;
mod transcript;

use crate::support::{has, skip};
use release::Release;

/// Declares a test for each transcript's name, with the programs that it needs.
macro_rules! transcripts {
    ($($test:ident: $name:literal $(if $condition:expr)?;)*) => {
        const TRANSCRIPTS: &[&str] = &[$($name),*];

        $(#[test]
        fn $test() {
            $(if !$condition {
                return;
            })?
            replay($name);
        })*
    };
}

transcripts! {
    run_and_verify_keep_their_targets_and_flags: "run";
    every_verdict_keeps_its_name_and_exit_status: "verdicts";
    exec_keeps_its_flags_and_passes_on_the_status: "exec";
    submit_keeps_its_flags_and_destinations: "submit";
    stress_keeps_its_flags_and_saved_cases: "stress";
    new_and_add_keep_their_flags_and_write_the_same_paths: "new-and-add";
    the_small_commands_and_the_environment_variables_still_work: "environment";
    every_key_of_a_problem_keeps_its_effect: "problem-keys";
    limits_and_comparisons_keep_their_effect_wherever_they_are_set: "limit-keys";
    every_key_of_a_language_keeps_its_effect: "language-keys";
    every_key_of_a_site_keeps_its_effect: "site-keys";
    rust_keeps_its_libraries_and_site_keys: "rust";
    rust_is_still_turned_into_c: "rust-to-c" if runs_generated_c() && has("gcc");
    c_and_cpp_keep_their_extensions_and_include_folders: "c-and-cpp" if has("gcc") && has("g++");
    java_keeps_its_class_keys: "java" if has("javac");
    problem_folders_and_packages_still_open: "layouts";
    loose_sources_still_find_their_cases: "loose" if has("python3");
    what_a_release_wrote_still_opens: "written" if has("python3") && has("gcc");
}

fn runs_generated_c() -> bool {
    cfg!(all(target_os = "linux", target_arch = "x86_64")) || skip("this is not x86-64 Linux")
}

/// Replays the transcript of this name from every release that has one.
fn replay(name: &str) {
    let mut releases = Release::all();
    releases.retain(|release| release.transcript(name).exists());
    assert!(!releases.is_empty(), "no release has the transcript {name:?}");
    for release in releases {
        transcript::replay(&release.transcript(name), &release.workspace());
    }
}

#[test]
fn every_transcript_of_every_release_has_a_test() {
    for name in Release::all().iter().flat_map(Release::transcript_names) {
        assert!(TRANSCRIPTS.contains(&name.as_str()), "no test replays {name:?}");
    }
}
