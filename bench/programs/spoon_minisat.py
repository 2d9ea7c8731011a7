"""Usage: spoon_minisat.py PUZZLE...

Solves Hashiwokakero with MiniSat 2.2 and lazy cuts: each disconnected model adds one clause a
group, and the solver keeps what it has learned. Prints each puzzle's seconds in `solve` calls.
"""

import sys
import time
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from pathlib import Path

from pysat.solvers import Minisat22  # type: ignore[import-not-found]

Cell = tuple[int, int]
Channel = tuple[Cell, Cell]


def at_least(channel: int, links: int) -> int:
    return 2 * channel + links


def channels_of(digits: dict[Cell, int]) -> list[Channel]:
    by_row = pairwise(sorted(digits, key=lambda cell: cell[::-1]))
    by_column = pairwise(sorted(digits))
    channels = [(a, b) for a, b in by_row if a[1] == b[1]]
    channels += [(a, b) for a, b in by_column if a[0] == b[0]]
    return sorted(channels, key=lambda channel: channel[0][::-1])


@cache
def splits(total: int, parts: int) -> list[tuple[int, ...]]:
    return [amounts for amounts in product(range(3), repeat=parts) if sum(amounts) == total]


def sum_clauses(channels: list[int], digit: int) -> Iterator[list[int]]:
    """Forbids each least set of bounds that puts the sum over or under the digit."""
    for amounts in splits(digit + 1, len(channels)):
        yield [-at_least(c, links) for c, links in zip(channels, amounts, strict=True) if links]
    for amounts in splits(digit - 1, len(channels)):
        yield [at_least(c, most + 1) for c, most in zip(channels, amounts, strict=True) if most < 2]


def clauses(digits: dict[Cell, int], channels: list[Channel]) -> Iterator[list[int]]:
    exits: dict[Cell, list[int]] = {cell: [] for cell in digits}
    over: dict[Cell, int] = {}
    for channel, (a, b) in enumerate(channels):
        exits[a].append(channel)
        exits[b].append(channel)
        yield [-at_least(channel, 2), at_least(channel, 1)]
        if digits[a] == digits[b] <= 2 < len(digits):
            yield [-at_least(channel, digits[a])]
        for cell in product(range(a[0], b[0] + 1), range(a[1], b[1] + 1)):
            if cell not in digits and over.setdefault(cell, channel) != channel:
                yield [-at_least(channel, 1), -at_least(over[cell], 1)]
    for cell, digit in digits.items():
        yield from sum_clauses(exits[cell], digit)


def cuts(channels: list[Channel], model: set[int]) -> list[list[int]]:
    """For each group of islands, that a link leaves it. Empty if there is only one group."""
    groups = {cell: [cell] for channel in channels for cell in channel}
    for channel, (a, b) in enumerate(channels):
        if at_least(channel, 1) in model and groups[a] is not groups[b]:
            small, large = sorted((groups[a], groups[b]), key=len)
            large += small
            groups.update(dict.fromkeys(small, large))
    leaving: dict[Cell, list[int]] = {}
    for channel, (a, b) in enumerate(channels):
        if groups[a] is not groups[b]:
            for end in a, b:
                leaving.setdefault(groups[end][0], []).append(at_least(channel, 1))
    return list(leaving.values())


def solving_time(puzzle: Path) -> float:
    rows = puzzle.read_text().split()[2:]
    digits = {(x, y): int(c) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    channels = channels_of(digits)
    seconds = 0.0
    with Minisat22() as solver:
        pending = list(clauses(digits, channels))
        while pending:
            solver.append_formula(pending)
            start = time.perf_counter()
            solved = solver.solve()
            seconds += time.perf_counter() - start
            if not solved:
                sys.exit(f"error: MiniSat finds no solution to {puzzle}")
            pending = cuts(channels, set(solver.get_model()))
    return seconds


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(solving_time(Path(name)))
