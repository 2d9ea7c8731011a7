"""Whether a large workspace costs more for each problem than a small one."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import WORK, Command, Row, at_most, judge, side_by_side, write
from watching import language_that_signals, row, saves_to_builds

# One language runs from its source, and the other lists a header that it read. Neither costs much,
# so the judge's own work shows.
LANGUAGES = """
[languages.script]
extensions = ['script']
run = ['cat', '{source}']

[languages.compiled]
extensions = ['compiled']
build = [
    'sh', '-c', 'cp "$0" "$1"; echo "x: $0 $2/common.h" > "$3"',
    '{source}', '{binary}', '{source_folder}', '{depfile}',
]
run = ['cat', '{binary}']
"""


def workspace(count: int) -> Path:
    root = WORK / f"problems-{count}"
    write(root / "judge.toml", LANGUAGES + language_that_signals())
    write(root / "solutions" / "common.h", "")
    (root / "solutions" / "saved.txt").unlink(missing_ok=True)
    for number in range(count):
        extension = "script" if number % 2 else "compiled"
        write(root / "solutions" / f"p{number}.{extension}", "1\n")
        for name in ["1.in", "1.out"]:
            write(root / "problems" / f"p{number}" / "cases" / name, "1\n")
    return root


def rows() -> Iterator[Row]:
    small, large = workspace(200), workspace(2000)
    saved = large / "problems" / "saved"
    shutil.rmtree(saved, ignore_errors=True)
    commands = [Command([judge(), "-C", root, "run"]) for root in [small, large]]
    few, many = (cost.wall for cost in side_by_side(commands, 3))
    yield at_most("2,000 problems, for each", many / 2000, few / 200, "that of 200", 1.2)

    for name in ["1.in", "1.out"]:
        write(saved / "cases" / name, "1\n")
    delays = saves_to_builds(large, large / "solutions" / "saved.txt")
    yield row("`--watch`, from a save among 2,000 problems to the build", delays)
