//! Tests the passes on common formats, with a function in place of the validator and the programs.

use std::collections::HashSet;

use base::error::Result;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::{Guesses, Oracle, Position, Validation, is_simpler};
use crate::passes;

/// A function that says whether an input fails, or returns `None` if the input is malformed.
type Rule<'a> = &'a dyn Fn(&mut Reader<'_>) -> Option<bool>;

struct Reader<'a>(std::str::Lines<'a>);

impl Reader<'_> {
    fn row(&mut self, width: i64) -> Option<Vec<i64>> {
        let words = self.0.next()?.split(' ').map(|word| word.parse().ok());
        words.collect::<Option<Vec<i64>>>().filter(|row| row.len() as i64 == width)
    }

    fn numbers<const N: usize>(&mut self) -> Option<[i64; N]> {
        self.row(N as i64)?.try_into().ok()
    }

    fn rows(&mut self, count: i64, width: i64) -> Option<Vec<Vec<i64>>> {
        if count < 0 {
            return None;
        }
        (0..count).map(|_| self.row(width)).collect()
    }

    fn array(&mut self) -> Option<Vec<i64>> {
        let [length] = self.numbers()?;
        self.row(length)
    }
}

struct FakeOracle<'a> {
    best: Vec<u8>,
    fails: &'a dyn Fn(&[u8]) -> bool,
    tried: HashSet<Vec<u8>>,
}

impl Oracle for FakeOracle<'_> {
    fn best(&self) -> &[u8] {
        &self.best
    }

    fn should_stop(&self) -> bool {
        false
    }

    fn adopt_first(&mut self, mut guesses: Guesses<'_>) -> Result<Option<Position>> {
        let hit = guesses.find(|(_, guess)| {
            is_simpler(guess, &self.best) && self.tried.insert(guess.clone()) && (self.fails)(guess)
        });
        Ok(hit.map(|(place, guess)| {
            self.best = guess;
            place
        }))
    }
}

/// Returns the shrunk input, and how many inputs were tried on the way.
fn shrunk_by(
    input: &[u8],
    validation: Validation,
    fails: &dyn Fn(&[u8]) -> bool,
) -> (Vec<u8>, usize) {
    let mut oracle = FakeOracle { best: input.to_vec(), fails, tried: HashSet::new() };
    passes::run(&mut oracle, validation).unwrap();
    (oracle.best, oracle.tried.len())
}

fn verdict(rule: Rule<'_>, input: &[u8]) -> Option<bool> {
    let mut reader = Reader(str::from_utf8(input).ok()?.lines());
    let fails = rule(&mut reader)?;
    let has_extra_lines = reader.0.next().is_some();
    if has_extra_lines { None } else { Some(fails) }
}

#[track_caller]
fn assert_shrinks(input: &str, rule: Rule<'_>, expected: &str, max_tries: usize) {
    let fails = |input: &[u8]| verdict(rule, input) == Some(true);
    assert!(fails(input.as_bytes()));
    let (best, tries) = shrunk_by(input.as_bytes(), Validation::Validator, &fails);
    assert_eq!(String::from_utf8_lossy(&best), expected);
    assert!(tries <= max_tries, "it took {tries} tries");
}

fn joined(numbers: impl Iterator<Item = i64>) -> String {
    Vec::from_iter(numbers.map(|number| number.to_string())).join(" ")
}

#[test]
fn a_long_array_takes_few_tries() {
    let input = format!("10000\n{}\n", joined((0..10_000).map(|at| at * 7919 % 10_007)));
    assert_shrinks(&input, &|r| Some(r.array()?.contains(&7919)), "1\n7919\n", 200);
}

#[test]
fn a_number_is_lowered_to_the_very_threshold() {
    let rule: Rule<'_> = &|r| Some(r.numbers::<2>()?[1] < -46_340);
    assert_shrinks("999999999999 -987654321\n", rule, "0 -46341\n", 200);
}

#[test]
fn numbers_that_must_stay_equal_are_lowered_together() {
    let rule: Rule<'_> = &|r| r.numbers().map(|[a, b, c]| a == c && a > 2 && b == a + 1);
    assert_shrinks("700 701 700\n", rule, "3 4 3\n", 400);
}

