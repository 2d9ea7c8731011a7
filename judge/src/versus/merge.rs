//! Joins the parts of a comparison, and refuses any set of them that is not exactly the whole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::display_path;
use base::text::{self, counted};
use model::{Bytes, Partition, Round, VersusEnding, VersusResult, VersusSetup};
use serde::Deserialize;

use super::options::{MAX_CONTENDERS, MAX_RUNS};
use super::summary::summarise;

const LARGEST_PART: Bytes = Bytes::mib(1024);
const MISSING_PARTS_NAMED: usize = 10;

/// What `--partition` printed, without all that follows from the rounds.
#[derive(Deserialize)]
struct Document {
    version: u32,
    #[serde(flatten)]
    setup: VersusSetup,
    partition: Option<Partition>,
    results: Vec<Round>,
}

struct Part<'a> {
    path: &'a Path,
    setup: VersusSetup,
    partition: Partition,
    rounds: Vec<Round>,
}

/// There must be at least one file.
pub fn merge(files: &[PathBuf]) -> Result<VersusResult> {
    let mut parts = BTreeMap::<u32, Part<'_>>::new();
    for file in files {
        let part = read(file)?;
        if let Some(other) = parts.values().next()
            && let Some(what) = disagreement(&part, other)
        {
            let fault = format!("it differs from {} in {what}", display_path(other.path));
            return Err(Error::at(file, fault)
                .help("make every part with the same files and flags, but for the K of K/N"));
        }
        let partition = part.partition;
        if let Some(other) = parts.insert(partition.part, part) {
            let fault = format!("part {partition} is repeated, after {}", display_path(other.path));
            return Err(Error::at(file, fault).help("name each part once"));
        }
    }
    let first = parts.values().next().expect("there is a file");
    let (setup, count) = (first.setup.clone(), first.partition.parts);
    if parts.len() < count as usize {
        let missing = (1..=count).filter(|part| !parts.contains_key(part));
        let named = missing.take(MISSING_PARTS_NAMED).map(|part| format!("{part}/{count}"));
        let how_many = counted(count as usize - parts.len(), "part");
        return Err(Error::new(format!(
            "{how_many} missing: {}",
            Vec::from_iter(named).join(", ")
        ))
        .help("make each with --partition, and name all the files"));
    }
    let mut rounds = Vec::from_iter(parts.into_values().flat_map(|part| part.rounds));
    rounds.sort_by_key(|round| round.number);
    Ok(summarise(setup, None, rounds, VersusEnding::AllRounds))
}

fn read(path: &Path) -> Result<Part<'_>> {
    let refuse = |fault: String| {
        Error::at(path, fault).help("a part is what `judge versus ... --partition K/N` prints")
    };
    let text = text::decode(&text::read_limited(path, LARGEST_PART)?);
    let Document { version, setup, partition, results: rounds } = serde_json::from_slice(&text)
        .map_err(|cause| refuse(format!("it is not a part of a comparison: {cause}")))?;
    if version != 1 {
        return Err(refuse(format!("its version is {version}, and this judge reads version 1")));
    }
    let (Some(partition), Some(runs)) = (partition, setup.runs) else {
        return Err(refuse("it is a whole comparison, and not a part of one".into()));
    };
    let contenders = setup.contenders.len();
    let mut entries = rounds.iter().flat_map(|round| round.matches.iter().flatten());
    let is_sound = partition.is_valid()
        && runs <= MAX_RUNS
        && setup.commits.len() == contenders
        && (2..=MAX_CONTENDERS).contains(&contenders)
        && rounds.iter().all(|round| has_every_contender(round, contenders))
        && entries.all(|it| it.solution < contenders && it.value.is_some() != it.failure.is_some())
        && rounds.iter().map(|round| round.number).eq(partition.rounds(runs).take(rounds.len()));
    if !is_sound {
        return Err(refuse("it is damaged: its rounds do not fit the rest of it".into()));
    }
    let wanted = partition.rounds(runs).count();
    if rounds.len() < wanted {
        let fault = format!("part {partition} stopped after {} of {wanted} rounds", rounds.len());
        return Err(Error::at(path, fault).help("run that part again"));
    }
    Ok(Part { path, setup, partition, rounds })
}

fn has_every_contender(round: &Round, contenders: usize) -> bool {
    let has = |contender| round.matches.iter().flatten().any(|entry| entry.solution == contender);
    (0..contenders).all(has) && round.matches.iter().all(|entries| entries.len() >= 2)
}

/// The first thing that keeps two parts from belonging together. Their arguments may differ, since
/// each machine has its own paths.
fn disagreement(part: &Part<'_>, other: &Part<'_>) -> Option<String> {
    let (a, b) = (&part.setup, &other.setup);
    let plain = [
        (a.problem != b.problem, "the problem"),
        (a.measure != b.measure || a.goal != b.goal, "the measure or its goal"),
        (a.contenders != b.contenders, "the contenders"),
        (a.inputs != b.inputs, "--seed, --size or the cases"),
        (a.runs != b.runs, "--runs"),
        (part.partition.parts != other.partition.parts, "the number of parts"),
    ];
    if let Some((_, what)) = plain.into_iter().find(|&(differs, _)| differs) {
        return Some(what.into());
    }
    let mut names = a.fingerprints.keys().chain(b.fingerprints.keys());
    let name = names.find(|&name| a.fingerprints.get(name) != b.fingerprints.get(name))?;
    Some(format!("the {name}"))
}
