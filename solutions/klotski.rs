//! # Klotski, or Huarong Dao (the HackerRank format)
//!
//! Blocks lie in a tray, and one move slides one block any distance, round corners too. Bring the
//! target block to its goal in the fewest moves, or print `-1` if that cannot be done.
//!
//! A crowded tray has few layouts and a long solution, and a roomy one has billions of layouts and
//! a short solution. Each kind has its own search, and [`Rules::search`] gives them turns.
//!
//! ## The layered search
//!
//! Breadth-first search finds the layouts in layers, layer n being those that take n moves. Five
//! ideas make it quick.
//!
//! **A layout is a set of places.** A *place* is one shape at one position. Number the places, and
//! a layout is a bit set that says which are filled. Blocks of one shape share their places, the
//! target aside, so layouts that differ only by swapping twins are the same set. The classic puzzle
//! has 63 places: its layouts are single words, and a move flips two bits.
//!
//! **The empty cells say what can move.** A block can step left if the cells on its left are empty.
//! A table for each row of the tray lists the places that its covered cells hold back, so a few
//! look-ups find every block that can move, without a visit to those that cannot.
//!
//! **A slide is explored once.** While the other blocks stand still, the places that one block can
//! reach are all one move from each other. Having tried them from one, the search marks that block
//! as *spent* in each resulting layout, new or not: moving it from there would find nothing more.
//! A block with k places to be in thus costs about k look-ups in all, and not k².
//!
//! **Mirror images are one layout.** If a reflection of the tray leaves the goal where it is, a
//! layout and its image are equally far from the goal, and only the first to be found is kept.
//! Places that mirror each other get adjacent numbers, so reflecting a layout swaps adjacent bits.
//!
//! **Three layers are enough.** Every move can be undone, so a move from layer n leads to layer
//! n - 1, n or n + 1: were it to reach an earlier one, the move back would be a short cut. So
//! duplicates are looked for in three layers only, in one small hash table that is never cleared.
//! Of older layouts, nothing is kept but the move that reached each.
//!
//! These ideas live, in order, in [`Place`], [`Obstacles`], [`Layout::spent`], [`Mirror`] and
//! [`Recent`]. All but the last serve the other search too.
//!
//! ## The informed search
//!
//! In a roomy tray most moves have nothing to do with the target. A* leaves them out, given a
//! *bound*: a count of the moves still needed that is never too high. Distance is of no use, since
//! one move goes any distance. What costs moves is whatever stands in the way.
//!
//! **Every solution clears a route.** A *route* is the set of cells that the target sweeps on its
//! way to the goal. Each block that now overlaps the route must move at least once. The target must
//! move too, and one move sweeps only cells that are empty, so with e empty cells it takes k / e
//! moves, rounded up, to sweep k new ones. The sum is the route's cost, and the bound is the cost
//! of the cheapest route. Below, T must reach the top right corner. Along the top that costs 3 + 1,
//! and through `d` only 1 + 1, so the bound is 2.
//!
//! ```text
//! T a b c .
//! . d d d .
//! . . e . .
//! ```
//!
//! **All routes are priced at once.** The routes from each place are listed beforehand. A block
//! adds a fixed row of zeros and ones to their costs, so a move subtracts one row and adds another,
//! in a few vector instructions.
//!
//! **A layout is made only when its turn has come.** Plain A* stores every child of a layout, and
//! never looks at most of them again. Here each round makes only the children whose moves so far
//! plus bound equal the round's total, and comes back to the parent for the others. A block whose
//! removal would not lower the bound enough is not even slid.
//!
//! These live in [`Bound`], [`Routes`] and [`Rules::informed_search`].
//!
//! Time O(layouts × blocks), times the routes in the informed search, and memory O(layouts). Where
//! the layouts outgrow the memory, the program says so and fails. It never prints a longer answer.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::error::Error;
use std::fmt;
use std::hint::black_box;
use std::io::{self, BufRead, BufWriter, Write};
use std::mem::size_of_val;
use std::ops::{BitAnd, BitOr, RangeInclusive, Sub};
use std::process::ExitCode;
use std::{array, iter, mem};

const MAX_SIDE: usize = 6;
const MAX_BLOCK_SIDE: usize = 3;

/// A search gives up once it holds this much. The rest of 256 MiB is for the tables, and for what
/// the allocator keeps of earlier searches.
const MAX_BYTES: usize = 160 << 20;

/// The informed search's first turn ends at this much, which is enough for most roomy trays.
const FEW_BYTES: usize = 4 << 20;

/// The layered search's first turn ends before a layer this wide. No classic layout comes near it.
const NARROW: u64 = 1 << 13;

/// Its second turn ends before a layer this wide.
const WIDE: u64 = 1 << 18;

/// Candidates are looked up about this many at a time, so that their cache misses overlap.
const BATCH: usize = 64;

