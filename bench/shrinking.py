"""How often `judge shrink` reaches the smallest failure, on inputs of common formats.

programs/formats.c has each format's validator and fault, in the order of FORMATS. To run this alone
with another build or seed: shrinking.py JUDGE [SEED]
"""

import itertools
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import PROGRAMS, WORK, Row, judge, shown, write

SIZE = 40
GOAL = 18
draw = random.Random()


def line(*words: object) -> str:
    return " ".join(map(str, words)) + "\n"


def values(count: int) -> str:
    return line(*(draw.randint(1, 1000) for _ in range(count)))


def word(length: int, alphabet: str) -> str:
    return line("".join(draw.choices(alphabet, k=length)))


def pairs(n: int, count: int) -> str:
    return "".join(line(*sorted(draw.choices(range(1, n + 1), k=2))) for _ in range(count))


def edges(n: int, m: int, *, weighted: bool = False, first: int = 1) -> str:
    order = draw.sample(range(first, first + n), n)
    chosen = {frozenset((draw.choice(order[:at]), order[at])) for at in range(1, n)}
    while len(chosen) < m:
        chosen.add(frozenset(draw.sample(order, 2)))
    ends = [draw.sample(edge, 2) for edge in draw.sample(sorted(map(sorted, chosen)), m)]
    return "".join(line(*edge, *[draw.randint(1, 1000)] * weighted) for edge in ends)


def mixed_queries(n: int) -> str:
    def query() -> str:
        update = line(1, draw.randint(1, n), draw.randint(1, 1000))
        return draw.choice([update, "2 " + pairs(n, 1)])

    return line(n) + values(n) + line(n) + "".join(query() for _ in range(n))


def matrix(n: int) -> str:
    rows = (line(*(draw.randint(1, 1000) * (i != j) for j in range(n))) for i in range(n))
    return line(n) + "".join(rows) + pairs(n, 1)


def valued_tree(n: int) -> str:
    return line(n) + values(n) + edges(n, n - 1)


def parents(n: int) -> str:
    return line(n) + line(*(draw.randint(1, v) for v in range(1, n))) + values(n)


def graph_queries(n: int) -> str:
    return line(n, 2 * n) + edges(n, 2 * n, weighted=True) + line(10) + pairs(n, 10)


def graph_with_ends(n: int) -> str:
    header = line(n, 2 * n, *draw.sample(range(1, n + 1), 2))
    return header + values(n) + edges(n, 2 * n, weighted=True)


def several(test: Callable[[int], str], n: int) -> str:
    return "".join(test(draw.randint(8, n)) for _ in range(6))


@dataclass(frozen=True)
class Format:
    name: str
    make: Callable[[int], str]
    smallest: str
    """A failing input with the fewest elements that the fault allows."""


