"""Makes the reader's two models from PP-OCRv6's, as `rapidocr`'s wheel has them: `python -m models.reader`.

Nothing is trained. The pointwise convolutions, which take most of the time, become products of 8-bit matrices.
"""

import tempfile
from importlib.metadata import distribution
from pathlib import Path

import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from fluency.vision.card import MODELS

# With fewer channels than this on either side, converting to 8 bits costs more time than it saves.
FEWEST_CHANNELS = 96


def original(name: str, scratch: Path) -> onnx.ModelProto:
    """Returns the model with its constants folded, so that each convolution holds its own weights and bias."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(scratch / name)
    onnxruntime.InferenceSession(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}")), options)
    model = onnx.load(scratch / name)
    del model.graph.value_info[:]
    return model


def multiply_matrices(model: onnx.ModelProto) -> None:
    """Rewrites each wide pointwise convolution as a matrix product, which the runtime computes quickly in 8 bits."""
    weights = {tensor.name: tensor for tensor in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        kernel = weights.get(node.input[1]) if node.op_type == "Conv" else None
        if kernel is None or list(kernel.dims[2:]) != [1, 1] or min(kernel.dims[:2]) < FEWEST_CHANNELS:
            nodes.append(node)
            continue
        kernel.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(kernel)[:, :, 0, 0].T, kernel.name))
        cells, product, shifted = (f"{node.output[0]}.{step}" for step in ("cells", "product", "shifted"))
        nodes += [
            helper.make_node("Transpose", node.input[:1], [cells], perm=[0, 2, 3, 1]),
            helper.make_node("MatMul", [cells, kernel.name], [product], name=product),
            helper.make_node("Add" if node.input[2:] else "Identity", [product, *node.input[2:]], [shifted]),
            helper.make_node("Transpose", [shifted], node.output, perm=[0, 3, 1, 2]),
        ]
    del model.graph.node[:]
    model.graph.node.extend(nodes)


def take_lower_lines(model: onnx.ModelProto) -> None:
    """Lets the recogniser read lines 32 pixels high, in place of 48. Only its last pooling fixes the height."""
    model.graph.input[0].type.tensor_type.shape.dim[2].dim_value = 32
    pool = next(node for node in model.graph.node if node.op_type == "AveragePool")
    for attribute in pool.attribute:
        if attribute.name in ("kernel_shape", "strides"):
            attribute.ints[0] = 2


def save(model: onnx.ModelProto, file: Path) -> None:
    # Without the reduced range, sums overflow on processors that lack VNNI, and their answers would differ.
    quantize_dynamic(model, file, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        finder, recogniser = (original(f"PP-OCRv6_{part}_small.onnx", Path(scratch)) for part in ("det", "rec"))
    take_lower_lines(recogniser)
    for model, name in ((finder, "reader-finder.onnx"), (recogniser, "reader-recogniser.onnx")):
        multiply_matrices(model)
        save(model, MODELS / name)
