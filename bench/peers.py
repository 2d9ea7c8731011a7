"""The same problem, laid out for oj, BAPCtools and problemtools."""

import json
import os
import time
import uuid
from pathlib import Path

from harness import WORK, Argument, Command, built, python_env, write

PACKAGES = [
    "online-judge-tools==11.5.1",
    "bapctools==2026.10.0",
    "problemtools==1.20260907",
    "setuptools",
]

SETTINGS = """\
problem_format_version: {version}
name: Benchmark
uuid: {uuid}
limits:
  time_limit: 10
  output: 256
"""


def commands(problem: Path, solution: Path) -> dict[str, Command]:
    """How each peer judges `solution` on the cases of `problem`, with its default settings."""
    tools = python_env("peers", *PACKAGES)
    # The same layout, under the name that each tool knows it by.
    final, draft = (as_package(problem, solution, name) for name in ["2025-09", "2023-07-draft"])
    # BAPCtools fails on any warning, and this one is about the benchmark's very point.
    write(final / ".bapctools.yaml", "ignore_warning: ['Output is larger than 20MiB!']\n")
    own = {"XDG_CACHE_HOME": str(fresh_update_check()), "TMPDIR": str(WORK / "peers")}
    # BAPCtools fails without PyPy, although nothing here is in Python.
    if not (tools / "pypy3").exists():
        (tools / "pypy3").symlink_to("python3")
    own["PATH"] = os.pathsep.join([os.environ["PATH"], str(tools)])
    oj: list[Argument] = [tools / "oj", "test", "-c", built(solution), "-d", problem / "cases"]
    bapctools: list[Argument] = [tools / "bt", "run", "--no-generate", "--no-bar"]
    problemtools: list[Argument] = [tools / "verifyproblem", draft, "-p", "submissions"]
    return {
        "oj": Command(oj, environment=own),
        "BAPCtools": Command(bapctools, folder=final, environment=own),
        "problemtools": Command(problemtools, environment=own),
    }


def as_package(problem: Path, solution: Path, version: str) -> Path:
    package = WORK / "peers" / version / problem.name.replace("-", "")
    identity = uuid.uuid5(uuid.NAMESPACE_URL, package.as_uri())
    write(package / "problem.yaml", SETTINGS.format(version=version, uuid=identity))
    write(package / "statement" / "problem.en.tex", "\\problemname{}\nA benchmark.\n")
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