fn main() -> ExitCode {
    match solve(io::stdin().lock(), BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

pub fn solve(input: impl BufRead, mut output: impl Write) -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(input)?;
    let puzzle = Puzzle::parse(&text)?;
    let (places, pairs) = puzzle.pair_up(puzzle.places());
    // At most 17 kinds of block fit in a tray, and they have fewer than 512 places between them.
    let solution = match places.len() {
        0..=64 => Rules::<1>::new(&puzzle, &places, pairs).search(),
        65..=128 => Rules::<2>::new(&puzzle, &places, pairs).search(),
        129..=192 => Rules::<3>::new(&puzzle, &places, pairs).search(),
        193..=256 => Rules::<4>::new(&puzzle, &places, pairs).search(),
        _ => Rules::<8>::new(&puzzle, &places, pairs).search(),
    }?;
    match solution {
        Some(moves) => write_moves(&mut output, &moves, &places, puzzle.blocks)?,
        None => writeln!(output, "-1")?,
    }
    Ok(output.flush()?)
}

// ---- The puzzle, and its places -----------------------------------------------------------------

/// A set of cells, with the bit `row * MAX_SIDE + column` for each.
type Cells = u64;

struct Puzzle<'a> {
    rows: usize,
    columns: usize,
    blocks: Vec<Block<'a>>,
    goal: Place,
}

struct Block<'a> {
    name: &'a str,
    place: Place,
}

impl Puzzle<'_> {
    /// Every position in the tray of every kind of block.
    fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for block in &self.blocks {
            if !places.contains(&block.place) {
                let bounds = Bounds::of(block.place.cells);
                for top in 0..=self.rows - bounds.height {
                    let lefts = 0..=self.columns - bounds.width;
                    places.extend(lefts.map(|left| block.place.at(top, left)));
                }
            }
        }
        places
    }

    /// Looks for a reflection that keeps the goal, and sends every place to a place. Returns the
    /// places with the pairs that it swaps in front, and the number of those pairs.
    fn pair_up(&self, places: Vec<Place>) -> (Vec<Place>, usize) {
        let (bottom, right) = (self.rows - 1, self.columns - 1);
        // The last two are diagonal, and fit a square tray only.
        let reflections: [&dyn Fn(usize, usize) -> (usize, usize); 4] = [
            &|row, column| (row, right - column),
            &|row, column| (bottom - row, column),
            &|row, column| (column, row),
            &|row, column| (right - column, bottom - row),
        ];
        let paired = reflections.into_iter().find_map(|reflect| {
            self.mapped(self.goal, reflect).filter(|&image| image == self.goal)?;
            let (mut swapped, mut kept) = (Vec::new(), Vec::new());
            for &place in &places {
                let image = self.mapped(place, reflect).filter(|image| places.contains(image))?;
                match place.cells.cmp(&image.cells) {
                    Ordering::Less => swapped.extend([place, image]),
                    Ordering::Equal => kept.push(place),
                    Ordering::Greater => {}
                }
            }
            let pairs = swapped.len() / 2;
            Some(([swapped, kept].concat(), pairs))
        });
        paired.unwrap_or((places, 0))
    }

    /// The place with each of its cells sent elsewhere, unless one of them leaves the tray.
    fn mapped(&self, place: Place, send: impl Fn(usize, usize) -> (usize, usize)) -> Option<Place> {
        let cells = Set([place.cells]).members().try_fold(0, |cells, cell| {
            let (row, column) = send(cell / MAX_SIDE, cell % MAX_SIDE);
            (row < self.rows && column < self.columns)
                .then(|| cells | 1 << (row * MAX_SIDE + column))
        })?;
        Some(Place { cells, ..place })
    }
}

/// One shape at one position. The target has places of its own, so that no twin stands in for it.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    cells: Cells,
    for_target: bool,
}

impl Place {
    /// The same shape, with the top left of its bounding box at the given cell.
    fn at(self, top: usize, left: usize) -> Self {
        let bounds = Bounds::of(self.cells);
        let shape = self.cells >> (bounds.top * MAX_SIDE + bounds.left);
        Self { cells: shape << (top * MAX_SIDE + left), ..self }
    }
}

/// The bounding box of a block.
struct Bounds {
    top: usize,
    left: usize,
    height: usize,
    width: usize,
}

impl Bounds {
    fn of(cells: Cells) -> Self {
        let (mut top, mut left, mut bottom, mut right) = (MAX_SIDE, MAX_SIDE, 0, 0);
        for (row, column) in Set([cells]).members().map(|cell| (cell / MAX_SIDE, cell % MAX_SIDE)) {
            (top, bottom) = (top.min(row), bottom.max(row));
            (left, right) = (left.min(column), right.max(column));
        }
        Self { top, left, height: bottom - top + 1, width: right - left + 1 }
    }
}

// ---- The rules, and the layered search ----------------------------------------------------------

/// The puzzle, compiled to tables about numbered places.
struct Rules<const W: usize> {
    spots: Vec<Spot<W>>,
    /// Finds the places that overlap some covered cells.
    overlapped: Obstacles<W>,
    /// For each direction, finds the places from which covered cells or a wall prevent a step.
    held_back: [Obstacles<W>; 4],
    mirror: Mirror<W>,
    start: Layout<W>,
    goal: usize,
    /// The places of the target.
    targets: Set<W>,
    /// The number of empty cells.
    empty: u32,
}

/// What is known of one place.
struct Spot<const W: usize> {
    cells: Cells,
    itself: Set<W>,
    /// The places that are one step away.
    neighbours: Set<W>,
}

