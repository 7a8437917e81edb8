"""ResNet-18's first three stages less one block, and a small head that lets every cell see the whole screen."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from models.training.example import ALL_KINDS, LABELS

PRETRAINED = "timm/resnet18.a1_in1k"
MASK_STRIDE = 4
_HEAD = 128


class RoundedConv(nn.Conv2d):
    """Trains with its weights rounded to the 7 bits that they are exported in, so that exporting loses less."""

    rounding = True

    def rounded(self) -> Tensor:
        step = self.weight.abs().amax((1, 2, 3), keepdim=True) / 64
        return (self.weight / step).round() * step

    def forward(self, x: Tensor) -> Tensor:
        with torch.no_grad():
            error = self.rounded() - self.weight if self.rounding else None
        weight = self.weight if error is None else self.weight + error
        return F.conv2d(x, weight, None, self.stride, self.padding)


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1, self.bn1 = RoundedConv(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = RoundedConv(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = _unit(inputs, outputs, 1, stride=stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return F.relu_(self.bn2(self.conv2(F.relu_(self.bn1(self.conv1(x))))) + self.downsample(x))


class Backbone(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        # Its second block would take a sixth of the time.
        self.layer1 = nn.Sequential(Block(64, 64))
        self.layer2 = nn.Sequential(Block(64, 128), Block(128, 128))
        self.layer3 = nn.Sequential(Block(128, 256), Block(256, 256))

    def load_pretrained(self) -> None:
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def forward(self, x: Tensor) -> Tensor:
        x = F.relu_(F.max_pool2d(self.bn1(self.conv1(x)), 3, 2, 1))
        return self.layer3(self.layer2(self.layer1(x)))


class Context(nn.Module):
    """A scrim is dim only against the rest of the screen, and a page is blank only if all of it is."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.near = _unit(_HEAD, _HEAD, 3, dilation=dilation)
        self.whole = nn.Conv2d(2 * _HEAD, _HEAD, 1)
        self.mix = _unit(_HEAD, _HEAD, 1)

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + self.mix(F.relu(self.near(x) + self.whole(_pooled(x)))))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.narrow = _unit(256, _HEAD, 1)
        self.place = nn.Conv2d(7, _HEAD, 1)
        self.context = nn.Sequential(Context(1), Context(2))
        self.answer = nn.Conv2d(2 * _HEAD, len(LABELS) + len(ALL_KINDS), 1)
        self.masks = nn.Conv2d(_HEAD, 2 * (16 // MASK_STRIDE) ** 2, 1)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """RGB from 0 to 255, channels first, to logits: of labels, of kinds, and of the box and scrim masks."""
        x = (pixels - 115) / 58
        features = self.narrow(self.backbone(x))
        # Where a cell is, and its plain colour, which ImageNet's features learnt to ignore.
        colour = F.avg_pool2d(x, 16)
        ones = torch.ones_like(colour[:, :1], dtype=torch.float32)
        where = torch.cat([(ones.cumsum(axis) - 0.5) / ones.sum(axis, keepdim=True) * 4 - 2 for axis in (2, 3)], 1)
        features = self.context(F.relu(features + self.place(torch.cat([colour, where, where * where - 1], 1))))
        answer = self.answer(F.dropout(_pooled(features), 0.1, self.training)).flatten(1)
        masks = F.pixel_shuffle(self.masks(features), 16 // MASK_STRIDE)
        return answer[:, : len(LABELS)], answer[:, len(LABELS) :], masks


def _unit(inputs: int, outputs: int, size: int, *, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, size, stride, size // 2 * dilation, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs))


def _pooled(x: Tensor) -> Tensor:
    return torch.cat([x.mean((2, 3), keepdim=True), x.amax((2, 3), keepdim=True)], 1)
