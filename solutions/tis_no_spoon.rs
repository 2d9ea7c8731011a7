//! # There Is No Spoon, Episode 2 (CodinGame)
//!
//! This is Hashiwokakero. Join the islands of a grid by straight links, at most two to a pair, so
//! that each island has as many as its digit, no links cross, and all the islands are connected.
//!
//! Call the gap between two neighbouring islands a *channel*. Each channel poses two *questions*:
//! has it a link, and has it two? An answer is a *claim*, such as "at most 1 here". The search
//! guesses a claim and deduces what follows, from three rules:
//!
//! - An island's lower bounds add up to at most its digit, and its upper bounds to at least that.
//! - A link closes the channels that it crosses.
//! - The channels that are not closed join all the islands. A spanning tree of them is kept as
//!   proof, and needs mending only when one of its own channels closes.
//!
//! Plain backtracking refutes a hopeless corner anew for every way of filling in the rest of the
//! board. This search *learns*, as SAT solvers do (conflict-driven clause learning). Each deduced
//! claim records its reason, so a dead end can be traced back to a few claims that no solution
//! makes together: a *nogood*. From then on the nogood is one more rule, and the search jumps back
//! past every guess that had no part in it. If the board falls apart, the trace starts from the
//! closed channels round the smaller part. A dead end that rests on no guess means no solution.
//!
//! Guesses go to the questions that recent dead ends involved, and repeat the last answer given.
//! So the search stays on the hard spot, and jumping back or starting over loses little work.
//!
//! [`Search::run`] is that loop of guessing, deducing and learning. The parts that it works with
//! know nothing of it, and each can be read alone:
//!
//! | Part        | Tells                                                        |
//! |-------------|--------------------------------------------------------------|
//! | [`Trail`]   | which claims hold, since when, and why                       |
//! | [`Nogoods`] | what has been learned                                        |
//! | [`Agenda`]  | which question to guess at next                              |
//! | [`Tree`]    | whether the islands can still be joined                      |
//!
//! The search fails on one kind of board: a crowded one whose digits allow few links beyond the
//! n − 1 that join n islands. One needless cycle then splits the board somewhere else, and no short
//! nogood says so. There the [`Walk`] takes over. It never has more cycles and doubles than the
//! digits allow, so it can only end connected. An island that lacks a link takes one to a
//! neighbour, which gives up another, and so a *loose end* wanders until it meets a second one.
//! The walk cannot prove that there is no solution, so the two methods take turns.
//!
//! The puzzle is NP-complete, so time is exponential at worst. Memory is O(n) for n islands, plus
//! the nogoods, of which the longer half is dropped from time to time.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::error::Error;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::mem;
use std::ops::Not;
use std::process::ExitCode;