/// A move between two places, made in the layout that the search numbered `parent`.
#[derive(Clone, Copy, Default)]
struct Move {
    parent: u32,
    from: u16,
    to: u16,
}

/// A layout, and what the search needs to go on from it. A set of places takes `W` words.
#[derive(Clone, Copy, Default)]
struct Layout<const W: usize> {
    filled: Set<W>,
    /// The filled places whose block has no new layout to offer.
    spent: Set<W>,
    covered: Cells,
}

impl<const W: usize> Layout<W> {
    /// With a block lifted out of the tray.
    fn without(&self, spot: &Spot<W>) -> Self {
        let covered = self.covered & !spot.cells;
        Self { filled: self.filled - spot.itself, spent: Set::default(), covered }
    }

    /// With a block put down, at the end of its slide.
    fn with(&self, spot: &Spot<W>) -> Self {
        let covered = self.covered | spot.cells;
        Self { filled: self.filled | spot.itself, spent: spot.itself, covered }
    }
}

/// The moves of a shortest solution, or `None` if there is no solution.
type Outcome = Result<Option<Vec<Move>>, GaveUp>;

/// A search ran out of room before it had an answer.
#[derive(Debug)]
struct GaveUp;

impl fmt::Display for GaveUp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "gave up: this tray has too many layouts to search in 256 MiB")
    }
}

impl Error for GaveUp {}

/// The result of a move, which may be a duplicate.
struct Candidate<const W: usize> {
    layout: Layout<W>,
    arrival: Move,
    hash: u32,
}

impl<const W: usize> Rules<W> {
    /// Neither search is the better on every tray, so they take turns, with more room each time.
    fn search(&self) -> Outcome {
        if let Ok(answer) = self.layered_search(self.start, NARROW) {
            return Ok(answer);
        }
        let mut bound = Bound::new(self);
        self.informed_search(&mut bound, FEW_BYTES)
            .or_else(|GaveUp| if self.is_stuck_among_fewer() { Ok(None) } else { Err(GaveUp) })
            .or_else(|GaveUp| self.layered_search(self.start, WIDE))
            .or_else(|GaveUp| self.informed_search(&mut bound, MAX_BYTES))
    }

    /// Takes blocks out, the smallest first, until the tray is easy to search. That only makes
    /// room, so if the goal is then out of reach, it always was.
    fn is_stuck_among_fewer(&self) -> bool {
        let mut others = Vec::from_iter((self.start.filled - self.targets).members());
        others.sort_by_key(|&place| self.spots[place].cells.count_ones());
        let mut layout = self.start;
        for place in others {
            layout = layout.without(&self.spots[place]);
            if let Ok(answer) = self.layered_search(layout, NARROW) {
                return answer.is_none();
            }
        }
        false
    }

    /// Breadth-first search, which gives up before a layer of over `max_width` layouts.
    fn layered_search(&self, start: Layout<W>, max_width: u64) -> Outcome {
        if start.filled.members().any(|place| place == self.goal) {
            return Ok(Some(Vec::new()));
        }
        let mut recent = Recent::new(start, self.mirror);
        // The move that first reached each layout. That of the start, number 0, is never read.
        let mut arrivals = vec![Move::default()];
        let mut layer = 0..1;
        let mut batch = Vec::new();
        while !layer.is_empty() {
            for parent in layer.clone() {
                self.expand(parent, &recent, &mut batch);
                if batch.len() < BATCH && parent + 1 < layer.end {
                    continue;
                }
                recent.preload(&batch);
                for candidate in batch.drain(..) {
                    if recent.insert(&candidate, 0) {
                        arrivals.push(candidate.arrival);
                        if usize::from(candidate.arrival.to) == self.goal {
                            return Ok(Some(moves_to_latest(&arrivals)));
                        }
                    }
                }
                if recent.bytes() + size_of_val(&arrivals[..]) > MAX_BYTES {
                    return Err(GaveUp);
                }
            }
            // The layer after the new one is taken to grow at the same rate.
            let width = (arrivals.len() - layer.end as usize) as u64;
            if width * width / layer.len() as u64 > max_width {
                return Err(GaveUp);
            }
            recent.forget_before(layer.start);
            layer = layer.end..arrivals.len() as u32;
        }
        Ok(None)
    }

    /// Adds to `batch` the layouts that are one move from the one numbered `parent`.
    fn expand(&self, parent: u32, recent: &Recent<W>, batch: &mut Vec<Candidate<W>>) {
        let layout = recent.get(parent);
        for from in self.movable(&layout).members() {
            let rest = layout.without(&self.spots[from]);
            for to in self.destinations(from, rest.covered) {
                batch.push(self.candidate(parent, &rest, from, to));
            }
        }
    }

    /// `rest` is the layout numbered `parent`, without the block that moves.
    fn candidate(&self, parent: u32, rest: &Layout<W>, from: usize, to: usize) -> Candidate<W> {
        let layout = rest.with(&self.spots[to]);
        let arrival = Move { parent, from: from as u16, to: to as u16 };
        Candidate { layout, arrival, hash: self.mirror.hash(layout.filled) }
    }