STAR = "1 2\n1 3\n1 4\n"
PATH = "3\n501 1 1\n1 2\n1 3\n"
QUERIED = "3 2\n1 2 1\n1 3 1\n1\n2 3\n"
FORMATS = [
    Format("array", lambda n: line(n) + values(n), "3\n3 2 1\n"),
    Format("two arrays", lambda n: line(n, n // 2) + values(n) + values(n), "2 1\n1 2\n2 1\n"),
    Format("permutation", lambda n: line(n) + line(*draw.sample(range(1, n + 1), n)), "3\n2 3 1\n"),
    Format("ranges", lambda n: line(n, n) + values(n) + pairs(n, n), "3 1\n2 1 1\n1 3\n"),
    Format("updates and queries", mixed_queries, "2\n1 1\n2\n1 1 1\n2 1 2\n"),
    Format("substrings", lambda n: line(n, n) + word(n, "abcz") + pairs(n, n), "1 1\nz\n1 1\n"),
    Format("string and index", lambda n: line(n) + word(n, "abcz") + line(n // 2), "1\nc\n1\n"),
    Format(
        "grid", lambda n: line(9, n) + "".join(word(n, ".#") for _ in range(9)), "2 2\n##\n##\n"
    ),
    Format("matrix", lambda n: matrix(n // 2), "3\n0 1 0\n0 0 0\n0 0 0\n1 2\n"),
    Format("tree", lambda n: line(n) + edges(n, n - 1), "4\n" + STAR),
    Format("tree with values", valued_tree, PATH),
    Format(
        "weighted tree from 0",
        lambda n: line(n) + edges(n, n - 1, weighted=True, first=0),
        "4\n0 1 1\n0 2 1\n0 3 1\n",
    ),
    Format("parents", parents, "3\n1 2\n1 1 2\n"),
    Format(
        "coloured tree", lambda n: line(n) + word(n, "BW") + edges(n, n - 1), "4\nWBBB\n" + STAR
    ),
    Format("graph with queries", graph_queries, QUERIED),
    Format("graph with ends", graph_with_ends, "3 3 1 2\n1 1 1\n1 2 1\n1 3 1\n2 3 1\n"),
    Format("counted trees", lambda n: line(6) + several(valued_tree, n), "1\n" + PATH),
    Format("counted graphs", lambda n: line(6) + several(graph_queries, n), "1\n" + QUERIED),
    Format("trees closed by 0", lambda n: several(valued_tree, n) + line(0), PATH + "0\n"),
    Format(
        "two trees that must differ",
        lambda n: line(6) + several(valued_tree, n),
        "2\n4\n1 1 1 1\n" + STAR + PATH,
    ),
]


def size(text: str) -> int:
    """A number is one element, and so is each letter of a word."""
    return sum(1 if token.isdigit() else len(token) for token in text.split())


def shrunk(binary: Path, index: int, inputs: Iterable[str]) -> tuple[str, float]:
    """What becomes of the first of `inputs` that fails, and how long that takes."""
    folder = WORK / "shrinking" / str(index)
    shutil.rmtree(folder, ignore_errors=True)
    write(folder / "problem.toml", "")
    source = (PROGRAMS / "formats.c").read_text()
    for role in ("validator", "brute", "solution"):
        macros = f"#define FORMAT {index}\n#define ROLE {role.upper()}\n"
        write(folder / f"{role}.c", macros + source)
    command = [str(binary), "shrink", ".", "--solution", "solution.c", "--input", "given.txt"]
    environment = {**os.environ, "JUDGE_CACHE_DIR": str(WORK / "cache")}
    for text in inputs:
        write(folder / "given.txt", text)
        started = time.monotonic()
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, check=False
        )
        if done.returncode == 1:
            return (folder / "cases" / "stress.in").read_text(), time.monotonic() - started
        if done.returncode != 0:
            raise RuntimeError(done.stderr.decode())
    raise RuntimeError(f"no input of the format {FORMATS[index].name} fails")


def rows(binary: Path | None = None, seed: int = 1) -> Iterator[Row]:
    binary = binary or judge()
    missed, slowest = [], 0.0
    for index, known in enumerate(FORMATS):
        # This proves that the stated input fails, and that the shrinker knows of none smaller.
        if size(shrunk(binary, index, [known.smallest])[0]) != size(known.smallest):
            raise RuntimeError(f"the format {known.name} has a smaller failure than it states")
        draw.seed(f"{seed} {known.name}")
        result, seconds = shrunk(binary, index, map(known.make, itertools.repeat(SIZE, 50)))
        print(f"{known.name}: {result!r} in {shown(seconds)}", file=sys.stderr)
        slowest = max(slowest, seconds)
        if size(result) > size(known.smallest):
            missed.append(known.name)
    reached = len(FORMATS) - len(missed)
    measured = f"{reached} of {len(FORMATS)}, the slowest in {shown(slowest)}"
    measured += f"; not {', '.join(missed)}" if missed else ""
    work = "Formats that `shrink` takes to their smallest failure"
    yield Row(work, measured, f"≥ {GOAL}", reached >= GOAL)


if __name__ == "__main__":
    print(*rows(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:])))
