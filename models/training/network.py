"""The first look: a pretrained backbone, and a small head that lets every cell see the whole screen."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from models.training.backbone import Backbone
from models.training.example import ALL_KINDS, LABELS, TURNS

MASK_STRIDE = 4
_HEAD = 96


class Context(nn.Module):
    """A scrim is dim only against the rest of the screen, and a page is blank only if all of it is."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.near = unit(_HEAD, _HEAD, 3, dilation=dilation)
        self.whole = nn.Conv2d(2 * _HEAD, _HEAD, 1)
        self.mix = unit(_HEAD, _HEAD, 1)

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + self.mix(F.relu(self.near(x) + self.whole(pooled(x)))))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.fine, self.coarse = unit(112, _HEAD, 1), unit(192, _HEAD, 1)
        self.gist = unit(192, 2 * _HEAD, 1)
        self.place = nn.Conv2d(7, _HEAD, 1)
        self.context = nn.Sequential(Context(1), Context(2))
        self.answer = nn.Conv2d(6 * _HEAD, len(LABELS) + len(ALL_KINDS) + len(TURNS), 1)
        self.masks = nn.Conv2d(_HEAD, 2 * (16 // MASK_STRIDE) ** 2, 1)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Maps RGB from 0 to 255, channels first, to logits: of labels, kinds, turns, and the box and scrim masks."""
        x = normalised(pixels)
        *_, fine, coarse = self.backbone(x)
        features = self.fine(fine) + F.interpolate(self.coarse(coarse), fine.shape[2:])
        # Each cell is told where it is and its plain colour, which ImageNet's features learnt to ignore.
        colour = F.avg_pool2d(x, 16)
        ones = torch.ones_like(colour[:, :1])
        where = torch.cat([(ones.cumsum(axis) - 0.5) / ones.sum(axis, keepdim=True) * 4 - 2 for axis in (2, 3)], 1)
        features = self.context(F.relu(features + self.place(torch.cat([colour, where, where * where - 1], 1))))
        summary = torch.cat([pooled(features), pooled(F.relu(self.gist(coarse)))], 1)
        answer = self.answer(F.dropout(summary, 0.15, self.training)).flatten(1)
        labels, kinds, turns = answer.split([len(LABELS), len(ALL_KINDS), len(TURNS)], 1)
        return labels, kinds, turns, F.pixel_shuffle(self.masks(features), 16 // MASK_STRIDE)


def normalised(pixels: Tensor) -> Tensor:
    """Normalises by ImageNet's mean and spread."""
    return (pixels - 115) / 58


def unit(inputs: int, outputs: int, size: int, *, dilation: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, size, 1, size // 2 * dilation, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs))


def pooled(x: Tensor) -> Tensor:
    # The peaks are several times the means, and would drown them.
    return torch.cat([x.mean((2, 3), keepdim=True), 0.4 * x.amax((2, 3), keepdim=True)], 1)
