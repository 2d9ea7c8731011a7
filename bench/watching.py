"""How long `judge run --watch` takes from a save to the start of the build."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator

from harness import WORK, Row, judge, shown, write


def save_to_build() -> Iterator[Row]:
    root = WORK / "watch"
    # The "compiler" opens this pipe, which tells to the microsecond when it started.
    pipe = root / "compiler-started"
    language = f"extensions = ['txt']\nbuild = ['tee', '{pipe}']\nrun = ['cat']\n"
    write(root / "judge.toml", f"[languages.text]\n{language}")
    for name in (f"{number}.{kind}" for number in range(100) for kind in ["in", "out"]):
        write(root / "problems" / "echo" / "cases" / name, "1\n")
    if not pipe.exists():
        os.mkfifo(pipe)

    def save() -> float:
        saved = time.perf_counter()
        write(root / "solutions" / "echo.txt", f"{time.time_ns()}\n")
        return saved

    save()
    environment = {**os.environ, "JUDGE_CACHE_DIR": str(WORK / "cache")}
    command = [str(judge()), "-C", str(root), "run", "--watch"]
    delays = []
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as watcher:
        assert watcher.stderr is not None
        pipe.read_bytes()
        for _ in range(21):
            next(line for line in watcher.stderr if "watching" in line)
            saved = save()
            with pipe.open():
                delays.append(time.perf_counter() - saved)
        watcher.terminate()
    measured = f"{shown(statistics.median(delays))}, at worst {shown(max(delays))}"
    yield Row("`--watch`, from a save to the build", measured, "< 100 ms", max(delays) < 0.1)
