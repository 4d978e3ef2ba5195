#!/usr/bin/env python3
"""Puts a checkpoint of `train.py` in place. Training rounds as play does, so it is only copied."""

import argparse
import sys
from pathlib import Path

BUILT_IN = Path(__file__).resolve().parents[2] / "src/games/mnk/network/weights/freestyle.bin"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder of samples")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--out", type=Path, default=BUILT_IN, help="[default: freestyle's file]")
    arguments = parser.parse_args()
    content = arguments.checkpoint.read_bytes()
    if not content.startswith(b"PLYLNNET"):
        sys.exit(f"error: {arguments.checkpoint} is not a Plyline network file")
    arguments.out.write_bytes(content)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
