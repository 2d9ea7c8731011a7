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
//! closed channels round the part cut off. A dead end that rests on no guess means no solution.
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
//! | [`Forest`]  | which islands are joined, and by what path                   |
//!
//! The search fails on one kind of board: a crowded one whose digits allow few links beyond the
//! n − 1 that join n islands. One needless cycle then splits the board somewhere else, and no short
//! nogood says so. There the [`Walk`] takes over. It never has more cycles and doubles than the
//! digits allow, so it can only end connected. An island that lacks a link takes one to a
//! neighbour, which gives up another, and so a *loose end* wanders until it meets a second one.
//! A group of islands that has no loose end is cut open, since it would wait long for a visit.
//! The walk cannot prove that there is no solution, so the two methods take turns.
//!
//! The puzzle is NP-complete, so time is exponential at worst. Memory is O(n) for n islands, plus
//! the nogoods, of which the longer half is dropped from time to time.

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::ops::Not;
use std::process::ExitCode;
use std::{iter, mem};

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
        let Some(last) = self.islands.len().checked_sub(1) else { return Some(Vec::new()) };
        let (tree, groups) = Forest::grow(self, last, |_| true);
        if groups.len() > 1 || !self.digits_add_up(&tree, &groups[0]) {
            return None;
        }
        Search::new(self, tree).run()
    }

    /// The most links that a channel can have in a solution.
    fn capacity(&self, channel: usize) -> u8 {
        let [a, b] = self.channels[channel].ends.map(|end| self.islands[end].digit);
        // Two islands that use each other up are cut off from any others.
        let most = if a == b && self.islands.len() > 2 { a - 1 } else { a.min(b) };
        most.min(MAX_LINKS)
    }

    /// Counts that nogoods would take exponential time to make. It takes n − 1 links to join n
    /// islands. A link has two ends, so the digits have an even sum. And if every channel joins a
    /// black island to a white one, each colour has half of that sum.
    fn digits_add_up(&self, tree: &Forest, top_down: &[usize]) -> bool {
        let (mut colours, mut sums) = (vec![0; self.islands.len()], [0, 0]);
        for &island in top_down {
            colours[island] = tree.parents[island].map_or(0, |parent| 1 - colours[parent.to]);
            sums[colours[island]] += usize::from(self.islands[island].digit);
        }
        let is_chequered = self.channels.iter().all(|c| colours[c.ends[0]] != colours[c.ends[1]]);
        let ends = sums[0] + sums[1];
        ends / 2 + 1 >= self.islands.len() && ends % 2 == 0 && (!is_chequered || sums[0] == sums[1])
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
        [Side::Lower, Side::Upper][self.index() % 2]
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
    /// Spans the channels that are not closed. Undoing closes none, so it never has to be undone.
    tree: Forest<'a>,
}

impl<'a> Search<'a> {
    /// The search starts over after 1, 2, 1, 4, 1, 2, 1, 8, ... times this many dead ends.
    const PATIENCE: usize = 200;
    /// After each round, a new walk gets the same multiple of this many sweeps: most of the time.
    const SWEEPS: usize = 500;

