#!/usr/bin/env python3
"""Writes a checkpoint as a network file."""

import argparse
from pathlib import Path

import torch
import weights
from data import Samples
from model import Network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder of samples")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--out", type=Path, help="[default: the built-in file of the rule]")
    arguments = parser.parse_args()
    samples = Samples(arguments.samples)
    network = Network(samples)
    network.load_state_dict(torch.load(arguments.checkpoint)["network"])
    out = arguments.out or weights.built_in(samples.rule)
    out.write_bytes(weights.pack(samples.rule, network.quantised()))


if __name__ == "__main__":
    main()