#[test]
fn parallel_arrays_lose_the_same_items() {
    let rule: Rule<'_> = &|r| {
        let [n, _] = r.numbers()?;
        Some(r.row(n)?.into_iter().zip(r.row(n)?).any(|pair| pair == (8, 3)))
    };
    assert_shrinks("5 90\n1 2 8 4 5\n6 7 3 9 10\n", rule, "1 0\n8\n3\n", 100);
}

#[test]
fn test_cases_of_different_lengths_are_deleted_whole() {
    let rule: Rule<'_> = &|r| {
        let [cases] = r.numbers()?;
        (0..cases).try_fold(false, |fails, _| {
            let [n, queries] = r.numbers()?;
            r.row(n)?;
            Some(fails | r.rows(queries, 2)?.contains(&vec![7, 7]))
        })
    };
    let input = "3\n2 1\n5 5\n1 2\n3 3\n4 5 6\n1 1\n7 7\n2 3\n1 2\n9\n1 1\n2 2\n";
    assert_shrinks(input, rule, "1\n1 1\n0\n7 7\n", 300);
}

#[test]
fn a_second_list_follows_the_first() {
    let rule: Rule<'_> = &|r| {
        let [n, m] = r.numbers()?;
        Some(r.rows(n, 1)?.contains(&vec![44]) & r.rows(m, 1)?.contains(&vec![66]))
    };
    assert_shrinks("5 3\n11\n22\n33\n44\n45\n55\n66\n77\n", rule, "1 1\n44\n66\n", 400);
}

#[test]
fn a_permutation_stays_one() {
    let rule: Rule<'_> = &|r| {
        let items = r.array()?;
        let is_permutation = (1..=items.len() as i64).all(|item| items.contains(&item));
        is_permutation.then(|| items.windows(3).any(|w| w[0] > w[1] && w[1] > w[2]))
    };
    assert_shrinks("9\n2 4 9 7 3 5 1 6 8\n", rule, "3\n3 2 1\n", 300);
}

#[test]
fn a_tree_loses_its_leaves() {
    let rule: Rule<'_> = &|r| {
        let [n] = r.numbers()?;
        let edges = r.rows(n - 1, 2)?;
        let degree = |vertex| edges.iter().filter(|edge| edge.contains(&vertex)).count();
        is_connected(n, &edges).then(|| (1..=n).any(|vertex| degree(vertex) > 2))
    };
    let fails = |input: &[u8]| verdict(rule, input) == Some(true);
    let tree = b"9\n1 2\n2 8\n8 3\n8 4\n4 5\n5 9\n9 6\n6 7\n";
    let (best, _) = shrunk_by(tree, Validation::Validator, &fails);
    assert!(best.starts_with(b"4\n"), "{}", String::from_utf8_lossy(&best));
}

/// Whether the edges, whose ends come first, connect the vertices from 1 to `n`.
fn is_connected(n: i64, edges: &[Vec<i64>]) -> bool {
    let mut reached = HashSet::from([1]);
    for edge in edges.iter().cycle().take(edges.len().pow(2)) {
        if edge[..2].iter().any(|end| reached.contains(end)) {
            reached.extend(&edge[..2]);
        }
    }
    reached == HashSet::from_iter(1..=n)
}

#[test]
fn a_vertex_goes_with_its_value_and_its_edge_in_any_test() {
    let rule: Rule<'_> = &|r| {
        let [tests] = r.numbers()?;
        (0..tests).try_fold(false, |fails, _| {
            let values = r.array()?;
            let edges = r.rows(values.len() as i64 - 1, 2)?;
            let has_both = values.contains(&70) && values.contains(&90);
            is_connected(values.len() as i64, &edges).then_some(fails || has_both)
        })
    };
    let input = "2\n2\n70 10\n1 2\n6\n10 70 30 40 90 60\n2 4\n4 1\n1 6\n6 5\n3 1\n";
    assert_shrinks(input, rule, "1\n2\n70 90\n1 2\n", 300);
}

