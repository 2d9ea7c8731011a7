"""What the benchmarks share: building, timing side by side, and printing the table."""

import os
import statistics
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "bench" / "programs"
WORK = ROOT / "target" / "bench"
NOTHING = Path(os.devnull)

Argument = str | Path


@dataclass(frozen=True)
class Command:
    arguments: Sequence[Argument]
    input: Path = NOTHING
    output: Path = NOTHING
    folder: Path = WORK
    status: int = 0
    """The exit status that shows that it did the work."""
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    mib: float


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    goal: str = ""
    holds: bool = True

    def __str__(self) -> str:
        return f"| {self.work} | {self.measured} | {self.goal}{'' if self.holds else ': MISSED'} |"


def at_most(work: str, ours: float, theirs: float, versus: str, goal: float) -> Row:
    measured = f"{shown(ours)}, {ours / theirs:.2f} × {versus} ({shown(theirs)})"
    return Row(work, measured, f"≤ {goal:g} ×", ours <= goal * theirs)


def faster(work: str, ours: float, theirs: float, versus: str, goal: float) -> Row:
    measured = f"{shown(ours)}, {theirs / ours:.1f} × as fast as {versus} ({shown(theirs)})"
    return Row(work, measured, f"≥ {goal:g} ×", ours * goal <= theirs)


def shown(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


@cache
def judge(profile: str = "release") -> Path:
    flags = ["--release"] if profile == "release" else []
    # Or CARGO_TARGET_DIR would send the build elsewhere, and a stale judge would be measured.
    flags += ["--target-dir", "target"]
    subprocess.run(["cargo", "build", "--quiet", "-p", "judge", *flags], cwd=ROOT, check=True)
    return ROOT / "target" / profile / "judge"


@cache
def built(source: Path) -> Path:
    """A C or Rust program, built as the judge would build it."""
    binary = WORK / "bin" / "-".join(source.relative_to(ROOT).with_suffix("").parts)
    binary.parent.mkdir(parents=True, exist_ok=True)
    compiler = ["gcc", "-O2"] if source.suffix == ".c" else ["rustc", "-O", "--edition=2021"]
    subprocess.run([*compiler, "-o", str(binary), str(source)], check=True)
    return binary


def python_env(name: str, *packages: str) -> Path:
    """The `bin` folder of a virtual environment with these packages."""
    script = ROOT / "scripts" / "python-env"
    return Path(subprocess.check_output([script, name, *packages], text=True).strip()) / "bin"


def write(path: Path, text: str) -> Path:
    """Leaves a file that is already right alone, so that a second run is quick to set up."""
    if not path.exists() or path.read_bytes() != text.encode():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return path


def measure(command: Command) -> Cost:
    meter = built(PROGRAMS / "measure.c")
    done = subprocess.run(
        [meter, command.input, command.output, *command.arguments],
        cwd=command.folder,
        env={**os.environ, "JUDGE_CACHE_DIR": str(WORK / "cache"), **command.environment},
        check=False,
        capture_output=True,
        text=True,
    )
    if done.returncode != 0 or int(done.stdout.split()[0]) != command.status:
        raise RuntimeError(f"{command.arguments} failed: {done.stdout}{done.stderr[-2000:]}")
    _, wall, cpu, kib = map(float, done.stdout.split())
    return Cost(wall, cpu, kib / 1024)


def side_by_side(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """Median costs. The commands take turns, so that the machine's moods touch all alike."""
    for command in commands:
        measure(command)
    runs = [[measure(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(cost.wall for cost in costs),
            statistics.median(cost.cpu for cost in costs),
            max(cost.mib for cost in costs),
        )
        for costs in zip(*runs, strict=True)
    ]
