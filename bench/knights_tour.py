"""The knight's tour solution, beside Warnsdorff's rule and on the largest boards."""

import filecmp
import subprocess
from collections.abc import Iterator
from dataclasses import replace

from harness import (
    NOTHING,
    PROGRAMS,
    ROOT,
    WORK,
    Command,
    Row,
    at_most,
    built,
    faster,
    measure,
    shown,
    side_by_side,
    write,
)

SOLUTION = ROOT / "solutions" / "knights_tour.rs"
CHECKER = ROOT / "problems" / "knights-tour" / "checker.rs"
WARNSDORFF = PROGRAMS / "tour_warnsdorff.rs"
FOLDER = WORK / "knights-tour"


def solving(height: int, width: int, x: int, y: int) -> Command:
    board = write(FOLDER / f"{height}x{width}-{x}-{y}.in", f"{height} {width}\n{x} {y}\n")
    return Command([built(SOLUTION)], input=board, output=FOLDER / "tour.out")


def checked(command: Command) -> Command:
    """The same command, once it has printed one right answer twice."""
    again = FOLDER / "again.out"
    measure(command)
    measure(replace(command, output=again))
    check = [built(CHECKER), command.input, command.output, NOTHING]
    subprocess.run(check, check=True, capture_output=True)
    if not filecmp.cmp(command.output, again, shallow=False):
        raise RuntimeError(f"two runs on {command.input} gave different tours")
    again.unlink()
    return command


def rows() -> Iterator[Row]:
    ours = checked(solving(1000, 1000, 371, 642))
    theirs = checked(replace(ours, arguments=[built(WARNSDORFF)], output=FOLDER / "baseline.out"))
    our, their = side_by_side([ours, theirs], 21)
    yield faster("`knights-tour`, 1000×1000", our.cpu, their.cpu, "Warnsdorff's rule", 3)

    for height, width, x, y in [
        (5000, 5000, 2501, 1234),
        (3, 8_333_333, 2, 0),
        (6_250_000, 4, 3, 7),
    ]:
        [cost] = side_by_side([checked(solving(height, width, x, y))], 5)
        per_square = cost.mib * 2**20 / (height * width)
        yield Row(
            f"`knights-tour`, {height}×{width}",
            f"{shown(cost.cpu)}, {cost.mib:.1f} MiB, {per_square:.2f} bytes a square",
            "≤ 2 s, ≤ 256 MiB, ≤ 4 bytes a square",
            cost.cpu <= 2 and cost.mib <= 256 and per_square <= 4,
        )

    # The search backtracks longest here, where the hole forces both ends into one end of the strip.
    hardest, idle = side_by_side([checked(solving(16, 3, 1, 13)), checked(solving(1, 2, 0, 0))], 51)
    yield at_most("`knights-tour`, the hardest core", hardest.cpu, idle.cpu, "the 1×2 board", 2)
