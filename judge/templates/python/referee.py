"""`referee -p1 COMMAND -p2 COMMAND -d seed=N` plays one game, and prints a score for each bot.
The higher score wins. A negative one means a crash, a time-out or an illegal move.

As an example, two players take turns at the ends of a row of coins, and score what they take.
A bot gets the row on a line, and replies LEFT or RIGHT. The row comes from the seed.
"""

import os
import random
import select
import sys
import time
from subprocess import PIPE, Popen

COINS = 20
TURN_SECONDS = 1.0


def play(bots: list[Popen[bytes]], seed: int) -> list[int]:
    coins = random.Random(seed).choices(range(100), k=COINS)
    scores = [0] * len(bots)
    for turn in range(COINS):
        player = turn % len(bots)
        move = ask(bots[player], " ".join(map(str, coins)))
        if move not in ("LEFT", "RIGHT"):
            print(f"turn {turn + 1}: expected LEFT or RIGHT, found {move:.40}", file=sys.stderr)
            scores[player] = -1
            break
        scores[player] += coins.pop(0 if move == "LEFT" else -1)
    return scores


def ask(bot: Popen[bytes], line: str) -> str:
    """The bot's reply to a line, or "no reply" if it has ended or is late."""
    assert bot.stdin and bot.stdout
    deadline = time.monotonic() + TURN_SECONDS
    reply = b""
    try:
        os.write(bot.stdin.fileno(), f"{line}\n".encode())
    except BrokenPipeError:
        return "no reply"
    while not reply.endswith(b"\n"):
        left = deadline - time.monotonic()
        is_ready = left > 0 and select.select([bot.stdout], [], [], left)[0]
        if not is_ready or not (byte := os.read(bot.stdout.fileno(), 1)):
            return "no reply"
        reply += byte
    return reply.strip().decode(errors="replace")


if __name__ == "__main__":
    options = {sys.argv[at]: sys.argv[at + 1] for at in range(1, len(sys.argv), 2)}
    commands = [value.split() for name, value in options.items() if name.startswith("-p")]
    bots = [Popen(command, stdin=PIPE, stdout=PIPE) for command in commands]
    print(*play(bots, int(options["-d"].split("=")[1])), sep="\n")
    for bot in bots:
        bot.kill()
