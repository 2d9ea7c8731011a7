//! Guesses that bring numbers closer to zero.

use std::collections::BTreeMap;

use super::document::{Document, Edit};
use super::lists::Outline;
use super::passes::{Guesses, Place, Vetting, runs};

/// Below this every value is tried, since a fault may show at 4 and at 9 and not between.
const SMALL: u128 = 24;
/// With no more numbers than this, any set of them is lowered together; else pairs this close.
const FEW: usize = 6;

/// Many numbers at once, for an input that has to stay long.
pub fn in_bulk<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let (document, values) = (outline.document, outline.values());
    let long = runs(vec![values.len()], from).filter(|(_, _, run)| run.len() > FEW);
    Box::new(long.flat_map(move |(place, _, run)| {
        [0, 1].map(|new| {
            let larger = values[run.clone()].iter().filter(|(_, value)| value.abs() > new);
            (
                place,
                document.edited(larger.map(|&(at, value)| document.set(at, new * value.signum()))),
            )
        })
    }))
}

pub fn one_by_one<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let document = outline.document;
    let may_change =
        |token: &usize| outline.vetting == Vetting::Validator || !outline.counts.contains(token);
    let tokens = (from[0]..document.tokens.len()).filter(may_change);
    let numbers = tokens.filter_map(|token| Some((token, document.number(token)?)));
    let lowered = numbers.flat_map(|(token, value)| {
        let small =
            (0..value.unsigned_abs().min(SMALL)).map(move |new| new as i128 * value.signum());
        let small = small.chain((value < 0).then_some(-value)).map(|new| (0, new));
        let large = steps(value.unsigned_abs().saturating_sub(SMALL));
        let large = large.map(move |(rank, step)| (rank, value - step * value.signum()));
        small.chain(large).map(move |(rank, new)| ([token, rank, 0], new))
    });
    let ahead = lowered.filter(move |&(place, _)| place >= from);
    Box::new(ahead.map(|(place, new)| (place, document.edited([document.set(place[0], new)]))))
}

/// For numbers that must keep their distance: equal values, the ends of a range, a board's side
/// and a square at its edge.
pub fn together<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let (document, mut values) = (outline.document, outline.values());
    values.retain(|&(_, value)| value != 0);
    let mut equal = BTreeMap::<i128, Vec<_>>::new();
    values.iter().for_each(|&number| equal.entry(number.1).or_default().push(number));
    let (count, all) = (values.len(), values.clone());
    let subsets = (0..if count <= FEW { 1_usize << count } else { 0 }).rev();
    let subsets = Vec::from_iter(subsets.map(|set| {
        Vec::from_iter((0..count).filter(|at| set >> at & 1 == 1).map(|at| values[at]))
    }));
    let pairs = (0..if count > FEW { count } else { 0 })
        .flat_map(move |a| (a + 1..count.min(a + FEW / 2)).map(move |b| [a, b]))
        .map(move |pair| Vec::from(pair.map(|at| values[at])));

    let groups = equal.into_values().rev().chain([all]).chain(subsets).chain(pairs);
    let groups = groups.filter(|group| group.len() > 1).enumerate().skip(from[0]);
    Box::new(groups.flat_map(move |(index, group)| {
        let room = group.iter().map(|(_, value)| value.unsigned_abs()).min().unwrap_or(0);
        let steps = steps(room).map(move |(rank, step)| ([index, rank, 0], step));
        steps.filter(move |&(place, _)| place >= from).map(move |(place, step)| {
            let lower =
                |&(at, value): &(usize, i128)| document.set(at, value - step * value.signum());
            (place, document.edited(group.iter().map(lower)))
        })
    }))
}

/// Closes the gaps among a graph's vertices, and lowers the number in the first line that bounds
/// them.
pub fn relabelled<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let document = outline.document;
    let header = document.lines.first().map_or(0..0, |line| line.tokens.clone());
    let bounds = header.take(FEW).skip(from[0]).filter(|token| !outline.counts.contains(token));
    let readings = bounds.flat_map(|token| [(token, 2), (token, usize::MAX)]);
    Box::new(readings.filter_map(|(token, columns)| {
        let bound = usize::try_from(document.number(token)?).ok()?;
        let tokens = document.lines[1..].iter().flat_map(|line| line.tokens.clone().take(columns));
        let labels = tokens.filter(|token| !outline.counts.contains(token)).filter_map(|token| {
            let label = usize::try_from(document.number(token)?).ok()?;
            (label <= bound).then_some((token, label))
        });
        let (mut edits, distinct) = ranks(document, labels);
        edits.push(document.set(token, distinct as i128));
        (distinct > 0).then(|| ([token, 0, 0], document.edited(edits)))
    }))
}

/// Edits that give each label its rank, from 0 if that is a label and else from 1; and how many
/// labels there are.
pub fn ranks(
    document: &Document<'_>,
    labels: impl Iterator<Item = (usize, usize)>,
) -> (Vec<Edit>, usize) {
    let mut tokens = BTreeMap::<usize, Vec<usize>>::new();
    labels.for_each(|(token, label)| tokens.entry(label).or_default().push(token));
    let ranked = (usize::from(!tokens.contains_key(&0))..).zip(&tokens);
    let moved = ranked.filter(|&(rank, (&label, _))| rank != label);
    let edits = moved.flat_map(|(rank, (_, tokens))| {
        tokens.iter().map(move |&token| document.set(token, rank as i128))
    });
    (edits.collect(), tokens.len())
}

/// The powers of two up to `room`, from the largest down, each with a rank that counts up from 1.
/// Going on from the rank of a success makes a binary search.
fn steps(room: u128) -> impl Iterator<Item = (usize, i128)> {
    (room.leading_zeros()..u128::BITS).map(|zeros| (zeros as usize, 1 << (u128::BITS - 1 - zeros)))
}
