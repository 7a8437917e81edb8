"""Writes the trained networks as ONNX files that take one picture as it is decoded."""

import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from models.training.close import CloseNetwork
from models.training.crops import CROP
from models.training.network import Network
from models.training.train import CAREFUL

_AXES = {0: "height", 1: "width"}


class _FirstLook(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        labels, kinds, turns, masks = self.network(_batched(pixels))
        return labels[0], kinds[0], turns[0], masks[0, 0].sigmoid()


class _CloseLook(nn.Module):
    def __init__(self, network: CloseNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> Tensor:
        signs: Tensor = self.network(_batched(pixels))[0]
        return signs


def export_first_look(network: Network, path: Path) -> None:
    export(_FirstLook(network), _picture(2 * CAREFUL, CAREFUL), _AXES, ["labels", "kinds", "turns", "blocker"], path)


def export_close_look(network: CloseNetwork, path: Path) -> None:
    export(_CloseLook(network), _picture(CROP, CROP), _AXES, ["signs"], path)


def _picture(height: int, width: int) -> Tensor:
    return torch.zeros(height, width, 3, dtype=torch.uint8)


def _batched(pixels: Tensor) -> Tensor:
    return pixels.permute(2, 0, 1)[None].float()


def export(network: nn.Module, example: Tensor, axes: Mapping[int, str], outputs: Sequence[str], path: Path) -> None:
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.cpu().eval(),
            (example,),
            traced,  # type: ignore[arg-type]
            input_names=["pixels"],
            output_names=outputs,
            dynamic_axes={"pixels": axes},
            opset_version=17,
            dynamo=False,
        )
    # It is simplified here, so that it loads sooner. The basic level suits every processor.
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(traced.getvalue(), options, providers=["CPUExecutionProvider"])


def halve(path: Path) -> None:
    """Stores the weights, but not the biases, in 16 bits. The runtime widens them as it loads the file."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        name, weights = tensor.name, numpy_helper.to_array(tensor)
        if weights.dtype == np.float32 and weights.ndim > 1:
            tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), f"{name}.stored"))
            model.graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    del model.graph.value_info[:]
    onnx.save(model, path)