    /// The places whose block can take a step, and is not spent.
    fn movable(&self, layout: &Layout<W>) -> Set<W> {
        let [up, down, left, right] = &self.held_back;
        let held = |side: &Obstacles<W>| side.among(layout.covered);
        layout.filled - layout.spent - (held(up) & held(down) & held(left) & held(right))
    }

    /// The other places that a block can slide to while the rest cover `covered`: a flood fill.
    fn destinations(&self, from: usize, covered: Cells) -> impl Iterator<Item = usize> + '_ {
        let mut closed = self.overlapped.among(covered) | self.spots[from].itself;
        let mut reached = self.spots[from].neighbours - closed;
        iter::from_fn(move || {
            let to = reached.first()?;
            closed = closed | self.spots[to].itself;
            reached = (reached | self.spots[to].neighbours) - closed;
            Some(to)
        })
    }
}

/// The moves from the start to the layout that was found last.
fn moves_to_latest(arrivals: &[Move]) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut number = arrivals.len() - 1;
    while number != 0 {
        moves.push(arrivals[number]);
        number = arrivals[number].parent as usize;
    }
    moves.reverse();
    moves
}

// ---- The informed search ------------------------------------------------------------------------

impl<const W: usize> Rules<W> {
    /// A* in rounds. A layout's *total* is the moves that reached it plus its bound, and each round
    /// finds the layouts whose total is one more than in the round before.
    ///
    /// A move changes the bound by at most one, so it adds 0, 1 or 2 to the total. A layout is thus
    /// a parent in three rounds running, and is first found by a shortest way.
    fn informed_search(&self, bound: &mut Bound<W>, max_bytes: usize) -> Outcome {
        let mut known = Recent::new(self.start, self.mirror);
        let mut arrivals = vec![Move::default()];
        let mut agenda = Agenda::default();
        agenda.push(bound.load(self.start.filled) - 1, 0);
        let mut batch = Vec::new();
        while agenda.lowest().is_some() {
            // A layout of an earlier round may be as near to the start as this round's parent of
            // it. Were it marked as spent, each could leave a slide to the other.
            let settled = arrivals.len();
            let mut next_round = Agenda::default();
            while let Some(wanted) = agenda.lowest() {
                while batch.len() < BATCH {
                    let Some(parent) = agenda.pop(wanted) else { break };
                    let layout = known.get(parent);
                    if wanted <= bound.load(layout.filled) {
                        next_round.push(wanted + 1, parent);
                    }
                    self.expand_partly(parent, &layout, bound, wanted, &mut batch);
                }
                known.preload(&batch);
                for candidate in batch.drain(..) {
                    if known.insert(&candidate, settled) {
                        arrivals.push(candidate.arrival);
                        if wanted == 0 {
                            return Ok(Some(moves_to_latest(&arrivals)));
                        }
                        agenda.push(wanted - 1, arrivals.len() as u32 - 1);
                    }
                }
                // The two agendas hold no more bytes than the arrivals do.
                if known.bytes() + 2 * size_of_val(&arrivals[..]) > max_bytes {
                    return Err(GaveUp);
                }
            }
            agenda = next_round;
        }
        Ok(None)
    }

    /// Adds to `batch` the layouts one move from `layout` whose bound is `wanted`. The caller has
    /// loaded `layout` into `bound`.
    fn expand_partly(
        &self,
        parent: u32,
        layout: &Layout<W>,
        bound: &mut Bound<W>,
        wanted: u8,
        batch: &mut Vec<Candidate<W>>,
    ) {
        for from in self.movable(layout).members() {
            let rest = layout.without(&self.spots[from]);
            // Putting a block down again never lowers the bound.
            if from != bound.target && bound.lift(from) > wanted {
                continue;
            }
            for to in self.destinations(from, rest.covered) {
                let after =
                    if from == bound.target { bound.with_target_at(to) } else { bound.put(to) };
                if after == wanted {
                    batch.push(self.candidate(parent, &rest, from, to));
                }
            }
        }
    }
}

/// The parents that a round has yet to expand, in a stack for each bound that their children must
/// have. The lowest goes first, so the last round heads straight for the goal.
#[derive(Default)]
struct Agenda(Vec<Vec<u32>>);

impl Agenda {
    fn push(&mut self, wanted: u8, parent: u32) {
        let wanted = usize::from(wanted);
        if self.0.len() <= wanted {
            self.0.resize(wanted + 1, Vec::new());
        }
        self.0[wanted].push(parent);
    }

    fn lowest(&self) -> Option<u8> {
        self.0.iter().position(|stack| !stack.is_empty()).map(|wanted| wanted as u8)
    }

    fn pop(&mut self, wanted: u8) -> Option<u32> {
        self.0[usize::from(wanted)].pop()
    }
}

/// A lower bound on the moves that are left: the cost of the target's cheapest route.
///
/// It holds the cost of every route in one layout, from which those after a move follow quickly.
struct Bound<const W: usize> {
    /// By the place that they start from. Only the target's places have any.
    routes: Vec<Routes>,
    targets: Set<W>,
    /// The loaded layout: the target's place, the other filled places, and each route's cost.
    target: usize,
    others: Set<W>,
    costs: Vec<Lanes>,
    /// The costs in the middle of a move.
    changed: Vec<Lanes>,
}

