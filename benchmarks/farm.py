#!/usr/bin/env python3
"""Measures the farm: dispatch against GNU parallel, an idle rank's load, and the coordinator's growth."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

TOURNEY = str(Path(__file__).resolve().parent.parent / "build/bin/tourney")
MPIRUN = ["mpirun", "--allow-run-as-root", "-n", "2"]
TICKS = os.sysconf("SC_CLK_TCK")


def campaign(folder: Path, runs: int, command: str) -> list[str]:
    """Writes a campaign of that many runs, on up to 100 instances, and returns its command."""
    instances = min(runs, 100)
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run([TOURNEY, "generate", "uniform", "--size", "10", "--count", str(instances), "-o", folder],
                   check=True, stdout=subprocess.DEVNULL)
    (folder / "farm.yaml").write_text(
        f"instances: ['*.tsp']\nsolvers: [{{name: idle, command: {command}}}]\n"
        f"seeds: {list(range(runs // instances))}\nlimits: {{time: 60}}\nlearn: false\n")
    return [TOURNEY, "run", str(folder / "farm.yaml")]


def start(command: list[str]) -> subprocess.Popen:
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def seconds(command: list[str]) -> float:
    began = time.monotonic()
    if start(command).wait() != 0:
        raise SystemExit(f"failed: {command[:6]}")
    return time.monotonic() - began


def cpu_seconds(task: str) -> float:
    fields = Path(f"/proc/{task}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / TICKS


def dispatch(folder: Path) -> None:
    runs = 10_000
    parallel = runs / seconds(["sh", "-c", f'seq {runs} | parallel -j2 --joblog "$0" /bin/true',
                               f"{folder}.log"])
    print(f"parallel --joblog: {parallel:.0f} runs/s")
    for name, launcher, options in ("local", [], ["-j", "2"]), ("mpirun -n 2", MPIRUN, []):
        rate = runs / seconds(launcher + campaign(folder, runs, "[/bin/true]") + options)
        print(f"tourney, {name}: {rate:.0f} runs/s, {rate / parallel:.1f} times as many")


def idle_load(folder: Path) -> None:
    job = start(MPIRUN + campaign(folder, 1, "[sleep, '14']"))
    time.sleep(3)
    ranks = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
    before = [cpu_seconds(rank) for rank in ranks]
    time.sleep(10)
    loads = [f"{10 * (cpu_seconds(rank) - then):.1f} %" for rank, then in zip(ranks, before)]
    job.wait()
    print("load of each waiting rank:", ", ".join(loads))


def growth(folder: Path) -> None:
    for runs in 10_000, 100_000:
        command = campaign(folder, runs, "[/bin/true]") + ["-j", "2"]
        began = time.monotonic()
        job = start(command)
        while not os.waitid(os.P_PID, job.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            time.sleep(0.01)
        wall = time.monotonic() - began
        loop = cpu_seconds(f"{job.pid}/task/{job.pid}")
        peak = os.wait4(job.pid, 0)[2].ru_maxrss / 1024
        print(f"{runs} runs: {wall:.1f} s, coordinator thread {loop:.2f} CPU s, peak memory {peak:.0f} MB")


with tempfile.TemporaryDirectory() as scratch:
    for measure in dispatch, idle_load, growth:
        measure(Path(scratch) / "campaign")
