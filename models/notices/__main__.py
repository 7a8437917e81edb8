"""Trains the text model and replaces `models/notices.onnx`: `python -m models.notices REFERENCE`."""

import argparse
import io
import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from fluency.vision.card import MODELS
from fluency.vision.notices import LABELS, MODEL, Vocabulary
from models.notices.network import Network, choose_tokens, simplified_characters
from models.notices.pages import Page, Writer, markup_pages, screenshot_pages
from models.notices.readings import screens_to_learn

PAGES, BATCH, LEARNING_RATE = 24_000, 16, 1.2e-4
# Labels are model-made, and some are wrong. This share of each goes to all labels alike.
SMOOTHING = 0.02
LINE_WEIGHT = 0.2


def loss(network: Network, vocabulary: Vocabulary, pages: Sequence[Page]) -> Tensor:
    encoded = [vocabulary.encode(page.phrases) for page in pages]
    tokens = pad_sequence([torch.tensor(numbers) for numbers, _ in encoded], batch_first=True, padding_value=-1)
    logits, line_scores = network(tokens.clamp(min=0), tokens >= 0)
    logs = logits.log_softmax(1)
    wrong = torch.tensor([[label not in page.labels for label in LABELS] for page in pages])
    total: Tensor = -logs.masked_fill(wrong, -torch.inf).logsumexp(1).sum() - SMOOTHING * logs.mean(1).sum()
    for page, (_, openings), scores in zip(pages, encoded, line_scores, strict=True):
        if page.line is not None and page.line < len(openings):
            total = total - LINE_WEIGHT * scores[openings].log_softmax(0)[page.line]
    return total / len(pages)


def train(network: Network, vocabulary: Vocabulary, pages: Sequence[Page], seed: int) -> None:
    # Pages of like length share a batch, so that little time goes on padding.
    random = Random(seed)
    ordered = sorted(pages, key=lambda page: len(vocabulary.encode(page.phrases)[0]) + random.uniform(0, 4))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    random.shuffle(batches)
    heads = [*network.labels.parameters(), *network.lines.parameters()]
    layers = [weights for weights in network.layers.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW([{"params": layers}, {"params": heads}], fused=True)
    rates = [LEARNING_RATE, 10 * LEARNING_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, len(batches), pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    recent = 0.0
    for step, batch in enumerate(batches, 1):
        cost = loss(network, vocabulary, batch)
        optimiser.zero_grad()
        cost.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(layers + heads, 1)
        optimiser.step()
        schedule.step()
        recent += cost.item()
        if step % 100 == 0:
            print(f"step {step} of {len(batches)}: loss {recent / 100:.3f}", flush=True)
            recent = 0.0


def export(network: Network, tokens: list[str], simplified: dict[str, str], file: Path) -> None:
    traced = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 9, dtype=torch.int64),),
        traced,  # type: ignore[arg-type]
        input_names=["tokens"],
        output_names=["labels", "lines"],
        dynamic_axes={"tokens": {1: "length"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(traced.getvalue())
    vocabulary = json.dumps({"tokens": tokens, "simplified": simplified}, ensure_ascii=False)
    onnx.helper.set_model_props(model, {"vocabulary": vocabulary})
    # Without the reduced range, sums overflow on processors that lack VNNI, and their answers would differ.
    quantize_dynamic(model, file, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="the folder that holds notices/ and screens/")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    screens = arguments.reference / "screens"
    markup = markup_pages(arguments.reference / "notices" / "train.csv")
    writer = Writer(arguments.seed, markup, screenshot_pages(screens, screens_to_learn(screens)))
    pages = [writer.page() for _ in range(PAGES)]
    simplified = simplified_characters()
    rows = choose_tokens({phrase.text for page in pages for phrase in page.phrases}, simplified)
    network = Network(list(rows.values()))
    train(network, Vocabulary(list(rows), simplified), pages, arguments.seed)
    export(network, list(rows), simplified, MODELS / MODEL)
