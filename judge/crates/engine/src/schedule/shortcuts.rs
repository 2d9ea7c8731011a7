//! Finds the runs that a problem's groups make needless: repeats of a case, and cases after a failure.

use std::collections::HashMap;
use std::ops::Range;

use base::paths::RealPath;
use model::{CasePoints, Group};

use crate::evaluate::CaseOnDisk;

/// Cases are given by their indices in the order in which they run.
#[derive(Default)]
pub struct Shortcuts {
    /// For each case that is the same as another, the first of them.
    first_of_same: HashMap<usize, usize>,
    /// For each case, its place in the tree of groups. This is empty if no failure stops anything.
    places: Vec<usize>,
    /// For each place, the places that a failure there stops.
    stopped_places: Vec<Vec<Range<usize>>>,
}

/// The failure that has stopped each case of one solution, by the case's place in the tree.
#[derive(Default)]
pub struct Stopped(HashMap<usize, usize>);

impl Shortcuts {
    pub fn new(root: &Group, cases: &[CaseOnDisk]) -> Self {
        let mut shortcuts = Self::default();
        // A case is repeated to put it in several groups, so a plain problem is spared the search.
        if root.subgroups().next().is_some() {
            shortcuts.first_of_same = first_of_same(cases);
        }
        let stopped_places = root.cases_stopped_by_each();
        if stopped_places.iter().any(|ranges| !ranges.is_empty()) {
            let names = root.cases().into_iter().map(|case| case.name.as_str());
            let places: HashMap<&str, usize> = names.zip(0..).collect();
            shortcuts.places = cases.iter().map(|case| places[case.name.as_str()]).collect();
            shortcuts.stopped_places = stopped_places;
        }
        shortcuts
    }

    /// The first of the cases that are run and checked just as this one is, if there are several.
    pub fn first_of_same(&self, case: usize) -> Option<usize> {
        self.first_of_same.get(&case).copied()
    }

    /// Adds to `stopped` the cases that no longer count, now that `case` has failed.
    pub fn note_failure(&self, case: usize, stopped: &mut Stopped) {
        let Some(&place) = self.places.get(case) else { return };
        for later in self.stopped_places[place].iter().cloned().flatten() {
            stopped.0.entry(later).or_insert(case);
        }
    }

    /// The failed case that has stopped this one, if any has.
    pub fn stopped_by(&self, case: usize, stopped: &Stopped) -> Option<usize> {
        stopped.0.get(self.places.get(case)?).copied()
    }
}

fn first_of_same(cases: &[CaseOnDisk]) -> HashMap<usize, usize> {
    let mut firsts = HashMap::new();
    let mut first_of_same = HashMap::new();
    for (index, CaseOnDisk { input, answer, rules, .. }) in cases.iter().enumerate() {
        let files = Vec::from_iter(
            [input]
                .into_iter()
                .chain(answer)
                .map(|file| file.real_path().unwrap_or_else(|_| file.clone())),
        );
        let arguments = (&rules.solution_arguments, &rules.checker_arguments);
        let checking = format!("{:?}", (rules.comparison, rules.points == CasePoints::Unscored));
        let first = *firsts.entry((files, arguments, checking)).or_insert(index);
        if first != index {
            first_of_same.extend([(first, first), (index, first)]);
        }
    }
    first_of_same
}
