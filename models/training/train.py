"""The training loop. Each step's batch follows from the seed, so a stopped run resumes where it was."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.utils.data import DataLoader, Dataset

from fluency.vision.classifier import CLOSE, GLANCE
from models.training.example import ALL_KINDS, LABELS
from models.training.mixing import Mixer
from models.training.network import MASK_STRIDE, Network
from models.training.real import RealScreen

BATCH = 32
_LANDSCAPE_EVERY = 25
_CLOSE_EVERY = 3
_CHECKPOINT_EVERY = 100
_UNKNOWN = -100


@dataclass(frozen=True)
class Stage:
    name: str
    steps: int
    rate: float
    glance_steps: int = 0
    """So many first steps run at the smaller size alone, in half the time."""
    level: int = 1
    """Of the `Mixer`."""
    easy_steps: int = 0
    """So many first steps are at level 0."""


class Batches(Dataset):
    def __init__(self, folder: Path, screens: Sequence[RealScreen], stage: Stage, seed: int) -> None:
        self.easy, self.upright = Mixer(folder, screens), Mixer(folder, screens, level=stage.level)
        self.landscape = Mixer(folder, (), landscape=True)
        self.stage, self.seed = stage, seed

    def __getitem__(self, step: int) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        rng = Random(f"{self.seed} {self.stage.name} {step}")
        side = CLOSE if step >= self.stage.glance_steps and step % _CLOSE_EVERY == 0 else GLANCE
        size = (side, 2 * side)
        mixer = self.easy if step < self.stage.easy_steps else self.upright
        if step % _LANDSCAPE_EVERY == 3:
            mixer, size = self.landscape, size[::-1]
        examples = [mixer.draw(rng) for _ in range(BATCH)]
        cells = (size[0] // MASK_STRIDE, size[1] // MASK_STRIDE)
        pixels = [cv2.resize(each.pixels, size, interpolation=cv2.INTER_AREA) for each in examples]
        masks = [
            np.full((*cells[::-1], 2), -1.0) if each.masks is None else cv2.resize(each.masks, cells) / 255
            for each in examples
        ]
        return (
            torch.from_numpy(np.stack(pixels)),
            torch.tensor([LABELS.index(each.label) for each in examples]),
            torch.tensor([ALL_KINDS.index(each.kind) if each.kind else _UNKNOWN for each in examples]),
            torch.from_numpy(np.stack(masks)).float(),
        )


def train(network: Network, batches: Batches, checkpoint: Path) -> None:
    stage = batches.stage
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # Without hardware for it, bfloat16 is slower than float32.
    halved = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    network.to(device, memory_format=torch.channels_last).train()
    head = [weight for name, weight in network.named_parameters() if not name.startswith("backbone")]
    # The pretrained weights are ten times as large as fresh ones, so they need longer strides.
    groups = [{"params": network.backbone.parameters(), "pace": 3.5}, {"params": head, "pace": 1}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    losses, started = [], time.monotonic()
    loader = DataLoader(batches, batch_size=None, sampler=range(done, stage.steps), num_workers=1)
    for step, batch in enumerate(loader, done):
        torch.manual_seed(batches.seed + step)
        _freeze(network, both_sizes=step >= stage.glance_steps)
        pixels, labels, kinds, masks = (part.to(device) for part in batch)
        for group in optimiser.param_groups:
            group["lr"] = stage.rate * group["pace"] * _schedule(step / stage.steps)
        with torch.autocast(device, torch.bfloat16, enabled=halved):
            answers = network(pixels.permute(0, 3, 1, 2).float())
        parts = _losses(*(answer.float() for answer in answers), labels, kinds, masks.permute(0, 3, 1, 2))
        optimiser.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        losses.append(parts.detach())
        if (step + 1) % _CHECKPOINT_EVERY == 0 or step + 1 == stage.steps:
            draft = checkpoint.with_suffix(".tmp")
            torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}, draft)
            draft.replace(checkpoint)
            mean = torch.stack(losses[-_CHECKPOINT_EVERY:]).mean(0).cpu().numpy().round(3)
            print(f"{stage.name} {step + 1}/{stage.steps} loss {mean} {time.monotonic() - started:.0f} s", flush=True)
    network.cpu().eval()


def _freeze(network: Network, *, both_sizes: bool) -> None:
    """The first layers cost the most to train and gain the least."""
    backbone = network.backbone
    for layer in (backbone.conv1, backbone.bn1, *([backbone.layer1] if both_sizes else [])):
        layer.requires_grad_(False).eval()
    # The two sizes have different statistics, and the exported model has one set.
    for layer in network.modules() if both_sizes else ():
        if isinstance(layer, nn.BatchNorm2d):
            layer.eval()


def _schedule(progress: float) -> float:
    return min(0.05 + progress / 0.04, 1) * (0.01 + 0.99 * (1 + math.cos(math.pi * progress)) / 2)


def _losses(
    label_logits: Tensor, kind_logits: Tensor, mask_logits: Tensor, labels: Tensor, kinds: Tensor, masks: Tensor
) -> Tensor:
    drawn = masks[:, 0, 0, 0] >= 0
    per_cell = F.binary_cross_entropy_with_logits(mask_logits[drawn], masks[drawn])
    # Dice makes a small loading box count as much as a tall sheet.
    boxed = drawn & (labels == LABELS.index("blocked"))
    guess, truth = mask_logits[boxed, 0].sigmoid(), masks[boxed, 0]
    dice = 1 - (2 * (guess * truth).sum((1, 2)) + 1) / ((guess + truth).sum((1, 2)) + 1)
    # A real blocked page has its blocker somewhere, though nobody drew the box.
    somewhere = F.softplus(-mask_logits[~drawn, 0].flatten(1).topk(48).values.mean(1))
    return torch.stack(
        [
            F.cross_entropy(label_logits, labels, label_smoothing=0.01),
            0.4 * F.cross_entropy(kind_logits, kinds, ignore_index=_UNKNOWN, label_smoothing=0.02),
            1.5 * per_cell + (dice.sum() + 0.3 * somewhere.sum()) / len(labels),
        ]
    )