impl<const W: usize> Bound<W> {
    fn new(rules: &Rules<W>) -> Self {
        let spots = &rules.spots;
        // Routes grow backwards from the goal. One that contains another is never the cheaper.
        let mut areas: Vec<Vec<Cells>> = vec![Vec::new(); spots.len()];
        let mut queue = VecDeque::from([(rules.goal, spots[rules.goal].cells)]);
        while let Some((place, area)) = queue.pop_front() {
            if areas[place].iter().all(|known| known & !area != 0) {
                areas[place].push(area);
                let neighbours = spots[place].neighbours.members();
                queue.extend(neighbours.map(|next| (next, area | spots[next].cells)));
            }
        }
        let routes = areas.iter().map(|areas| Routes::new(areas, rules)).collect();
        let (costs, changed) = Default::default();
        let (targets, target) = (rules.targets, rules.goal);
        Self { routes, targets, target, others: Set::default(), costs, changed }
    }

    /// The bound of a layout, to which the methods below then refer.
    fn load(&mut self, filled: Set<W>) -> u8 {
        self.target = (filled & self.targets).first().expect("the target is in the tray");
        self.others = filled - self.targets;
        self.routes[self.target].cheapest(self.others, &mut self.costs)
    }

    fn with_target_at(&mut self, place: usize) -> u8 {
        self.routes[place].cheapest(self.others, &mut self.changed)
    }

    /// The bound without the block at `place`, which is not the target.
    fn lift(&mut self, place: usize) -> u8 {
        self.changed.clone_from(&self.costs);
        for (cost, blocked) in iter::zip(&mut self.changed, self.routes[self.target].blocked(place))
        {
            *cost = cost.combine(*blocked, u8::wrapping_sub);
        }
        Lanes::least(self.changed.iter().copied())
    }

    /// The bound with the lifted block put down at `place`.
    fn put(&self, place: usize) -> u8 {
        let pairs = iter::zip(&self.changed, self.routes[self.target].blocked(place));
        Lanes::least(pairs.map(|(cost, blocked)| cost.combine(*blocked, u8::wrapping_add)))
    }
}

/// The routes from one place of the target, with a lane for each.
struct Routes {
    /// The fewest moves that the target itself makes.
    own_moves: Vec<Lanes>,
    /// A row for each place, which has 1 for the routes that the place overlaps.
    blocked: Vec<Lanes>,
}

impl Routes {
    fn new<const W: usize>(areas: &[Cells], rules: &Rules<W>) -> Self {
        let size = rules.spots[rules.goal].cells.count_ones();
        #[allow(clippy::manual_div_ceil)] // Rust 1.70 has no `div_ceil`.
        let own_moves = |area: Cells| (area.count_ones() - size + rules.empty - 1) / rules.empty;
        let blocked = |spot: &Spot<W>| {
            let cells = spot.cells;
            Lanes::row(areas, move |area| u8::from(area & cells != 0))
        };
        Self {
            own_moves: Lanes::row(areas, |area| own_moves(area) as u8).collect(),
            blocked: rules.spots.iter().flat_map(blocked).collect(),
        }
    }

    fn blocked(&self, place: usize) -> &[Lanes] {
        &self.blocked[place * self.own_moves.len()..][..self.own_moves.len()]
    }

    /// Fills `costs` for blocks at the places `others`, and returns the least.
    fn cheapest<const W: usize>(&self, others: Set<W>, costs: &mut Vec<Lanes>) -> u8 {
        costs.clone_from(&self.own_moves);
        for place in others.members() {
            for (cost, blocked) in iter::zip(&mut *costs, self.blocked(place)) {
                *cost = cost.combine(*blocked, u8::wrapping_add);
            }
        }
        Lanes::least(costs.iter().copied())
    }
}

/// A small number for each of several routes, which the processor works on all at once.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Lanes([u8; Self::COUNT]);

impl Lanes {
    const COUNT: usize = 32;

    /// A value for each of the `areas`. Spare lanes repeat others, which keeps the least the same.
    fn row<'a>(
        areas: &'a [Cells],
        value: impl Fn(Cells) -> u8 + 'a,
    ) -> impl Iterator<Item = Self> + 'a {
        let lanes = move |chunk: &[Cells]| {
            Self(array::from_fn(|lane| value(*chunk.get(lane).unwrap_or(&chunk[0]))))
        };
        areas.chunks(Self::COUNT).map(lanes)
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..Self::COUNT {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn least(row: impl Iterator<Item = Self>) -> u8 {
        let least = row.fold(Self([u8::MAX; Self::COUNT]), |a, b| a.combine(b, u8::min));
        least.0.into_iter().fold(u8::MAX, u8::min)
    }
}

// ---- Finding duplicates -------------------------------------------------------------------------

/// The layouts of the latest three layers, numbered in the order of their discovery.
///
/// Those with the same hash form a chain, from the newest to the oldest. A chain ends at the first
/// number that is no longer here, so a layer is forgotten without any change to the hash table.
struct Recent<const W: usize> {
    entries: Vec<Entry<W>>,
    /// The number of the first entry.
    oldest: u32,
    /// The number that starts each chain.
    chains: Vec<u32>,
    mirror: Mirror<W>,
}

