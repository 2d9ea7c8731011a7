//! Tests games: the referee's protocol, `judge versus` by games, and the other commands on a game.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::{replay, versus};
use crate::support::scripted::has_sandbox;
use crate::support::{Outcome, SHELL, Session, Workspace, has};

/// Each bot is told the seed and its seat, and scores what it replies, or -1 if it is silent.
const REFEREE: &str = r#"
for last; do :; done
echo "2 or more players"
while [ "$1" != -d ]; do
    score=$(echo "${last#seed=} ${1#-p}" | $2)
    echo "${score:--1}"
    shift 2
done
echo "$last"
"#;

/// Makes the game `g`, whose solution is `one.sh`.
fn game(settings: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("judge.toml", SHELL).write("problems/g/referee.sh", REFEREE);
    workspace.write("problems/g/problem.toml", format!("solution = '../../one.sh'\n{settings}"));
    workspace.write("one.sh", "echo 1").write("two.sh", "echo 2");
    workspace
}

fn run_bot(workspace: &Workspace, bot: &str) -> Outcome {
    workspace.write("bot.sh", bot).json(&["run", "g", "--solution", "bot.sh"])
}

#[test]
fn the_stronger_bot_is_found_and_plays_in_both_seats() {
    let document = versus(&game("[game]"), "g one.sh two.sh --format json").exits(0).document();
    assert_eq!((&document["measure"], &document["best"]), (&json!("game"), &json!("two.sh")));
    let (one, two) = (json!({"solution": 0, "value": 1.0}), json!({"solution": 1, "value": 2.0}));
    assert_eq!(document["results"][0]["matches"], json!([[one, two], [two, one]]));
}

#[test]
fn the_advantage_of_a_seat_makes_no_bot_better() {
    for (players, bots) in
        [(2, "a.sh a.sh"), (3, "a.sh a.sh"), (3, "a.sh a.sh a.sh"), (2, "a.sh a.sh a.sh")]
    {
        let workspace = game(&format!("game.players = {players}"));
        workspace.write("a.sh", "read seed seat; echo $seat");
        let document = versus(&workspace, &format!("g {bots} --runs 2 --format json")).document();
        let differences = document["differences"].as_array().unwrap();
        assert!(
            !differences.is_empty() && differences.iter().all(|it| it["mean"] == 0.0),
            "{document}"
        );
    }
}

#[test]
fn the_merged_parts_of_a_comparison_by_games_equal_one_run() {
    let workspace = game("game.players = 3");
    workspace.write("two.sh", "read seed seat; echo $((seed * seat % 5 - 1))");
    let whole = "g one.sh two.sh --runs 7 --seed 11 --format json";
    for part in 1..=3 {
        let printed = versus(&workspace, &format!("{whole} --partition {part}/3"));
        workspace.write(format!("{part}.json"), &printed.exits(0).stdout);
    }
    let merged = versus(&workspace, "--merge 3.json 1.json 2.json --format json");
    assert_eq!(merged.exits(0).prints("got -1").stdout, versus(&workspace, whole).stdout);
}

#[test]
fn a_crash_is_listed_and_its_replay_shows_the_standard_error_of_each_bot() {
    let workspace = game("[game]");
    workspace.write("one.sh", "echo content >&2; echo 1");
    workspace.write("two.sh", "read seed seat; [ $seed = 3 ] && echo unlucky >&2 || echo 2");
    let report = versus(&workspace, "g one.sh two.sh --runs 4");
    let replayed = replay(&workspace, report.exits(0), "two.sh on seed 3: as player 2, got -1");
    replayed.prints("stderr unlucky").prints("one.sh as player 1  1").prints("stderr content");
}

