//! Judges ten thousand runs of right, wrong, crashing and hanging programs on a busy machine.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crate::support::{Outcome, Workspace};

const RUNS: usize = 10_000;

/// Each entry is a script, its verdict, and how often it occurs in a thousand cases.
const MIX: [(&str, &str, usize); 14] = [
    ("", "AC", 500),
    ("is-empty; write stray", "AC", 100),
    ("child", "AC", 40),
    ("daemon", "AC", 40),
    ("compute 20", "AC", 5),
    ("say no", "WA", 140),
    ("lines 30000", "WA", 20),
    ("say ok; exit 3", "RE", 50),
    ("daemon; abort", "RE", 40),
    ("segfault", "RE", 40),
    ("flood", "OLE", 15),
    ("grow", "MLE", 3),
    ("spin", "TLE", 3),
    ("daemon; hang", "TLE", 4),
];

#[test]
#[ignore = "takes a minute; scripts/compat/soak.sh runs it"]
fn ten_thousand_mixed_runs_on_a_busy_machine_give_no_wrong_verdict_and_leave_nothing() {
    let thousand = MIX.iter().flat_map(|&(script, verdict, count)| vec![(script, verdict); count]);
    let thousand: Vec<_> = thousand.collect();
    // A stride that is prime to the length visits every entry, and scatters the kinds.
    let cases = (0..RUNS).map(|case| thousand[case * 387 % thousand.len()]);
    let (scripts, expected): (Vec<_>, Vec<_>) = cases.unzip();
    let settings = "limits = { time = '200ms', memory = '16MiB', output = '256KiB' }";
    let workspace = Workspace::scripted(settings, &scripts);

    let cores = std::thread::available_parallelism().unwrap().get();
    let (started, is_done) = (Instant::now(), AtomicBool::new(false));
    let output = std::thread::scope(|scope| {
        for _ in 0..cores {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let output = workspace.command_on("linux", &["-j", &(4 * cores).to_string()]).output();
        is_done.store(true, Relaxed);
        output
    });

    let solution = Outcome::from(output.unwrap()).exits(1).solution();
    let cases = solution["cases"].as_array().unwrap();
    assert_eq!(cases.len(), RUNS);
    let mut tally = BTreeMap::new();
    for ((case, verdict), script) in cases.iter().zip(expected).zip(scripts) {
        assert_eq!(case["verdict"], verdict, "`{script}` gave {case}");
        *tally.entry(verdict).or_insert(0) += 1;
    }
    workspace.is_left_clean();
    println!("{RUNS} runs in {:.0?}, beside {cores} busy threads: {tally:?}", started.elapsed());
}
