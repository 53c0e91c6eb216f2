#!/usr/bin/env python3
"""Measures the TSP solvers; by default, in all cases."""

import argparse
import csv
import json
import os
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("TOURNEY_DATA", ROOT.parent / "shared/data")) / "tsplib"
TOURNEY = ROOT / "build/bin/tourney"


def run(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


def table(name: str) -> list[dict]:
    with open(DATA / name) as file:
        return list(csv.DictReader(file))


def campaign(entries: list[dict], seconds: float, solvers: tuple = ("local-search",)) -> tuple[list[dict], list[dict]]:
    """Its runs and its instances."""
    Path("c.h5").unlink(missing_ok=True)
    Path("c.yaml").write_text(json.dumps({"instances": entries, "solvers": solvers, "learn": False,
                                          "limits": {"time": seconds, "threads": ARGUMENTS.threads}}))
    run(TOURNEY, "run", "c.yaml")
    return tuple(json.loads(run(TOURNEY, "show", "c.h5", name, "--format", "json")) for name in ("runs", "instances"))


def report(label: str, excess: dict[str, float]) -> None:
    worst = ", ".join(f"{name} {100 * excess[name]:.2f}" for name in sorted(excess, key=excess.get)[:-4:-1])
    print(f"{label}: {100 * mean(excess.values()):.3f} % on {len(excess)}; least {100 * min(excess.values()):.2f}, worst {worst}", flush=True)


def search() -> None:
    known = {row["instance"]: row for row in table("expected.csv") if row["instance"] != "linhp318"}
    optimum = {name: int(row["optimum"]) for name, row in known.items()}
    for kind, fewest, most, seconds in ("tsp", 1, 1000, 2), ("atsp", 1, 1000, 2), ("tsp", 1001, 6000, 10):
        files = [str(file) for file in sorted((DATA / kind).iterdir())
                 if file.stem in known and fewest <= int(known[file.stem]["cities"]) <= most]
        runs, instances = campaign([{"files": files}], seconds)
        label = f"{kind}, {fewest} to {most} cities"
        report(f"{label}: local-search at {seconds} s above the optimum",
               {row["instance"]: row["objective"] / optimum[row["instance"]] - 1 for row in runs})
        report(f"{label}: the bound below it",
               {row["instance"]: 1 - row["certified_bound"] / optimum[row["instance"]] for row in instances})


def salesmen() -> None:
    for objective in "total", "longest":
        rows = table("salesmen.csv")
        runs, _ = campaign([{"files": str(DATA / f"tsp/{row['instance']}.tsp"), "salesmen": row["salesmen"], "objective": objective}
                            for row in rows], 5)
        report(f"salesmen, {objective}: above LKH-3",
               {found["instance"]: found["objective"] / int(row[f"best_{objective}"]) - 1 for row, found in zip(rows, runs)})


def show(runs: list[dict]) -> None:
    for row in runs:
        print(f"{row['instance']:10} {row['solver']:22} {row['status']:9} {row['objective']:>10} "
              f"{row['time']:7.3f} s {row['max_rss'] >> 20:4} MB", flush=True)


def small() -> None:
    files = [str(DATA / f"tsp/{name}.tsp") for name in ("bayg29", "bays29", "ulysses16")]
    show(campaign([{"files": files}], 60, ("mtz", "greedy", "rollout", {"use": "rollout", "options": {"polish": True}}, "acs"))[0])


def large() -> None:
    show(campaign([{"files": str(DATA / "tsp/pla85900.tsp")}], 10, ("greedy", "local-search"))[0])


def side_by_side(names: str) -> None:
    """Prints how far above the optimum `local-search` ends on each instance, with each build in turn."""
    optimum = {row["instance"]: int(row["optimum"]) for row in table("expected.csv")}
    builds = {"this build": TOURNEY, **({"other build": ARGUMENTS.beside} if ARGUMENTS.beside else {})}
    excess = {build: {} for build in builds}
    for name in names.split():
        for build, program in builds.items():
            found = json.loads(run(program, "solve", DATA / f"tsp/{name}.tsp", "--solver", "local-search", "--json",
                                   "--time", ARGUMENTS.time, "--threads", ARGUMENTS.threads))
            excess[build][name] = found["objective"] / optimum[name] - 1
            print(f"{name:10} {build:12} {100 * excess[build][name]:6.3f} % {found['time']:7.3f} s "
                  f"{found['cpu_time']:7.3f} CPU s {found['max_rss'] >> 20:4} MB", flush=True)
    for build in builds:
        report(f"{build} at {ARGUMENTS.time:g} s above the optimum", excess[build])


def ten() -> None:
    side_by_side("pr1002 fl1577 d2103 pcb3038 fnl4461 rl5915 pla7397 usa13509 d18512 pla33810")


def unseen() -> None:
    """No setting of the solver was chosen on these instances."""
    side_by_side("u2319 pr2392 fl3795 rl5934 brd14051 d15112")


CASES = {case.__name__: case for case in (small, large, salesmen, search, ten, unseen)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
parser.add_argument("--threads", type=int, default=1, help="the threads of each run")
parser.add_argument("--beside", type=lambda path: Path(path).resolve(), metavar="TOURNEY", help="another build, for ten and unseen")
parser.add_argument("--time", type=float, default=10, help="the limit in seconds, for ten and unseen")
ARGUMENTS = parser.parse_args()
if unknown := set(ARGUMENTS.cases) - set(CASES):
    parser.error(f"unknown case {min(unknown)}")

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    for chosen in ARGUMENTS.cases or CASES:
        CASES[chosen]()
