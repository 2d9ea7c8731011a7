//! Checks the streaming comparer against a naive one, with its input cut into chunks in many ways.

use std::io::{self, Read};

use base::text::Spool;
use model::{Comparison, Mismatch, Mode, Tolerance, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::comparer::Comparer;

/// A reader that gives `text` in chunks. Each set bit of `cuts` ends a chunk, and the bits repeat.
struct Chunked<'a> {
    text: &'a [u8],
    cuts: u64,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let chunk =
            if self.cuts == 0 { usize::MAX } else { self.cuts.trailing_zeros() as usize + 1 };
        let room = chunk.min(buffer.len());
        let length = self.text.read(&mut buffer[..room])?;
        self.cuts = self.cuts.rotate_right(length as u32);
        Ok(length)
    }
}

struct Fixture {
    comparer: Comparer,
    kept: Spool,
    _folder: tempfile::TempDir,
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let spool = |name| Spool::new(folder.path().join(name));
        Self { comparer: Comparer::new(spool("answer")), kept: spool("output"), _folder: folder }
    }

    fn compare(&mut self, texts: [&str; 2], cuts: [u64; 2], rules: Comparison) -> Option<Mismatch> {
        let chunked = |side: usize| Chunked { text: texts[side].as_bytes(), cuts: cuts[side] };
        self.kept.clear();
        let divergence =
            self.comparer.find_divergence(chunked(0), &|| Ok(Box::new(chunked(1))), &mut self.kept);
        let divergence = divergence.unwrap()?;
        assert_eq!(io::read_to_string(self.kept.read_from(0).unwrap()).unwrap(), texts[0]);
        self.comparer.find_mismatch(divergence, &self.kept, rules).unwrap()
    }
}

fn verdict(mismatch: Option<&Mismatch>) -> Verdict {
    match mismatch {
        None => Verdict::Accepted,
        Some(mismatch) if mismatch.spacing_only => Verdict::PresentationError,
        Some(_) => Verdict::WrongAnswer,
    }
}

/// Applies the rules as the manual states them, to whole strings.
fn naive_verdict(texts: [&str; 2], rules: Comparison) -> Verdict {
    let [output, answer] = texts
        .map(|text| text.replace("\r\n", "\n"))
        .map(|text| if rules.ignore_case { text.to_ascii_lowercase() } else { text });
    let agree =
        |(got, expected): (&str, &str)| match (rules.tolerance, got.parse(), expected.parse()) {
            (Some(tolerance), Ok::<f64, _>(got), Ok::<f64, _>(expected)) => {
                (got - expected).abs()
                    <= tolerance.absolute.max(tolerance.relative * expected.abs())
            }
            _ => got == expected,
        };
    let (got, expected) = (output.split_whitespace(), answer.split_whitespace());
    if got.clone().count() != expected.clone().count() || !got.zip(expected).all(agree) {
        return Verdict::WrongAnswer;
    }
    let lines =
        |text: &str| Vec::from_iter(text.trim_end().split('\n').map(|l| l.trim_end().to_owned()));
    let accepted = match rules.mode {
        Mode::Exact if rules.optional_final_newline => {
            output == answer
                || answer.strip_suffix('\n') == Some(&output)
                || (!answer.ends_with('\n') && output.strip_suffix('\n') == Some(&answer))
        }
        Mode::Exact => output == answer,
        Mode::Trimmed => {
            output.trim().split('\n').map(str::trim).eq(answer.trim().split('\n').map(str::trim))
        }
        Mode::Lines => lines(&output) == lines(&answer),
        Mode::Tokens => true,
    };
    if accepted { Verdict::Accepted } else { Verdict::PresentationError }
}

fn mode(mode: Mode) -> Comparison {
    Comparison { mode, ..Comparison::default() }
}

fn comparisons() -> impl Strategy<Value = Comparison> {
    // No two generated numbers differ by almost exactly this, so rounding cannot change a verdict.
    let tolerance = Some(Tolerance { absolute: 0.123_456_7, relative: 0.123_456_7 });
    let tolerant = Comparison { tolerance, ..mode(Mode::Tokens) };
    let nearly_exact = Comparison { optional_final_newline: true, ..mode(Mode::Exact) };
    let modes = [Mode::Exact, Mode::Lines, Mode::Trimmed, Mode::Tokens].map(mode);
    let all = [&modes[..], &[tolerant, nearly_exact]].concat();
    (prop::sample::select(all), any::<bool>())
        .prop_map(|(rules, ignore_case)| Comparison { ignore_case, ..rules })
}

