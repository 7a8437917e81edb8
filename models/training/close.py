"""Trains the close look, which tells a loading box from a toast by the sign inside it."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from models.training.backbone import Backbone
from models.training.crops import SIGNS, Crops
from models.training.network import normalised, pooled, unit
from models.training.train import descend, optimiser_for

BATCH = 24


class CloseNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone(stages=5)
        self.widen = unit(112, 192, 1)
        self.answer = nn.Conv2d(2 * 192, len(SIGNS), 1)

    def forward(self, pixels: Tensor) -> Tensor:
        """Maps RGB from 0 to 255, channels first, to the logits of `SIGNS`."""
        features = F.relu(self.widen(self.backbone(normalised(pixels))[-1]))
        logits: Tensor = self.answer(F.dropout(pooled(features), 0.15, self.training))
        return logits.flatten(1)


def train_close(crops: Crops, steps: int, seed: int) -> CloseNetwork:
    torch.manual_seed(seed)
    network = CloseNetwork()
    network.backbone.load_pretrained()
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    network.backbone.freeze(2)
    optimiser, rng, losses = optimiser_for(network), Random(seed), []
    for step in range(steps):
        drawn = [crops.draw(rng) for _ in range(BATCH)]
        pixels = torch.from_numpy(np.stack([crop for crop, _ in drawn])).permute(0, 3, 1, 2).float()
        allowed = torch.tensor([[sign in signs for sign in SIGNS] for _, signs in drawn])
        log_probabilities = network(pixels).log_softmax(1)
        # The second part is label smoothing.
        loss = (
            -log_probabilities.masked_fill(~allowed, -torch.inf).logsumexp(1).mean() - 0.02 * log_probabilities.mean()
        )
        descend(optimiser, loss, step / steps)
        losses.append(float(loss.detach()))
        if (step + 1) % 100 == 0:
            print(f"close look {step + 1}/{steps} loss {np.mean(losses[-100:]):.3f}", flush=True)
    return network.eval()
