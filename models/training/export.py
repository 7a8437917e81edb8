"""The trained network to an ONNX file whose backbone computes in 8 bits."""

import copy
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import CalibrationDataReader, QuantType, quant_pre_process, quantize_static
from torch import Tensor, nn

from fluency.vision.classifier import CLOSE
from models.training.network import Network, RoundedConv


class _OnePicture(nn.Module):
    """Takes a picture as it is decoded, and gives only what `fluency.vision.classifier` reads."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        labels, kinds, masks = self.network(pixels.permute(2, 0, 1)[None].float())
        return labels[0], kinds[0], masks[0, 0].sigmoid()


class _Pictures(CalibrationDataReader):
    def __init__(self, pictures: Iterable[np.ndarray]) -> None:
        self._feeds = ({"pixels": pixels} for pixels in pictures)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


def export(network: Network, pictures: Iterable[np.ndarray], path: Path) -> None:
    """`pictures` set the range of each layer's values."""
    network = copy.deepcopy(network)
    with torch.no_grad():
        for layer in network.modules():
            if isinstance(layer, RoundedConv):
                layer.weight.copy_(layer.rounded())
                layer.rounding = False
    with tempfile.TemporaryDirectory() as scratch:
        exact, prepared = Path(scratch, "exact.onnx"), Path(scratch, "prepared.onnx")
        torch.onnx.export(
            _OnePicture(network).eval(),
            (torch.zeros(2 * CLOSE, CLOSE, 3, dtype=torch.uint8),),
            exact,
            input_names=["pixels"],
            output_names=["labels", "kinds", "blocker"],
            dynamic_axes={"pixels": {0: "height", 1: "width"}},
            opset_version=17,
            dynamo=False,
        )
        quant_pre_process(exact, prepared, skip_symbolic_shape=True)
        quantize_static(
            prepared,
            path,
            _Pictures(pictures),
            # The first convolution is both faster and truer in floating point.
            nodes_to_quantize=[node.name for node in onnx.load(prepared).graph.node if "/backbone/layer" in node.name],
            activation_type=QuantType.QUInt8,
            per_channel=True,
            # With full 8-bit weights, processors without VNNI overflow and give other answers.
            reduce_range=True,
        )
