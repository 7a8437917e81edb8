"""The skimmer: a small network that reads the plain lines, and leaves the rest to PP-OCR's recogniser."""

import os
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.utils.data import DataLoader, Dataset

from fluency.vision.decoding import Pixels
from fluency.vision.reader import STRIP_HEIGHT, UNKNOWN, strip
from models.reader.drawn import COMMON, SIGNS, TRADITIONAL, drawn, wording
from models.reader.quantised import save
from models.training.captures import jpeg
from models.training.export import export, halve

GPU = torch.cuda.is_available()
DEVICE = "cuda" if GPU else "cpu"
ALPHABET = UNKNOWN + SIGNS + COMMON + TRADITIONAL
"""The answer 0 is a gap, and the others are these characters."""
_NUMBERS = {character: number for number, character in enumerate(ALPHABET, 1)} | {"￥": ALPHABET.index("¥") + 1}
# Lines are laid end to end in rows of this width, so that little of a batch is padding.
_ROW, _SPACE = 768, 16
_STRIDE = 4
_REAL_SHARE = 0.35


class Skimmer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            _unit(nn.Conv2d(1, 32, 3, 2, 1)),
            _unit(nn.Conv2d(32, 64, 3, 2, 1)),
            _unit(nn.Conv2d(64, 64, 3, 1, 1)),
            _unit(nn.Conv2d(64, 96, 3, (2, 1), 1)),
            _unit(nn.Conv2d(96, 96, 3, 1, 1)),
            _unit(nn.Conv2d(96, 224, 3, 1, (0, 1))),
        )
        self.context = nn.ModuleList(_unit(nn.Conv2d(224, 224, (1, 3), 1, (0, far), (1, far))) for far in (1, 2))
        self.narrow = nn.Sequential(nn.Conv2d(224, 128, 1), nn.BatchNorm2d(128))
        self.answer = nn.Linear(128, 1 + len(ALPHABET))

    def forward(self, strips: Tensor) -> Tensor:
        """Returns the characters' logits for each narrow slice of each strip."""
        x = self.shapes(strips[:, None])
        for unit in self.context:
            x = x + unit(x)
        logits: Tensor = self.answer(self.narrow(x)[:, :, 0].transpose(1, 2))
        return logits


class Rows(Dataset[tuple[Tensor, Tensor, Tensor]]):
    def __init__(self, real: Sequence[tuple[Pixels, str]], size: int) -> None:
        self.real, self.size = real, size
        self.words = [words for _, words in real if words and _NUMBERS.keys() >= set(words)]

    def __getitem__(self, index: int) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the rows, their characters' numbers end to end, and how many each row has."""
        rng, rows, texts = Random(index), np.zeros((self.size, STRIP_HEIGHT, _ROW), np.float32), []
        for row in rows:
            used, text = 0, ""
            while used < _ROW - 100:
                pixels, words = self._line(rng)
                if used + pixels.shape[1] <= _ROW:
                    row[:, used : used + pixels.shape[1]] = pixels
                    used, text = used + pixels.shape[1] + _SPACE + rng.randrange(_STRIDE), text + words
                elif used:
                    break
            texts.append(text)
        numbers = [_NUMBERS.get(character, _NUMBERS[UNKNOWN]) for character in "".join(texts)]
        return torch.from_numpy(rows), torch.tensor(numbers), torch.tensor([len(text) for text in texts])

    def _line(self, rng: Random) -> tuple[Pixels, str]:
        if rng.random() < _REAL_SHARE:
            pixels, words = rng.choice(self.real)
            scale = rng.uniform(0.85, 1.4)
            pixels = cv2.resize(pixels, None, fx=scale * rng.uniform(0.9, 1.1), fy=scale)
        else:
            words = wording(rng, self.words)
            pixels = drawn(rng, words)
        return strip(jpeg(pixels, rng.randint(25, 90)) if rng.random() < 0.4 else pixels), words


def trained(rows: Rows, steps: int) -> Skimmer:
    torch.manual_seed(0)
    network = Skimmer().to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.06, cycle_momentum=False)
    workers = max((os.cpu_count() or 1) - 2, 0)
    loader = DataLoader(rows, None, sampler=range(steps), num_workers=workers, pin_memory=GPU)
    for step, (strips, numbers, lengths) in enumerate(loader, 1):
        with torch.autocast(DEVICE, torch.bfloat16, enabled=GPU):
            logits = network(strips.to(DEVICE, non_blocking=True))
        slices = [_ROW // _STRIDE] * len(strips)
        likelihoods = logits.transpose(0, 1).log_softmax(2, torch.float32)
        loss = F.ctc_loss(likelihoods, numbers.to(DEVICE), torch.tensor(slices), lengths, 0, "sum", True) / len(numbers)
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        if step % 250 == 0:
            print(f"skimmer {step}/{steps}: loss {loss.item():.3f}", flush=True)
    skimmer: Skimmer = network.cpu().eval()
    return skimmer


def export_skimmer(network: Skimmer, path: Path) -> None:
    """The file takes one strip, and gives the probabilities."""
    whole = nn.Sequential(nn.Unflatten(0, (1, STRIP_HEIGHT)), network, nn.Flatten(0, 1), nn.Softmax(1))
    export(whole, torch.zeros(STRIP_HEIGHT, 64), {1: "width"}, ["characters"], path)
    model = onnx.load(path)
    model.graph.output[0].type.tensor_type.shape.dim[0].dim_param = "slices"
    del model.graph.value_info[:]
    onnx.helper.set_model_props(model, {"character": "\n".join(ALPHABET)})
    save(model, path)
    halve(path)


def _unit(convolution: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU())
