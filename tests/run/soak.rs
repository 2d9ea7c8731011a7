//! Judges ten thousand runs of right, wrong, crashing and hanging programs on a busy machine,
//! while other judges are starved beside them.

use std::collections::BTreeMap;
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crate::support::{Outcome, Workspace};

/// `JUDGE_SOAK_RUNS` sets another number.
const RUNS: usize = 10_000;

/// At least this many threads spin meanwhile, and one for each core.
const LOAD: usize = 20;

/// This prints 2 MB, which fills a pipe many times over.
const LARGE_OUTPUT: &str = "lines 400000";

/// Each entry is a script, its verdict, and how often it occurs in a thousand cases.
const MIX: [(&str, &str, usize); 16] = [
    ("", "AC", 475),
    (LARGE_OUTPUT, "AC", 20),
    ("log 1", "AC", 5),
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
#[ignore = "takes minutes; scripts/compat/soak.sh runs it"]
fn ten_thousand_mixed_runs_on_a_busy_machine_give_no_wrong_verdict_and_leave_nothing() {
    let runs = std::env::var("JUDGE_SOAK_RUNS").map_or(RUNS, |runs| runs.parse().unwrap());
    let thousand = MIX.iter().flat_map(|&(script, verdict, count)| vec![(script, verdict); count]);
    let thousand: Vec<_> = thousand.collect();
    // A stride that is prime to the length visits every entry, and scatters the kinds.
    let cases = (0..runs).map(|case| thousand[case * 387 % thousand.len()]);
    let (scripts, expected): (Vec<_>, Vec<_>) = cases.unzip();
    let mixed =
        with_answers("limits = { time = '200ms', memory = '16MiB', output = '2MiB' }", &scripts);
    let starved = for_starved_judges();

    let load = LOAD.max(std::thread::available_parallelism().unwrap().get());
    let (started, is_done) = (Instant::now(), AtomicBool::new(false));
    let (output, starved_outputs) = std::thread::scope(|scope| {
        for _ in 0..load {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let starved = starved.each_ref().map(|(workspace, _)| {
            // With one job, no case gets a second run that could hide a wrong verdict.
            let judge = [env!("CARGO_BIN_EXE_judge"), "run", "-j1", "--format", "json"];
            scope.spawn(move || workspace.program("nice").args(["-n", "10"]).args(judge).output())
        });
        let output = mixed.command_on("linux", &["-j", &load.to_string()]).output();
        let starved_outputs = starved.map(|thread| thread.join());
        is_done.store(true, Relaxed);
        (output, starved_outputs)
    });

    let solution = Outcome::from(output.unwrap()).exits(1).solution();
    let cases = solution["cases"].as_array().unwrap();
    assert_eq!(cases.len(), runs);
    let mut tally = BTreeMap::new();
    for ((case, verdict), script) in cases.iter().zip(expected).zip(scripts) {
        assert_eq!(case["verdict"], verdict, "`{script}` gave {case}");
        *tally.entry(verdict).or_insert(0) += 1;
    }
    mixed.is_left_clean();
    for ((workspace, verdicts), output) in starved.iter().zip(starved_outputs) {
        Outcome::from(output.unwrap().unwrap()).gives(verdicts).omits("second run");
        workspace.is_left_clean();
    }
    println!("{runs} runs in {:.0?}, beside {load} busy threads: {tally:?}", started.elapsed());
}

/// Makes problems whose solutions depend much on the judge, and gives the verdicts of each.
fn for_starved_judges() -> [(Workspace, &'static str); 2] {
    let limits = "limits.time = '200ms'";
    let large_input = format!("take 2000000\n{}", "line\n".repeat(400_000));
    let scripts = [LARGE_OUTPUT, "log 2", &large_input, "drain"];
    let batch = with_answers(&format!("site = 'codingame'\n{limits}"), &scripts);
    let interactive = Workspace::scripted(limits, &[]);
    interactive.dialogues(&[
        ("drain", "compute 50; close; drain; exit 0"),
        ("take 2000000", "lines 400000; hear; exit 1"),
        ("hear", "hear; exit 1"),
    ]);
    [(batch, "AC AC AC TLE"), (interactive, "AC WA TLE")]
}

/// Makes a case of each script. Those with a large output share one file as their answer.
fn with_answers(settings: &str, scripts: &[&str]) -> Workspace {
    let workspace = Workspace::scripted(settings, scripts);
    let large = workspace.write("large", "line\n".repeat(400_000) + "ok\n").path("large");
    for (number, _) in (1..).zip(scripts).filter(|(_, script)| **script == LARGE_OUTPUT) {
        let answer = workspace.path(format!("problems/script/cases/{number}.out"));
        fs::remove_file(&answer).and_then(|()| fs::hard_link(&large, &answer)).unwrap();
    }
    workspace
}
