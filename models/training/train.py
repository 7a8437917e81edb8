"""Trains the first look. Each step's batch follows from the seed, so a stopped run resumes where it was."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from models.training.example import ALL_KINDS, LABELS, TURNS, Example, Pixels
from models.training.mixing import Mixer
from models.training.network import MASK_STRIDE, Network

GLANCE, CAREFUL = 112, 160
"""The network looks at these two lengths of the shorter side."""
BATCH = 16
# So much of the run is at the smaller size alone, which takes half the time. After it, the sizes alternate.
_GLANCE_SHARE = 0.64
_LANDSCAPE_EVERY = 30
_TURNED_SHARE = 0.045
_HEAD_RATE = 1.2e-3
# This is a share of each pretrained tensor's own size, since those differ a hundredfold.
_BACKBONE_RATE = 0.007
_AVERAGED_STEPS = 250
_CHECKPOINT_EVERY = 100
_UNKNOWN = -100


class Batches:
    def __init__(self, upright: Mixer, landscape: Mixer, seed: int) -> None:
        self.upright, self.landscape, self.seed = upright, landscape, seed

    def draw(self, step: int, side: int) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Returns pixels, labels, kinds, turns and masks."""
        rng = Random(f"{self.seed} {step}")
        if step % _LANDSCAPE_EVERY == 3 and self.landscape.complete:
            size, drawn = (2 * side, side), [(self.landscape.draw(rng), "upright") for _ in range(BATCH)]
        else:
            size, drawn = (side, 2 * side), [self._tall(rng) for _ in range(BATCH)]
        cells = (size[0] // MASK_STRIDE, size[1] // MASK_STRIDE)
        pixels = [cv2.resize(each.pixels, size, interpolation=cv2.INTER_AREA) for each, _ in drawn]
        masks = [
            np.full((*cells[::-1], 2), -1.0) if each.masks is None else cv2.resize(each.masks, cells) / 255
            for each, _ in drawn
        ]
        return (
            torch.from_numpy(np.stack(pixels)).permute(0, 3, 1, 2).float(),
            torch.tensor([LABELS.index(each.label) if each.label else _UNKNOWN for each, _ in drawn]),
            torch.tensor([ALL_KINDS.index(each.kind) if each.kind else _UNKNOWN for each, _ in drawn]),
            torch.tensor([TURNS.index(turn) for _, turn in drawn]),
            torch.from_numpy(np.stack(masks)).permute(0, 3, 1, 2).float(),
        )

    def _tall(self, rng: Random) -> tuple[Example, str]:
        """A few are turned. They teach which way is up, and nothing else."""
        if rng.random() > _TURNED_SHARE:
            return self.upright.draw(rng), "upright"
        if rng.random() < 0.55:
            return _turned(self.upright.draw(rng).pixels, 2), "upside-down"
        rendered = self.landscape.complete and rng.random() < 0.55
        wide = self.landscape.draw(rng).pixels if rendered else self.upright.wide_page(rng)
        return _turned(wide, rng.choice((1, 3))), "lying"


def train(batches: Batches, steps: int, checkpoint: Path) -> Network:
    """Returns the mean of the last steps' weights."""
    torch.manual_seed(batches.seed)
    network = Network()
    network.backbone.load_pretrained()
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = optimiser_for(network)
    mean = get_ema_multi_avg_fn(1 - 1 / _AVERAGED_STEPS)  # type: ignore[no-untyped-call]
    averaged = AveragedModel(network, multi_avg_fn=mean, use_buffers=True)
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "averaged": averaged}
    saved = torch.load(checkpoint) if checkpoint.exists() else {"done": 0}
    for name in parts.keys() & saved.keys():
        parts[name].load_state_dict(saved[name])
    history, started = [], time.monotonic()
    for step in range(saved["done"], steps):
        torch.manual_seed(batches.seed + step)
        both_sizes = step >= _GLANCE_SHARE * steps
        _freeze(network, both_sizes=both_sizes)
        pixels, *truth = batches.draw(step, CAREFUL if both_sizes and step % 2 else GLANCE)
        loss = losses(network(pixels), truth)
        descend(optimiser, loss.sum(), step / steps)
        history.append(loss.detach())
        if both_sizes:
            averaged.update_parameters(network)
        if (step + 1) % _CHECKPOINT_EVERY == 0 or step + 1 == steps:
            draft = checkpoint.with_suffix(".tmp")
            torch.save({"done": step + 1} | {name: part.state_dict() for name, part in parts.items()}, draft)
            draft.replace(checkpoint)
            recent = torch.stack(history[-_CHECKPOINT_EVERY:]).mean(0).numpy().round(3)
            print(f"first look {step + 1}/{steps} loss {recent} {time.monotonic() - started:.0f} s", flush=True)
    network.load_state_dict(averaged.module.state_dict())
    return network.eval()


