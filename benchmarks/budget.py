#!/usr/bin/env python3
"""budget.py [scenarios] [traces] [live] [scale]: measures the budgets; by default, all four.

Its files stay in tourney-benchmarks/budget under $TMPDIR.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("TOURNEY_DATA", ROOT.parent / "shared/data")).resolve()
BIN = ROOT / "build/bin"


def tourney(*words: object) -> str:
    return subprocess.run([BIN / "tourney", *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout


def imported(name: str, *words: object) -> str:
    Path(name).unlink(missing_ok=True)
    tourney("import", *words, "-o", name)
    return name


def scenarios() -> None:
    files = [imported(f"{name}.h5", "aslib", DATA / "selection/aslib" / name)
             for name in ("CPMP-2015", "MAXSAT12-PMS", "CSP-2010", "QBF-2011", "SAT11-HAND")]
    subprocess.run([BIN / "budget-benchmark", "auto", *files], check=True)


def traces() -> None:
    file = imported("convex2018.h5", "trace", *sorted((DATA / "traces/convex2018").glob("*.trc")),
                    "--features", DATA / "minlplib/instancedata.csv", "--reference", DATA / "traces/minlplib-2021.solu",
                    "--time", 900, "--gap", 1e-3)
    print(tourney("replay", file, "--no-learning"), flush=True)
    subprocess.run([BIN / "budget-benchmark", "auto", file], check=True)


def live() -> None:
    """On random instances of up to 100 variables that are not in easy.txt."""
    library = DATA / "minlplib"
    easy = (library / "easy.txt").read_text().split()
    with open(library / "instancedata.csv") as file:
        small = [row["name"] for row in csv.DictReader(file, delimiter=";") if int(row["nvars"]) <= 100]
    files = [library / f"nl/{name}.nl" for name in small if name not in easy]
    chosen = random.Random(1).sample([str(file) for file in files if file.exists()], 16)
    costs = {}
    for budget in "full", "frugal":
        Path(f"{budget}.yaml").write_text(json.dumps({
            "instances": [{"files": chosen, "reference": str(library / "minlplib.solu")}],
            "solvers": ["spatial", "scip"], "limits": {"time": 40}, "budget": budget, "learn": False}))
        print(tourney("run", f"{budget}.yaml", "-j", 2))
        costs[budget] = sum(run["time"] for run in json.loads(tourney("show", f"{budget}.h5", "runs", "--format", "json")))
    print(f"{costs}: a share of {costs['frugal'] / costs['full']:.3f}. The forecast:")
    print(tourney("replay", "full.h5", "--ranks", 2, "--no-learning"))


def scale() -> None:
    """A million runs: replayed, and through a coordinator with its journal and snapshots."""
    dice = random.Random(1)
    folder = Path("million")
    folder.mkdir(exist_ok=True)
    (folder / "description.txt").write_text(
        "performance_measures: [runtime]\nperformance_type: [runtime]\nalgorithm_cutoff_time: 3600\n")
    header = "@RELATION r\n@ATTRIBUTE instance_id STRING\n@ATTRIBUTE repetition NUMERIC\n"
    with open(folder / "algorithm_runs.arff", "w") as runs, open(folder / "feature_values.arff", "w") as features:
        runs.write(header + "@ATTRIBUTE algorithm STRING\n@ATTRIBUTE runtime NUMERIC\n@ATTRIBUTE runstatus STRING\n@DATA\n")
        features.write(header + "".join(f"@ATTRIBUTE f{index} NUMERIC\n" for index in range(16)) + "@DATA\n")
        for instance in range(100_000):
            values = [dice.random() for _ in range(16)]
            features.write(f"instance-number-{instance},1,{','.join(map(str, values))}\n")
            for solver in range(10):
                seconds = min(3600, 10 ** (4 * values[-1] + 2 * values[solver] - 1))
                runs.write(f"instance-number-{instance},1,s{solver},{seconds},{'ok' if seconds < 3600 else 'timeout'}\n")
    file = imported("million.h5", "aslib", folder)
    for budget in "frugal", "50000":
        began = time.monotonic()
        job = subprocess.Popen([BIN / "tourney", "replay", file, "--ranks", "4096", "--budget", budget, "--no-learning"])
        peak = os.wait4(job.pid, 0)[2].ru_maxrss / 1024
        print(f"{time.monotonic() - began:.0f} s, {peak:.0f} MiB", flush=True)
    subprocess.run([BIN / "coordinator-benchmark"], check=True)


FOLDER = Path(tempfile.gettempdir(), "tourney-benchmarks/budget")
FOLDER.mkdir(parents=True, exist_ok=True)
os.chdir(FOLDER)
if __name__ == "__main__":
    parts = {"scenarios": scenarios, "traces": traces, "live": live, "scale": scale}
    for part in sys.argv[1:] or parts:
        parts[part]()