const MAX_SIDE: usize = 100;
const MAX_LINKS: u8 = 2;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match solve(io::stdin().lock(), BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

pub fn solve(input: impl BufRead, mut output: impl Write) -> Result<()> {
    let puzzle = Puzzle::new(&read_grid(input)?);
    match puzzle.solution() {
        None => writeln!(output, "-1")?,
        Some(links) => write_links(&mut output, &puzzle, &links)?,
    }
    Ok(output.flush()?)
}

// ---- The puzzle ---------------------------------------------------------------------------------

/// The islands and the channels, which refer to each other by index.
struct Puzzle {
    islands: Vec<Island>,
    channels: Vec<Channel>,
}

struct Island {
    x: usize,
    y: usize,
    digit: u8,
    /// The first `degree` are in use.
    exits: [Exit; 4],
    degree: usize,
}

impl Island {
    fn exits(&self) -> &[Exit] {
        &self.exits[..self.degree]
    }
}

/// A channel as seen from one end.
#[derive(Clone, Copy, Default)]
struct Exit {
    channel: usize,
    to: usize,
}

struct Channel {
    ends: [usize; 2],
    /// Its place among the exits of each end.
    slots: [usize; 2],
    /// The channels that this one crosses.
    rivals: Vec<usize>,
}

impl Puzzle {
    /// `grid` holds each island's digit, and 0 for water.
    fn new(grid: &[Vec<u8>]) -> Self {
        let mut puzzle = Self { islands: Vec::new(), channels: Vec::new() };
        let mut last_in_column: [Option<usize>; MAX_SIDE] = [None; MAX_SIDE];
        let mut horizontal_over = Vec::from_iter(grid.iter().map(|row| vec![None; row.len()]));
        for (y, row) in grid.iter().enumerate() {
            let mut last_in_row = None;
            for (x, &digit) in row.iter().enumerate().filter(|cell| *cell.1 > 0) {
                let island = puzzle.islands.len();
                puzzle.islands.push(Island { x, y, digit, exits: Default::default(), degree: 0 });
                if let Some(left) = last_in_row.replace(island) {
                    let channel = puzzle.add_channel([left, island], Vec::new());
                    horizontal_over[y][puzzle.islands[left].x + 1..x].fill(Some(channel));
                }
                if let Some(above) = last_in_column[x].replace(island) {
                    let rows_between = &horizontal_over[puzzle.islands[above].y + 1..y];
                    let rivals = rows_between.iter().filter_map(|row| row[x]).collect();
                    puzzle.add_channel([above, island], rivals);
                }
            }
        }
        puzzle
    }

    fn add_channel(&mut self, ends: [usize; 2], rivals: Vec<usize>) -> usize {
        let channel = self.channels.len();
        let slots = [ends, [ends[1], ends[0]]].map(|[from, to]| {
            let island = &mut self.islands[from];
            island.exits[island.degree] = Exit { channel, to };
            island.degree += 1;
            island.degree - 1
        });
        for &rival in &rivals {
            self.channels[rival].rivals.push(channel);
        }
        self.channels.push(Channel { ends, slots, rivals });
        channel
    }

    /// The links in each channel, or `None` if there is no solution.
    fn solution(&self) -> Option<Vec<u8>> {
        if self.islands.is_empty() {
            return Some(Vec::new());
        }
        let (tree, colours) = Tree::grow(self)?;
        if !self.ends_pair_off(&colours) || self.spare_links().is_none() {
            return None;
        }
        Search::new(self, tree).run()
    }

    /// How many links the digits allow beyond the n − 1 of a tree. `None` if they allow fewer.
    fn spare_links(&self) -> Option<usize> {
        let ends: usize = self.islands.iter().map(|island| usize::from(island.digit)).sum();
        (ends / 2 + 1).checked_sub(self.islands.len())
    }

    /// The most links that a channel can have in a solution.
    fn capacity(&self, channel: usize) -> u8 {
        let [a, b] = self.channels[channel].ends.map(|end| self.islands[end].digit);
        // Two islands that use each other up are cut off from any others.
        let most = if a == b && self.islands.len() > 2 { a - 1 } else { a.min(b) };
        most.min(MAX_LINKS)
    }

    /// A link has two ends, so the digits have an even sum. If every channel joins a black island
    /// to a white one, each colour has half of it. Nogoods would take exponential time to see that.
    fn ends_pair_off(&self, colours: &[bool]) -> bool {
        let mut sums = [0, 0];
        for (island, &colour) in self.islands.iter().zip(colours) {
            sums[usize::from(colour)] += usize::from(island.digit);
        }
        if self.channels.iter().all(|&Channel { ends: [a, b], .. }| colours[a] != colours[b]) {
            sums[0] == sums[1]
        } else {
            sums[0] % 2 == sums[1] % 2
        }
    }
}

// ---- Claims -------------------------------------------------------------------------------------

/// A bound on the links in one channel: at least 1, at most 0, at least 2 or at most 1.
#[derive(Clone, Copy, PartialEq)]
struct Claim(u32);

/// The side from which a claim bounds the links.
#[derive(Clone, Copy)]
enum Side {
    Lower,
    Upper,
}

impl Claim {
    /// Channel c poses the questions 2c and 2c + 1. Yes is a lower bound, and no an upper one.
    fn new(question: usize, side: Side) -> Self {
        Self((2 * question + side as usize) as u32)
    }

    fn at_least(channel: usize, links: u8) -> Self {
        Self::new(2 * channel + usize::from(links - 1), Side::Lower)
    }

    fn at_most(channel: usize, links: u8) -> Self {
        !Self::at_least(channel, links + 1)
    }

    fn linked(channel: usize) -> Self {
        Self::at_least(channel, 1)
    }

    fn closed(channel: usize) -> Self {
        Self::at_most(channel, 0)
    }

    /// A channel's two bounds on one side. The first implies the second.
    fn tight_and_loose(channel: usize, side: Side) -> [Self; 2] {
        let loose = 2 * channel + side as usize;
        [Self::new(loose ^ 1, side), Self::new(loose, side)]
    }

    fn index(self) -> usize {
        self.0 as usize
    }

    fn question(self) -> usize {
        self.index() / 2
    }

    fn channel(self) -> usize {
        self.index() / 4
    }

    fn side(self) -> Side {
        match self.0 % 2 {
            0 => Side::Lower,
            _ => Side::Upper,
        }
    }
}

impl Not for Claim {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a claim holds.
#[derive(Clone, Copy)]
enum Reason {
    /// It is a guess, or true of every solution.
    Given,
    /// It follows from this one claim.
    Claim(Claim),
    /// This island's digit demands it, given the island's other channels.
    Island(usize),
    /// All the other claims of this nogood hold.
    Nogood(usize),
}

/// Claims that no solution makes all at once.
type Nogood = Vec<Claim>;

/// The outcome of deducing: fine, or a nogood whose claims all hold.
type Deduced = std::result::Result<(), Nogood>;

// ---- The search: guessing -----------------------------------------------------------------------

struct Search<'a> {
    puzzle: &'a Puzzle,
    trail: Trail<'a>,
    /// How much of the trail has had its consequences drawn.
    deduced: usize,
    nogoods: Nogoods,
    agenda: Agenda,
    /// For each question, its last answer, which is the next guess.
    hunches: Vec<Claim>,
    /// For each question, whether `trace` has met it. All false between calls.
    met: Vec<bool>,
    tree: Tree,
}

impl<'a> Search<'a> {
    /// The search starts over after 1, 2, 1, 4, 1, 2, 1, 8, ... times this many dead ends.
    const PATIENCE: usize = 200;
    /// The walk starts after this many rounds, which are enough for most boards.
    const HEAD_START: usize = 4;
    /// The walk's turns for each dead end of the search. That gives it most of the time.
    const WALK_SHARE: usize = 50;

    fn new(puzzle: &'a Puzzle, tree: Tree) -> Self {
        let questions = 2 * puzzle.channels.len();
        let single_link = |channel| [Claim::linked(channel), Claim::at_most(channel, 1)];
        Self {
            puzzle,
            trail: Trail::new(puzzle, questions),
            deduced: 0,
            nogoods: Nogoods::new(questions),
            agenda: Agenda::new(questions),
            hunches: (0..puzzle.channels.len()).flat_map(single_link).collect(),
            met: vec![false; questions],
            tree,
        }
    }

    /// The links in each channel, or `None` if there is no solution.
    fn run(mut self) -> Option<Vec<u8>> {
        self.take_the_givens().ok()?;
        let mut walk = None;
        let mut round = 0_usize;
        loop {
            round += 1;
            let mut patience = Self::PATIENCE << round.trailing_zeros();
            while patience > 0 {
                if let Err(dead_end) = self.deduce() {
                    self.learn(dead_end)?;
                    patience -= 1;
                } else if !self.guess() {
                    return Some(self.trail.links());
                }
            }
            self.undo_to(0);
            if round >= 4 && round.is_power_of_two() {
                // A board can split in endless ways round one spot, which would hold the search.
                self.agenda = Agenda::new(self.hunches.len());
            }
            self.nogoods.thin_out();
            let has_few_spares = 3 * self.puzzle.spare_links()? < self.puzzle.islands.len();
            if round >= Self::HEAD_START && has_few_spares {
                let walk = walk.get_or_insert_with(|| Walk::new(self.puzzle));
                if walk.run(Self::WALK_SHARE * (Self::PATIENCE << round.trailing_zeros())) {
                    return Some(mem::take(&mut walk.links));
                }
            }
        }
    }

    /// Makes the claims that follow from the digits alone.
    fn take_the_givens(&mut self) -> Deduced {
        for channel in 0..self.puzzle.channels.len() {
            let capacity = self.puzzle.capacity(channel);
            if capacity < MAX_LINKS {
                self.trail.assume(Claim::at_most(channel, capacity), Reason::Given);
            }
        }
        for island in 0..self.puzzle.islands.len() {
            self.count(island, Side::Lower)?;
            self.count(island, Side::Upper)?;
        }
        Ok(())
    }

    /// False if no question is left open.
    fn guess(&mut self) -> bool {
        while let Some(question) = self.agenda.pop() {
            let hunch = self.hunches[question];
            if !self.trail.holds(hunch) && !self.trail.holds(!hunch) {
                self.trail.guess(hunch);
                return true;
            }
        }
        false
    }

    /// Keeps the first `level` guesses and what follows from them.
    fn undo_to(&mut self, level: usize) {
        if level < self.trail.level() {
            self.trail.undo_to(level, |claim| {
                self.hunches[claim.question()] = claim;
                self.agenda.reopen(claim.question());
            });
            self.deduced = self.trail.now();
        }
    }
}

// ---- The search: deducing -----------------------------------------------------------------------

impl Search<'_> {
    /// Draws every consequence of the new claims on the trail.
    fn deduce(&mut self) -> Deduced {
        let start = self.deduced;
        while let Some(&claim) = self.trail.claims.get(self.deduced) {
            self.deduced += 1;
            let channel = &self.puzzle.channels[claim.channel()];
            if claim == Claim::linked(claim.channel()) {
                for &rival in &channel.rivals {
                    self.conclude(Claim::closed(rival), Reason::Claim(claim))?;
                }
            }
            for end in channel.ends {
                self.count(end, claim.side())?;
            }
            self.consult_nogoods(claim)?;
        }
        // Mending comes last because it costs most, and a dead end above would waste it.
        (start..self.trail.now()).try_for_each(|time| self.keep_connected(self.trail.claims[time]))
    }

    /// Makes a claim that has to hold. If its opposite holds already, that is a dead end.
    fn conclude(&mut self, claim: Claim, reason: Reason) -> Deduced {
        if self.trail.holds(!claim) {
            let mut dead_end = vec![!claim];
            self.explain(claim, reason, self.trail.now(), &mut dead_end);
            return Err(dead_end);
        }
        if !self.trail.holds(claim) {
            self.trail.assume(claim, reason);
        }
        Ok(())
    }

    /// Refutes the bounds on one side that an island has no leeway for.
    #[inline(always)]
    fn count(&mut self, island: usize, side: Side) -> Deduced {
        let Tally { leeway, open } = self.trail.tallies[island];
        let exits = self.puzzle.islands[island].exits();
        let Ok(leeway) = usize::try_from(leeway[side as usize]) else {
            let bound = |exit: &Exit| self.trail.bound(exit.channel, side, self.trail.now());
            return Err(exits.iter().filter_map(bound).collect());
        };
        // In a channel with both questions open, the tight bound takes 2 of the leeway. Any other
        // open bound takes 1, and to refute a loose bound refutes the tight one too.
        let takes_two = (open & (open >> 1) & 0b0101_0101) << (1 - side as usize);
        let takes_one = open ^ takes_two;
        let mut refuted = [takes_one, takes_two, 0][leeway.min(2)];
        while refuted != 0 {
            let bit = refuted.trailing_zeros() as usize;
            refuted &= refuted - 1;
            let question = 2 * exits[bit / 2].channel + bit % 2;
            self.trail.assume(!Claim::new(question, side), Reason::Island(island));
        }
        Ok(())
    }

    /// Moves each watch off `claim`, which has come to hold. Where a nogood has no claim left to
    /// take the watch, all but the other watched claim hold, and so that one is refuted.
    fn consult_nogoods(&mut self, claim: Claim) -> Deduced {
        let mut watches = mem::take(&mut self.nogoods.watches[claim.index()]);
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if self.trail.holds(!watch.other) || outcome.is_err() {
                return true;
            }
            let nogood = &mut self.nogoods.all[watch.nogood];
            if nogood[0] == claim {
                nogood.swap(0, 1);
            }
            watch.other = nogood[0];
            if self.trail.holds(!watch.other) {
                return true;
            }
            let free = (2..nogood.len()).find(|&place| !self.trail.holds(nogood[place]));
            if let Some(place) = free {
                nogood.swap(1, place);
                self.nogoods.watches[nogood[1].index()].push(*watch);
            } else {
                outcome = self.conclude(!watch.other, Reason::Nogood(watch.nogood));
            }
            free.is_none()
        });
        self.nogoods.watches[claim.index()] = watches;
        outcome
    }

    /// If this claim closes a channel of the tree, finds another to take its place.
    fn keep_connected(&mut self, claim: Claim) -> Deduced {
        if claim != Claim::closed(claim.channel()) || !self.tree.has[claim.channel()] {
            return Ok(());
        }
        let cut = self.tree.cut(self.puzzle, claim.channel());
        let open = cut.iter().copied().filter(|&channel| !self.trail.holds(Claim::closed(channel)));
        // The channel that is likeliest to get a link is the least likely to need replacing.
        let promise = |&channel: &usize| {
            let link = Claim::linked(channel);
            (self.trail.holds(link), self.hunches[link.question()] == link)
        };
        let Some(replacement) = open.max_by_key(promise) else {
            return Err(cut.iter().copied().map(Claim::closed).collect());
        };
        self.tree.has[claim.channel()] = false;
        self.tree.has[replacement] = true;
        Ok(())
    }
}

