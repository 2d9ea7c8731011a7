//! Tests the search on inputs whose tests are known, with a function in place of the solution.

use std::ops::Range;

use model::{FailingTest, NotLocated};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::aborted::locate_abort;
use super::probe::Printed;
use super::rows;
use super::search::{WrongRun, locate};

/// The one value that the solution mishandles.
const FATAL: usize = 77;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Framing {
    Counted,
    Closed,
    ToTheEnd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    WrongLine,
    MissingLine,
    ExtraLine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Headings,
    BlankLines,
    /// Each test opens with its length and a blank line, and none parts two tests.
    BlankInside,
    Bare,
}

/// A test is a length and that many values, each on a line. Each value prints its remainder.
fn solve(input: &[u8], framing: Framing, style: Style, fault: Fault) -> Printed {
    let mut numbers =
        str::from_utf8(input).unwrap().split_whitespace().flat_map(str::parse::<usize>);
    let count = if framing == Framing::Counted { numbers.next().unwrap_or(0) } else { usize::MAX };
    let mut output = String::new();
    for test in 1..=count {
        let Some(length @ 1..) = numbers.next() else { break };
        let values = Vec::from_iter(numbers.by_ref().take(length));
        if values.len() < length {
            return Printed { output: output.into(), ended_well: false };
        }
        match style {
            Style::Headings => output += &format!("Case #{test}:\n"),
            Style::BlankInside => output += &format!("{length}\n\n"),
            Style::BlankLines if test > 1 => output += "\n",
            _ => {}
        }
        for value in values {
            output += &match if value == FATAL { fault } else { Fault::None } {
                Fault::None => format!("{}\n", value % 5),
                Fault::WrongLine => format!("{}\n", (value + 1) % 5),
                Fault::MissingLine => String::new(),
                Fault::ExtraLine => format!("{}\n3\n", value % 5),
            };
        }
    }
    Printed { output: output.into(), ended_well: true }
}

fn search(
    input: &str,
    answer: &[u8],
    solution: impl Fn(&[u8]) -> Printed,
) -> Result<FailingTest, NotLocated> {
    let output = solution(input.as_bytes()).output;
    let shared = output.iter().zip(answer).take_while(|(a, b)| a == b);
    let line = 1 + shared.filter(|(byte, _)| **byte == b'\n').count() as u64;
    let run = WrongRun {
        input: input.as_bytes(),
        output: &output,
        answer,
        lines: [line; 2],
        spacing_only: false,
        ignores_line_breaks: false,
    };
    locate(&run, &mut |input| Some(solution(input)))
}

#[test]
fn a_test_that_only_fails_after_another_is_said_to_pass_alone() {
    let solution = |input: &[u8]| {
        let mut printed = solve(input, Framing::Closed, Style::Headings, Fault::None);
        if input.windows(7).any(|text| text == b"9\n1\n77\n") {
            printed = solve(input, Framing::Closed, Style::Headings, Fault::WrongLine);
        }
        printed
    };
    let answer = b"Case #1:\n3\n4\nCase #2:\n2\nCase #3:\n1\n";
    let found = search("2\n8\n9\n1\n77\n1\n6\n0\n", answer, solution).unwrap();
    assert_eq!((found.number, found.input.lines, found.passes_alone), (Some(2), 4..6, true));
    assert_eq!(found.standalone_input, b"1\n77\n0\n");
}

#[test]
fn lines_that_open_and_close_the_whole_output_belong_to_no_test() {
    for (framing, input, lines) in [
        (Framing::Closed, "2\n8\n9\n1\n77\n1\n6\n0\n", 4..6),
        (Framing::Counted, "3\n2\n8\n9\n1\n77\n1\n6\n", 5..7),
    ] {
        let solution = |input: &[u8]| {
            let printed = solve(input, framing, Style::Bare, Fault::WrongLine);
            Printed { output: [b"REPORT\n", &printed.output[..], b"END\n"].concat(), ..printed }
        };
        let found = search(input, b"REPORT\n3\n4\n2\n1\nEND\n", solution).unwrap();
        assert_eq!((found.input.lines, found.expected.lines), (lines, 4..5));
    }
}

#[test]
fn a_crash_that_hides_a_cut_does_not_make_one_test_of_two() {
    let input = "1\n8\n1\n77\n1\n6\n1\n9\n";
    let solution = |part: &[u8]| {
        let printed = solve(part, Framing::ToTheEnd, Style::Bare, Fault::WrongLine);
        Printed { ended_well: part != b"1\n6\n1\n9\n", ..printed }
    };
    assert_eq!(search(input, b"3\n2\n1\n4\n", solution).err(), Some(NotLocated::Unconfirmed));
}

