//! Tests on random, malformed Rust, made of the words that the bundler looks for.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::libraries::{self, Crate};
use super::reachability::Keep;
use super::{link, prune};
use crate::minify::rust::minify;
use crate::syntax::rust::{Kind, Tokens};

const PHRASES: &str = "use | pub | pub(crate) | mod | extern crate | as | algo | a | crate | self | \
    super | :: | ; | ; | * | , | ! | $ | < | > | # | impl | trait | fn | macro_rules! a | 'a | \
    #[macro_export] | #[macro_use] | #![no_std] | /// é\n | /*! é */ | \"é\" | use algo::*; | \
    pub use super::*; | pub use a::a; | mod a {} | algo::a | #[macro_export] macro_rules! a {}";

fn random_source() -> impl Strategy<Value = String> {
    let phrase = proptest::sample::select(PHRASES.split(" | ").collect::<Vec<_>>());
    let joined = |parts: Vec<String>| parts.join(" ");
    let text = phrase.prop_map(str::to_owned).prop_recursive(3, 30, 6, move |inner| {
        let brackets = proptest::sample::select(&["{}", "pub mod a {}", "()", "[]"][..]);
        (brackets, proptest::collection::vec(inner, 0..6)).prop_map(move |(brackets, parts)| {
            let (open, close) = brackets.split_at(brackets.len() - 1);
            format!("{open} {} {close}", joined(parts))
        })
    });
    proptest::collection::vec(text, 0..10).prop_map(move |parts| joined(parts) + "\n")
}

fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig { cases: 500, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn any_tokens_are_linked_into_text_whose_brackets_still_match() {
    proptest!(seeded(), |(solution in random_source(), library in random_source())| {
        let crates = [("", solution), ("algo", library)].map(|(name, text)| {
            Crate { name: name.to_owned(), root: "lib.rs".into(), text, files: 1, uses: [].into(), dependencies: Default::default() }
        });
        for keep in [Keep::Items, Keep::Modules, Keep::Everything] {
            let linked = link::link(&libraries::outline(&crates).unwrap(), keep);
            let Ok((bundle, _)) = prune::prune(&linked, keep) else { panic!("{}", linked.text) };
            prop_assert!(Tokens::of(&bundle).is_ok(), "{bundle}");
        }
    });
}

#[test]
fn minifying_keeps_every_token_but_doc_comments() {
    let code = |text: &str| -> Vec<String> {
        let Ok(tokens) = Tokens::of(text) else { panic!("{text}") };
        let code = (0..tokens.len()).filter(|&at| !tokens.is(at, Kind::Doc));
        code.map(|at| tokens.at(at).to_owned()).collect()
    };
    proptest!(seeded(), |(text in random_source())| {
        prop_assert_eq!(minify(&text, 0).ok().map(|short| code(&short)), Some(code(&text)));
    });
}
