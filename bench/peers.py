"""The same problem, laid out for oj, BAPCtools and problemtools."""

import json
import time
from pathlib import Path

from harness import WORK, Argument, Command, built, python_env, write

PACKAGES = [
    "online-judge-tools==11.5.1",
    "bapctools==2026.10.0",
    "problemtools==1.20260907",
    "setuptools",
]

SETTINGS = """\
problem_format_version: 2025-09
name: Benchmark
uuid: 6f1f8f0e-6d0c-4b53-9a53-0d6f3c1f2a10
limits:
  time_limit: 10
  output: 128
"""


def commands(problem: Path, solution: Path) -> dict[str, Command]:
    """How each peer judges `solution` on the cases of `problem`, with its default settings."""
    tools = python_env("peers", *PACKAGES)
    package = as_package(problem, solution)
    own = {"XDG_CACHE_HOME": str(fresh_update_check()), "TMPDIR": str(WORK / "peers")}
    oj: list[Argument] = [tools / "oj", "test", "-c", built(solution), "-d", problem / "cases"]
    bapctools: list[Argument] = [tools / "bt", "run", "--no-generate", "--no-bar"]
    problemtools: list[Argument] = [tools / "verifyproblem", package, "-p", "submissions"]
    return {
        "oj": Command(oj, environment=own),
        "BAPCtools": Command(bapctools, folder=package, environment=own),
        "problemtools": Command(problemtools, environment=own),
    }


def as_package(problem: Path, solution: Path) -> Path:
    package = WORK / "peers" / problem.name.replace("-", "")
    write(package / "problem.yaml", SETTINGS)
    write(package / "statement" / "problem.en.md", "A benchmark.\n")
    write(package / "submissions" / "accepted" / solution.name, solution.read_text())
    for case in (problem / "cases").iterdir():
        write(package / "data" / "secret" / case.name.replace(".out", ".ans"), case.read_text())
    return package


def fresh_update_check() -> Path:
    """A cache folder in which oj has just checked for updates, so that it stays off the network."""
    checked = {"time": int(time.time()), "version": "0.0.0"}
    record = dict.fromkeys(["online-judge-tools", "online-judge-api-client"], checked)
    cache = WORK / "peers" / "cache"
    write(cache / "online-judge-tools" / "pypi.json", json.dumps(record))
    return cache