def optimiser_for(network: nn.Module, rate: float = 1) -> torch.optim.Optimizer:
    def peak_rate(name: str, weight: Tensor) -> float:
        size = float(weight.detach().square().mean().sqrt())
        return _BACKBONE_RATE * max(size, 0.05) if name.startswith("backbone") else _HEAD_RATE

    groups = [
        {"params": [weight], "peak": rate * peak_rate(name, weight), "weight_decay": 0.02 if weight.ndim > 1 else 0}
        for name, weight in network.named_parameters()
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)


def descend(optimiser: torch.optim.Optimizer, loss: Tensor, progress: float) -> None:
    """Takes one step. The rate rises quickly, and then falls along a cosine."""
    pace = min(0.05 + progress / 0.03, 1) * (0.02 + 0.98 * (1 + math.cos(math.pi * progress)) / 2)
    for group in optimiser.param_groups:
        group["lr"] = group["peak"] * pace
    optimiser.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    nn.utils.clip_grad_norm_([weight for group in optimiser.param_groups for weight in group["params"]], 2.0)
    optimiser.step()


def _turned(pixels: Pixels, quarters: int) -> Example:
    return Example(np.ascontiguousarray(np.rot90(pixels, quarters)), None, None, None)


def _freeze(network: Network, *, both_sizes: bool) -> None:
    network.backbone.freeze(3 if both_sizes else 2)
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d):
            # One batch is too small to tell the statistics, so they are gathered over many.
            layer.momentum = 0.02
            # The two sizes have different statistics, and the exported model has one set.
            if both_sizes:
                layer.eval()


def losses(logits: Sequence[Tensor], truth: Sequence[Tensor]) -> Tensor:
    label_logits, kind_logits, turn_logits, mask_logits = logits
    labels, kinds, turns, masks = truth
    drawn, blocked = masks[:, 0, 0, 0] >= 0, labels == LABELS.index("blocked")
    per_cell = F.binary_cross_entropy_with_logits(mask_logits[drawn], masks[drawn], reduction="none").mean((1, 2, 3))
    # Dice makes a small loading box count as much as a tall sheet.
    boxed = masks[:, 0].amax((1, 2)) > 0
    guess, box = mask_logits[boxed, 0].sigmoid(), masks[boxed, 0]
    dice = 1 - (2 * (guess * box).sum((1, 2)) + 1) / ((guess + box).sum((1, 2)) + 1)
    # A real blocked page has its blocker somewhere, though nobody drew the box.
    somewhere = F.softplus(-mask_logits[blocked & ~drawn, 0].flatten(1).topk(24).values.mean(1))
    sums = [
        F.cross_entropy(label_logits, labels, ignore_index=_UNKNOWN, reduction="sum", label_smoothing=0.01),
        0.4 * F.cross_entropy(kind_logits, kinds, ignore_index=_UNKNOWN, reduction="sum", label_smoothing=0.02),
        0.3 * F.cross_entropy(turn_logits, turns, reduction="sum"),
        1.5 * per_cell.sum() + 0.8 * dice.sum() + 0.2 * somewhere.sum(),
    ]
    return torch.stack(sums) / len(labels)