// ---- The search: learning -----------------------------------------------------------------------

impl Search<'_> {
    /// Traces a dead end to a nogood, goes back to where all its claims but the latest first held,
    /// and refutes that one. `None` if no guess is to blame.
    fn learn(&mut self, dead_end: Nogood) -> Option<()> {
        let nogood = self.trace(dead_end)?;
        self.undo_to(nogood.get(1).map_or(0, |&claim| self.trail.record(claim).level));
        self.trail.assume(!nogood[0], Reason::Nogood(self.nogoods.all.len()));
        self.nogoods.remember(nogood);
        Some(())
    }

    /// Replaces the latest claim of a dead end by its causes, until just one dates from the last
    /// guess or after. The result has its latest claim first.
    fn trace(&mut self, mut causes: Nogood) -> Option<Nogood> {
        let level = self.trail.level();
        if level == 0 {
            return None;
        }
        let (mut nogood, mut involved) = (Vec::new(), Vec::new());
        // The claims since the last guess are only counted, as the trail has them in order.
        let (mut recent, mut time) = (0, self.trail.now());
        let culprit = loop {
            for cause in causes.drain(..) {
                let cause_level = self.trail.record(cause).level;
                if cause_level > 0 && !mem::replace(&mut self.met[cause.question()], true) {
                    involved.push(cause.question());
                    if cause_level == level {
                        recent += 1;
                    } else {
                        nogood.push(cause);
                    }
                }
            }
            time =
                self.trail.claims[..time].iter().rposition(|claim| self.met[claim.question()])?;
            let latest = self.trail.claims[time];
            recent -= 1;
            if recent == 0 {
                break latest;
            }
            self.explain_known(latest, &mut causes);
        };
        nogood.retain(|&claim| !self.is_implied(claim, &mut causes));
        for &question in &involved {
            self.met[question] = false;
        }
        self.agenda.promote(&mut involved);

        nogood.push(culprit);
        nogood.sort_unstable_by_key(|&claim| Reverse(self.trail.record(claim).time));
        Some(nogood)
    }

    /// Whether a claim adds nothing to the nogood being traced, as its causes are there already.
    fn is_implied(&self, claim: Claim, causes: &mut Vec<Claim>) -> bool {
        causes.clear();
        self.explain_known(claim, causes);
        let is_there =
            |&cause: &Claim| self.met[cause.question()] || self.trail.record(cause).level == 0;
        !causes.is_empty() && causes.iter().all(is_there)
    }

    /// Adds the causes of a claim that is on the trail.
    fn explain_known(&self, claim: Claim, causes: &mut Vec<Claim>) {
        let &Record { time, reason, .. } = self.trail.record(claim);
        self.explain(claim, reason, time, causes);
    }

    /// Adds the claims, all made before `time`, from which `claim` follows for this reason.
    fn explain(&self, claim: Claim, reason: Reason, time: usize, causes: &mut Vec<Claim>) {
        match reason {
            Reason::Given => {}
            Reason::Claim(cause) => causes.push(cause),
            Reason::Island(island) => {
                for exit in self.puzzle.islands[island].exits() {
                    if exit.channel != claim.channel() {
                        causes.extend(self.trail.bound(exit.channel, (!claim).side(), time));
                    }
                }
            }
            Reason::Nogood(nogood) => causes.extend(&self.nogoods.all[nogood][1..]),
        }
    }
}

