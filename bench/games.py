"""What a game of `judge versus` costs, beside its referee run bare."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import PROGRAMS, ROOT, WORK, Command, Row, at_most, built, judge, side_by_side, write

TEMPLATES = ROOT / "judge" / "templates"
BOT = TEMPLATES / "c" / "solution_as_bot.c"
SEATINGS = 2


def executable(referee: Path) -> Path:
    """The referee as one program that needs no arguments of its own."""
    if referee.suffix == ".c":
        return built(referee)
    script = write(WORK / "bin" / "referee.py", f"#!{python()} -B\n{referee.read_text()}")
    script.chmod(0o755)
    return script


def python() -> str:
    """The interpreter that the judge finds, past any version manager's launcher."""
    ask = ["python3", "-c", "import sys; print(sys.executable)"]
    return subprocess.check_output(ask, text=True).strip()


def rows() -> Iterator[Row]:
    for language, name, games in [("C", "c/referee.c", 1000), ("Python", "python/referee.py", 100)]:
        referee = TEMPLATES / name
        problem = WORK / "games" / language
        write(problem / "problem.toml", "[game]\n")
        write(problem / referee.name, referee.read_text())
        loop = [built(PROGRAMS / "game_loop.c"), executable(referee), built(BOT)]
        commands = [
            Command([judge(), "versus", problem, BOT, BOT, f"--runs={games // SEATINGS}", "-j2"]),
            Command([*loop, str(games), "2"]),
        ]
        ours, bare = (cost.wall / games for cost in side_by_side(commands, 5))
        work = f"A game between trivial bots, with a referee in {language}, `-j 2`"
        yield at_most(work, ours, bare, "the referee run bare", 1.3)
