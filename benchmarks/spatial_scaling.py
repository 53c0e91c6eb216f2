#!/usr/bin/env python3
"""spatial_scaling.py [COUNT]: solves COUNT random polynomials, 100 by default, in each kind of units, at 1 s each.

Each has two variables and degree six, and half have a constraint. A grid search gives a value that the optimum
cannot exceed. It fails if any answer is false, or if fewer than four in five of a kind are solved.
"""

import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

TOURNEY = Path(__file__).resolve().parent.parent / "build/bin/tourney"
KINDS = ("plain", "thousands", "variables", "row", "objective", "all")
GRID_STEPS = 40


@dataclass
class Polynomial:
    """Minimises the terms over [lower, 1.2]², outside or inside a circle if `side` is 1 or -1."""

    terms: list[tuple[float, int, int]]
    lower: float
    side: int

    @staticmethod
    def draw(dice: random.Random) -> "Polynomial":
        powers = [(p, 0) for p in dice.sample(range(1, 7), 3)] + [(0, p) for p in dice.sample(range(1, 7), 3)]
        powers.append((dice.randint(1, 2), dice.randint(1, 2)))
        terms = [(dice.choice((-1, 1)) * dice.randint(1, 30) / 10, *pair) for pair in powers]
        return Polynomial(terms, dice.choice((0, 0, -0.9)), dice.choice((0, 0, 1, -1)))

    def value(self, x: float, y: float) -> float:
        return sum(factor * x**p * y**q for factor, p, q in self.terms)

    def slack(self, x: float, y: float) -> float:
        return self.side * (x * x + y * y - 0.8)

    def grid_minimum(self) -> float:
        ticks = [self.lower + (1.2 - self.lower) * step / GRID_STEPS for step in range(GRID_STEPS + 1)]
        return min(self.value(x, y) for x in ticks for y in ticks if self.slack(x, y) >= 0)

    def text(self, x_unit: float, y_unit: float, row: float, objective: float) -> str:
        x, y = f"(x/{x_unit!r})", f"(y/{y_unit!r})"
        lines = [f"var {name} >= {self.lower * unit!r}, <= {1.2 * unit!r};" for name, unit in (("x", x_unit), ("y", y_unit))]
        terms = " + ".join(f"({factor})*{x}^{p}*{y}^{q}" for factor, p, q in self.terms)
        lines.append(f"minimize z: {objective!r}*({terms});")
        if self.side:
            lines.append(f"s.t. c: ({self.side * row!r})*({x}^2 + {y}^2) >= {self.side * row * 0.8!r};")
        return "\n".join(lines)


def factors(kind: str, dice: random.Random) -> list[float]:
    """Of the two variables, the row and the objective."""
    if kind == "thousands":
        return [1000, 1000, 1, 1]
    return [10 ** dice.uniform(-6, 6) if kind in (part, "all") else 1 for part in ("variables", "variables", "row", "objective")]


def solve(text: str) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "p.mod").write_text(text)
        command = [TOURNEY, "solve", "p.mod", "--solver", "spatial", "--time", "1", "--json"]
        return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True).stdout)


def sweep(count: int) -> bool:
    solved = dict.fromkeys(KINDS, 0)
    false = dict.fromkeys(KINDS, 0)
    for seed in range(count):
        dice = random.Random(seed)
        polynomial = Polynomial.draw(dice)
        most, least = polynomial.grid_minimum(), None
        for kind in KINDS:
            scales = factors(kind, dice)
            run = solve(polynomial.text(*scales))
            # A missing bound is null.
            lb, ub = (run[end] / scales[3] if isinstance(run[end], (int, float)) else None for end in ("lb", "ub"))
            least = lb if kind == "plain" else least
            lies = (run["status"] in ("wrong", "infeasible", "unbounded")
                    or (lb is not None and lb > most + 1e-9 * (1 + abs(most)))
                    or (None not in (ub, least) and ub < least - 1e-4 * (1 + abs(least))))
            if lies:
                print(f"false, with the optimum in [{least}, {most}]: {run}\n{polynomial.text(*scales)}")
            false[kind] += lies
            solved[kind] += run["status"] == "optimal" and not lies
    for kind in KINDS:
        print(f"{kind}: {solved[kind]} of {count} solved, {false[kind]} false")
    return not any(false.values()) and min(solved.values()) >= 0.8 * count


if __name__ == "__main__":
    sys.exit(0 if sweep(int(sys.argv[1]) if len(sys.argv) > 1 else 100) else 1)
