"""What a round of `judge stress` costs, beside starting its three programs and nothing else."""

from collections.abc import Iterator

from harness import PROGRAMS, Command, Row, at_most, judge, side_by_side
from judging import SUM, problem, spawn_loop

ROUNDS = 1000


def stress(jobs: int) -> Command:
    helpers = ["--generator", str(PROGRAMS / "pair.c"), "--against", str(SUM)]
    flags = ["--seed=1", f"--runs={ROUNDS}", f"-j{jobs}"]
    return Command([judge(), "stress", problem("stress", SUM), *helpers, *flags])


def rounds() -> Iterator[Row]:
    for jobs in (1, 2):
        ours, floor = side_by_side([stress(jobs), spawn_loop(3 * ROUNDS, jobs)], 5)
        work = f"A stress round of three trivial programs, `-j {jobs}`"
        yield at_most(work, ours.wall / ROUNDS, floor.wall / ROUNDS, "three bare spawns", 1.5)
