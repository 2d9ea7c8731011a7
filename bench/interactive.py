"""A dialogue under the judge, beside the same two programs on two bare pipes."""

import os
from collections.abc import Iterator

from harness import PROGRAMS, Command, Row, at_most, built, side_by_side, write
from judging import problem, run


def rounds() -> Iterator[Row]:
    ask, reply = PROGRAMS / "ask.c", PROGRAMS / "reply.c"
    folder = problem("dialogue", ask)
    write(folder / "interactor.c", reply.read_text())
    case = write(folder / "cases" / "1.in", "100000\n")
    pipe = folder / "pipe"
    if not pipe.exists():
        os.mkfifo(pipe)
    core = str(min(os.sched_getaffinity(0)))
    script = '"$0" < "$3" | "$1" "$2" > "$3"'
    bare = Command(
        ["taskset", "-c", core, "sh", "-c", script, built(ask), built(reply), case, pipe]
    )
    floor, ours = side_by_side([bare, run(folder)], 5)
    yield at_most("100,000 interactive rounds", ours.wall, floor.wall, "two bare pipes", 1.3)
