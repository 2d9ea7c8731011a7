"""How long a newcomer waits for `cargo run -p judge`, beside the first release."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Row, at_most

FIRST_RELEASE = "0c9b80c"
ROUNDS = 2


def seconds_in_fresh_clone(commit: str) -> float:
    """The crates are downloaded beforehand, so that the network plays no part."""
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch) / "clone"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=clone, check=True)
        subprocess.run(["cargo", "fetch", "--quiet"], cwd=clone, check=True)
        folders = {"JUDGE_CACHE_DIR": f"{scratch}/cache", "CARGO_TARGET_DIR": f"{scratch}/target"}
        started = time.perf_counter()
        subprocess.run(
            ["cargo", "run", "--quiet", "-p", "judge"],
            cwd=clone,
            env={**os.environ, **folders},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return time.perf_counter() - started


def rows() -> Iterator[Row]:
    commits = ["HEAD", FIRST_RELEASE]
    rounds = [[seconds_in_fresh_clone(commit) for commit in commits] for _ in range(ROUNDS)]
    ours, first = (statistics.median(times) for times in zip(*rounds, strict=True))
    work = "`cargo run -p judge` on a fresh clone"
    yield at_most(work, ours, first, f"commit {FIRST_RELEASE}", 0.8)
