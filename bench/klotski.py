"""Klotski against a plain search on the classic layouts, and against its limits on huge ones."""

import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import (
    PROGRAMS,
    ROOT,
    WORK,
    Command,
    Row,
    built,
    faster,
    measure,
    shown,
    side_by_side,
    write,
)

PROBLEM = ROOT / "problems" / "klotski"
SOLUTION = ROOT / "solutions" / "klotski.rs"
FOLDER = WORK / "klotski"

# The case, its moves, and the seconds that the fastest public solver needs on the machine that
# docs/performance.md describes.
CLASSICS = [("classic", 81, 0.0034), ("hardest-classic", 138, 0.0068)]

# What the search meets, the tray, the target with its goal, and the moves that `three_sets` finds.
HUGE = [
    ("820,000 layouts, crowded", "AAIIM/AAIIB/.EEHB/DD.HG/KKCLG/FFNJJ", "A 4 3", 94),
    ("880,000 layouts, odd shapes", "D.JJ.C/G.GKKC/DI.FFL/IIMMFL/.HHABB/..A.EE", "A 0 0", 22),
    ("1,050,000 layouts, roomy", "TTT../a.d.b/.c.../....e/..WWW", "T 4 0", -1),
]


def rows() -> Iterator[Row]:
    for case, moves, record in CLASSICS:
        puzzle = PROBLEM / "cases" / "large" / f"{case}.in"
        for source in SOLUTION, PROGRAMS / "klotski_grids.rs":
            checked(source, puzzle, moves)
        timer = Command([built(PROGRAMS / "klotski_timer.rs")], puzzle, FOLDER / "times")
        measure(timer)
        ours, plain = map(float, timer.output.read_text().split())
        work = f"Klotski, {moves} moves, in process"
        yield faster(work, ours, plain, "a `HashSet` of grids", 20)
        yield Row(work, shown(ours), f"≤ {shown(record / 2)}, half the record", ours <= record / 2)

    for name, tray, goal, moves in HUGE:
        lines = tray.split("/")
        grid = "".join(" ".join(line) + "\n" for line in lines)
        text = f"{len(lines)} {len(lines[0])}\n{grid}" + goal.replace(" ", "\n", 1) + "\n"
        [cost] = side_by_side([checked(SOLUTION, write(FOLDER / "huge.in", text), moves)], 3)
        measured = f"{shown(cost.cpu)}, {cost.mib:.0f} MiB"
        yield Row(f"Klotski, {name}", measured, "≤ 1 s, 256 MiB", cost.cpu <= 1 and cost.mib <= 256)

    yield roomy_trays()


def roomy_trays() -> Row:
    """The generator's largest size. scripts/compat/klotski.sh checks the lengths of the answers."""
    costs, solved = [], 0
    for seed in range(1, 101):
        text = subprocess.check_output(
            [built(PROBLEM / "generator.rs"), str(seed), "100"], text=True
        )
        puzzle = write(FOLDER / "roomy.in", text)
        done = subprocess.run(
            built(SOLUTION), input=text, capture_output=True, text=True, check=False
        )
        if "gave up" in done.stderr:
            costs.append(measure(Command([built(SOLUTION)], puzzle, status=1)))
        else:
            costs.append(measure(checked(SOLUTION, puzzle, int(done.stdout.split()[0]))))
            solved += costs[-1].cpu <= 1
    median, mib = statistics.median(cost.cpu for cost in costs), max(cost.mib for cost in costs)
    measured = f"{solved} solved within 1 s, median {shown(median)}, at most {mib:.0f} MiB"
    holds = solved >= 90 and mib <= 256
    return Row("Klotski, 100 generated 6×6 trays", measured, "≥ 90, ≤ 256 MiB", holds)


def checked(source: Path, puzzle: Path, moves: int) -> Command:
    """The command that solves the puzzle, once the checker has replayed its output."""
    answer = write(FOLDER / "answer", f"{moves}\n")
    command = Command([built(source)], puzzle, FOLDER / "output")
    measure(command)
    subprocess.run([built(PROBLEM / "checker.rs"), puzzle, command.output, answer], check=True)
    return command
