//! `referee -p1 COMMAND -p2 COMMAND -d seed=N` plays one game, and prints a score for each bot.
//! The higher score wins. A negative one means a crash, a time-out or an illegal move.
//!
//! As an example, two players take turns at the ends of a row of coins, and score what they take.
//! A bot gets the row on a line, and replies LEFT or RIGHT. The row comes from the seed.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

const COINS: usize = 20;
const TURN_TIME: Duration = Duration::from_secs(1);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mut bots, mut seed) = (Vec::new(), 0);
    for option in arguments.chunks(2) {
        match option[1].strip_prefix("seed=") {
            Some(number) => seed = number.parse().unwrap(),
            None => bots.push(Bot::start(&option[1])),
        }
    }
    for score in play(&mut bots, seed) {
        println!("{score}");
    }
    for bot in &mut bots {
        _ = bot.process.kill();
    }
}

fn play(bots: &mut [Bot], mut seed: u64) -> Vec<i64> {
    let random_coin = |_| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as i64 % 100
    };
    let mut coins: VecDeque<i64> = (0..COINS).map(random_coin).collect();
    let mut scores = vec![0; bots.len()];
    for turn in 0..COINS {
        let player = turn % bots.len();
        let row: Vec<String> = coins.iter().map(i64::to_string).collect();
        match bots[player].ask(&row.join(" ")).as_deref().unwrap_or("no reply").trim() {
            "LEFT" => scores[player] += coins.pop_front().unwrap(),
            "RIGHT" => scores[player] += coins.pop_back().unwrap(),
            other => {
                eprintln!("turn {}: expected LEFT or RIGHT, found {other:.40}", turn + 1);
                scores[player] = -1;
                break;
            }
        }
    }
    scores
}

struct Bot {
    process: Child,
    replies: Receiver<String>,
}

impl Bot {
    fn start(command: &str) -> Self {
        let words: Vec<&str> = command.split(' ').collect();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        // A pipe cannot be read with a time limit, so a thread passes the lines on.
        let (sender, replies) = mpsc::sync_channel(1);
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Self { process, replies }
    }

    /// The bot's reply to a line. There is none if it has ended or is late.
    fn ask(&mut self, line: &str) -> Option<String> {
        writeln!(self.process.stdin.as_mut()?, "{line}").ok()?;
        self.replies.recv_timeout(TURN_TIME).ok()
    }
}
