#!/usr/bin/env python3
"""Trains the network on a folder of samples. The same command resumes after the last epoch."""

import argparse
from pathlib import Path

import kernels
import numpy as np
import torch
import weights
from data import Batch, Samples
from model import Network

BATCH = 2048
# The weight of the best move's loss beside the value's.
POLICY_WEIGHT = 0.2
# A whole line's own vector is seen seldom, so it is held back harder than the shared ones.
OWN_DECAY, DECAY = 0.3, 0.01


def losses(network: Network, batch: Batch) -> tuple[float, float]:
    """The mean losses of value and policy. Leaves their gradients, where those are enabled."""
    network.train(torch.is_grad_enabled())
    table, count = network.table(), len(batch.spans)
    inputs = table.detach().numpy(), batch.cells, batch.spans
    sums = torch.from_numpy(kernels.pool(*inputs)).requires_grad_()
    logits, tastes = network(sums, network.movers(batch))
    targets = torch.from_numpy(batch.targets)
    value_loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, targets)
    policy_loss, by_logit, by_taste = kernels.choose(*inputs, tastes.detach().numpy())
    if torch.is_grad_enabled():
        weight = np.float32(POLICY_WEIGHT / count)
        (value_loss + (tastes * torch.from_numpy(by_taste * weight)).sum()).backward()
        slopes = sums.grad.numpy(), by_logit * weight, tastes.detach().numpy()
        table.backward(torch.from_numpy(kernels.table_gradient(*inputs, *slopes)))
    return value_loss.item(), policy_loss / count


def make_optimiser(network: Network) -> torch.optim.Optimizer:
    rest = [part for part in network.parameters() if part is not network.own]
    groups = [{"params": [network.own], "weight_decay": OWN_DECAY}, {"params": rest}]
    return torch.optim.AdamW(groups, eps=1e-5, weight_decay=DECAY, fused=True)


def start_from(path: Path, network: Network, samples: Samples) -> None:
    held_out = samples.held_out()

    def pool(table: torch.Tensor) -> torch.Tensor:
        return torch.from_numpy(kernels.pool(table.numpy(), held_out.cells, held_out.spans))

    if path.suffix == ".bin":
        network.adopt(weights.fit(weights.read(path), samples.rule), pool)
    else:
        network.load_state_dict(torch.load(path)["network"])
    with torch.no_grad():
        print("start: held out {:.4f}, {:.3f}".format(*losses(network, held_out)))


def train(samples: Samples, network: Network, epochs: int, rate: float, out: Path) -> None:
    optimiser, done = make_optimiser(network), 0
    if out.exists():
        saved = torch.load(out)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    steps = samples.batch_count(BATCH)
    for epoch in range(done, epochs):
        history = []
        for step, batch in enumerate(samples.batches(BATCH, epoch), epoch * steps):
            for group in optimiser.param_groups:
                group["lr"] = rate * min((step + 1) / 50, 1 - step / (epochs * steps))
            optimiser.zero_grad()
            history.append(losses(network, batch))
            optimiser.step()
        with torch.no_grad():
            figures = *np.mean(history, axis=0), *losses(network, samples.held_out())
        report = "epoch {}: value {:.4f}, policy {:.3f}; held out {:.4f}, {:.3f}"
        print(report.format(epoch + 1, *figures), flush=True)
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        draft = out.with_name(out.name + ".part")
        torch.save({**state, "epochs": epoch + 1}, draft)
        draft.replace(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder of samples")
    parser.add_argument("out", type=Path, help="the checkpoint to write")
    parser.add_argument("--start", type=Path, help="a checkpoint, or a .bin of any rule")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--rate", type=float, default=0.01, help="the highest learning rate")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    samples = Samples(arguments.samples)
    network = Network(samples)
    if arguments.start:
        start_from(arguments.start, network, samples)
    train(samples, network, arguments.epochs, arguments.rate, arguments.out)


if __name__ == "__main__":
    main()
