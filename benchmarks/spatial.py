#!/usr/bin/env python3
"""spatial.py [easy] [all] [variants] [twins]: measures `spatial` on MINLPLib; by default, all four.

The campaigns stay in tourney-benchmarks/spatial under $TMPDIR, so an interrupted one goes on when it is run again.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("TOURNEY_DATA", ROOT.parent / "shared/data")).resolve() / "minlplib"
TOURNEY = ROOT / "build/bin/tourney"
EASY = (DATA / "easy.txt").read_text().split()
SOLVED = ("optimal", "infeasible", "unbounded")
VARIANTS = [
    "spatial",
    {"name": "plain", "use": "spatial", "options": {"branching": "violation", "point": "min-area", "nodes": "best-bound"}},
    {"name": "light", "use": "spatial", "options": {"branching": "pseudocost", "tightening": "propagate", "rounds": 1}},
    {"name": "deep", "use": "spatial", "options": {"nodes": "depth-first", "point": "midpoint"}},
    {"name": "bare", "use": "spatial", "options": {"tightening": "none"}},
    "scip",
]


def tourney(*words: object) -> str:
    return subprocess.run([TOURNEY, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout


def campaign(name: str, files: list[Path], solvers: list, seconds: float, *flags: str, **more: object) -> list[dict]:
    """Its runs. It prints what the audit found."""
    Path(f"{name}.yaml").write_text(json.dumps({
        "instances": [{"files": [str(file) for file in files], "reference": str(DATA / "minlplib.solu")}],
        "solvers": solvers, "limits": {"time": seconds, "gap": 1e-4, "memory": "2G"}, "learn": False, **more}))
    summary = tourney("run", f"{name}.yaml", *flags)
    print(summary if more.get("learn") else tourney("show", f"{name}.h5", "audit"))
    return json.loads(tourney("show", f"{name}.h5", "runs", "--format", "json"))


def easy_files(folder: str = "nl") -> list[Path]:
    return [file for file in sorted((DATA / folder).iterdir()) if file.stem in EASY]


def easy() -> None:
    runs = campaign("easy", easy_files(), ["spatial", "scip"], 10, "-j", "1")
    times = {solver: {run["instance"]: run["time"] if run["status"] in SOLVED else 10 for run in runs if run["solver"] == solver}
             for solver in ("spatial", "scip")}
    for solver, by_instance in times.items():
        unsolved = [name for name, time in by_instance.items() if time == 10]
        shifted = math.expm1(sum(map(math.log1p, by_instance.values())) / len(by_instance))
        print(f"{solver}: {len(by_instance) - len(unsolved)} of {len(by_instance)} solved, "
              f"geometric mean {shifted:.3f} s with a shift of 1 s; unsolved {unsolved}")
    print("spatial is the faster on", sum(time < times["scip"][name] for name, time in times["spatial"].items()))


def every() -> None:
    runs = campaign("all", sorted((DATA / "nl").iterdir()), ["spatial"], 2)
    print(Counter(run["status"] for run in runs), sum(run["verified"] for run in runs), "verified points;",
          f"at most {max(run['max_rss'] for run in runs) / 2**20:.0f} MiB and {max(run['time'] for run in runs):.2f} s")


def variants() -> None:
    campaign("variants", easy_files(), VARIANTS, 10, learn=True)


def twins() -> None:
    """Each twin is held against the reference value of its name, which is that of the .nl file."""
    for folder in "osil", "mod":
        runs = campaign(folder, easy_files(folder), ["spatial", "scip"], 10)
        print(folder, Counter((run["solver"], run["status"]) for run in runs))


FOLDER = Path(tempfile.gettempdir(), "tourney-benchmarks/spatial")
FOLDER.mkdir(parents=True, exist_ok=True)
os.chdir(FOLDER)
if __name__ == "__main__":
    parts = {"easy": easy, "all": every, "variants": variants, "twins": twins}
    for part in sys.argv[1:] or parts:
        parts[part]()
