"""`referee -p1 COMMAND -p2 COMMAND -d seed=N` plays one game, and prints a score for each bot."""

import random
import select
import sys
from contextlib import suppress
from subprocess import PIPE, Popen

SIZE = 9
STEPS = {b"UP": (0, -1), b"DOWN": (0, 1), b"LEFT": (-1, 0), b"RIGHT": (1, 0)}
TURN_SECONDS = 2
WON, LOST, FAILED = 1, 0, -1


def play(bots: list[Popen[bytes]], seed: int) -> tuple[int, int]:
    """The player who lost, and that player's score."""
    squares = [(x, y) for x in range(SIZE) for y in range(SIZE)]
    places = random.Random(seed).sample(squares, 2)
    free = set(squares) - set(places)
    player = 0
    while True:
        (x, y), (other_x, other_y) = places[player], places[1 - player]
        step = STEPS.get(ask(bots[player], f"{x} {y} {other_x} {other_y}\n"))
        if step is None:
            print(f"no move came at {x} {y}", file=sys.stderr)
            return player, FAILED
        places[player] = (x + step[0], y + step[1])
        if places[player] not in free:
            return player, LOST
        free.remove(places[player])
        player = 1 - player


def ask(bot: Popen[bytes], line: str) -> bytes:
    """The bot's reply, which is empty if it has ended or is late."""
    assert bot.stdin and bot.stdout
    with suppress(BrokenPipeError):
        bot.stdin.write(line.encode())
    reply = b""
    while not reply.endswith(b"\n"):
        is_ready = select.select([bot.stdout], [], [], TURN_SECONDS)[0]
        if not is_ready or not (byte := bot.stdout.read(1)):
            return b""
        reply += byte
    return reply.strip()


options = {sys.argv[at]: sys.argv[at + 1] for at in range(1, len(sys.argv), 2)}
bots = [Popen(options[name].split(), stdin=PIPE, stdout=PIPE, bufsize=0) for name in ("-p1", "-p2")]
loser, score = play(bots, int(options["-d"].split("=")[1]))
for player, bot in enumerate(bots):
    print(score if player == loser else WON)
    bot.kill()