// ---- The trail ----------------------------------------------------------------------------------

/// The claims that hold. A *time* is a place in their order, and a *level* a number of guesses.
struct Trail<'a> {
    puzzle: &'a Puzzle,
    claims: Vec<Claim>,
    /// The time of each guess.
    guesses: Vec<usize>,
    /// For each claim, whether it is on the trail.
    holds: Vec<bool>,
    /// For each answered question, when and why.
    records: Vec<Record>,
    tallies: Vec<Tally>,
}

/// When and why a question was answered.
#[derive(Clone, Copy)]
struct Record {
    level: usize,
    time: usize,
    reason: Reason,
}

/// What the claims so far leave of an island.
struct Tally {
    /// For each side, by how much the bounds may still tighten before their sum passes the digit.
    leeway: [i8; 2],
    /// Two bits an exit, set for its questions that are still open.
    open: u8,
}

impl Tally {
    fn new(island: &Island) -> Self {
        let (digit, questions) = (island.digit as i8, 2 * island.degree as i8);
        Self { leeway: [digit, questions - digit], open: ((1_u32 << questions) - 1) as u8 }
    }
}

impl<'a> Trail<'a> {
    fn new(puzzle: &'a Puzzle, questions: usize) -> Self {
        Self {
            puzzle,
            claims: Vec::with_capacity(questions),
            guesses: Vec::new(),
            holds: vec![false; 2 * questions],
            records: vec![Record { level: 0, time: 0, reason: Reason::Given }; questions],
            tallies: puzzle.islands.iter().map(Tally::new).collect(),
        }
    }

    fn now(&self) -> usize {
        self.claims.len()
    }

    fn level(&self) -> usize {
        self.guesses.len()
    }

    fn holds(&self, claim: Claim) -> bool {
        self.holds[claim.index()]
    }

    /// Of a claim that holds.
    fn record(&self, claim: Claim) -> &Record {
        &self.records[claim.question()]
    }

    /// The tightest lower or upper bound that a channel had before `time`.
    fn bound(&self, channel: usize, side: Side, time: usize) -> Option<Claim> {
        Claim::tight_and_loose(channel, side)
            .into_iter()
            .find(|&claim| self.holds(claim) && self.record(claim).time < time)
    }

    /// The links in each channel, once no question is open.
    fn links(&self) -> Vec<u8> {
        let has = |channel, links| u8::from(self.holds(Claim::at_least(channel, links)));
        (0..self.puzzle.channels.len()).map(|channel| has(channel, 1) + has(channel, 2)).collect()
    }

    fn guess(&mut self, claim: Claim) {
        self.guesses.push(self.now());
        self.assume(claim, Reason::Given);
    }