struct Entry<const W: usize> {
    layout: Layout<W>,
    hash: u32,
    /// The number of the next entry in its chain.
    next: u32,
}

impl<const W: usize> Recent<W> {
    const NOBODY: u32 = u32::MAX;
    /// Most chains are then empty, which the processor predicts well.
    const CHAINS_PER_ENTRY: usize = 4;
    const FIRST_CHAINS: usize = 1 << 14;
    /// A table of this size is in the cache anyway.
    const CACHED_CHAINS: usize = 1 << 16;

    fn new(layout: Layout<W>, mirror: Mirror<W>) -> Self {
        let start = Entry { layout, hash: mirror.hash(layout.filled), next: Self::NOBODY };
        let mut recent = Self { entries: vec![start], oldest: 0, chains: Vec::new(), mirror };
        recent.grow();
        recent
    }

    fn get(&self, number: u32) -> Layout<W> {
        self.entries[self.index(number)].layout
    }

    /// Reads what `insert` will need. No read waits for another, so memory serves many at once.
    fn preload(&self, batch: &[Candidate<W>]) {
        if self.chains.len() > Self::CACHED_CHAINS {
            for candidate in batch {
                black_box(self.chains[self.chain(candidate.hash)]);
            }
            for candidate in batch {
                let index = self.index(self.chains[self.chain(candidate.hash)]);
                let entry = &self.entries[index.min(self.entries.len() - 1)];
                black_box((entry.hash, entry.layout.filled.0[0]));
            }
        }
    }

    /// Says whether the layout is new. If not, the known one learns which block is spent, unless it
    /// is among the first `settled` entries.
    #[inline(always)]
    fn insert(&mut self, &Candidate { layout, hash, .. }: &Candidate<W>, settled: usize) -> bool {
        let chain = self.chain(hash);
        let mut index = self.index(self.chains[chain]);
        while let Some(&mut Entry { layout: ref mut known, next, .. }) = self.entries.get_mut(index)
        {
            if known.filled == layout.filled {
                if index >= settled {
                    known.spent = known.spent | layout.spent;
                }
                return false;
            }
            if known.filled == self.mirror.reflect(layout.filled) {
                if index >= settled {
                    known.spent = known.spent | self.mirror.reflect(layout.spent);
                }
                return false;
            }
            index = self.index(next);
        }
        let next = mem::replace(&mut self.chains[chain], self.oldest + self.entries.len() as u32);
        self.entries.push(Entry { layout, hash, next });
        if self.entries.len() * Self::CHAINS_PER_ENTRY > self.chains.len() {
            self.grow();
        }
        true
    }

    /// The memory in use, counting the table at the size that it has after it next grows.
    fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + 2 * size_of_val(&self.chains[..])
    }

    fn forget_before(&mut self, number: u32) {
        self.entries.drain(..self.index(number));
        self.oldest = number;
    }

    /// Past the end of the entries for a forgotten number, and for `NOBODY`.
    fn index(&self, number: u32) -> usize {
        number.wrapping_sub(self.oldest) as usize
    }

    fn chain(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.chains.len() as u64) >> 32) as usize
    }

    #[cold]
    fn grow(&mut self) {
        // The old table is freed first, so that the two are never held together.
        let size = (2 * mem::take(&mut self.chains).len()).max(Self::FIRST_CHAINS);
        self.chains = vec![Self::NOBODY; size];
        for index in 0..self.entries.len() {
            let chain = self.chain(self.entries[index].hash);
            self.entries[index].next =
                mem::replace(&mut self.chains[chain], self.oldest + index as u32);
        }
    }
}

/// The even places that change with the next one in the mirror. Without a symmetry there are none.
#[derive(Clone, Copy)]
struct Mirror<const W: usize>(Set<W>);

impl<const W: usize> Mirror<W> {
    fn reflect(&self, Set(words): Set<W>) -> Set<W> {
        let Self(Set(evens)) = self;
        Set(array::from_fn(|word| {
            let unlike = (words[word] ^ (words[word] >> 1)) & evens[word];
            words[word] ^ unlike ^ (unlike << 1)
        }))
    }

    /// The same for a set and its image.
    fn hash(&self, set: Set<W>) -> u32 {
        let mix = |word: u64| word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let digest =
            |Set(words): Set<W>| words.iter().fold(0, |sum, word| mix(sum).rotate_left(29) ^ word);
        (mix(digest(set).min(digest(self.reflect(set)))) >> 32) as u32
    }
}

// ---- Building the tables ------------------------------------------------------------------------