    fn new(puzzle: &'a Puzzle, tree: Forest<'a>) -> Self {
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
        let rivals: usize = self.puzzle.channels.iter().map(|channel| channel.rivals.len()).sum();
        // A few rounds without the walk are enough for most boards, and crossings hinder it.
        let head_start = 3 + rivals / 100;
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
            self.nogoods.thin_out();
            if round > head_start {
                let walk = Walk::new(self.puzzle, round as u64);
                if let Some(links) = walk.run(Self::SWEEPS << round.trailing_zeros()) {
                    return Some(links);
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
                    if self.trail.holds(Claim::linked(rival)) {
                        return Err(vec![claim, Claim::linked(rival)]);
                    } else if !self.trail.holds(Claim::closed(rival)) {
                        self.trail.assume(Claim::closed(rival), Reason::Claim(claim));
                    }
                }
            }
            for end in channel.ends {
                self.count(end, claim.side())?;
            }
            if !self.nogoods.watches[claim.index()].is_empty() {
                self.consult_nogoods(claim)?;
            }
        }
        // Mending comes last because it costs most, and a dead end above would waste it.
        (start..self.trail.now()).try_for_each(|time| self.keep_connected(self.trail.claims[time]))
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
        watches.retain(|&number| {
            let nogood = &mut self.nogoods.all[number];
            if nogood[0] == claim {
                nogood.swap(0, 1);
            }
            let other = nogood[0];
            if self.trail.holds(!other) || outcome.is_err() {
                return true;
            }
            let free = (2..nogood.len()).find(|&place| !self.trail.holds(nogood[place]));
            if let Some(place) = free {
                nogood.swap(1, place);
                self.nogoods.watches[nogood[1].index()].push(number);
            } else if self.trail.holds(other) {
                outcome = Err(nogood.clone());
            } else {
                self.trail.assume(!other, Reason::Nogood(number));
            }
            free.is_none()
        });
        self.nogoods.watches[claim.index()] = watches;
        outcome
    }

    /// If this claim closes a channel of the tree, hangs the branch below it by another channel.
    fn keep_connected(&mut self, claim: Claim) -> Deduced {
        if claim != Claim::closed(claim.channel()) {
            return Ok(());
        }
        let Some(top) = self.tree.lower_end(claim.channel()) else { return Ok(()) };
        let (mut branch, mut place) = (Vec::with_capacity(32), 0);
        let mut inside = vec![false; self.puzzle.islands.len()];
        branch.push(top);
        while let Some(&island) = branch.get(place) {
            place += 1;
            inside[island] = true;
            for &exit in self.puzzle.islands[island].exits() {
                if self.tree.hangs_by(exit.to, exit.channel) {
                    branch.push(exit.to);
                } else if !self.trail.holds(Claim::closed(exit.channel))
                    && !self.tree.hangs_from(exit.to, &mut inside)
                {
                    self.tree.parents[top] = None;
                    self.tree.make_root(island);
                    self.tree.parents[island] = Some(exit);
                    return Ok(());
                }
            }
        }
        let exits = branch.iter().flat_map(|&island| self.puzzle.islands[island].exits());
        Err(exits.filter(|exit| !inside[exit.to]).map(|exit| Claim::closed(exit.channel)).collect())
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
    /// guess or after. The result has its two latest claims first. `None` before any guess.
    fn trace(&mut self, mut causes: Nogood) -> Option<Nogood> {
        let level = self.trail.level();
        let (mut nogood, mut involved) = (Vec::with_capacity(16), Vec::with_capacity(64));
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
            time = self.trail.claims[..time].iter().rposition(|it| self.met[it.question()])?;
            let latest = self.trail.claims[time];
            recent -= 1;
            if recent == 0 {
                break latest;
            }
            self.explain(latest, &mut causes);
        };
        for question in involved {
            self.met[question] = false;
            self.agenda.promote(question);
        }
        if let Some(next) = (0..nogood.len()).max_by_key(|&at| self.trail.record(nogood[at]).time) {
            nogood.swap(0, next);
        }
        nogood.insert(0, culprit);
        Some(nogood)
    }

    /// Adds the earlier claims from which one on the trail follows.
    fn explain(&self, claim: Claim, causes: &mut Vec<Claim>) {
        let &Record { time, reason, .. } = self.trail.record(claim);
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
    watches: Vec<Vec<usize>>,
    /// How many may be kept. It grows, so that the search ends.
    room: usize,
}

impl Nogoods {
    fn new(questions: usize) -> Self {
        Self { all: Vec::new(), watches: vec![Vec::new(); 2 * questions], room: 2000 }
    }

    /// A nogood of one claim is not kept, since that claim is refuted before any guess.
    fn remember(&mut self, nogood: Nogood) {
        if let [first, second, ..] = nogood[..] {
            self.watches[first.index()].push(self.all.len());
            self.watches[second.index()].push(self.all.len());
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

    /// Moves an answered question to the front.
    fn promote(&mut self, question: usize) {
        self.places[question] = self.queue.len();
        self.queue.push(question);
        if self.queue.len() > 2 * self.places.len() {
            let mut places = 0..;
            self.queue.retain(|&question| places.next() == Some(self.places[question]));
            (0..).zip(&self.queue).for_each(|(place, &question)| self.places[question] = place);
            self.open_below = self.queue.len();
        }
    }
}

// ---- The forest ---------------------------------------------------------------------------------

/// The islands of each tree of a forest, every one after its parent.
type Groups = Vec<Vec<usize>>;

/// Channels without a cycle. Each of its trees hangs from one island, the root.
struct Forest<'a> {
    puzzle: &'a Puzzle,
    /// For each island, the channel by which it hangs.
    parents: Vec<Option<Exit>>,
}

impl<'a> Forest<'a> {
    /// Spans the `usable` channels breadth first, starting at the island `first`.
    fn grow(puzzle: &'a Puzzle, first: usize, usable: impl Fn(usize) -> bool) -> (Self, Groups) {
        let count = puzzle.islands.len();
        let (mut parents, mut reached) = (vec![None; count], vec![false; count]);
        let mut groups = Vec::new();
        for root in (first..count).chain(0..first) {
            if mem::replace(&mut reached[root], true) {
                continue;
            }
            let (mut group, mut place) = (vec![root], 0);
            while let Some(&island) = group.get(place) {
                place += 1;
                for &Exit { channel, to } in puzzle.islands[island].exits() {
                    if usable(channel) && !mem::replace(&mut reached[to], true) {
                        parents[to] = Some(Exit { channel, to: island });
                        group.push(to);
                    }
                }
            }
            groups.push(group);
        }
        (Self { puzzle, parents }, groups)
    }