#[test]
fn a_connected_graph_is_contracted_and_its_queries_follow() {
    let rule: Rule<'_> = &|r| {
        let [n, m] = r.numbers()?;
        let edges = r.rows(m, 3)?;
        let [q] = r.numbers()?;
        let queries = r.rows(q, 2)?;
        let is_asked = |edge: &Vec<i64>| queries.iter().any(|query| query[..] == edge[..2]);
        let is_valid = is_connected(n, &edges)
            && edges.iter().all(|edge| edge[0] != edge[1])
            && queries.iter().flatten().all(|vertex| (1..=n).contains(vertex));
        is_valid.then(|| edges.iter().any(|edge| edge[2] == 99 && is_asked(edge)))
    };
    let input = "6 6\n1 2 50\n2 3 60\n3 5 99\n5 4 70\n4 6 80\n6 1 20\n3\n1 6\n3 5\n2 4\n";
    assert_shrinks(input, rule, "2 1\n1 2 99\n1\n1 2\n", 500);
}

#[test]
fn a_graph_loses_the_vertices_that_no_edge_needs() {
    let rule: Rule<'_> = &|r| {
        let [n, m] = r.numbers()?;
        let edges = r.rows(m, 2)?;
        let is_valid = edges.iter().all(|e| e[0] != e[1] && e.iter().all(|v| (1..=n).contains(v)));
        is_valid.then(|| edges.iter().any(|edge| edges.contains(&vec![edge[1], edge[0]])))
    };
    assert_shrinks("900 4\n1 2\n350 870\n5 6\n870 350\n", rule, "2 2\n1 2\n2 1\n", 300);
}

#[test]
fn a_square_matrix_loses_a_row_with_its_column() {
    let rule: Rule<'_> = &|r| {
        let [n] = r.numbers()?;
        Some(r.rows(n, n)?.iter().enumerate().any(|(at, row)| row[at] == 7))
    };
    assert_shrinks("4\n1 2 3 4\n5 6 8 8\n9 1 7 3\n4 5 6 2\n", rule, "1\n7\n", 200);
}

#[test]
fn a_grid_is_cropped_round_the_cell_that_is_asked_about() {
    let rule: Rule<'_> = &|r| {
        let [height, width] = r.numbers()?;
        let grid = Vec::from_iter(r.0.by_ref().take(usize::try_from(height).ok()?));
        let [row, column] = r.numbers()?.map(|at| (at - 1) as usize);
        let is_rectangle = grid.iter().all(|row| row.len() as i64 == width);
        is_rectangle.then_some(grid.get(row)?.get(column..)?.starts_with("xo"))
    };
    assert_shrinks("4 5\n..o..\nx...o\n..xo.\n.....\n3 3\n", rule, "1 2\nxo\n1 1\n", 600);
}

#[test]
fn a_string_with_no_count_gets_shorter_and_plainer() {
    let rule: Rule<'_> = &|r| {
        let word = r.0.next()?.as_bytes();
        let is_valid = word.iter().all(u8::is_ascii_lowercase);
        is_valid.then(|| word.windows(2).any(|pair| pair[0] > pair[1]))
    };
    assert_shrinks("mnopqzyxw\n", rule, "ba\n", 100);
}

#[test]
fn without_a_validator_counts_stay_true_even_if_every_input_fails() {
    for (input, expected) in [
        ("4\n5 6 7 8\n", "1\n0\n"),
        ("3\n5 6\n7 8\n9 9\n", "1\n0 0\n"),
        ("2\n3\n7 8 9\n2\n5 6\n", "1\n1\n0\n"),
        ("17 -40\n", "0 0\n"),
    ] {
        let (best, _) = shrunk_by(input.as_bytes(), Validation::None, &|_| true);
        assert_eq!(String::from_utf8_lossy(&best), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_shrunk_to_one_that_fails_too(
        words in prop::collection::vec(prop::sample::select(vec![
            &b"0 "[..], b"1 ", b"2 ", b"3 ", b"1\n", b"2\n", b"3\n", b"\n", b" ", b"-", b".x", b"12",
            b"\xff", b"\r\n", b"99999999999999999999",
        ]), 0..16),
        odds in 1..40_u8,
    ) {
        let input = words.concat();
        let fails = |text: &[u8]| text == input || blake3::hash(text).as_bytes()[0].is_multiple_of(odds);
        for validation in [Validation::Validator, Validation::None] {
            let (best, _) = shrunk_by(&input, validation, &fails);
            prop_assert!(fails(&best) && !is_simpler(&input, &best));
        }
    }
}