#[test]
fn a_failure_of_the_referee_is_nobodys_loss() {
    let workspace = game("limits = { time = '100ms', helper_time = '100ms' }\n[game]");
    for (referee, fault) in [
        ("$2; $4; echo broken >&2; exit 3", "the referee exited with status 3: broken"),
        ("$2; echo null", "the referee printed 1 score for 2 players"),
        ("echo 1 0", "the referee printed scores, but started no bot"),
        ("echo -1 -1", "the referee printed scores, but started no bot"),
        ("sleep 99", "the referee was idle"),
    ] {
        workspace.write("problems/g/referee.sh", referee);
        workspace.json(&["run", "g", "--only", "seed-1"]).exits(2).gives("JE").prints(fault);
        let outcome = versus(&workspace, "g one.sh two.sh --format json");
        assert_eq!(outcome.exits(2).says(&format!("JE: {fault}")).stdout, "");
    }

    workspace.write("problems/g/referee.sh", "[ $6 = seed=3 ] && exit 1; $2; $4");
    let outcome = versus(&workspace, "g one.sh two.sh --format json");
    let document = outcome.exits(2).says("on seed 3: JE").document();
    let two = &document["solutions"][1];
    assert_eq!([&two["wins"], &two["losses"], &two["failures"]], [4, 0, 0]);
}

#[test]
fn a_bot_passes_only_if_it_fails_in_no_seat_on_any_seed() {
    let workspace = game("");
    workspace.json(&["run", "g"]).exits(0).gives("AC AC AC AC AC");
    let outcome =
        run_bot(&workspace, "read game; [ \"$game\" = '4 2' ] && echo oops >&2 || echo 0");
    outcome.exits(1).gives("AC AC AC RE AC").prints("as player 2, got -1").prints("oops");
    workspace.judge(&["submit", "g", "--solution", "bot.sh", "--site", "codingame"]).exits(1);
    assert!(!workspace.path("submissions/g.sh").exists());
}

#[test]
fn cases_hold_seeds_that_replace_the_usual_ones() {
    let workspace = game("[game]");
    workspace
        .write("problems/g/cases/a.in", "\u{feff}seed=70\r\n")
        .write("problems/g/cases/b.in", "71");
    workspace.write("problems/g/cases/c.in", "a map");
    run_bot(&workspace, "read seed seat; echo $((70 - seed))")
        .gives("AC RE JE")
        .prints("not a seed");
    let document = versus(&workspace, "g one.sh bot.sh --only b --format json").document();
    assert_eq!(document["solutions"][1]["failures"], 2);
}

#[test]
fn a_bot_that_breaks_its_own_limit_fails_whatever_the_referee_says() {
    let workspace = game("limits = { time = '200ms', memory = '32MiB' }\n[game]");
    workspace.write("problems/g/cases/1.in", "1");
    run_bot(&workspace, "echo 1; while :; do :; done").gives("TLE");
    let greedy = "x=$(head -c 40000000 /dev/zero | tr '\\0' x); sleep 0.3; echo 1";
    run_bot(&workspace, greedy).gives("MLE");
}

#[test]
fn a_crash_that_the_referee_lets_pass_gets_a_note() {
    if has("python3") {
        let workspace = game("[game]");
        workspace.write("bot.py", "print(0)\n1 / 0");
        workspace.judge(&["run", "g", "--solution", "bot.py"]).prints("no negative score");
    }
}

#[test]
fn a_bot_gets_its_own_command_and_variables_whatever_its_paths_hold() {
    let mut workspace = game("[game]");
    workspace.cache = workspace.cache.join("it's a $cache");
    let language = "[languages.odd]\nextensions = ['odd']\ndefines = []\n\
                    run = ['/bin/sh', '{source}', 'two  words', '*']\nenv = { OWN = \"a 'b'\" }";
    workspace.write("judge.toml", format!("{SHELL}env = {{ REFEREES = '1' }}\n{language}"));
    let bot = r#"[ "$1|$2|$OWN|$REFEREES" = "two  words|*|a 'b'|" ] && echo 1"#;
    workspace.write("my 'bots'/$a b.odd", bot);
    workspace.json(&["run", "g", "--solution", "my 'bots'/$a b.odd"]).gives("AC AC AC AC AC");
}

#[test]
fn a_ready_made_referee_finds_its_files_and_can_take_the_seed_its_own_way() {
    let workspace = game("game.referee = ['sh', 'my rules.txt', '--seed={seed}']");
    std::fs::remove_file(workspace.path("problems/g/referee.sh")).unwrap();
    workspace.write("problems/g/my rules.txt", "$3; echo $((4 - ${1#--seed=}))");
    workspace.json(&["run", "g"]).gives("AC AC AC AC RE");

    for part in ["1", "2"] {
        let printed = versus(&workspace, &format!("g one.sh two.sh --runs 2 --partition {part}/2"));
        workspace.write(format!("{part}.json"), &printed.exits(0).stdout);
        workspace.write("problems/g/my rules.txt", "$3; $5");
    }
    versus(&workspace, "--merge 1.json 2.json").exits(2).says("referee");
}

