#!/usr/bin/env python3
"""spatial.py [easy] [all] [hard] [long] [variants] [twins]: measures `spatial` on MINLPLib; by default, all six.

The campaigns stay in tourney-benchmarks/spatial under $TMPDIR, so an interrupted one goes on when it is run again.
"""

import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("TOURNEY_DATA", ROOT.parent / "shared/data")).resolve() / "minlplib"
TOURNEY = ROOT / "build/bin/tourney"
EASY = (DATA / "easy.txt").read_text().split()
HARD = (DATA / "hard.txt").read_text().split()
# These families were among those that the defaults were tuned on. So was every other one of the rest, by name.
STUDIED = {"cecil", "eniplac", "gasnet", "hda", "heatexch", "powerflow", "rsyn", "sfacloc", "squfl", "sssd", "water"}
LONG_RUNS = 30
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
    runs = campaign("all", sorted([*(DATA / "nl").iterdir(), *(DATA / "nl-large").iterdir()]), ["spatial"], 2)
    print(Counter(run["status"] for run in runs), sum(run["verified"] for run in runs), "verified points;",
          f"at most {max(run['max_rss'] for run in runs) / 2**20:.0f} MiB and {max(run['time'] for run in runs):.2f} s")


def hard_files(names: list[str]) -> list[Path]:
    return [small if (small := DATA / f"nl/{name}.nl").exists() else DATA / f"nl-large/{name}.nl.gz" for name in names]


def family(instance: str) -> str:
    return re.findall("[a-z]+", instance)[0]


def hard_runs() -> list[dict]:
    return campaign("hard", hard_files(HARD), ["scip", "spatial"], 10)


def hard() -> None:
    runs = hard_runs()
    tuned = STUDIED | set(sorted(set(map(family, HARD)) - STUDIED)[::2])
    for half, families in ("tuned on", tuned), ("held out", set(map(family, HARD)) - tuned), ("all", set(map(family, HARD))):
        for solver in sorted({run["solver"] for run in runs}):
            chosen = [run for run in runs if run["solver"] == solver and family(run["instance"]) in families]
            print(f"{half}, {len(families)} families: {solver} solves {sum(run['status'] in SOLVED for run in chosen)} of {len(chosen)}, "
                  f"and has a verified point on {sum(run['verified'] for run in chosen)}")


def long() -> None:
    """Gives a minute to a random sample of the hard instances that neither solver solves in 10 s."""
    solved = {run["instance"] for run in hard_runs() if run["status"] in SOLVED}
    sample = [name for name in random.Random(1).sample(HARD, len(HARD)) if name not in solved][:LONG_RUNS]
    runs = campaign("long", hard_files(sample), ["scip", "spatial"], 60)
    print(tourney("show", "long.h5"))
    print("verified points:", Counter(run["solver"] for run in runs if run["verified"]))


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
    parts = {"easy": easy, "all": every, "hard": hard, "long": long, "variants": variants, "twins": twins}
    for part in sys.argv[1:] or parts:
        parts[part]()
