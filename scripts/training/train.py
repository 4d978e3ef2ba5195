#!/usr/bin/env python3
"""Runs `plyline-training train` on the games that a folder of samples was made from."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

BUILT = Path(__file__).resolve().parents[2] / "target/release/plyline-training"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder of samples")
    parser.add_argument("out", type=Path, help="the checkpoint to write, which is a network file")
    parser.add_argument("--start", type=Path, help="a network file to start from")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--rate", type=float, default=0.01, help="the highest learning rate")
    arguments = parser.parse_args()
    sources = json.loads((arguments.samples / "sources.json").read_bytes())
    command = [shutil.which(BUILT.name) or BUILT, "train", *sources["files"]]
    command += ["--lambda", sources["lambda"], "--out", arguments.out]
    command += ["--epochs", arguments.epochs, "--rate", arguments.rate]
    command += ["--start", arguments.start] if arguments.start else []
    sys.exit(subprocess.run(list(map(str, command)), check=False).returncode)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
