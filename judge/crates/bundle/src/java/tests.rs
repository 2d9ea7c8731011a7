//! Tests on random, malformed Java, made of the words that the bundler looks for.

use std::path::PathBuf;
use std::sync::Arc;

use model::Source;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::references::Program;
use super::{main_class, merge};

const HEAD: &str = "package a; import static a.A.*; import a.A.B; import a.*; import java.util.*;";
const PHRASES: &str = "class A | class B extends A | enum | interface | record B( | extends | new | \
    A | B | a | a.A | List | é | main | public | static | private | int | case | instanceof | import | \
    { | { | } | } | ( | ) | [ | ] | < | > | . | , | ; | = | @ | -> | :: | ... | : | \"{\" | \
    class A extends A.B { | static void main(String[] a) { | new A() { | int a, A; | class Main {";

#[test]
fn any_tokens_are_bundled_or_refused() {
    let phrase = proptest::sample::select(Vec::from_iter(PHRASES.split(" | ")));
    let rng_seed = RngSeed::Fixed(4);
    let config =
        ProptestConfig { cases: 2000, rng_seed, failure_persistence: None, ..Default::default() };
    let source = Source::file(PathBuf::from("/absent/A.java"), Arc::default());
    proptest!(config, |(phrases in proptest::collection::vec(phrase, 0..40))| {
        let program = Program::of(&source, &format!("{HEAD} {}\n", phrases.join(" ")));
        let outline = &program.files[0].outline;
        prop_assert!(outline.names("A").main.starts_with("a."));
        if let (Ok(text), Some(main)) = (merge::merge(&program), outline.main_class("A")) {
            prop_assert!(!main_class::provide(&text, main, Some("Main")).contains("package"));
        }
    });
}
