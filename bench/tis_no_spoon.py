"""The Hashiwokakero solver: against MiniSat on a research benchmark, and on dense boards."""

import os
import random
import statistics
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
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
CYCLES = [0, 0.002, 0.01, 0.03, 0.1, 0.3]
DOUBLES = [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3]
AT_A_POINT = 20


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


def crowded_board(cycles: float, doubles: float, empty: float, seed: int) -> str:
    """The digits of a random spanning tree, with each other link added by the chance `cycles`."""
    chance = random.Random(f"{cycles} {doubles} {empty} {seed}")
    while True:
        cells = [cell for cell in range(SIDE * SIDE) if chance.random() >= empty]
        columns = sorted(cells, key=lambda cell: cell % SIDE)
        gaps = [range(a, b) for a, b in pairwise(cells) if a // SIDE == b // SIDE]
        gaps += [range(a, b, SIDE) for a, b in pairwise(columns) if a % SIDE == b % SIDE]
        chance.shuffle(gaps)
        groups = {cell: [cell] for cell in cells}
        crossed: set[int] = set()
        digits = [0] * (SIDE * SIDE)
        for gap in gaps:
            small, large = sorted((groups[gap.start], groups[gap.stop]), key=len)
            if crossed.isdisjoint(gap[1:]) and (small is not large or chance.random() < cycles):
                if small is not large:
                    large += small
                    groups.update(dict.fromkeys(small, large))
                crossed.update(gap[1:])
                links = 1 + (chance.random() < doubles)
                digits[gap.start] += links
                digits[gap.stop] += links
        if len(groups[cells[0]]) == len(cells):
            text = "".join(str(digit or ".") for digit in digits)
            return "\n".join([str(SIDE), str(SIDE), *textwrap.wrap(text, SIDE), ""])


def is_solved_in_a_second(board: str) -> bool:
    puzzle = write(FOLDER / "crowded.in", board)
    try:
        subprocess.run(
            [built(PROGRAMS / "spoon_timer.rs"), FOLDER, puzzle],
            stdout=subprocess.DEVNULL,
            timeout=1,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return False
    check_last_answers([puzzle])
    return True


def near_trees(name: str, empty: float) -> Row:
    solved = {
        point: sum(
            is_solved_in_a_second(crowded_board(*point, empty, seed)) for seed in range(AT_A_POINT)
        )
        for point in product(CYCLES, DOUBLES)
    }
    (cycles, doubles), fewest = min(solved.items(), key=lambda item: item[1])
    measured = (
        f"{sum(solved.values())} of {len(solved) * AT_A_POINT}; "
        f"at worst {fewest} of {AT_A_POINT}, at p = {cycles}, q = {doubles}"
    )
    work = f"Spoon, {name} boards near a tree, solved within 1 s"
    return Row(work, measured, "≥ 95% at each point", fewest >= 0.95 * AT_A_POINT)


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
    yield faster(work, sum(ours), sum(theirs), "MiniSat with lazy cuts", 2.5)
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
    for family, doubles in ("tree1", 0), ("tree2", 0.5):
        boards = [crowded_board(0, doubles, 0, seed) for seed in range(FRESH_BOARDS)]
        puzzles = [write(FOLDER / f"{seed}.in", board) for seed, board in enumerate(boards)]
        yield within_the_limit(f"generated `{family}` boards, {SIDE}×{SIDE}", puzzles)
    yield near_trees("full", 0)
    yield near_trees("nine-tenths full", 0.1)
