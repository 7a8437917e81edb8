"""Writes the trained networks as ONNX files that take one picture as it is decoded."""

import io
import warnings
from pathlib import Path

import onnxruntime
import torch
from torch import Tensor, nn

from models.training.close import CloseNetwork
from models.training.crops import CROP
from models.training.network import Network
from models.training.train import CAREFUL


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
    _export(_FirstLook(network), (2 * CAREFUL, CAREFUL), ["labels", "kinds", "turns", "blocker"], path)


def export_close_look(network: CloseNetwork, path: Path) -> None:
    _export(_CloseLook(network), (CROP, CROP), ["signs"], path)


def _batched(pixels: Tensor) -> Tensor:
    return pixels.permute(2, 0, 1)[None].float()


def _export(network: nn.Module, shape: tuple[int, int], outputs: list[str], path: Path) -> None:
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(*shape, 3, dtype=torch.uint8),),
            traced,  # type: ignore[arg-type]
            input_names=["pixels"],
            output_names=outputs,
            dynamic_axes={"pixels": {0: "height", 1: "width"}},
            opset_version=17,
            dynamo=False,
        )
    # It is simplified here, so that it loads sooner. The basic level suits every processor.
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(traced.getvalue(), options, providers=["CPUExecutionProvider"])