impl<const W: usize> Rules<W> {
    /// The first `2 * pairs` of the `places` are pairs of mirror images.
    fn new(puzzle: &Puzzle, places: &[Place], pairs: usize) -> Self {
        let number = |place: Place| places.iter().position(|&other| other == place);
        let listed = |place| number(place).expect("the start and the goal are in the tray");
        let steps = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(down, right)| {
            let step = |row: usize, column: usize| {
                (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
            };
            places.iter().map(|&place| puzzle.mapped(place, step)).collect::<Vec<_>>()
        });

        let spot = |index: usize| Spot {
            cells: places[index].cells,
            itself: Set::of([index]),
            neighbours: Set::of(steps.iter().filter_map(|step| number(step[index]?))),
        };
        let spots: Vec<Spot<W>> = (0..places.len()).map(spot).collect();
        let overlapped = Obstacles::new(places.iter().map(|place| Some(place.cells)));
        let held_back = steps.map(|step| {
            Obstacles::new(iter::zip(places, step).map(|(from, to)| Some(to?.cells & !from.cells)))
        });
        let filled = puzzle.blocks.iter().map(|block| &spots[listed(block.place)]);
        let start = filled.fold(Layout::default(), |layout, spot| layout.with(spot));
        let start = Layout { spent: Set::default(), ..start };
        let mirror = Mirror(Set::of((0..pairs).map(|pair| 2 * pair)));
        let targets = Set::of((0..places.len()).filter(|&place| places[place].for_target));
        let empty = (puzzle.rows * puzzle.columns) as u32 - start.covered.count_ones();
        let goal = listed(puzzle.goal);
        Self { spots, overlapped, held_back, mirror, start, goal, targets, empty }
    }
}

/// For each row of the tray, and each way to cover its cells, the places that this obstructs.
struct Obstacles<const W: usize>([[Set<W>; 1 << MAX_SIDE]; MAX_SIDE]);

impl<const W: usize> Obstacles<W> {
    /// `needs` gives the cells that each place needs empty, or `None` if it is always obstructed.
    fn new(needs: impl Iterator<Item = Option<Cells>>) -> Self {
        let mut always = Set::default();
        let mut by_cell = [Set::default(); MAX_SIDE * MAX_SIDE];
        for (place, cells) in needs.enumerate() {
            match cells {
                Some(cells) => Set([cells]).members().for_each(|cell| by_cell[cell].add(place)),
                None => always.add(place),
            }
        }
        let mut table = [[always; 1 << MAX_SIDE]; MAX_SIDE];
        for (row, by_column) in iter::zip(&mut table, by_cell.chunks(MAX_SIDE)) {
            for bits in 1..row.len() {
                row[bits] = row[bits & (bits - 1)] | by_column[bits.trailing_zeros() as usize];
            }
        }
        Self(table)
    }

    #[inline(always)]
    fn among(&self, covered: Cells) -> Set<W> {
        let in_row = |row| (covered >> (row * MAX_SIDE)) as usize % (1 << MAX_SIDE);
        let mut all = Set::default();
        for row in 0..MAX_SIDE {
            all = all | self.0[row][in_row(row)];
        }
        all
    }
}

// ---- Sets of bits -------------------------------------------------------------------------------

/// A set of numbers below `64 * W`, one bit each. `|`, `&` and `-` are the operations on sets.
#[derive(Clone, Copy, PartialEq)]
struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.add(member));
        set
    }

    fn add(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    fn members(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let first = self.first()?;
            self.0[first / 64] &= self.0[first / 64] - 1;
            Some(first)
        })
    }
}

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self([0; W])
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

// ---- Input and output ---------------------------------------------------------------------------

impl<'a> Puzzle<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        let mut words = Words(text.trim_start_matches('\u{feff}').split_whitespace());
        let rows = words.number("the number of rows", 1..=MAX_SIDE)?;
        let columns = words.number("the number of columns", 1..=MAX_SIDE)?;

        let mut blocks: Vec<Block> = Vec::new();
        for cell in (0..rows * MAX_SIDE).filter(|cell| cell % MAX_SIDE < columns) {
            let name = words.next("the last cell")?;
            if let Some(block) = blocks.iter_mut().find(|block| block.name == name) {
                block.place.cells |= 1 << cell;
            } else if name.bytes().any(|byte| byte != b'.') {
                blocks.push(Block { name, place: Place { cells: 1 << cell, for_target: false } });
            }
        }
        for Block { name, place } in &blocks {
            let Bounds { height, width, .. } = Bounds::of(place.cells);
            if height.max(width) > MAX_BLOCK_SIDE {
                return Err(format!("block `{name:.30}` is over {MAX_BLOCK_SIDE} cells across"));
            }
        }

        let name = words.next("the target")?;
        let target = blocks.iter_mut().find(|block| block.name == name);
        let target = &mut target.ok_or("the target is not on the board")?.place;
        target.for_target = true;
        let Bounds { height, width, .. } = Bounds::of(target.cells);
        let top = words.number("the goal's row", 0..=rows - height)?;
        let left = words.number("the goal's column", 0..=columns - width)?;
        if words.0.next().is_some() {
            return Err("text after the end of the input".into());
        }
        Ok(Self { rows, columns, goal: target.at(top, left), blocks })
    }
}

struct Words<'a>(std::str::SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn next(&mut self, what: &str) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| format!("the input ends before {what}"))
    }

    fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
        let value = self.next(what)?.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("{what} must be from {} to {}", range.start(), range.end()))
    }
}