    fn hangs_by(&self, island: usize, channel: usize) -> bool {
        self.parents[island].is_some_and(|parent| parent.channel == channel)
    }

    /// The end that hangs by this channel, if it is in the forest.
    fn lower_end(&self, channel: usize) -> Option<usize> {
        self.puzzle.channels[channel].ends.into_iter().find(|&end| self.hangs_by(end, channel))
    }

    /// Whether `island` is marked or hangs below one that is. If so, marks the islands on the way,
    /// so that no long path is climbed twice.
    fn hangs_from(&self, island: usize, marked: &mut [bool]) -> bool {
        let path = iter::successors(Some(island), |&at| Some(self.parents[at]?.to));
        let steps = path.clone().position(|at| marked[at]);
        path.take(steps.unwrap_or(0)).for_each(|at| marked[at] = true);
        steps.is_some()
    }

    /// Turns round the channels from `island` up to its root, and returns that old root.
    fn make_root(&mut self, mut island: usize) -> usize {
        let mut parent = None;
        while let Some(old) = mem::replace(&mut self.parents[island], parent) {
            (island, parent) = (old.to, Some(Exit { channel: old.channel, to: island }));
        }
        island
    }

    /// The first channel on the path from `to` back to `from`, if they are in one tree.
    /// Afterwards `to` is a root.
    fn way_back(&mut self, from: usize, to: usize) -> Option<Exit> {
        self.make_root(from);
        let parent = self.parents[to]?;
        (self.make_root(to) == from).then_some(parent)
    }
}

// ---- The walk -----------------------------------------------------------------------------------

/// Links that break no rule, except that some islands lack some. Each link is either part of a
/// forest, or a *spare*, which closes a cycle or doubles another link.
struct Walk<'a> {
    puzzle: &'a Puzzle,
    /// For each channel, its links.
    links: Vec<u8>,
    forest: Forest<'a>,
    /// How many more spares the digits allow. With no more, a full set of links is connected.
    budget: usize,
    /// For each island, how many links it lacks, and how many sweeps have left a loose end there.
    lacking: Vec<u8>,
    waited: Vec<usize>,
    random: u64,
}

impl<'a> Walk<'a> {
    /// The loose ends of a sweep share so many steps.
    const STEPS: usize = 3000;
    /// A step may take a spare once in so many chances, and far more often at an island that has
    /// waited, which probably needs one. Spares taken freely would be missed in those places.
    const TAKES_A_SPARE: usize = 100_000;
    /// A step cuts a link in its way once in so many chances, or that link could stay for ever.
    const CUTS_A_RIVAL: usize = 500;

    /// The digits must allow the n − 1 links of a tree.
    fn new(puzzle: &'a Puzzle, seed: u64) -> Self {
        Self {
            puzzle,
            links: vec![0; puzzle.channels.len()],
            forest: Forest { puzzle, parents: Vec::new() },
            budget: 0,
            lacking: puzzle.islands.iter().map(|island| island.digit).collect(),
            waited: vec![0; puzzle.islands.len()],
            random: seed,
        }
    }

    /// The links in each channel, if no loose end is left after at most so many sweeps.
    fn run(mut self, sweeps: usize) -> Option<Vec<u8>> {
        for _ in 0..sweeps {
            self.regrow();
            self.sweep();
            if self.lacking.iter().all(|&lacking| lacking == 0) {
                return Some(self.links);
            }
        }
        None
    }

    /// Grows a new forest over the links, which frees each spare whose cycle has been opened.
    /// A group with no loose end cannot reach out to the rest, so it loses a link.
    fn regrow(&mut self) {
        let first = self.below(self.lacking.len());
        let (forest, groups) = Forest::grow(self.puzzle, first, |channel| self.links[channel] > 0);
        self.forest = forest;
        // To join g groups takes g − 1 of the missing links, and the others may be spares.
        let missing = self.lacking.iter().copied().map(usize::from).sum::<usize>() / 2;
        self.budget = missing + 1 - groups.len();
        for group in groups {
            if group.iter().all(|&island| self.lacking[island] == 0) {
                let island = group[self.below(group.len())];
                self.cut_at(island);
            }
        }
    }

