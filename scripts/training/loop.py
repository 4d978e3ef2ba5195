#!/usr/bin/env python3
"""Trains a rule's network: self-play, training, an SPRT and promotion.

Each step ends by renaming its result into place, so the same command resumes after a kill.
"""

import argparse
import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Union

Word = Union[str, int, float, Path]

# Seeds are numbered by generation, machine and core, so that no two files hold the same games.
MOST_MACHINES = MOST_CORES = 1000
# A batch is too small to keep more threads busy.
MOST_TRAINING_THREADS = 16
SECONDS_BETWEEN_LOOKS = 2
TEACHER_LAMBDA, SEARCH_EVERY = 0.85, 15
# Where a network file has its rule, which is 0 for freestyle.
RULE_BYTES = slice(10, 12)


def run(*command: Word) -> str:
    words = list(map(str, command))
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_together(commands: list[list[Word]]) -> None:
    with contextlib.ExitStack() as running:
        processes = []
        for command in commands:
            processes.append(subprocess.Popen(list(map(str, command))))
            running.callback(processes[-1].terminate)
        for process in processes:
            if process.wait():
                raise subprocess.CalledProcessError(process.returncode, process.args)


@contextlib.contextmanager
def drafting(path: Path) -> Iterator[Path]:
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    yield draft
    draft.replace(path)


def copy(source: Path, target: Path) -> None:
    with drafting(target) as draft:
        shutil.copyfile(source, draft)


def wait_for(path: Path) -> None:
    while not path.exists():
        time.sleep(SECONDS_BETWEEN_LOOKS)


