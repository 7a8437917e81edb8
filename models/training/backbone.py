"""The first blocks of EfficientNet-B0 (arXiv 1905.11946), with timm's names so that its weights load as they are."""

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

PRETRAINED = "timm/efficientnet_b0.ra_in1k"
REVISION = "1b5383e5f79cc0f7fc067e372f8f26a5fa73f26a"
# These are each later stage's channels, kernel, stride and blocks. The last stage keeps two of its four blocks.
_STAGES = ((24, 3, 2, 2), (40, 5, 2, 2), (80, 3, 2, 3), (112, 5, 1, 3), (192, 5, 2, 2))


class Excite(nn.Module):
    def __init__(self, channels: int, squeezed: int) -> None:
        super().__init__()
        self.conv_reduce, self.conv_expand = nn.Conv2d(channels, squeezed, 1), nn.Conv2d(squeezed, channels, 1)

    def forward(self, x: Tensor) -> Tensor:
        gate: Tensor = self.conv_expand(F.silu(self.conv_reduce(x.mean((2, 3), keepdim=True))))
        return x * gate.sigmoid()


class FirstBlock(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv_dw, self.bn1 = nn.Conv2d(32, 32, 3, 1, 1, groups=32, bias=False), nn.BatchNorm2d(32)
        self.se = Excite(32, 8)
        self.conv_pw, self.bn2 = nn.Conv2d(32, 16, 1, bias=False), nn.BatchNorm2d(16)

    def forward(self, x: Tensor) -> Tensor:
        x = F.silu(_normed(self.conv_dw, self.bn1, x), inplace=True)
        return _normed(self.conv_pw, self.bn2, self.se(x))


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, kernel: int, stride: int) -> None:
        super().__init__()
        wide = 6 * inputs
        self.conv_pw, self.bn1 = nn.Conv2d(inputs, wide, 1, bias=False), nn.BatchNorm2d(wide)
        self.conv_dw = nn.Conv2d(wide, wide, kernel, stride, kernel // 2, groups=wide, bias=False)
        self.bn2, self.se = nn.BatchNorm2d(wide), Excite(wide, inputs // 4)
        self.conv_pwl, self.bn3 = nn.Conv2d(wide, outputs, 1, bias=False), nn.BatchNorm2d(outputs)
        self.residual = inputs == outputs

    def forward(self, x: Tensor) -> Tensor:
        y = F.silu(_normed(self.conv_pw, self.bn1, x), inplace=True)
        y = F.silu(_normed(self.conv_dw, self.bn2, y), inplace=True)
        y = _normed(self.conv_pwl, self.bn3, self.se(y))
        return x + y if self.residual else y


class Backbone(nn.Module):
    def __init__(self, stages: int = 6) -> None:
        super().__init__()
        self.conv_stem, self.bn1 = nn.Conv2d(3, 32, 3, 2, 1, bias=False), nn.BatchNorm2d(32)
        self.blocks, inputs = nn.ModuleList([nn.Sequential(FirstBlock())]), 16
        for outputs, kernel, stride, count in _STAGES[: stages - 1]:
            rest = [Block(outputs, outputs, kernel, 1) for _ in range(count - 1)]
            self.blocks.append(nn.Sequential(Block(inputs, outputs, kernel, stride), *rest))
            inputs = outputs

    def load_pretrained(self) -> None:
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors", revision=REVISION))
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def freeze(self, stages: int) -> None:
        """The first stages cost the most to train and gain the least."""
        for layer in (self.conv_stem, self.bn1, *list(self.blocks)[:stages]):
            layer.requires_grad_(False).eval()

    def forward(self, x: Tensor) -> list[Tensor]:
        """Returns each stage's features."""
        features = [F.silu(_normed(self.conv_stem, self.bn1, x), inplace=True)]
        for stage in self.blocks:
            features.append(stage(features[-1]))
        return features[1:]


def _normed(conv: nn.Conv2d, norm: nn.BatchNorm2d, x: Tensor) -> Tensor:
    """A norm whose statistics are fixed is folded into the weights, which saves a pass over the picture."""
    if norm.training:
        x = norm(conv(x))
        return x  # type: ignore[no-any-return]
    assert norm.running_var is not None and norm.running_mean is not None
    scale = norm.weight / (norm.running_var + norm.eps).sqrt()
    weight, bias = conv.weight * scale[:, None, None, None], norm.bias - norm.running_mean * scale
    return F.conv2d(x, weight, bias, conv.stride, conv.padding, groups=conv.groups)