/// The search knows shapes only. Replaying its moves tells which block makes each.
fn write_moves(
    output: &mut impl Write,
    moves: &[Move],
    places: &[Place],
    mut blocks: Vec<Block>,
) -> io::Result<()> {
    writeln!(output, "{}", moves.len())?;
    for step in moves {
        let [from, to] = [step.from, step.to].map(|place| places[usize::from(place)]);
        let block = blocks.iter_mut().find(|block| block.place == from);
        let Block { name, place } = block.expect("a move starts at a filled place");
        *place = to;
        let (from, to) = (Bounds::of(from.cells), Bounds::of(to.cells));
        writeln!(output, "{name} ({},{}) ({},{})", from.top, from.left, to.top, to.left)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(input: &str) -> Result<String, Box<dyn Error>> {
        let mut output = Vec::new();
        solve(input.as_bytes(), &mut output)?;
        Ok(String::from_utf8(output)?)
    }

    #[test]
    fn one_move_goes_round_a_corner() {
        let input = "\u{feff}2 2\r\n\r\nhero ..\r\nB .\r\nhero\r\n1 1";
        assert_eq!(answer(input).unwrap(), "1\nhero (0,0) (1,1)\n");
    }

    #[test]
    fn the_classic_layout_takes_81_moves() {
        let output = answer("5 4  a T T b  a T T b  c d d e  c f g e  h . . i  T 3 1").unwrap();
        assert_eq!((output.lines().next(), output.lines().count()), (Some("81"), 82));
    }

    fn fewest(input: &str) -> String {
        answer(input).unwrap().lines().next().unwrap().into()
    }

    #[test]
    fn the_classic_layout_takes_as_long_on_its_side() {
        assert_eq!(fewest("4 5  a a c c h  T T d f .  T T d g .  b b e e i  T 1 3"), "81");
    }

    #[test]
    fn a_layout_and_its_image_differ_when_the_goal_is_off_the_axis() {
        for goal in ["0 0", "0 2"] {
            assert_eq!(fewest(&format!("1 3  . T .  T {goal}")), "1");
        }
    }

    #[test]
    fn a_search_through_symmetric_layouts_does_not_go_round_in_circles() {
        assert_eq!(fewest("3 3  T a T  . . b  c . c  T 2 0"), "-1");
    }

    #[test]
    fn a_tray_of_seventeen_kinds_fits_the_widest_set() {
        let tray = "6 6  . T e p a a  f i e l n h  g f j c n n  i c g h k l  o o j m m d  b o b m d k  T 0 0";
        assert!(Puzzle::parse(tray).unwrap().places().len() > 384);
        assert_eq!(fewest(tray), "1");
    }

    #[test]
    fn a_twin_cannot_stand_in_for_the_target() {
        assert_eq!(answer("1 3  A B .  A 0 2").unwrap(), "-1\n");
        assert_eq!(answer("1 3  A B .  A 0 0").unwrap(), "0\n");
    }

    /// A 4×4 tray of single cells and dominoes. The first block is the target.
    fn random_tray(below: &mut impl FnMut(usize) -> usize) -> String {
        let mut cells = ['.'; 16];
        for name in ('A'..='Z').take(10 + below(16)) {
            let first = below(16);
            let second =
                first + [0, usize::from(first % 4 < 3), 4 * usize::from(first < 12)][below(3)];
            if cells[first] == '.' && cells[second] == '.' {
                (cells[first], cells[second]) = (name, name);
            }
        }
        let grid = cells.map(String::from).join(" ");
        format!("4 4 {grid} A {} {}", below(3), below(3))
    }

    #[test]
    fn the_two_searches_agree_on_random_trays() {
        let mut state = 1_u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % bound
        };
        let mut lengths = Vec::new();
        for _ in 0..120 {
            let tray = random_tray(&mut below);
            let puzzle = Puzzle::parse(&tray).unwrap();
            let (places, pairs) = puzzle.pair_up(puzzle.places());
            let rules = Rules::<1>::new(&puzzle, &places, pairs);
            let length = |outcome: Outcome| outcome.unwrap().map(|moves| moves.len());
            let layered = length(rules.layered_search(rules.start, WIDE));
            if layered != Some(0) && rules.empty > 0 {
                let informed = rules.informed_search(&mut Bound::new(&rules), MAX_BYTES);
                assert_eq!(length(informed), layered, "{tray}");
                lengths.push(layered);
            }
        }
        assert!(lengths.contains(&None) && lengths.iter().any(|&length| length > Some(10)));
    }

    #[test]
    fn the_bound_is_the_cheapest_route_and_a_search_without_room_gives_up() {
        let puzzle = Puzzle::parse("3 5  T a b c .  . d d d .  . . e . .  T 0 4").unwrap();
        let rules = Rules::<1>::new(&puzzle, &puzzle.places(), 0);
        let mut bound = Bound::new(&rules);
        assert_eq!(bound.load(rules.start.filled), 2);
        assert!(rules.informed_search(&mut bound, 0).is_err());
    }

    #[test]
    fn malformed_input_is_an_error() {
        for input in ["", "7 1", "1 2 A", "1 2 A . B 0 0", "1 2 A A A 0 1", "1 4 A A A A A 0 0"] {
            assert!(answer(input).is_err(), "{input}");
        }
    }
}
