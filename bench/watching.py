"""How long `judge run --watch` takes from a save to the start of the build."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness import WORK, Row, judge, shown, write

# The "compiler" opens this pipe, which tells to the microsecond when it started.
PIPE = WORK / "compiler-started"


def language_that_signals() -> str:
    return f"[languages.text]\nextensions = ['txt']\nbuild = ['tee', '{PIPE}']\nrun = ['cat']\n"


def saves_to_builds(root: Path, solution: Path) -> list[float]:
    if not PIPE.exists():
        os.mkfifo(PIPE)

    def save() -> float:
        saved = time.perf_counter()
        write(solution, f"{time.time_ns()}\n")
        return saved

    save()
    environment = {**os.environ, "JUDGE_CACHE_DIR": str(WORK / "cache")}
    command = [str(judge()), "-C", str(root), "run", "--watch"]
    delays = []
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as watcher:
        assert watcher.stderr is not None
        PIPE.read_bytes()
        for _ in range(21):
            next(line for line in watcher.stderr if "watching" in line)
            saved = save()
            with PIPE.open():
                delays.append(time.perf_counter() - saved)
        watcher.terminate()
    return delays


def row(work: str, delays: list[float]) -> Row:
    measured = f"{shown(statistics.median(delays))}, at worst {shown(max(delays))}"
    return Row(work, measured, "< 100 ms", max(delays) < 0.1)


def save_to_build() -> Iterator[Row]:
    root = WORK / "watch"
    write(root / "judge.toml", language_that_signals())
    for name in (f"{number}.{kind}" for number in range(100) for kind in ["in", "out"]):
        write(root / "problems" / "echo" / "cases" / name, "1\n")
    delays = saves_to_builds(root, root / "solutions" / "echo.txt")
    yield row("`--watch`, from a save to the build", delays)
