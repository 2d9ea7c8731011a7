"""The judge's own cost, beside the floor and beside other tools."""

import statistics
from collections.abc import Iterator
from pathlib import Path

import peers
from harness import (
    PROGRAMS,
    WORK,
    Command,
    Row,
    at_most,
    built,
    faster,
    judge,
    measure,
    shown,
    side_by_side,
    write,
)

SUM = PROGRAMS / "sum.c"
COUNT = PROGRAMS / "count.c"
LINES = 10_000_000
DEV_GOAL = 1.5


def problem(name: str, solution: Path) -> Path:
    settings = f"solution = '{solution}'\n[limits]\ntime = 10\noutput = 128\n"
    write(WORK / "judge.toml", "")
    return write(WORK / "problems" / name / "problem.toml", settings).parent


def sums(count: int) -> Path:
    folder = problem(f"sum-{count}", SUM)
    for number in range(1, count + 1):
        write(folder / "cases" / f"{number}.in", f"{number} {2 * number}\n")
        write(folder / "cases" / f"{number}.out", f"{3 * number}\n")
    return folder


def lines(name: str, line_end: str, last: int) -> Path:
    folder = problem(name, COUNT)
    write(folder / "cases" / "1.in", f"{LINES}\n")
    write(folder / "cases" / "1.out", line_end.join(map(str, [*range(1, LINES), last, ""])))
    return folder


def run(folder: Path, jobs: int = 1, profile: str = "release", status: int = 0) -> Command:
    return Command([judge(profile), "run", folder, f"-j{jobs}"], status=status)


def spawn_loop(count: int, jobs: int) -> Command:
    loop = built(PROGRAMS / "spawn_loop.c")
    return Command([loop, built(SUM), sums(count) / "cases", str(count), str(jobs)])


def dev_build(work: str, dev: float, release: float) -> Row:
    return at_most(f"{work}, `cargo run` build", dev, release, "the release build", DEV_GOAL)


def many_cases() -> Iterator[Row]:
    folder = sums(1000)
    commands = [spawn_loop(1000, 1), run(folder), run(folder, 1, "debug")]
    commands += [spawn_loop(1000, 2), run(folder, 2), run(folder, 2, "debug")]
    floor, ours, dev, floor_2, ours_2, dev_2 = (c.wall for c in side_by_side(commands, 7))
    yield at_most("1,000 a+b cases, `-j 1`", ours, floor, "the bare loop", 1.25)
    ours_gain, floor_gain = ours / ours_2, floor / floor_2
    measured = (
        f"{shown(ours_2)}, a speed-up of {ours_gain:.2f}: "
        f"{ours_gain / floor_gain:.0%} of the bare loop's {floor_gain:.2f}"
    )
    yield Row("1,000 a+b cases, `-j 2`", measured, "≥ 85%", ours_gain >= 0.85 * floor_gain)
    yield dev_build("1,000 a+b cases, `-j 1`", dev, ours)
    yield dev_build("1,000 a+b cases, `-j 2`", dev_2, ours_2)

    commands = [run(folder), run(sums(10_000)), run(sums(10_000), 1, "debug")]
    few, many, dev = (cost.wall for cost in side_by_side(commands, 3))
    yield at_most("10,000 a+b cases, for each", many / 10_000, few / 1000, "that of 1,000", 1.2)
    yield dev_build("10,000 a+b cases", dev, many)

    one, dev = (c.wall for c in side_by_side([run(sums(1)), run(sums(1), 1, "debug")], 101))
    # Only the ratio is shown, since `against_peers` gives the time of one case.
    measured = f"{dev / one:.2f} × the release build"
    yield Row("One case, `cargo run` build", measured, f"≤ {DEV_GOAL:g} ×", dev <= DEV_GOAL * one)


def long_output() -> Iterator[Row]:
    right = lines("lines", "\n", LINES)
    case = right / "cases" / "1.in"
    piped = Command(["sh", "-c", '"$0" | cmp - "$1"', built(COUNT), case.with_suffix(".out")], case)
    for work, folder, status, goal in [
        ("Ten million lines, right", right, 0, 1.25),
        ("Ten million lines, the last wrong", lines("lines-wrong", "\n", 0), 1, 1.6),
        ("Ten million lines, CRLF answer", lines("lines-crlf", "\r\n", LINES), 0, 2),
    ]:
        commands = [piped, run(folder, status=status), run(folder, 1, "debug", status)]
        floor, ours, dev = side_by_side(commands, 7)
        yield at_most(work, ours.wall, floor.wall, "piping to `cmp`", goal)
        yield Row(f"{work}, memory", f"{ours.mib:.1f} MiB", "< 32 MiB", ours.mib < 32)
        yield dev_build(work, dev.wall, ours.wall)


def against_peers() -> Iterator[Row]:
    others = peers.commands(sums(1), SUM)
    # The judge is quick enough to run nine times in each turn, for a steadier median.
    costs = side_by_side([*others.values(), *[run(sums(1))] * 9], 21)
    times = dict(zip(others, costs, strict=False))
    one = statistics.median(cost.wall for cost in costs[len(others) :])
    fastest = min(times, key=lambda name: times[name].wall)
    yield faster("One case, nothing to rebuild", one, times[fastest].wall, fastest, 20)
    slower = [f"{name} {shown(cost.wall)}" for name, cost in times.items() if name != fastest]
    yield Row("One case, the slower peers", ", ".join(slower))

    for work, folder, solution in [
        ("1,000 a+b cases", sums(1000), SUM),
        ("Ten million lines", lines("lines", "\n", LINES), COUNT),
    ]:
        tools = {"judge": Command([judge(), "run", folder]), **peers.commands(folder, solution)}
        measure(tools["judge"])
        once = {name: measure(command) for name, command in tools.items()}
        measured = ", ".join(f"{n} {shown(c.wall)} in {c.mib:.0f} MiB" for n, c in once.items())
        yield Row(f"{work}, default settings", measured)
