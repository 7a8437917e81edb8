"""The lower layers of a multilingual MiniLM, with a vocabulary cut down to Chinese and English."""

import json
from collections.abc import Iterable
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from opencc import OpenCC
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from fluency.vision.notices import LABELS, MOST_TOKENS, OWN_TOKENS, Vocabulary

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WIDTH, HEADS, LAYERS, FROZEN = 384, 12, 8, 3
# The model's own tokens borrow these embeddings, in the order that `fluency.vision.notices` gives.
BORROWED = ("<s>", "</s>", "▁...", "<unk>", "•", "★", "●", "■")
# Besides the tokens of the training pages, this many of the commonest are kept for each script.
CHINESE_TOKENS, LATIN_TOKENS = 7000, 4500
# The pretrained model's names for the parts of a layer.
PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "first_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "second_norm": "output.LayerNorm",
}


def simplified_characters() -> dict[str, str]:
    converter = OpenCC("t2s")
    pairs = ((character, converter.convert(character)) for character in map(chr, range(0x4E00, 0xA000)))
    return {traditional: simplified for traditional, simplified in pairs if traditional != simplified}


def choose_tokens(texts: Iterable[str], simplified: dict[str, str]) -> dict[str, int]:
    """Return the tokens to keep, each with its row in the pretrained embeddings."""
    pieces = json.loads(Path(hf_hub_download(PRETRAINED, "tokenizer.json", revision=REVISION)).read_bytes())
    rows = {piece: row for row, (piece, _) in enumerate(pieces["model"]["vocab"])}
    commonest_first = sorted(pieces["model"]["vocab"], key=lambda entry: -entry[1])
    usable = [piece.replace("▁", " ") for piece, _ in commonest_first if piece not in BORROWED]
    usable = [token for token in usable if token == token.lower() and not simplified.keys() & set(token)]
    whole = [*BORROWED, *usable]
    vocabulary = Vocabulary(whole, simplified)
    used = {whole[number] for text in texts for number in vocabulary.cut(text) if number >= OWN_TOKENS}
    chinese = [token for token in usable if all("\u4e00" <= character <= "\u9fff" for character in token)]
    latin = [token for token in usable if token.isascii()]
    kept = used | {*chinese[:CHINESE_TOKENS], *latin[:LATIN_TOKENS], *(token for token in latin if len(token) == 1)}
    return {token: rows[token.replace(" ", "▁")] for token in (*BORROWED, *sorted(kept))}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)

    def forward(self, x: Tensor, present: Tensor | None) -> Tensor:
        query, key, value = (
            part(x).reshape(x.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        mask = None if present is None else present[:, None, None]
        attended = F.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
        x = self.first_norm(x + F.dropout(self.mix(attended), 0.1, self.training))
        result: Tensor = self.second_norm(x + F.dropout(self.narrow(F.gelu(self.widen(x))), 0.1, self.training))
        return result


class Network(nn.Module):
    def __init__(self, rows: list[int]) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors", revision=REVISION))
        positions = weights["embeddings.position_embeddings.weight"][:MOST_TOKENS]
        self.tokens = nn.Embedding.from_pretrained(weights["embeddings.word_embeddings.weight"][rows])  # type: ignore[no-untyped-call]
        self.positions = nn.Parameter(positions + weights["embeddings.token_type_embeddings.weight"][0], False)
        self.norm = nn.LayerNorm(WIDTH, 1e-12).requires_grad_(False)
        self.layers = nn.ModuleList(Layer().requires_grad_(number >= FROZEN) for number in range(LAYERS))
        self.labels, self.lines = nn.Linear(WIDTH, len(LABELS)), nn.Linear(WIDTH, 1)
        names = {"norm": "embeddings.LayerNorm"}
        for number in range(LAYERS):
            names |= {f"layers.{number}.{ours}": f"encoder.layer.{number}.{theirs}" for ours, theirs in PARTS.items()}
        for ours, theirs in names.items():
            self.get_submodule(ours).load_state_dict({kind: weights[f"{theirs}.{kind}"] for kind in ("weight", "bias")})

    def forward(self, tokens: Tensor, present: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return the labels' logits, and a score at each position for the line that opens there."""
        x = self.norm(self.tokens(tokens) + self.positions[: tokens.shape[1]])
        for layer in self.layers:
            x = layer(x, present)
        weights = torch.ones_like(x[..., :1]) if present is None else present[..., None]
        return self.labels((x * weights).sum(1) / weights.sum(1)), self.lines(x)[..., 0]
