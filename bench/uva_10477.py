"""The Hybrid Knight on every pair of squares: beside its own I/O, a plainer search, and its C."""

import hashlib
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import (
    PROGRAMS,
    ROOT,
    WORK,
    Command,
    Row,
    at_most,
    built,
    judge,
    measure,
    shown,
    side_by_side,
    write,
)

FOLDER = WORK / "uva-10477"
ANSWERS_SHA256 = "59eee38031b613a507d0222c430802ec5fc7a42836e166f55b96ab1bfce11f9e"


def all_pairs() -> Path:
    lines = []
    for side in range(4, 21):
        squares = range(1, side * side + 1)
        lines.append(f"{side} {side**4}\n")
        lines.extend(f"{start} {end}\n" for start in squares for end in squares)
    return write(FOLDER / "all-pairs.in", "".join(lines) + "0 0\n")


def submission() -> Path:
    """The generated C, built with UVa's flags."""
    source, binary = FOLDER / "submission.c", FOLDER / "submission"
    submit = Command([judge("debug"), "-C", ROOT, "submit", "uva-10477", "-o", "-"], output=source)
    measure(submit)
    subprocess.run(["gcc", "-O2", "-pipe", "-ansi", "-o", binary, source, "-lm"], check=True)
    return binary


def rows() -> Iterator[Row]:
    case, output = all_pairs(), FOLDER / "output"
    solution = built(ROOT / "solutions" / "uva_10477.rs")
    plain = built(ROOT / "problems/uva-10477/alternatives/accepted/search_per_start.rs")
    in_c = submission()
    for program in (solution, plain, in_c):
        measure(Command([program], case, output))
        if hashlib.sha256(output.read_bytes()).hexdigest() != ANSWERS_SHA256:
            raise RuntimeError(f"{program} gave wrong answers on {case}")

    programs = (solution, built(PROGRAMS / "echo_uva_10477.rs"), plain, in_c)
    costs = side_by_side([Command([program], case) for program in programs], 31)
    ours, floor, searches, generated = (cost.cpu for cost in costs)
    yield at_most("`uva-10477`, all 722,568 pairs", ours, floor, "read-and-print", 2)
    slower = f"{shown(searches)}, {searches / ours:.1f} × the solution"
    yield Row("The same, by one search for each start", slower)
    size = in_c.with_suffix(".c").stat().st_size
    yield at_most(f"The same, as generated C of {size:,} bytes", generated, ours, "native", 1.25)