/// Two texts that mostly agree, piece by piece.
fn similar_texts(pieces: usize) -> impl Strategy<Value = [String; 2]> {
    let piece = |choices: &'static [&'static str]| prop::sample::select(choices);
    let words = || piece(&["a", "A", "é", "è", "1", "1.1", "2", "-", ""]);
    let gaps = || piece(&[" ", " ", "\n", "\n", "\r\n", "\r", "\t", " \n", ""]);
    let pair = prop_oneof![
        8 => prop_oneof![words(), gaps()].prop_map(|piece| (piece, piece)),
        3 => (gaps(), gaps()),
        1 => (words(), words()),
    ];
    prop::collection::vec(pair, 0..pieces).prop_map(|pairs| {
        let (output, answer): (String, String) = pairs.into_iter().unzip();
        [output, answer]
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(10477);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn long_texts_get_the_naive_verdict_and_one_summary_however_they_are_cut() {
    let fixture = std::cell::RefCell::new(Fixture::new());
    proptest!(seeded(9000), |([a, b] in similar_texts(40), rules in comparisons(), cuts: [u64; 2])| {
        let whole = fixture.borrow_mut().compare([&a, &b], [0, 0], rules);
        let cut = fixture.borrow_mut().compare([&a, &b], cuts, rules);
        prop_assert_eq!(verdict(cut.as_ref()), naive_verdict([&a, &b], rules));
        prop_assert_eq!(cut.map(|cut| cut.summary), whole.map(|whole| whole.summary));
    });
}

#[test]
fn short_texts_get_the_naive_verdict_for_every_way_of_cutting_them() {
    let fixture = std::cell::RefCell::new(Fixture::new());
    proptest!(seeded(450), |([a, b] in similar_texts(6), rules in comparisons())| {
        prop_assume!(a.len() <= 7 && b.len() <= 7);
        let ways = |text: &str| 0..1 << text.len().saturating_sub(1);
        for cuts in ways(&a).flat_map(|got| ways(&b).map(move |expected| [got, expected])) {
            let found = fixture.borrow_mut().compare([&a, &b], cuts, rules);
            prop_assert_eq!(verdict(found.as_ref()), naive_verdict([&a, &b], rules));
        }
    });
}

#[test]
fn the_summary_says_where_and_what() {
    let summary = |output, answer| {
        Fixture::new().compare([output, answer], [0, 0], mode(Mode::Lines)).unwrap().summary
    };
    for (output, answer, expected) in [
        ("1\n2 345\n", "1\n2 346\n", "line 2, column 5, token 2: expected `346`, got `345`"),
        ("é é\n", "é è\n", "line 1, column 3, token 2: expected `è`, got `é`"),
        ("12\n", "1\n", "line 1, column 2, token 1: expected `1`, got `12`"),
        ("", "7\n", "the output is empty: expected `7`"),
        ("1\n", "1\n2\n", "the output ends early: expected `2`, token 1 of the answer's line 2"),
        ("1 2\n", "1\n", "line 1, column 3, token 2: expected the end of the output, got `2`"),
        (
            "1 2\n",
            "1\n2\n",
            "only white space differs: line 1, column 2: expected a line break, got a space",
        ),
    ] {
        assert_eq!(summary(output, answer), expected);
    }
}

#[test]
fn a_late_mismatch_in_a_long_text_has_its_position_and_its_context() {
    let answer: String = (1..=200_000).map(|number| format!("{number}\n")).collect();
    let output = answer.replace("\n150000\n", "\n15 000\n");
    let found = Fixture::new().compare([&output, &answer], [0, 0], mode(Mode::Exact)).unwrap();
    assert_eq!((found.output.line, found.output.column), (150_000, 3));
    assert_eq!(found.output.above, [b"149998", b"149999"]);
    assert_eq!(found.answer.rest[0], b"0000\n");
    assert_eq!(found.answer.hidden_lines, 49_997);
}
