"""The Hashiwokakero solver: against MiniSat on a research benchmark, and on dense boards."""

import os
import random
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import (
    NOTHING,
    PROGRAMS,
    ROOT,
    WORK,
    Argument,
    Row,
    built,
    faster,
    python_env,
    shown,
    write,
)

FOLDER = WORK / "tis-no-spoon"
SIDE = 30
FRESH_BOARDS = 50
ROUNDS = 3


def outside(pattern: str) -> list[Path]:
    data = os.environ.get("JUDGE_DATA")
    return sorted(Path(data).glob(pattern)) if data else []


def seconds(*command: Argument) -> list[float]:
    return [float(line) for line in subprocess.check_output(command, timeout=120).split()]


def our_seconds(puzzles: Sequence[Path]) -> list[float]:
    FOLDER.mkdir(parents=True, exist_ok=True)
    return seconds(built(PROGRAMS / "spoon_timer.rs"), FOLDER, *puzzles)


def check_last_answers(puzzles: Sequence[Path]) -> None:
    """Every puzzle here has a solution, and the checker refuses `-1` without an answer file."""
    checker = built(ROOT / "problems" / "tis-no-spoon" / "checker.rs")
    for number, puzzle in enumerate(puzzles):
        command = [checker, puzzle, FOLDER / f"{number}.out", NOTHING]
        if subprocess.run(command, check=False, capture_output=True).returncode != 0:
            raise RuntimeError(f"the answer to {puzzle} is wrong")


def tree_board(most_links: int, seed: int) -> Path:
    """Every cell is an island, with the digits of a random spanning tree."""
    chance = random.Random(seed)
    cells = range(SIDE * SIDE)
    pairs = [(cell, cell + 1) for cell in cells if (cell + 1) % SIDE]
    pairs += [(cell, cell + SIDE) for cell in cells[:-SIDE]]
    chance.shuffle(pairs)
    groups, digits = list(cells), [0] * len(cells)
    for a, b in pairs:
        if (old := groups[a]) != (new := groups[b]):
            groups = [new if group == old else group for group in groups]
            links = chance.randint(1, most_links)
            digits[a] += links
            digits[b] += links
    rows = ["".join(map(str, digits[start : start + SIDE])) for start in cells[::SIDE]]
    text = "\n".join([str(SIDE), str(SIDE), *rows, ""])
    return write(FOLDER / f"tree{most_links}-{seed}.in", text)


def against_minisat() -> Iterator[Row]:
    puzzles = outside("hashi-benchmark/*/*.in")
    if not puzzles:
        yield Row("Spoon, `hashi-benchmark`", "not run: JUDGE_DATA does not have it")
        return
    minisat = [python_env("sat", "python-sat") / "python", PROGRAMS / "spoon_minisat.py"]
    rounds = [(our_seconds(puzzles), seconds(*minisat, *puzzles)) for _ in range(ROUNDS)]
    check_last_answers(puzzles)
    # Both solvers do the same work in every round, so the least time is the least disturbed.
    ours, theirs = (
        [min(times) for times in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
    )
    work = f"Spoon, the {len(puzzles)} puzzles of `hashi-benchmark`"
    yield faster(work, sum(ours), sum(theirs), "MiniSat with lazy cuts", 1.5)
    slowest = f"{shown(max(ours))} (MiniSat: {shown(max(theirs))})"
    yield Row("Spoon, the slowest of those", slowest, "≤ 50 ms", max(ours) <= 0.05)


def within_the_limit(boards: str, puzzles: Sequence[Path]) -> Row:
    if not puzzles:
        return Row(f"Spoon, {boards}", "not run: JUDGE_DATA does not have them")
    times = our_seconds(puzzles)
    check_last_answers(puzzles)
    measured = f"median {shown(statistics.median(times))}, slowest {shown(max(times))}"
    return Row(f"Spoon, {len(puzzles)} {boards}", measured, "≤ 1 s", max(times) <= 1)


def rows() -> Iterator[Row]:
    yield from against_minisat()
    for family in "twos", "tree1", "tree2":
        puzzles = outside(f"hashi-dense/{family}_*.in")
        yield within_the_limit(f"`{family}` boards of `hashi-dense`", puzzles)
    for most_links in 1, 2:
        puzzles = [tree_board(most_links, seed) for seed in range(FRESH_BOARDS)]
        yield within_the_limit(f"generated `tree{most_links}` boards, {SIDE}×{SIDE}", puzzles)
