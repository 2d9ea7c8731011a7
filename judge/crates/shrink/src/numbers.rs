//! The passes that bring numbers closer to zero.

use std::collections::BTreeMap;

use crate::chunks::chunks;
use crate::oracle::{Guesses, Position};
use crate::structure::Structure;

/// Every value below this is tried, since a bug may show at 4 and at 9 but not in between.
const SMALL: u128 = 24;
/// An input with at most this many numbers has every subset of them lowered together.
const FEW: usize = 6;
/// In a longer input, two numbers are lowered together if they are at most this far apart.
const MAX_PAIR_DISTANCE: usize = 2;

/// A token and its value.
type Number = (usize, i128);

/// Lowers many numbers at once to 0 or to ±1. This is quick for an input that has to stay long.
pub fn lower_in_bulk<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    let document = structure.document;
    let values = structure.values();
    let long_chunks = chunks(vec![values.len()], from).filter(|chunk| chunk.items.len() > FEW);
    Box::new(long_chunks.flat_map(move |chunk| {
        [0, 1].map(|size| {
            let larger = values[chunk.items.clone()].iter().filter(|(_, value)| value.abs() > size);
            let edits = larger.map(|&(token, value)| document.set(token, size * value.signum()));
            (chunk.position, document.edited(edits))
        })
    }))
}

/// Lowers each number by itself. A position is `[token, rank of the step, 0]`.
pub fn lower_one_by_one<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    let document = structure.document;
    let may_change =
        |token: &usize| structure.has_validator() || !structure.count_tokens.contains(token);
    let tokens = (from[0]..document.tokens.len()).filter(may_change);
    let numbers = tokens.filter_map(|token| Some((token, document.number(token)?)));
    let changes = numbers.flat_map(|(token, value)| {
        simpler_values(value).into_iter().map(move |(rank, new)| ([token, rank, 0], token, new))
    });
    let remaining = changes.filter(move |&(position, ..)| position >= from);
    Box::new(
        remaining
            .map(|(position, token, new)| (position, document.edited([document.set(token, new)]))),
    )
}

/// The values to try in place of `value`, each with a rank. The small values and the absolute value
/// have rank 0, and the rest have the rank of their step.
fn simpler_values(value: i128) -> Vec<(usize, i128)> {
    let (size, sign) = (value.unsigned_abs(), value.signum());
    let mut values = Vec::from_iter((0..size.min(SMALL)).map(|small| (0, small as i128 * sign)));
    if value < 0 {
        values.push((0, -value));
    }
    values
        .extend(steps(size.saturating_sub(SMALL)).map(|(rank, step)| (rank, value - step * sign)));
    values
}

/// Lowers several numbers by the same step. This suits numbers that must keep their distance, such
/// as the ends of a range. A position is `[group, rank of the step, 0]`.
pub fn lower_together<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    let document = structure.document;
    let mut numbers = structure.values();
    numbers.retain(|&(_, value)| value != 0);
    Box::new(groups(numbers).enumerate().skip(from[0]).flat_map(move |(index, group)| {
        let smallest = group.iter().map(|(_, value)| value.unsigned_abs()).min().unwrap_or(0);
        let steps = steps(smallest).map(move |(rank, step)| ([index, rank, 0], step));
        steps.filter(move |&(position, _)| position >= from).map(move |(position, step)| {
            let lower =
                |&(token, value): &Number| document.set(token, value - step * value.signum());
            (position, document.edited(group.iter().map(lower)))
        })
    }))
}

/// The groups to lower together: equal numbers, all the numbers, and then subsets or nearby pairs.
fn groups(numbers: Vec<Number>) -> impl Iterator<Item = Vec<Number>> + Send {
    let mut by_value = BTreeMap::<i128, Vec<Number>>::new();
    for &(token, value) in &numbers {
        by_value.entry(value).or_default().push((token, value));
    }
    let all = numbers.clone();
    let count = numbers.len();
    let subsets: Box<dyn Iterator<Item = Vec<Number>> + Send> = if count <= FEW {
        Box::new((0..1_usize << count).rev().map(move |mask| {
            (0..count).filter(|at| mask >> at & 1 == 1).map(|at| numbers[at]).collect()
        }))
    } else {
        let pairs_from = move |a| (a + 1..count).take(MAX_PAIR_DISTANCE).map(move |b| (a, b));
        Box::new((0..count).flat_map(pairs_from).map(move |(a, b)| vec![numbers[a], numbers[b]]))
    };
    by_value.into_values().rev().chain([all]).chain(subsets).filter(|group| group.len() > 1)
}

/// The powers of two up to `limit`, from the largest down, each with a rank that grows as they
/// fall. A pass resumes at the rank of the step that was adopted, which makes it a binary search.
fn steps(limit: u128) -> impl Iterator<Item = (usize, i128)> {
    (limit.leading_zeros()..u128::BITS).map(|zeros| (zeros as usize, 1 << (u128::BITS - 1 - zeros)))
}