    /// Lets each loose end wander. Those that are left may be trapped, so about one cuts a link.
    fn sweep(&mut self) {
        let loose = Vec::from_iter((0..self.lacking.len()).filter(|&end| self.lacking[end] > 0));
        for mut island in loose.iter().copied() {
            let mut steps = 0..=Self::STEPS / loose.len();
            while self.lacking[island] > 0 && steps.next().is_some() {
                island = self.step(island).map_or(island, |given_up| given_up.to);
            }
            self.waited[island] += usize::from(self.lacking[island] > 0);
            if self.lacking[island] > 0 && self.below(loose.len()) == 0 {
                let neighbour = self.pick(self.puzzle.islands[island].exits());
                self.cut_at(neighbour.map_or(island, |exit| exit.to));
            }
        }
    }

    /// Tries to link `island` to a random neighbour. Returns the link that the neighbour gave up
    /// for it, whose far end is the new loose end.
    fn step(&mut self, island: usize) -> Option<Exit> {
        let Exit { channel, to } = self.pick(self.puzzle.islands[island].exits())?;
        if self.links[channel] == self.puzzle.capacity(channel) {
            return None;
        }
        for &rival in &self.puzzle.channels[channel].rivals {
            while self.links[rival] > 0 {
                (self.below(Self::CUTS_A_RIVAL) == 0).then(|| self.remove(rival))?;
            }
        }
        let ends_meet = self.lacking[to] > 0;
        let mut given_up = if ends_meet { None } else { Some(self.link_of(to, Some(channel))?) };
        let need = self.waited[island].saturating_pow(2);
        let may_be_spare = given_up.is_some_and(|exit| self.has_spare(exit.channel))
            || (self.budget > 0 && (ends_meet || self.below(Self::TAKES_A_SPARE) <= need));
        if self.links[channel] > 0 && !may_be_spare {
            return None;
        }
        let way_back = self.forest.way_back(island, to);
        let mut is_spare = way_back.is_some();
        if is_spare && !may_be_spare {
            // The way back is on the cycle that the new link closes, so to give it up opens that.
            given_up = way_back.filter(|exit| exit.channel != channel);
            is_spare = self.has_spare(given_up?.channel);
        }
        given_up.iter().for_each(|exit| self.remove(exit.channel));
        self.links[channel] += 1;
        self.lacking[island] -= 1;
        self.lacking[to] -= 1;
        if is_spare {
            self.budget -= 1;
        } else {
            self.forest.parents[to] = Some(Exit { channel, to: island });
        }
        given_up
    }

    /// A random link of `island`, in any channel but `except`.
    fn link_of(&mut self, island: usize, except: Option<usize>) -> Option<Exit> {
        let (mut links, mut count) = ([Exit::default(); 4], 0);
        for &exit in self.puzzle.islands[island].exits() {
            links[count] = exit;
            count += usize::from(Some(exit.channel) != except && self.links[exit.channel] > 0);
        }
        self.pick(&links[..count])
    }

    fn cut_at(&mut self, island: usize) {
        if let Some(link) = self.link_of(island, None) {
            self.remove(link.channel);
        }
    }

    fn has_spare(&self, channel: usize) -> bool {
        self.links[channel] > u8::from(self.forest.lower_end(channel).is_some())
    }

    /// Takes a link out of `channel`: a spare, if it has one.
    fn remove(&mut self, channel: usize) {
        self.links[channel] -= 1;
        self.puzzle.channels[channel].ends.iter().for_each(|&end| self.lacking[end] += 1);
        match self.forest.lower_end(channel) {
            Some(end) if self.links[channel] == 0 => self.forest.parents[end] = None,
            _ => self.budget += 1,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.random >> 32) * bound as u64) >> 32) as usize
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
                let too_few = usize::from(digits.iter().sum::<u8>()) + 2 < 2 * puzzle.islands.len();
                assert!(too_few || Walk::new(&puzzle, 1).run(2).is_none(), "{digits:?}");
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
            let walked = Walk::new(&puzzle, 1).run(10_000).unwrap();
            assert!(is_solution(&puzzle, &walked), "{grid:?}");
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
        let watching = [0, 1, 3, 6, 7].map(|claim| &nogoods.watches[claim][..]);
        assert_eq!(watching, [&[][..], &[1], &[0, 1], &[0], &[]]);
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