    /// Answers an open question, and with it the channel's other one if that follows.
    fn assume(&mut self, claim: Claim, reason: Reason) {
        self.push(claim, reason);
        let [_, loose] = Claim::tight_and_loose(claim.channel(), claim.side());
        if !self.holds(loose) {
            self.push(loose, Reason::Claim(claim));
        }
    }

    /// Takes back all but the first `level` guesses, and shows `undone` each claim that goes.
    fn undo_to(&mut self, level: usize, mut undone: impl FnMut(Claim)) {
        let kept = self.guesses[level];
        for time in kept..self.now() {
            let claim = self.claims[time];
            self.set(claim, false);
            undone(claim);
        }
        self.guesses.truncate(level);
        self.claims.truncate(kept);
    }

    #[inline(always)]
    fn push(&mut self, claim: Claim, reason: Reason) {
        self.records[claim.question()] = Record { level: self.level(), time: self.now(), reason };
        self.claims.push(claim);
        self.set(claim, true);
    }

    #[inline(always)]
    fn set(&mut self, claim: Claim, holds: bool) {
        self.holds[claim.index()] = holds;
        let Channel { ends, slots, .. } = &self.puzzle.channels[claim.channel()];
        for (&end, slot) in ends.iter().zip(slots) {
            let tally = &mut self.tallies[end];
            tally.leeway[claim.side() as usize] += if holds { -1 } else { 1 };
            tally.open ^= 1 << (2 * slot + claim.question() % 2);
        }
    }
}

// ---- The nogoods --------------------------------------------------------------------------------

/// The nogoods that have been learned. One says nothing while two of its claims do not hold, so
/// only two are *watched*: its first two. Undoing makes no claim hold, so it moves no watch.
struct Nogoods {
    all: Vec<Nogood>,
    /// For each claim, the nogoods to look at when it comes to hold.
    watches: Vec<Vec<Watch>>,
    /// How many may be kept. It grows, so that the search ends.
    room: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: usize,
    /// Another of its claims. While that is refuted, the nogood need not be fetched.
    other: Claim,
}

impl Nogoods {
    fn new(questions: usize) -> Self {
        Self { all: Vec::new(), watches: vec![Vec::new(); 2 * questions], room: 2000 }
    }

    /// A nogood of one claim is not kept, since that claim is refuted before any guess.
    fn remember(&mut self, nogood: Nogood) {
        if let [first, second, ..] = nogood[..] {
            for (claim, other) in [(first, second), (second, first)] {
                self.watches[claim.index()].push(Watch { nogood: self.all.len(), other });
            }
            self.all.push(nogood);
        }
    }

    /// Drops the longer half once there are many. The rest are renumbered, so no guess may be in
    /// force: only the reasons of claims that rest on a guess are ever read.
    fn thin_out(&mut self) {
        if self.all.len() > self.room {
            self.room += self.room / 10;
            let mut nogoods = mem::take(&mut self.all);
            nogoods.sort_by_key(Vec::len);
            nogoods.truncate(nogoods.len() / 2);
            self.watches.iter_mut().for_each(Vec::clear);
            nogoods.into_iter().for_each(|nogood| self.remember(nogood));
        }
    }
}

// ---- The agenda ---------------------------------------------------------------------------------

/// The questions in the order to guess at them. A dead end moves its own to the front.
struct Agenda {
    /// The front is at the end. A question that has moved leaves a stale entry behind.
    queue: Vec<usize>,
    /// For each question, where its newest entry is.
    places: Vec<usize>,
    /// No question from this place on is open.
    open_below: usize,
}

impl Agenda {
    /// At first the questions are in reading order, so that a guess is made beside the last.
    fn new(questions: usize) -> Self {
        let queue = Vec::from_iter((0..questions).rev());
        Self { places: queue.clone(), queue, open_below: questions }
    }

    /// The next question from the front, which may have been answered.
    fn pop(&mut self) -> Option<usize> {
        self.open_below = self.open_below.checked_sub(1)?;
        Some(self.queue[self.open_below])
    }

    fn reopen(&mut self, question: usize) {
        self.open_below = self.open_below.max(self.places[question] + 1);
    }

    /// The `questions` are all answered, and keep their order among themselves.
    fn promote(&mut self, questions: &mut [usize]) {
        questions.sort_unstable_by_key(|&question| self.places[question]);
        for &question in &*questions {
            self.places[question] = self.queue.len();
            self.queue.push(question);
        }
        if self.queue.len() > 2 * self.places.len() {
            let mut places = 0..;
            self.queue.retain(|&question| places.next() == Some(self.places[question]));
            (0..).zip(&self.queue).for_each(|(place, &question)| self.places[question] = place);
            self.open_below = self.queue.len();
        }
    }
}

// ---- The spanning tree --------------------------------------------------------------------------

/// Channels that join all the islands without a cycle. Undoing a claim closes no channel, so the
/// tree never has to be undone.
struct Tree {
    /// For each channel, whether it is in the tree.
    has: Vec<bool>,
    // The rest is scratch space for `cut`.
    parts: [Vec<Exit>; 2],
    inside: Vec<bool>,
    cut: Vec<usize>,
}

impl Tree {
    /// Any such tree, with a colour for each island that alternates along it.
    fn grow(puzzle: &Puzzle) -> Option<(Self, Vec<bool>)> {
        let mut has = vec![false; puzzle.channels.len()];
        let mut colours = vec![None; puzzle.islands.len()];
        colours[0] = Some(false);
        let mut frontier = VecDeque::from([(0, false)]);
        while let Some((island, colour)) = frontier.pop_front() {
            for exit in puzzle.islands[island].exits() {
                if colours[exit.to].is_none() {
                    (has[exit.channel], colours[exit.to]) = (true, Some(!colour));
                    frontier.push_back((exit.to, !colour));
                }
            }
        }
        let inside = vec![false; colours.len()];
        let tree = Self { has, parts: Default::default(), inside, cut: Vec::new() };
        Some((tree, colours.into_iter().collect::<Option<_>>()?))
    }

