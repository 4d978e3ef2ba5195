#!/usr/bin/env python3
"""Fit the win rate of reviews to games with scores, and check it on games that did not fit it.

The files are match files, self-play files, or what `plyline analyse --json` says of games.
Odd games fit the curve, and even ones check it.
The exit status is 1 if a tenth of the win rate is more than 5 points from the real score.
"""

import argparse
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

SOURCE = Path(__file__).resolve().parent.parent / "src/base/win_rate.rs"
TOLERANCE = 0.05
# As LARGEST_ESTIMATE in the source.
LARGEST_ESTIMATE = 3000
# A self-play file's score for a proven win.
WON = 30_000
P1_POINTS = {"p1win": 1.0, "p2win": 0.0, "draw": 0.5}

# An estimate for the side to move, and the points that that side went on to get.
Sample = tuple[int, float]


class Curve(NamedTuple):
    """The leader's odds are (1 + estimate / scale) ** power."""

    scale: float
    power: float

    def win_rate(self, estimate: int) -> float:
        odds: float = (1 + min(abs(estimate), LARGEST_ESTIMATE) / self.scale) ** self.power
        return odds / (1 + odds) if estimate >= 0 else 1 / (1 + odds)

    def surprise(self, samples: Counter[Sample]) -> float:
        rates = ((self.win_rate(cp), points, count) for (cp, points), count in samples.items())
        return -sum(n * (p * math.log(r) + (1 - p) * math.log(1 - r)) for r, p, n in rates)


def samples_of(record: dict[str, Any]) -> list[Sample]:
    """Proofs are left out, as they would flatter the first and the last tenth."""
    if "turns" in record:
        scores = [turn[1] for turn in record["turns"]]
        # Self-play stops a long game, which counts as a draw.
        last_movers = {WON: 1.0, -WON: 0.0}.get(scores[-1], 0.5)
        first_movers = last_movers if len(scores) % 2 else 1 - last_movers
        estimates = [None if abs(score) == WON else score for score in scores]
    elif record.get("termination") == "normal":
        p1_points = P1_POINTS[record["result"]]
        first_movers = 1 - p1_points if record["fen"].split()[1:2] == ["o"] else p1_points
        told = [(info or {}).get("score", {}) for info in record.get("info", [])]
        estimates = [None if score.get("proven") else score.get("cp") for score in told]
    else:
        return []
    points = [first_movers, 1 - first_movers]
    return [(cp, points[ply % 2]) for ply, cp in enumerate(estimates) if cp is not None]


def reviewed_samples(moves: list[dict[str, Any]]) -> list[Sample]:
    if "result" not in moves[-1]:
        return []
    points = {"x": P1_POINTS[moves[-1]["result"]], "o": 1 - P1_POINTS[moves[-1]["result"]]}
    estimated = (move for move in moves if move["score"].keys() == {"cp"})
    return [(move["score"]["cp"], points[move["fen"].split()[1]]) for move in estimated]


def games_of(path: Path) -> Iterator[list[Sample]]:
    with path.open(encoding="utf-8-sig") as lines:
        # A file that is still being written may end in half a line.
        records = (json.loads(line) for line in lines if line.rstrip().endswith("}"))
        for (file, _), group in groupby(records, lambda r: (r.get("file"), r.get("game"))):
            alike = list(group)
            games = [reviewed_samples(alike)] if file else map(samples_of, alike)
            yield from filter(None, games)


def fit(games: list[list[Sample]]) -> Curve:
    """The likeliest curve on a grid of scales, and of slopes at 0."""
    samples = Counter((round(cp, -1), points) for game in games for cp, points in game)
    scales = (100, 200, 300, 500, 700, 1000, 1500, 2000, 3000)
    slopes = range(150, 801, 10)
    curves = (Curve(scale, round(scale / slope, 2)) for scale in scales for slope in slopes)
    return min(curves, key=lambda curve: curve.surprise(samples))


def fit_draws(curve: Curve, games: list[list[Sample]]) -> float:
    """The share of level games that are drawn. Over a half would leave a win a negative chance."""
    samples = [(curve.win_rate(cp), points) for game in games for cp, points in game]
    levelness = sum(4 * rate * (1 - rate) for rate, _ in samples)
    return min(round(sum(points == 0.5 for _, points in samples) / levelness, 2), 0.5)


def check(curve: Curve, games: list[list[Sample]]) -> float:
    """Prints each tenth of the win rate, and gives the widest gap."""
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    for cp, points in (sample for game in games for sample in game):
        rate = curve.win_rate(cp)
        tenths[min(int(10 * rate), 9)].append((rate, points))
    print("  tenth  positions  win rate  real score")
    gaps = []
    for index, tenth in enumerate(tenths):
        if tenth:
            rate, real = (sum(column) / len(tenth) for column in zip(*tenth))
            print(f"{index:>5}0%  {len(tenth):>9}  {rate:>8.1%}  {real:>10.1%}")
            gaps.append(abs(rate - real))
    print(f"  widest gap: {100 * max(gaps):.1f} points")
    return max(gaps)


def constant(name: str) -> str:
    return rf"(?<=const {name}: f64 = )[\d.]+"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--write", action="store_true", help="put the new fit into the source")
    arguments = parser.parse_args()
    try:
        games = [game for path in arguments.files for game in games_of(path)]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        parser.exit(1, f"error: cannot read the games: {error!r}\n")
    if len(games) < 2:
        parser.exit(1, "error: the files hold fewer than two games with scores\n")
    source = SOURCE.read_text(encoding="utf-8")
    shipped = Curve(*(float(re.findall(constant(name), source)[0]) for name in ("SCALE", "POWER")))
    fitting, checking = games[::2], games[1::2]
    fitted = fit(fitting)
    print(f"In the source: {shipped}, checked on {len(checking)} games")
    gap = check(shipped, checking)
    draws = fit_draws(fitted, fitting)
    print(f"Fitted to the other {len(fitting)}: {fitted}, with {draws:.0%} of level games drawn")
    fitted_gap = check(fitted, checking)
    if arguments.write:
        for name, value in (("SCALE", fitted.scale), ("POWER", fitted.power), ("DRAWS", draws)):
            source = re.sub(constant(name), str(float(value)), source)
        SOURCE.write_text(source, encoding="utf-8")
        gap = fitted_gap
    sys.exit(gap > TOLERANCE)


if __name__ == "__main__":
    main()