@dataclass
class Generation:
    settings: argparse.Namespace
    number: int

    def __truediv__(self, name: str) -> Path:
        return Path(self.settings.folder, f"{self.number:03}", name)

    def earlier(self, steps: int = 1) -> "Generation":
        return Generation(self.settings, self.number - steps)

    @property
    def network(self) -> Path:
        """The best network once this generation is over."""
        return self / "network.bin"

    def play(self) -> None:
        settings, (machine, machines) = self.settings, self.settings.shard
        if (self / f"played-{machine}").exists():
            return
        first_seed = ((settings.seed + self.number) * MOST_MACHINES + machine) * MOST_CORES
        seeds = range(first_seed, first_seed + settings.cores)
        rest = 100 - sum(percent for _, percent in settings.mix)
        for board, (game, percent) in enumerate([(settings.game, rest), *settings.mix]):
            rounds = -(-settings.games * percent // (100 * machines * settings.cores))
            common = ["plyline-training", "selfplay", "--game", game, "--rounds", rounds]
            common += ["--nodes", settings.nodes, "--network", self.earlier().network]
            files = {seed: self / f"games-{seed}-{board}.jsonl" for seed in seeds}
            run_together([[*common, "--seed", seed, "--out", out] for seed, out in files.items()])
        (self / f"played-{machine}").touch()

    def in_window(self, pattern: str) -> list[Path]:
        window = (self.earlier(steps) for steps in range(min(self.settings.window, self.number)))
        return sorted(path for past in window for path in (past / "").glob(pattern))

    def train(self, candidate: Path) -> None:
        settings, games = self.settings, self.in_window("games-*.jsonl")
        flags = ["--game", settings.game, "--start", self.earlier().network, "--out", candidate]
        flags += ["--epochs", settings.epochs, "--rate", settings.rate]
        flags += ["--threads", min(settings.cores, MOST_TRAINING_THREADS)]
        run_together([["plyline-training", "train", *games, *flags]])

    def snapshots(self, kind: str, *flags: Word) -> list[Path]:
        """Of the window's games. Each file is made once."""
        boards = [self.settings.game, *(game for game, _ in self.settings.mix)]

        def snapshot(games: Path) -> Path:
            path, board = games.with_suffix(f".{kind}"), boards[int(games.stem.split("-")[-1])]
            if not path.exists():
                with drafting(path) as draft:
                    command: list[Word] = ["plyline-training", "snapshots", games, "--game", board]
                    run(*command, *flags, "--out", draft)
            return path

        with ThreadPoolExecutor(self.settings.cores) as pool:
            return list(pool.map(snapshot, self.in_window("games-*.jsonl")))

    def distil(self, candidate: Path) -> None:
        settings, teacher = self.settings, self.settings.folder / "teacher.pt"

        def learn(script: str, *words: Word) -> None:
            run_together([[sys.executable, Path(__file__).with_name(script), teacher, *words]])

        if not (self / "taught").exists():
            played = self.snapshots("played", "--lambda", TEACHER_LAMBDA)
            learn("teach.py", *played, "--minutes", 2 * settings.minutes / 3)
            (self / "taught").touch()
        searched = self.snapshots("searched", "--search-every", SEARCH_EVERY)
        with drafting(candidate) as draft:
            learn("distil.py", *searched, "--minutes", settings.minutes / 3, "--out", draft)

    def passes(self, candidate: Path) -> bool:
        settings, match = self.settings, self / "sprt.jsonl"
        game, book = ["--game", settings.game], settings.folder / "book.txt"
        if not book.exists():
            flags = ["--count", settings.pairs, "--seed", settings.seed, "--jobs", settings.cores]
            flags += ["--option", f"EvalFile={self.earlier().network}"]
            with drafting(book) as draft:
                draft.write_text(run("plyline", "openings", *game, *flags, "--nodes", 2000))
        command = ["plyline-referee", "match", *game, "--out", match, "--rounds", settings.pairs]
        for name, network in ("new", candidate), ("old", self.earlier().network):
            command += ["--engine", f"name={name}", f"option.EvalFile={network}"]
        command += ["--each", f"nodes={settings.test_nodes}", "--srand", self.number]
        command += ["--openings", f"file={book}", "order=random"]
        run(*command, "--sprt", "elo0=0", f"elo1={settings.elo}", "--concurrency", settings.cores)
        print(run("plyline-referee", "report", match), flush=True)
        report = json.loads(run("plyline-referee", "report", "--json", match))
        return bool(report["verdict"] == "H1")

    def judge(self) -> None:
        for machine in range(1, self.settings.shard[1] + 1):
            wait_for(self / f"played-{machine}")
        candidate = self / "candidate.bin"
        if not candidate.exists():
            (self.distil if uses_teacher(self.settings) else self.train)(candidate)
        is_promoted = self.passes(candidate)
        best = candidate if is_promoted else self.earlier().network
        copy(best, self.settings.folder / "best.bin")
        copy(best, self.network)
        print(f"generation {self.number}:", "promoted" if is_promoted else "not promoted")


def uses_teacher(settings: argparse.Namespace) -> bool:
    if settings.learn_from:
        return bool(settings.learn_from == "teacher")
    is_freestyle = Generation(settings, 0).network.read_bytes()[RULE_BYTES] == bytes(2)
    question = [sys.executable, "-c", "import torch; assert torch.cuda.is_available()"]
    return is_freestyle and subprocess.run(question, capture_output=True).returncode == 0


def begin(settings: argparse.Namespace) -> None:
    """Generation 0 is the starting network, under the header of the game's rule."""
    first = Generation(settings, 0).network
    first.parent.mkdir(parents=True, exist_ok=True)
    if not first.exists():
        start = ["--start", settings.start] if settings.start else []
        run("plyline-training", "adapt", "--game", settings.game, *start, "--out", first)


def share(text: str) -> tuple[str, int]:
    game, percent = text.rsplit("=", 1)
    return game, count(percent)


def shard(text: str) -> tuple[int, int]:
    machine, machines = map(int, text.split("/"))
    if not 1 <= machine <= machines < MOST_MACHINES:
        raise ValueError(text)
    return machine, machines


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    style = argparse.ArgumentDefaultsHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=style)
    add = parser.add_argument
    add("folder", type=lambda text: Path(text).resolve(), help="for the work, and for best.bin")
    add("--game", default="gomoku", help="a game of five in a row")
    add("--mix", type=share, nargs="+", default=[], metavar="GAME=PERCENT", help="of other boards")
    add("--start", type=Path, help="a network of any rule, in place of the built-in one")
    add("--generations", type=count, default=1, help="the last one to finish")
    add("--games", type=count, default=25_000, help="of self-play in a generation, on all machines")
    add("--nodes", type=count, default=300, help="for each move of self-play")
    add("--seed", type=int, default=0, help="generation G plays the games of seed + G")
    add("--window", type=count, default=6, help="the generations whose games are learned from")
    add("--epochs", type=count, default=1, help="passes over those games")
    add("--rate", type=float, default=0.008, help="the highest learning rate")
    add("--learn-from", choices=["games", "teacher"], help="a teacher for freestyle on a GPU")
    add("--minutes", type=float, default=15, help="for a teacher and its student to learn")
    add("--elo", type=float, default=20, help="the SPRT's elo1")
    add("--pairs", type=count, default=1000, help="the most pairs of games in the SPRT")
    add("--test-nodes", type=count, default=4000, help="for each move of the SPRT")
    add("--cores", type=count, default=min(os.cpu_count() or 1, MOST_CORES), help="to use here")
    add("--shard", type=shard, default="1/1", metavar="I/N", help="of machines sharing the folder")
    settings = parser.parse_args()
    if sum(percent for _, percent in settings.mix) >= 100:
        parser.error("--mix must leave some games to --game")
    return settings


def main() -> None:
    settings = parse_arguments()
    # Leaving by an exception ends the programs that are running.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    begin(settings)
    for number in range(1, settings.generations + 1):
        generation = Generation(settings, number)
        generation.network.parent.mkdir(exist_ok=True)
        if not generation.network.exists():
            generation.play()
            if settings.shard[0] == 1:
                generation.judge()
            wait_for(generation.network)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
