"""Refines a first model in rounds, on harder examples. The mean of the rounds' weights varies less than any one."""

import time
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from models.training.network import Network
from models.training.train import CAREFUL, GLANCE, Batches, descend, losses, optimiser_for

Weights = dict[str, Tensor]

# This share of the first run's learning rate is safe with fixed batch statistics.
_RATE = 0.3
_CAREFUL_EVERY = 3
_REPORT_EVERY = 100


def refined(network: Network, rounds: Sequence[tuple[Batches, range]], checkpoints: Path) -> Network:
    """Each round goes on from the one before. A stopped run resumes after its last whole round."""
    files = [checkpoints / f"round-{number}.pt" for number in range(len(rounds))]
    for (batches, steps), file in zip(rounds, files, strict=True):
        if file.exists():
            network.load_state_dict(torch.load(file))
        else:
            refine(network, batches, steps)
            torch.save(network.state_dict(), file.with_suffix(".tmp"))
            file.with_suffix(".tmp").replace(file)
    return averaged([torch.load(file) for file in files])


def refine(network: Network, batches: Batches, steps: range) -> None:
    """Trains one round in place. The learning rate rises and falls within it."""
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    network.backbone.freeze(3)
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.eval()
    optimiser = optimiser_for(network, _RATE)
    recent, started = [], time.process_time()
    for done, step in enumerate(steps, 1):
        torch.manual_seed(batches.seed + step)
        pixels, *truth = batches.draw(step, GLANCE if step % _CAREFUL_EVERY else CAREFUL)
        loss = losses(network(pixels), truth)
        descend(optimiser, loss.sum(), done / len(steps))
        recent.append(loss.detach())
        if done % _REPORT_EVERY == 0:
            mean = torch.stack(recent[-_REPORT_EVERY:]).mean(0).numpy().round(3)
            print(f"refining, step {step + 1}: loss {mean}, {time.process_time() - started:.0f} s", flush=True)


def averaged(rounds: Sequence[Weights]) -> Network:
    network = Network()
    network.load_state_dict({name: torch.stack([each[name] for each in rounds]).float().mean(0) for name in rounds[0]})
    return network.eval()


def imported(exported: Path) -> Network:
    """Reads a first look back from its ONNX file, in which each norm is folded into the convolution before it."""
    graph = onnx.load(exported).graph
    tensors = {tensor.name: torch.from_numpy(to_array(tensor).copy()) for tensor in graph.initializer}
    network = Network().eval()
    for node in graph.node:
        if node.op_type == "Conv":
            weight, bias = (tensors[name] for name in node.input[1:])
            _set_folded(*_layers(network, node.name), weight, bias)
    return network


def _layers(network: Network, node: str) -> tuple[nn.Module, nn.Module | None]:
    """Finds the convolution, and its norm, that a node such as `/network/fine/fine.0/Conv` was traced from."""
    *scopes, call = node.split("/")[2:]
    # A numbered scope, such as `fine.0`, repeats its parent's name.
    names = [name for name, child in zip(scopes, [*scopes[1:], ""], strict=True) if not child.startswith(f"{name}.")]
    path = ".".join(names)
    module = network.get_submodule(path)
    if isinstance(module, nn.Conv2d):
        return module, None if module.bias is not None else network.get_submodule(path.removesuffix("0") + "1")
    convolutions, norms = (
        [child for child in module.children() if isinstance(child, kind)] for kind in (nn.Conv2d, nn.BatchNorm2d)
    )
    index = int(call.partition("_")[2] or 0)
    return convolutions[index], norms[index]


def _set_folded(convolution: nn.Module, norm: nn.Module | None, weight: Tensor, bias: Tensor) -> None:
    if norm is None:
        convolution.load_state_dict({"weight": weight, "bias": bias})
        return
    # Every filter gets one size and its scale goes to the norm, so that one learning rate suits them all.
    scale = (weight.square().mean((1, 2, 3)).sqrt() / 0.05).clamp(1e-6, 100)
    convolution.load_state_dict({"weight": weight / scale[:, None, None, None]})
    assert isinstance(norm, nn.BatchNorm2d)
    statistics = {"running_mean": torch.zeros_like(bias), "running_var": scale**-2 - norm.eps}
    norm.load_state_dict(norm.state_dict() | statistics | {"weight": torch.ones_like(bias), "bias": bias})
