"""A million queries of Steps by Knight, on huge boards and on small, beside the I/O alone."""

import random
from collections.abc import Iterator

from harness import PROGRAMS, ROOT, WORK, Command, Row, at_most, built, measure, side_by_side, write

FOLDER = WORK / "knight-min-steps"
QUERIES = 1_000_000
DISTINCT = 100_000
"""Few enough for the slower program that checks the answers, too many for a branch predictor."""


def queries(smallest: int, largest: int) -> str:
    draw = random.Random(largest).randint
    sides = (draw(smallest, largest) for _ in range(DISTINCT))
    return "".join(f"{n}\n{draw(1, n)} {draw(1, n)}\n{draw(1, n)} {draw(1, n)}\n" for n in sides)


def rows() -> Iterator[Row]:
    solution = built(ROOT / "solutions" / "knight_min_steps.rs")
    echo = built(PROGRAMS / "echo_knight_min_steps.rs")
    other = built(ROOT / "problems/knight-min-steps/alternatives/accepted/stride_then_search.rs")
    output, answers = FOLDER / "output", FOLDER / "answers"
    repeats = QUERIES // DISTINCT
    for boards, smallest, largest in [("N = 10⁹", 10**9, 10**9), ("N ≤ 30", 1, 30)]:
        block = queries(smallest, largest)
        sample = write(FOLDER / f"{largest}-sample.in", f"{DISTINCT}\n{block}")
        case = write(FOLDER / f"{largest}.in", f"{QUERIES}\n{block * repeats}")
        measure(Command([other], sample, answers))
        measure(Command([solution], case, output))
        if output.read_bytes() != answers.read_bytes() * repeats:
            raise RuntimeError(f"{solution} gave wrong answers on {case}")

        ours, floor = side_by_side([Command([solution], case), Command([echo], case)], 21)
        work = f"`knight-min-steps`, 10⁶ queries with {boards}"
        yield at_most(work, ours.cpu, floor.cpu, "read-and-print", 1.5)