#[test]
fn a_jar_can_write_temporary_files() {
    if !has("javac") {
        return;
    }
    let workspace = game("game.referee = ['java', '-jar', 'referee.jar']");
    std::fs::remove_file(workspace.path("problems/g/referee.sh")).unwrap();
    let referee = r#"class R { public static void main(String[] words) throws Exception {
        java.nio.file.Files.createTempDirectory("game");
        for (int i : new int[] {1, 3})
            System.out.println(new java.util.Scanner(Runtime.getRuntime().exec(words[i]).getInputStream()).next());
    }}"#;
    workspace.write("R.java", referee);
    let build = "javac R.java && jar cfe problems/g/referee.jar R R.class";
    Outcome::of(workspace.program("sh").args(["-c", build])).exits(0);
    workspace.json(&["run", "g", "--only", "seed-1"]).gives("AC");
}

#[test]
fn neither_a_referee_nor_a_bot_can_write_outside_the_game() {
    if !has_sandbox() {
        return;
    }
    let workspace = game("[game]");
    let write = format!("echo > {:?} || exit 1", workspace.path("stray"));
    run_bot(&workspace, &format!("{write}; echo 1")).gives("RE RE RE RE RE").prints("sandbox");
    workspace.write("problems/g/referee.sh", write);
    workspace.json(&["run", "g"]).gives("JE JE JE JE JE").prints("--no-sandbox");
    assert!(!workspace.path("stray").exists());
}

#[test]
fn nothing_outlives_a_game_or_an_interruption() {
    let workspace = game("[game]");
    run_bot(&workspace, "setsid sleep 999 >&- & echo 1").gives("AC AC AC AC AC");
    workspace.is_left_clean();

    workspace.write("bot.sh", "sleep 998");
    let mut command = workspace.command(&["versus", "g", "one.sh", "bot.sh"]);
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    workspace.await_process("\x00998");
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    Outcome::from(judge.wait_with_output().unwrap()).exits(130).omits("JE");
    workspace.is_left_clean();
}

#[test]
fn a_watch_plays_again_when_a_ready_made_referee_changes() {
    let workspace = game("game.referee = ['sh', 'rules']");
    std::fs::remove_file(workspace.path("problems/g/referee.sh")).unwrap();
    workspace.write("problems/g/rules", "$2; $4");
    let watch = Session::start(workspace.command(&["run", "g", "--watch"]));
    watch.until("AC  g");
    workspace.write("problems/g/rules", "$2; echo -7");
    watch.until("got -7");
}

#[test]
fn commands_that_need_an_input_say_what_to_do_instead() {
    let workspace = game("[game]");
    workspace.judge(&["stress", "g"]).exits(2).says("judge versus g");
    workspace.judge(&["shrink", "g", "--only", "seed-1"]).exits(2).says("is a game");
    workspace.judge(&["exec", "g", "--only", "seed-1"]).exits(2).says("--input");
    workspace.judge(&["exec", "g"]).exits(0).prints("1");
}

#[test]
fn settings_that_do_not_suit_a_game_are_refused() {
    for (settings, fault) in [
        ("game.players = 1", "from 2 to 8 players"),
        ("game.referee = ['java']", "referee.sh is one too"),
        ("game.referee = []", "referee.sh is one too"),
        ("[game]\n[score]", "has no [score]"),
        ("limits.turn = '1s'", "the referee times the turns"),
    ] {
        game(settings).judge(&["run", "g"]).exits(2).says(fault);
    }
    for (settings, fault) in
        [("[game]", "no referee"), ("game.referee = ['no-such']", "not installed")]
    {
        let workspace = game(settings);
        std::fs::remove_file(workspace.path("problems/g/referee.sh")).unwrap();
        workspace.judge(&["run", "g"]).exits(2).says(fault);
    }
}

#[test]
fn a_problem_with_cases_is_no_game_until_its_settings_say_so() {
    let workspace = game("");
    workspace.case("g", "1", "", "2\n");
    workspace.json(&["run", "g"]).gives("WA").says("referee.sh is not used");
}