    /// All the channels between the two parts that the tree has without this one. The parts are
    /// explored by turns, so the cost is that of the smaller.
    fn cut(&mut self, puzzle: &Puzzle, channel: usize) -> &[usize] {
        for (part, to) in self.parts.iter_mut().zip(puzzle.channels[channel].ends) {
            part.clear();
            part.push(Exit { channel, to });
        }
        let mut turn = 0;
        while let Some(&entry) = self.parts[turn % 2].get(turn / 2) {
            let onward = |exit: &&Exit| self.has[exit.channel] && exit.channel != entry.channel;
            self.parts[turn % 2].extend(puzzle.islands[entry.to].exits().iter().filter(onward));
            turn += 1;
        }
        let smaller = self.parts[turn % 2].iter().map(|entry| entry.to);
        smaller.clone().for_each(|island| self.inside[island] = true);
        let exits = smaller.clone().flat_map(|island| puzzle.islands[island].exits());
        self.cut.clear();
        self.cut.extend(exits.filter(|exit| !self.inside[exit.to]).map(|exit| exit.channel));
        smaller.for_each(|island| self.inside[island] = false);
        &self.cut
    }
}

// ---- The walk -----------------------------------------------------------------------------------

/// Links that break no rule, except that some islands lack some. Each link is either part of a
/// forest, or a *spare*, which closes a cycle or doubles another link.
struct Walk<'a> {
    puzzle: &'a Puzzle,
    /// For each channel, its links, the spares among them, and the most that it can take.
    links: Vec<u8>,
    spares_in: Vec<u8>,
    capacities: Vec<u8>,
    /// The channel of each spare.
    spares: Vec<usize>,
    /// How many spares a solution has. With no more, a full set of links is connected.
    budget: usize,
    /// For each island, the link of the forest by which it hangs.
    parents: Vec<Option<Exit>>,
    /// For each island, how many links it lacks.
    lacking: Vec<u8>,
    /// Every island that lacks a link, and some that no longer do.
    queue: VecDeque<usize>,
    random: u64,
}

impl<'a> Walk<'a> {
    /// The steps of a turn. Moving on to another loose end costs a long climb through the forest.
    const STEPS: usize = 20;
    // Each of these happens once in so many chances. Without them the walk gets trapped, and with
    // many more it makes loose ends faster than they meet.
    const TAKES_A_SPARE: usize = 100;
    const CUTS_A_RIVAL: usize = 1000;
    const CUTS_NEARBY: usize = 150;
    const SHIFTS_A_SPARE: usize = 8;
    const CUTS_A_SPARE: usize = 1600;

    fn new(puzzle: &'a Puzzle) -> Self {
        let (islands, channels) = (puzzle.islands.len(), puzzle.channels.len());
        Self {
            puzzle,
            links: vec![0; channels],
            spares_in: vec![0; channels],
            capacities: (0..channels).map(|channel| puzzle.capacity(channel)).collect(),
            spares: Vec::new(),
            budget: puzzle.spare_links().unwrap_or(0),
            parents: vec![None; islands],
            lacking: puzzle.islands.iter().map(|island| island.digit).collect(),
            queue: (0..islands).collect(),
            random: 1,
        }
    }

    /// Gives so many turns to the loose ends. True once none is left.
    fn run(&mut self, turns: usize) -> bool {
        for _ in 0..turns {
            let Some(first) = self.queue.pop_front() else { return true };
            let mut island = first;
            for _ in 0..Self::STEPS {
                if self.lacking[island] > 0 {
                    island = self.step(island).map_or(island, |given_up| given_up.to);
                }
            }
            let ends = [first, island];
            let ends = &ends[..1 + usize::from(island != first)];
            self.queue.extend(ends.iter().filter(|&&end| self.lacking[end] > 0));
            self.stir(island);
        }
        false
    }

    /// Tries to link `island` to a random neighbour. Returns the link that the neighbour gave up
    /// for it, whose far end is the new loose end.
    fn step(&mut self, island: usize) -> Option<Exit> {
        let Exit { channel, to } = self.pick(self.puzzle.islands[island].exits())?;
        if self.links[channel] == self.capacities[channel] {
            return None;
        }
        for &rival in &self.puzzle.channels[channel].rivals {
            while self.links[rival] > 0 {
                self.one_in(Self::CUTS_A_RIVAL).then(|| self.cut(rival))?;
            }
        }
        let mut given_up =
            if self.lacking[to] == 0 { Some(self.other_link(to, channel)?) } else { None };
        let may_be_spare = given_up.is_some_and(|exit| self.spares_in[exit.channel] > 0)
            || (self.spares.len() < self.budget && self.one_in(Self::TAKES_A_SPARE));
        if self.links[channel] > 0 && !may_be_spare {
            return None;
        }
        let way_back = self.way_back(island, to);
        let mut is_spare = way_back.is_some();
        if is_spare && !may_be_spare {
            // The way back is on the cycle that the new link closes, so to give it up opens that.
            given_up = way_back.filter(|exit| exit.channel != channel);
            is_spare = self.spares_in[given_up?.channel] > 0;
        }
        given_up.iter().for_each(|exit| self.remove(exit.channel));
        self.add(Exit { channel, to: island }, to, is_spare);
        given_up
    }

    /// A random link of `island` that is not in `channel`.
    fn other_link(&mut self, island: usize, channel: usize) -> Option<Exit> {
        let (mut others, mut count) = ([Exit::default(); 4], 0);
        for &exit in self.puzzle.islands[island].exits() {
            others[count] = exit;
            count += usize::from(exit.channel != channel && self.links[exit.channel] > 0);
        }
        self.pick(&others[..count])
    }