#[test]
fn a_closing_line_that_equals_the_first_does_not_shift_the_blame() {
    let solution = |input: &[u8]| {
        let printed = solve(input, Framing::Closed, Style::Bare, Fault::WrongLine);
        Printed { output: [&printed.output[..], b"3\n"].concat(), ..printed }
    };
    let found = search("1\n8\n1\n3\n1\n77\n1\n8\n1\n4\n0\n", b"3\n3\n2\n3\n4\n3\n", solution);
    let lines = found.map(|test| test.input.lines);
    assert!(matches!(lines, Ok(Range { start: 5, end: 7 }) | Err(_)), "{lines:?}");
}

#[test]
fn a_block_that_is_wrong_from_its_first_line_and_too_short_is_blamed() {
    let solution = |input: &[u8]| {
        let input = str::from_utf8(input).unwrap().replace("3\n77\n8\n9\n", "1\n5\n");
        solve(input.as_bytes(), Framing::ToTheEnd, Style::BlankLines, Fault::None)
    };
    let found =
        search("1\n6\n3\n77\n8\n9\n2\n6\n6\n", b"1\n\n2\n3\n4\n\n1\n1\n", solution).unwrap();
    assert_eq!((found.input.lines, found.expected.lines), (3..7, 3..6));
}

#[test]
fn a_line_that_is_missing_after_a_blank_one_is_not_blamed_on_the_next_test() {
    let solution =
        |input: &[u8]| solve(input, Framing::Closed, Style::BlankInside, Fault::MissingLine);
    let found = search("1\n77\n2\n3\n4\n1\n5\n0\n", b"1\n\n2\n2\n\n3\n4\n1\n\n0\n", solution);
    let lines = found.map(|test| test.input.lines);
    assert!(matches!(lines, Ok(Range { start: 1, end: 3 }) | Err(_)), "{lines:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_test_that_is_named_is_the_one_with_the_fault(
        mut tests in prop::collection::vec(prop::collection::vec(1..10_usize, 1..4), 3..8),
        places in any::<[prop::sample::Index; 2]>(),
        framing in prop::sample::select(&[Framing::Counted, Framing::Closed, Framing::ToTheEnd][..]),
        style in prop::sample::select(&[Style::Headings, Style::BlankLines, Style::BlankInside, Style::Bare][..]),
        fault in prop::sample::select(&[Fault::WrongLine, Fault::MissingLine, Fault::ExtraLine][..]),
    ) {
        let faulty = places[0].index(tests.len());
        *places[1].get_mut(&mut tests[faulty]) = FATAL;
        let mut numbers = Vec::from_iter((framing == Framing::Counted).then_some(tests.len()));
        let mut lines = Vec::new();
        for test in &tests {
            lines.push(numbers.len() + 1..numbers.len() + 2 + test.len());
            numbers.push(test.len());
            numbers.extend(test);
        }
        numbers.extend((framing == Framing::Closed).then_some(0));
        let input = Vec::from_iter(numbers.iter().map(|number| format!("{number}\n"))).concat();
        let answer = solve(input.as_bytes(), framing, style, Fault::None).output;

        match search(&input, &answer, |input| solve(input, framing, style, fault)) {
            Ok(found) => {
                prop_assert_eq!(&found.input.lines, &lines[faulty]);
                prop_assert!(found.number.is_none_or(|number| number == faulty + 1));
                let heading = usize::from(matches!(style, Style::Headings | Style::BlankInside));
                let expected = rows::lines(&found.expected.text).filter(|it| !rows::is_blank(it));
                prop_assert_eq!(expected.count(), tests[faulty].len() + heading);
            }
            Err(reason) => prop_assert!(style != Style::Headings, "{reason:?}"),
        }
    }

    #[test]
    fn the_test_that_is_said_to_crash_is_the_first_with_the_fatal_value(
        mut tests in prop::collection::vec(prop::collection::vec(1..10_usize, 1..4), 3..8),
        place in any::<prop::sample::Index>(),
        is_counted in any::<bool>(),
        style in prop::sample::select(&[Style::Headings, Style::BlankLines, Style::Bare][..]),
    ) {
        let faulty = place.index(tests.len());
        tests[faulty][0] = FATAL;
        let framing = if is_counted { Framing::Counted } else { Framing::ToTheEnd };
        let mut input = if is_counted { format!("{}\n", tests.len()) } else { String::new() };
        let mut starts = Vec::new();
        for test in &tests {
            starts.push(input.lines().count() + 1);
            input.extend([test.len()].iter().chain(test).map(|number| format!("{number}\n")));
        }
        let answer = solve(input.as_bytes(), framing, style, Fault::None).output;
        let found = locate_abort(input.as_bytes(), &answer, &mut |input| {
            let printed = solve(input, framing, style, Fault::None);
            let meets_it = printed.output != solve(input, framing, style, Fault::WrongLine).output;
            Some(Printed { ended_well: printed.ended_well && !meets_it, ..printed })
        });
        if let Ok(test) = found {
            prop_assert_eq!((test.number, test.input.lines.start), (faulty + 1, starts[faulty]));
        }
    }
}
