"""`referee -p1 COMMAND -p2 COMMAND -d seed=N` plays one game, and prints a score for each bot.
The higher score wins. A negative one means a crash, a time-out or an illegal move.

As an example, two players take turns at the ends of a row of coins, and score what they take.
A bot gets the row on a line, and replies LEFT or RIGHT. The row comes from the seed.
"""

import random
import sys
from queue import Empty, Queue
from subprocess import PIPE, Popen
from threading import Thread

COINS = 20
TURN_SECONDS = 1.0


class Bot:
    def __init__(self, command: str) -> None:
        self.process = Popen(command.split(), stdin=PIPE, stdout=PIPE, bufsize=0)
        self.replies: Queue[bytes] = Queue(1)
        # Windows cannot read a pipe with a time limit, so a thread passes the lines on.
        Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            self.replies.put(line)
        self.replies.put(b"no reply")

    def ask(self, line: str) -> str:
        """The bot's reply to a line, or "no reply" if it has ended or is late."""
        assert self.process.stdin
        try:
            self.process.stdin.write(f"{line}\n".encode())
            return self.replies.get(timeout=TURN_SECONDS).strip().decode(errors="replace")
        except (OSError, Empty):
            return "no reply"


def play(bots: list[Bot], seed: int) -> list[int]:
    coins = random.Random(seed).choices(range(100), k=COINS)
    scores = [0] * len(bots)
    for turn in range(COINS):
        player = turn % len(bots)
        move = bots[player].ask(" ".join(map(str, coins)))
        if move not in ("LEFT", "RIGHT"):
            print(f"turn {turn + 1}: expected LEFT or RIGHT, found {move:.40}", file=sys.stderr)
            scores[player] = -1
            break
        scores[player] += coins.pop(0 if move == "LEFT" else -1)
    return scores


if __name__ == "__main__":
    options = {sys.argv[at]: sys.argv[at + 1] for at in range(1, len(sys.argv), 2)}
    bots = [Bot(value) for name, value in options.items() if name.startswith("-p")]
    print(*play(bots, int(options["-d"].split("=")[1])), sep="\n")
    for bot in bots:
        bot.process.kill()