    /// Now and then, cuts a link near `island`, and cuts or shifts a spare anywhere.
    fn stir(&mut self, island: usize) -> Option<()> {
        if self.one_in(Self::CUTS_NEARBY) {
            let Exit { channel, to } = self.pick(self.puzzle.islands[island].exits())?;
            let link = self.other_link(to, channel)?;
            self.cut(link.channel);
        }
        let place = self.below(self.spares.len());
        let channel = *self.spares.get(place)?;
        if self.one_in(Self::CUTS_A_SPARE) {
            self.cut(channel);
        } else if self.one_in(Self::SHIFTS_A_SPARE) {
            // The next link of its cycle becomes the spare. If the cycle has been opened, none does.
            let (ends, side) = (self.puzzle.channels[channel].ends, self.below(2));
            self.remove(channel);
            if let Some(next) = self.way_back(ends[side], ends[1 - side]) {
                self.parents[next.to] = None;
                self.spares.push(next.channel);
                self.spares_in[next.channel] += 1;
            }
            self.add(Exit { channel, to: ends[side] }, ends[1 - side], false);
        }
        Some(())
    }

    /// The first link on the forest's path from `to` back to `from`, if there is such a path.
    /// Afterwards `to` is a root.
    fn way_back(&mut self, from: usize, to: usize) -> Option<Exit> {
        self.make_root(from);
        let parent = self.parents[to];
        let old_root = self.make_root(to);
        if old_root == from {
            parent
        } else {
            None
        }
    }

    /// Unless the link is a spare, `island` is the root of a tree that `exit` leaves.
    fn add(&mut self, exit: Exit, island: usize, is_spare: bool) {
        self.links[exit.channel] += 1;
        self.lacking[island] -= 1;
        self.lacking[exit.to] -= 1;
        if is_spare {
            self.spares.push(exit.channel);
            self.spares_in[exit.channel] += 1;
        } else {
            self.parents[island] = Some(exit);
        }
    }

    /// Takes a link out of `channel`: a spare, if it has one.
    fn remove(&mut self, channel: usize) {
        self.links[channel] -= 1;
        let ends = self.puzzle.channels[channel].ends;
        ends.iter().for_each(|&end| self.lacking[end] += 1);
        if self.spares_in[channel] > 0 {
            self.spares_in[channel] -= 1;
            let place = self.spares.iter().rposition(|&spare| spare == channel);
            self.spares.swap_remove(place.expect("every spare is listed"));
        } else {
            for end in ends {
                self.parents[end] = self.parents[end].filter(|parent| parent.channel != channel);
            }
        }
    }

    fn cut(&mut self, channel: usize) {
        self.remove(channel);
        self.queue.extend(self.puzzle.channels[channel].ends);
    }

    /// Turns round the links from `island` up to the root of its tree, and returns that old root.
    fn make_root(&mut self, mut island: usize) -> usize {
        let mut parent = None;
        while let Some(old) = mem::replace(&mut self.parents[island], parent) {
            (island, parent) = (old.to, Some(Exit { channel: old.channel, to: island }));
        }
        island
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.random >> 32) * bound as u64) >> 32) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick(&mut self, exits: &[Exit]) -> Option<Exit> {
        exits.get(self.below(exits.len())).copied()
    }
}

// ---- Input and output ---------------------------------------------------------------------------

/// Reads up to the last row and no further, because the site never closes standard input.
fn read_grid(mut input: impl BufRead) -> Result<Vec<Vec<u8>>> {
    let width = read_side(&mut input, "the width")?;
    let height = read_side(&mut input, "the height")?;
    let digit = |cell| match cell {
        b'.' => Some(0),
        b'1'..=b'8' => Some(cell - b'0'),
        _ => None,
    };
    let read_row = |y| {
        let line = read_line(&mut input, &format!("row {y}"))?;
        let row: Option<Vec<u8>> = line.bytes().map(digit).collect();
        row.filter(|row| row.len() == width)
            .ok_or_else(|| format!("row {y} must be {width} cell(s), each `.` or 1 to 8").into())
    };
    (0..height).map(read_row).collect()
}

fn read_side(input: &mut impl BufRead, what: &str) -> Result<usize> {
    let side = read_line(input, what)?.parse().ok();
    side.filter(|side| (1..=MAX_SIDE).contains(side))
        .ok_or_else(|| format!("{what} must be a number from 1 to {MAX_SIDE}").into())
}

/// The next line that is not blank, trimmed.
fn read_line(input: &mut impl BufRead, what: &str) -> Result<String> {
    const TOO_LONG: usize = 1 << 16;
    loop {
        let mut line = String::new();
        match input.take(TOO_LONG as u64).read_line(&mut line)? {
            0 => return Err(format!("the input ends before {what}").into()),
            TOO_LONG => return Err(format!("the line for {what} is too long").into()),
            _ => {}
        }
        let text = line.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() {
            return Ok(text.to_owned());
        }
    }
}

