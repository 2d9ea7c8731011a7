"""What a scored round of `judge versus` costs, beside its bare spawns and beside pahcer."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import PROGRAMS, WORK, Command, Row, at_most, built, judge, shown, side_by_side, write
from judging import SUM, spawn_loop

ROUNDS = 1000
SPAWNS = 5
"""A round starts the generator, and two contenders with the checker after each."""

GENERATOR = PROGRAMS / "pair.c"
CHECKER = PROGRAMS / "points.c"
PAHCER_VERSION = "0.4.0"

PAHCER_SETTINGS = """\
[general]
version = "{version}"

[problem]
problem_name = "benchmark"
objective = "Max"
score_regex = 'points (?P<score>\\d+)'

[test]
start_seed = 0
end_seed = {rounds}
threads = {jobs}
out_dir = "./pahcer"
compile_steps = []

[[test.test_steps]]
program = "{generator}"
args = ["{{SEED}}", "100"]
stdout = "./in/{{SEED}}.txt"
measure_time = false
"""

PAHCER_CONTENDER = """
[[test.test_steps]]
program = "{solution}"
args = []
stdin = "./in/{{SEED}}.txt"
stdout = "./{name}/{{SEED}}.txt"
measure_time = true

[[test.test_steps]]
program = "{checker}"
args = ["./in/{{SEED}}.txt", "./{name}/{{SEED}}.txt"]
measure_time = false
"""


def versus(jobs: int) -> Command:
    problem = WORK / "versus" / "problem"
    write(problem / "problem.toml", "[score]\n")
    write(problem / "generator.c", GENERATOR.read_text())
    write(problem / "checker.c", CHECKER.read_text())
    return Command([judge(), "versus", problem, SUM, SUM, f"--runs={ROUNDS}", f"-j{jobs}"])


def pahcer(jobs: int) -> Command:
    """pahcer tests one solution at a time, so it is given the same five programs as steps."""
    settings = PAHCER_SETTINGS.format(
        version=PAHCER_VERSION, rounds=ROUNDS, jobs=jobs, generator=built(GENERATOR)
    )
    for name in ("a", "b"):
        settings += PAHCER_CONTENDER.format(name=name, solution=built(SUM), checker=built(CHECKER))
    folder = write(WORK / "versus" / "pahcer" / "pahcer_config.toml", settings).parent
    return Command([installed_pahcer(), "run"], folder=folder)


def installed_pahcer() -> Path:
    root = WORK / "peers" / f"pahcer-{PAHCER_VERSION}"
    binary = root / "bin" / "pahcer"
    if not binary.exists():
        install = ["cargo", "install", "--quiet", "--locked", f"--root={root}"]
        subprocess.run([*install, f"pahcer@{PAHCER_VERSION}"], check=True)
    return binary


def rounds() -> Iterator[Row]:
    for jobs in (1, 2):
        commands = [versus(jobs), spawn_loop(SPAWNS * ROUNDS, jobs), pahcer(jobs)]
        ours, floor, peer = (cost.wall / ROUNDS for cost in side_by_side(commands, 5))
        work = f"A scored round of five trivial programs, `-j {jobs}`"
        yield at_most(work, ours, floor, "five bare spawns", 1.5)
        measured = f"{shown(peer)}, {peer / floor:.2f} × five bare spawns"
        yield Row(f"The same in pahcer {PAHCER_VERSION}, which has no sandbox", measured)