fn write_links(output: &mut impl Write, puzzle: &Puzzle, links: &[u8]) -> io::Result<()> {
    for (channel, amount) in puzzle.channels.iter().zip(links).filter(|pair| *pair.1 > 0) {
        let [from, to] = channel.ends.map(|end| &puzzle.islands[end]);
        // Coordinates have at most two digits, and `writeln!` is slow beside the search.
        for number in [from.x, from.y, to.x, to.y].map(|number| number as u8) {
            let text = [b'0' + number / 10, b'0' + number % 10, b' '];
            output.write_all(&text[usize::from(number < 10)..])?;
        }
        output.write_all(&[b'0' + amount, b'\n'])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(input: impl BufRead) -> std::result::Result<String, String> {
        let mut output = Vec::new();
        solve(input, &mut output).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(output).unwrap())
    }

    fn answer(input: &str) -> String {
        run(input.as_bytes()).unwrap()
    }

    #[test]
    fn the_example_is_solved_however_its_lines_end() {
        for input in ["3\n3\n1.2\n...\n..1\n", "\u{feff}3\r\n\r\n3\r\n1.2 \r\n...\r\n..1"] {
            assert_eq!(answer(input), "0 0 2 0 1\n2 0 2 2 1\n");
        }
    }

    #[test]
    fn two_islands_may_use_each_other_up_only_when_alone() {
        assert_eq!(answer("2\n1\n22\n"), "0 0 1 0 2\n");
        assert_eq!(answer("2\n2\n22\n22\n"), "0 0 1 0 1\n0 0 0 1 1\n0 1 1 1 1\n1 0 1 1 1\n");
    }

    #[test]
    fn a_cover_that_crosses_or_falls_apart_is_no_solution() {
        assert_eq!(answer("3\n3\n.22\n1.2\n.1.\n"), "-1\n");
        assert_eq!(answer("6\n1\n121121\n"), "-1\n");
    }

    /// Whether these amounts obey every rule.
    fn is_solution(puzzle: &Puzzle, links: &[u8]) -> bool {
        let sum = |island: &Island| island.exits().iter().map(|exit| links[exit.channel]).sum();
        let mut groups = Vec::from_iter(0..puzzle.islands.len());
        for (channel, _) in puzzle.channels.iter().zip(links).filter(|pair| *pair.1 > 0) {
            if channel.rivals.iter().any(|&rival| links[rival] > 0) {
                return false;
            }
            let [old, new] = channel.ends.map(|end| groups[end]);
            groups.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
        }
        puzzle.islands.iter().all(|island| island.digit == sum(island))
            && groups.iter().all(|&group| group == groups[0])
    }

    #[test]
    fn every_two_by_three_board_of_digits_to_three_agrees_with_trying_all_amounts() {
        let digits_of = |number: u32, base: u32, count: usize| -> Vec<u8> {
            (0..count as u32).map(|place| (number / base.pow(place) % base) as u8).collect()
        };
        for board in 0..4_u32.pow(6) {
            let digits = digits_of(board, 4, 6);
            let puzzle = Puzzle::new(&[digits[..3].to_vec(), digits[3..].to_vec()]);
            let channels = puzzle.channels.len();
            if let Some(links) = puzzle.solution() {
                assert!(is_solution(&puzzle, &links), "{digits:?}");
            } else if digits.iter().sum::<u8>() % 2 == 0 {
                let mut all = (0..3_u32.pow(channels as u32)).map(|n| digits_of(n, 3, channels));
                assert!(!all.any(|links| is_solution(&puzzle, &links)), "{digits:?}");
                assert!(
                    puzzle.spare_links().is_none() || !Walk::new(&puzzle).run(99),
                    "{digits:?}"
                );
            }
        }
    }

    #[test]
    fn a_board_of_twos_has_a_round_trip_only_if_its_cells_are_even_in_number() {
        let puzzle = Puzzle::new(&vec![vec![2; 30]; 29]);
        assert!(is_solution(&puzzle, &puzzle.solution().unwrap()));
        assert_eq!(Puzzle::new(&vec![vec![2; 29]; 29]).solution(), None);
    }

    #[test]
    fn full_boards_with_the_digits_of_nearly_a_tree_are_solved() {
        const SIDE: usize = 16;
        let mut state = 1_u64;
        let mut random = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state >> 33
        };
        let full = Puzzle::new(&vec![vec![1; SIDE]; SIDE]);
        for (extra_percent, double_percent) in [(0, 0), (2, 0), (0, 3), (0, 50)].repeat(2) {
            let mut pairs = Vec::from_iter(full.channels.iter().map(|channel| channel.ends));
            pairs.sort_by_cached_key(|_| random());
            let mut groups = Vec::from_iter(0..SIDE * SIDE);
            let mut grid = vec![vec![0; SIDE]; SIDE];
            for ends in pairs {
                let [old, new] = ends.map(|end| groups[end]);
                if old != new || random() % 100 < extra_percent {
                    groups.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
                    let links = 1 + u8::from(random() % 100 < double_percent);
                    ends.iter().for_each(|end| grid[end / SIDE][end % SIDE] += links);
                }
            }
            let puzzle = Puzzle::new(&grid);
            assert!(is_solution(&puzzle, &puzzle.solution().unwrap()), "{grid:?}");
            let mut walk = Walk::new(&puzzle);
            assert!(walk.run(1_000_000) && is_solution(&puzzle, &walk.links), "{grid:?}");
        }
    }

    #[test]
    fn thinning_keeps_the_shorter_nogoods_and_watches_them_by_their_new_numbers() {
        let mut nogoods = Nogoods { room: 3, ..Nogoods::new(4) };
        for claims in [&[0, 2, 4, 6][..], &[1, 3, 5], &[7, 2, 4, 0], &[3, 6]] {
            nogoods.remember(claims.iter().copied().map(Claim).collect());
        }
        nogoods.thin_out();
        assert_eq!(Vec::from_iter(nogoods.all.iter().map(Vec::len)), [2, 3]);
        let watching =
            |claim: usize| Vec::from_iter(nogoods.watches[claim].iter().map(|w| w.nogood));
        assert_eq!([0, 1, 3, 6, 7].map(watching), [&[][..], &[1], &[0, 1], &[0], &[]]);
    }

    #[test]
    fn nothing_is_read_after_the_last_row() {
        let mut input = "2\n1\n11\nrest".as_bytes();
        assert_eq!(run(&mut input).unwrap(), "0 0 1 0 1\n");
        assert_eq!(input, b"rest");
    }

    #[test]
    fn malformed_input_is_an_error_that_says_where() {
        for (input, error) in [
            ("", "the input ends before the width"),
            ("2\n101\n", "the height must be a number from 1 to 100"),
            ("2\n2\n11\n", "the input ends before row 1"),
            ("2\n1\n19\n", "row 0 must be 2 cell(s), each `.` or 1 to 8"),
            ("2\n1\n1.1\n", "row 0 must be 2 cell(s), each `.` or 1 to 8"),
        ] {
            assert_eq!(run(input.as_bytes()).unwrap_err(), error);
        }
        let endless = io::BufReader::new(io::repeat(b'1'));
        assert_eq!(run(endless).unwrap_err(), "the line for the width is too long");
    }
}
